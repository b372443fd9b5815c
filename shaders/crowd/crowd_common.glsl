// The uniforms of every crowd shader, and what several of them work out.
#ifndef CROWD_COMMON_GLSL
#define CROWD_COMMON_GLSL

#include "crowd_layout.h"
#include "gpu_api.glsl"
#include "trp_math.glsl"

layout(std140, binding = UNIFORM_BINDING) uniform frame_block
{
    frame_layout frame;
};

// Neighbouring characters' cells are interleaved, so that threads in step write whole cache lines, and a far level's
// few cells lie on few pages. A cell's number keeps the character's place among its neighbours in the top bits, which
// lets offsets be added to it.
#define POSED(cell) palettes[interleaved(cell)]

uint interleaved(uint cell)
{
    return cell << frame.model.interleave_bits | cell >> ((32u - frame.model.interleave_bits) & 31u);
}

uint posed_cell(uint posed_index)
{
    uint run = posed_index >> frame.model.interleave_bits;
    return posed_index << 1u << (31u - frame.model.interleave_bits) | run * frame.model.posed_cells;
}

uint plan_of(uint batch)
{
    return frame.view.plans + batch * PLAN_WORDS;
}

// How many times a raster workgroup fills up with characters, given how many a batch has of its level. With more than
// one round, it first tests them all, and spends its rounds on those that may show.
uint raster_rounds(uint level, uint count)
{
    uint per_round = frame.model.levels[level].characters_per_group;
    uint rounds = count / per_round * frame.model.levels[level].cluster_count / frame.busy_groups;
    return (frame.flags & FRAME_SKIPS) != 0u ? max(min(rounds, min(RASTER_ROUNDS, LINE_THREADS / per_round)), 1u) : 1u;
}

uint command_of(uint commands, uint batch, uint material, uint level)
{
    return commands +
           ((batch * frame.model.material_count + material) * frame.model.level_count + level) * COMMAND_WORDS;
}

// The compute rasteriser's buffer has two words for each pixel, and after those for each tile. Shading puts a
// colour in place of the triangle's name: RGBA8, or red as a float, with green and blue in two more words after these.
uint tile_entry(uvec2 tile)
{
    return frame.view.width * frame.view.height + tile.y * frame.view.tile_columns + tile.x;
}

// Set in a pixel's reversed depth while its other word still names a triangle. Shading replaces that with a colour.
#define PIXEL_UNSHADED 1u

// Given a triangle's area on screen, which is positive if its corners run anticlockwise.
bool faces_the_eye(float area)
{
    return (area >= 0.0) == ((frame.view.flags & VIEW_MIRRORED) == 0u);
}

// Gives x and y, snapped as the hardware does, with pixel centres at whole numbers; the reversed depth; and 1 / w.
vec4 project(vec3 world)
{
    vec4 position = vec4(world, 1.0);
    vec4 clip = frame.view.world_to_clip * position;
    float inverse_w = 1.0 / clip.w;
    vec2 half_size = 0.5 * vec2(frame.view.width, frame.view.height);
    vec2 screen = roundEven((clip.xy * inverse_w * half_size + half_size) * 256.0) * (1.0 / 256.0) - 0.5;
    return vec4(screen, dot(frame.view.reversed_depth_row, position) * inverse_w, inverse_w);
}

#endif
