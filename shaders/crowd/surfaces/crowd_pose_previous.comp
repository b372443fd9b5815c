// Poses the characters that won a pixel as they were in the previous frame. The uniforms, records, placements and
// extras are that frame's. job.y is the number of the page's first character.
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

layout(std430, binding = BINDING_WORK) restrict buffer winner_block
{
    uint winners[];
};

shared uint group_marks[POSE_THREADS / 32u];
shared uint group_winners[POSE_THREADS];

const uint NO_WINNER = 0xFFFFFFFFu;

// Packs the workgroup's winners into its first threads, in order. Gives this thread's posed index, or NO_WINNER.
uint take_winner()
{
    uint thread = gl_LocalInvocationIndex, word = thread / 32u, bit = 1u << (thread % 32u);
    bool has_won = winners[gl_GlobalInvocationID.x] != 0u;
    if (has_won && is_last_run())
        winners[gl_GlobalInvocationID.x] = 0u;
    group_winners[thread] = NO_WINNER;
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
    uint winner = take_winner();
    if (winner == NO_WINNER)
        return;
    uint posed = posed_cell(winner);
    uvec4 head = POSED(posed);
    uint character = head.z - job.y, cell = 3u * character;
    if (!was_there(character))
        return;
    trp_mat34 placement = trp_mat34_from_rows(uintBitsToFloat(placements[cell]), uintBitsToFloat(placements[cell + 1u]),
                                              uintBitsToFloat(placements[cell + 2u]));
    uint previous = posed_cell(frame.batch_size + gl_GlobalInvocationID.x);
    pose_character(character, frame.model.levels[head.w >> POSED_LEVEL_SHIFT], placement, placement, previous, false);
    POSED(posed).y = head.y | POSED_HAS_PREVIOUS;
    POSED(posed + frame.model.posed_scratch).x = previous;
}
