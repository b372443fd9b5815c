// Poses a batch as it was in the previous frame: if SPARSE those who won a pixel, or else everyone. The uniforms, records,
// placements and extras are that frame's. job.y is the number of the page's first character.
#pragma optionNV(unroll all) // as in crowd_pose.comp

#include "crowd_walk.glsl"

layout(local_size_x = POSE_THREADS) in;

layout(std430, binding = BINDING_PLACEMENTS) readonly restrict buffer placement_block
{
    uvec4 placements[];
};

layout(std430, binding = BINDING_APPEARANCES) readonly restrict buffer appearance_block
{
    uvec4 appearances[];
};

// If SPARSE, the winners' marks are bound in its place.
layout(std430, binding = BINDING_WORK) restrict buffer work_block
{
    uint work[];
};

#include "crowd_batch.glsl"

shared uint group_marks[POSE_THREADS / 32u];
shared uint group_winners[POSE_THREADS];

const uint NOBODY = 0xFFFFFFFFu;

// Packs the workgroup's winners into its first threads, in order. Gives this thread's posed index, or NOBODY.
uint take_winner()
{
    uint thread = gl_LocalInvocationIndex, word = thread / 32u, bit = 1u << (thread % 32u);
    bool has_won = work[gl_GlobalInvocationID.x] != 0u;
    if (has_won && is_last_run())
        work[gl_GlobalInvocationID.x] = 0u;
    group_winners[thread] = NOBODY;
    if (bit == 1u)
        group_marks[word] = 0u;
    barrier();
    if (has_won)
        atomicOr(group_marks[word], bit);
    barrier();
    uint rank = uint(bitCount(group_marks[word] & (bit - 1u)));
    for (uint i = 0u; i < word; i++)
        rank += uint(bitCount(group_marks[i]));
    if (has_won)
        group_winners[rank] = gl_GlobalInvocationID.x;
    barrier();
    return group_winners[thread];
}

bool was_there(uint character)
{
    return job.y + character < frame.surfaces.previous_count && trp_is_active(character) &&
           placements[3u * character].x != EMPTY_SEAT &&
           appearances[character * frame.model.appearance_cells].w != frame.surfaces.serial;
}

void main()
{
    const bool finds_winners = SPARSE != 0u;
    uint posed_index = gl_GlobalInvocationID.x, plan = plan_of(0u);
    if (finds_winners)
        posed_index = take_winner();
    if (finds_winners ? posed_index == NOBODY : !is_in_batch(plan, posed_index))
        return;

    uint posed = posed_cell(posed_index), level, character;
    if (finds_winners) {
        level = POSED(posed).w >> POSED_LEVEL_SHIFT;
        character = POSED(posed).z - job.y;
    } else {
        level = level_at(plan, posed_index);
        character = character_at(plan, level, posed_index);
    }
    uint previous = was_there(character) ? posed_cell(gl_GlobalInvocationID.x) + frame.surfaces.previous_poses : posed;
    POSED(posed + frame.surfaces.previous_poses).x = previous;
    if (previous == posed)
        return;
    uint cell = 3u * character;
    trp_mat34 placement = trp_mat34_from_rows(uintBitsToFloat(placements[cell]), uintBitsToFloat(placements[cell + 1u]),
                                              uintBitsToFloat(placements[cell + 2u]));
    pose_character(character, frame.model.levels[level], placement, placement, previous, false);
}
