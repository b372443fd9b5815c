// Poses the characters that won a pixel as they were in the previous frame. The uniforms, records, placements and
// extras are that frame's. job.y is the number of the page's first character.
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

layout(std430, binding = BINDING_WORK) readonly restrict buffer winner_block
{
    uint winners[];
};

bool was_there(uint character)
{
    return job.y + character < frame.surfaces.previous_count && trp_is_active(character) &&
           placements[3u * character].x != EMPTY_SEAT &&
           appearances[character * frame.model.appearance_cells].w != frame.surfaces.serial;
}

void main()
{
    if (gl_GlobalInvocationID.x >= winners[WINNERS_COUNT])
        return;
    uint posed = posed_cell(winners[WINNERS_LIST + gl_GlobalInvocationID.x]);
    uvec4 head = POSED(posed);
    uint character = head.z - job.y, cell = 3u * character;
    if (!was_there(character))
        return;
    trp_mat34 placement = trp_mat34_from_rows(uintBitsToFloat(placements[cell]), uintBitsToFloat(placements[cell + 1u]),
                                              uintBitsToFloat(placements[cell + 2u]));
    uint previous = posed_cell(gl_GlobalInvocationID.x) + frame.surfaces.previous_posed;
    pose_character(character, frame.model.levels[head.w >> POSED_LEVEL_SHIFT], placement, placement, previous, false);
    POSED(posed).y = head.y | POSED_HAS_PREVIOUS;
    POSED(posed + frame.model.posed_scratch).x = previous;
}
