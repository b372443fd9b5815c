// Hands the compute rasteriser's pixels to the framebuffer's own depth test.
#include "crowd_common.glsl"

layout(std430, binding = BINDING_PIXELS) readonly restrict buffer pixel_block
{
    uvec2 pixels[];
};

#ifndef NO_COLOR
layout(location = 0) out vec4 color;
#endif

void main()
{
    uvec2 pixel = uvec2(gl_FragCoord.xy) - uvec2(frame.view.viewport_x, frame.view.viewport_y);
    uint index = pixel.y * frame.view.width + pixel.x;
    uvec2 held = pixels[index];
    if (held.y == 0u)
        discard;
    // A depth-only pass shades nothing, and must leave the very depths that a colour pass comes with.
    float reversed_depth = uintBitsToFloat(held.y & ~PIXEL_UNSHADED);
    float depth = (frame.view.flags & VIEW_REVERSED_DEPTH) != 0u ? reversed_depth : 1.0 - reversed_depth;
    gl_FragDepth = frame.view.depth_near + frame.view.depth_span * depth;
#ifndef NO_COLOR
    if (frame.view.colors != 0u)
        color = vec4(uintBitsToFloat(uvec3(held.x, pixels[frame.view.colors + index])), 1.0);
    else
        color = unpackUnorm4x8(held.x);
#endif
}
