// Cuts the visible lists, nearest level first, into batches, and writes each one's indirect dispatches and draws
// for one view. There is a workgroup for each batch that a page could need, and a thread for each level.
// With job.x set, it takes the sifted lists for the batches after the first.
#include "crowd_model.glsl"

layout(local_size_x = LEVEL_LIMIT) in;

layout(std430, binding = BINDING_WORK) restrict buffer work_block
{
    uint work[];
};

void write_dispatch(uint word, uvec2 groups)
{
    work[word] = groups.x;
    work[word + 1u] = groups.y;
    work[word + 2u] = 1u;
}

uint divide_up(uint a, uint b)
{
    return (a + b - 1u) / b;
}

// Posing adds the characters that go to the hardware. Cut-out materials are drawn there for every character.
void write_commands(uint batch, uint level, uint first_posed, uint count)
{
    for (uint material = 0u; material < frame.model.material_count; material++) {
        uvec4 range = model_cells[frame.model.levels[level].ranges + material];
        bool cutout = (material_flags(material) & MATERIAL_CUTOUT) != 0u;
        uint command = command_of(frame.view.commands, batch, material, level);
        work[command] = range.x;
        work[command + 1u] = cutout && range.x > 0u ? count : 0u;
        work[command + 2u] = range.y;
        work[command + 3u] = 0u;
        work[command + 4u] = (cutout ? frame.cutout_list : frame.view.hardware_list) + first_posed;
    }
}

void main()
{
    bool is_sifted = job.x != 0u;
    uint batch = gl_WorkGroupID.x + job.x, own_level = gl_LocalInvocationIndex;
    if (own_level >= frame.model.level_count)
        return;

    uint plan = plan_of(batch);
    uint to_skip = gl_WorkGroupID.x * frame.batch_size, posed_count = 0u, groups = 0u, all_rounds = 0u;
    uint list = is_sifted ? frame.sifted_lists : frame.visible_lists;
    for (uint level = 0u; level <= own_level; level++) {
        uint visible = work[(is_sifted ? WORK_SIFTED_COUNTS : WORK_COUNTS) + level];
        uint skipped = min(to_skip, visible);
        uint count = min(visible - skipped, frame.batch_size - posed_count);
        if (level == own_level) {
            work[plan + PLAN_FIRST_POSED + level] = posed_count;
            work[plan + PLAN_FIRST_GROUP + level] = groups;
            work[plan + PLAN_FIRST_VISIBLE + level] = list + skipped;
            write_commands(batch, level, posed_count, count);
            if (batch == 0u && frame.view.number == 0u)
                work[WORK_TOTALS + level] += visible;
        }
        list += is_sifted ? work[WORK_COUNTS + level] : frame.page_size;
        to_skip -= skipped;
        posed_count += count;
        level_layout shape = frame.model.levels[level];
        // A fine cascade sees none of the far levels, which are most of a crowd.
        if (level < work[WORK_VIEW_LEVELS + frame.view.number]) {
            groups += divide_up(count, shape.characters_per_group * raster_rounds(level, count)) * shape.cluster_count;
            all_rounds += divide_up(count, shape.characters_per_group) * shape.cluster_count;
        }
    }
    if (own_level + 1u < frame.model.level_count)
        return;

    work[plan + PLAN_FIRST_POSED + own_level + 1u] = posed_count;
    work[plan + PLAN_FIRST_GROUP + own_level + 1u] = groups;
    bool is_sliced = all_rounds > frame.slice_rounds;
    uint slice = is_sliced ? divide_up(groups, frame.slice_count) : groups, rows = max(divide_up(slice, GROUP_LIMIT), 1u);
    uvec2 screen = uvec2(divide_up(frame.view.width, SHADE_WIDTH), divide_up(frame.view.height, SHADE_HEIGHT * SHADE_STRIPES));
    write_dispatch(plan + PLAN_POSE, uvec2(divide_up(posed_count, DRAWN_POSE_THREADS), 1u));
    write_dispatch(plan + PLAN_RASTER, uvec2(divide_up(slice, rows), rows));
    write_dispatch(plan + PLAN_LATER_SLICES, uvec2(is_sliced ? divide_up(slice, rows) : 0u, rows));
    write_dispatch(plan + PLAN_SHADE, groups > 0u ? screen : uvec2(0u, 1u));
}
