// Once a page's first batch has been drawn, lists again those of the later batches that it does not hide.
// job.y is the number of the page's first character.
#include "crowd_common.glsl"

layout(local_size_x = LINE_THREADS) in;

layout(std430, binding = BINDING_WORK) restrict buffer work_block
{
    uint work[];
};

layout(std430, binding = BINDING_SIFTED_PIXELS) readonly restrict buffer pixel_block
{
    uvec2 pixels[];
};

#define HELD_DEPTH(pixel) pixels[pixel].y
#include "crowd_unposed.glsl"

shared uint group_counts[LEVEL_LIMIT];
shared uint group_starts[LEVEL_LIMIT];
shared uint group_skipped;

void main()
{
    uint thread = gl_LocalInvocationIndex;
    if (thread < LEVEL_LIMIT)
        group_counts[thread] = 0u;
    if (thread == 0u)
        group_skipped = 0u;
    barrier();

    // A level's new list starts where its old one would, if they were laid end to end.
    uint index = frame.batch_size + gl_GlobalInvocationID.x, level = 0u, list = 0u;
    for (; level < frame.model.level_count && index - list >= work[WORK_COUNTS + level]; level++)
        list += work[WORK_COUNTS + level];
    uint character = 0u, rank = 0u;
    bool is_kept = false;
    if (level < frame.model.level_count) {
        character = work[frame.visible_lists + level * frame.page_size + index - list];
        is_kept = may_leave_bounds(job.y + character) ||
                  !is_covered(unposed_footprint(0u, placed_bounds(placement_of(character))));
        if (is_kept)
            rank = atomicAdd(group_counts[level], 1u);
        else
            atomicAdd(group_skipped, 1u);
    }
    barrier();

    if (thread < LEVEL_LIMIT && group_counts[thread] > 0u)
        group_starts[thread] = atomicAdd(work[WORK_SIFTED_COUNTS + thread], group_counts[thread]);
    if (thread == 0u && group_skipped > 0u)
        atomicAdd(work[WORK_SKIPPED_TOTAL], group_skipped);
    barrier();

    if (is_kept)
        work[frame.sifted_lists + list + group_starts[level] + rank] = character;
}
