// The hardware path's pixels, as surfaces. One run (job.y = 0) settles the depth in the compute rasteriser's buffer,
// and in a second the nearest fragment leaves its surface.
#define SURFACES
#include "crowd_fragment.glsl"
#include "crowd_leave_surface.glsl"

layout(std430, binding = BINDING_PIXELS) restrict buffer pixel_block
{
    uint pixel_words[];
};

// Set in the depth by the one fragment that writes the surface, so that two as near as each other do not mix theirs.
const uint PIXEL_CLAIMED = 2u;

void main()
{
    fragment f = this_fragment(gl_FragCoord.xy + vec2(ivec2(frame.view.viewport_x, frame.view.viewport_y)));
    uvec2 pixel = uvec2(gl_FragCoord.xy);
    uint word = 2u * (pixel.y * frame.view.width + pixel.x) + 1u;
    uint depth = pixel_depth_of(f) & ~PIXEL_CLAIMED, held = pixel_words[word];
    if (job.y == 0u ? held > depth : held != depth) // one that ties may claim the pixel, so it is a winner too
        return;
    vec4 base_color = base_color_of(f);
    if (is_cut_out(f, base_color.a))
        return;

    if (job.y == 0u) {
        atomicMax(pixel_words[word], depth);
        note_winner(varying_posed_index);
    } else if (atomicOr(pixel_words[word], PIXEL_CLAIMED) == depth) {
        leave_surface(pixel, depth, surface_of(f, base_color.rgb), varying_previous_position);
    }
}

#include "crowd_shading.glsl"
