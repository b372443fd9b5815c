// The hardware path's pixels, into the compute rasteriser's buffer. One run (job.y = 0) settles the depth, and in a
// second the nearest fragment writes its colour.
#include "crowd_fragment.glsl"

layout(std430, binding = BINDING_PIXELS) restrict buffer pixel_block
{
    uint pixel_words[];
};

void main()
{
    fragment f = this_fragment(gl_FragCoord.xy + vec2(ivec2(frame.view.viewport_x, frame.view.viewport_y)));
    uvec2 pixel = uvec2(gl_FragCoord.xy);
    uint word = 2u * (pixel.y * frame.view.width + pixel.x);
    uint depth = pixel_depth_of(f), held = pixel_words[word + 1u];
    if (job.y == 0u ? held >= depth : held != depth)
        return;
    vec4 base_color = base_color_of(f);
    if (is_cut_out(f, base_color.a))
        return;

    if (job.y == 0u) {
        atomicMax(pixel_words[word + 1u], depth);
        pixel_words[2u * tile_entry(pixel / TILE_SIDE)] = 1u;
    } else if (DEPTH_ONLY == 0u) {
        vec3 color = shade_fragment(f, base_color.rgb);
        pixel_words[word] = frame.view.colors != 0u ? floatBitsToUint(color.r) : packUnorm4x8(vec4(color, 1.0));
        if (frame.view.colors != 0u) {
            pixel_words[2u * frame.view.colors + word] = floatBitsToUint(color.g);
            pixel_words[2u * frame.view.colors + word + 1u] = floatBitsToUint(color.b);
        }
    }
}

#include "crowd_shading.glsl"
