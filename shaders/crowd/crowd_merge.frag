// Hands the compute rasteriser's pixels to the framebuffer's own depth test.
#include "crowd_color.glsl"

layout(std430, binding = BINDING_PIXELS) readonly restrict buffer pixel_block
{
    uvec2 pixels[];
};

layout(location = 0) out vec4 color;

void main()
{
    uvec2 pixel = uvec2(gl_FragCoord.xy) - uvec2(frame.viewport_x, frame.viewport_y);
    uvec2 held = pixels[pixel.y * frame.width + pixel.x];
    if (held.y == 0u)
        discard;
    // A depth-only pass shades nothing, and must leave the very depths that a colour pass comes with.
    float reversed_depth = uintBitsToFloat(held.y & ~PIXEL_UNSHADED);
    float depth = (frame.flags & FRAME_REVERSED_DEPTH) != 0u ? reversed_depth : 1.0 - reversed_depth;
    gl_FragDepth = gl_DepthRange.near + gl_DepthRange.diff * depth;
    color = unpack_color(held.x);
}
