#include "pose/kernel/workspace.h"

#include "asset/clip/map.h"
#include "base/math3d.h"

/* Whole cache lines, so that one thread's writes never slow another's. */
static void *allocate_lines(trp_arena *arena, size_t size)
{
    return trp_arena_alloc(arena, size / TRP_CACHE_LINE + 1, TRP_CACHE_LINE);
}

#define NEW_LINES(arena, type, count) ((type *)allocate_lines(arena, (count) * sizeof(type)))

bool trp_working_pose_make(uint32_t group_count, trp_arena *arena, trp_working_pose *working)
{
    working->channels = NEW_LINES(arena, const float *, (size_t)group_count *TRP_JOINT_CHANNELS);
    working->own = NEW_LINES(arena, trp_transform_lanes, group_count);
    return working->channels && working->own;
}

static bool make_packet(uint32_t group_count, uint32_t stack_size, trp_arena *arena, trp_workspace *workspace)
{
    for (uint32_t i = 1; i < TRP_PACKET_SIZE; i++) {
        if (!trp_working_pose_make(group_count, arena, &workspace->characters[i]))
            return false;
    }
    workspace->packet_stack = NEW_LINES(arena, trp_matrix_lanes, stack_size);
    if (!workspace->packet_stack)
        return false;
    for (uint32_t row = 0; row < 3; row++) {
        for (uint32_t lane = 0; lane < TRP_GROUP_LANES; lane++)
            workspace->packet_stack[0].m[row][row][lane] = 1;
    }
    return true;
}

/* For a clip of any of the rigs that the asset plays. */
static bool make_room_for_clips(const trp_asset *asset, trp_arena *arena, trp_workspace *workspace)
{
    uint32_t source_count = 0;
    for (uint32_t i = 0; i < asset->clip_map_count; i++)
        source_count = TRP_MAX(source_count, trp_group_count(asset->clip_maps[i].source->info.joint_count));
    workspace->source_groups = NEW_LINES(arena, trp_plan_group, source_count + 1);
    workspace->source_listed = NEW_LINES(arena, bool, source_count);

    /* Whole vectors are read around the values, so each row has a spare cache line on both sides. */
    const size_t block_count =
        (size_t)TRP_MAX(source_count, trp_group_count(asset->info.joint_count)) * TRP_JOINT_CHANNELS;
    const size_t spare = TRP_CACHE_LINE / sizeof(float);
    workspace->moving_row = block_count * TRP_GROUP_LANES + spare;
    float *rows = NEW_LINES(arena, float, spare + 4 * workspace->moving_row);
    workspace->key_arcs = NEW_LINES(arena, trp_key_arc, block_count);
    if (!rows || !workspace->key_arcs || !workspace->source_groups || !workspace->source_listed)
        return false;
    workspace->moving_values = rows + spare;
    return trp_working_pose_make(source_count, arena, &workspace->source);
}

bool trp_workspace_make(const trp_plan *plan, const trp_plan *other, bool for_packets, trp_arena *arena,
                        trp_workspace *workspace)
{
    const trp_asset *asset = plan->asset;
    const uint32_t stack_size = TRP_MAX(plan->stack_size, other->stack_size);
    const uint32_t group_count = trp_group_count(asset->info.joint_count);
    workspace->layer_groups = NEW_LINES(arena, trp_plan_group, group_count);
    workspace->arcs = NEW_LINES(arena, trp_arc_lanes, group_count);
    workspace->model_rotations = NEW_LINES(arena, trp_model_rotations, asset->info.joint_count);
    workspace->local_matrices = NEW_LINES(arena, trp_matrix_lanes, group_count);
    workspace->pair_models =
        NEW_LINES(arena, trp_matrix_pair, (size_t)TRP_MAX(plan->pair_count, other->pair_count) + 1);
    workspace->stack = NEW_LINES(arena, trp_mat34, stack_size);
    if (!workspace->layer_groups || !workspace->arcs || !workspace->model_rotations || !workspace->local_matrices ||
        !workspace->pair_models || !workspace->stack)
        return false;
    workspace->stack[0] = TRP_MAT34_IDENTITY;
    for (size_t row = 0; row < 3; row++)
        workspace->pair_models[0].rows[row][row] = 1;
    return trp_working_pose_make(group_count, arena, &workspace->layer) &&
           trp_working_pose_make(group_count, arena, &workspace->reference) &&
           trp_working_pose_make(group_count, arena, &workspace->sample) &&
           trp_working_pose_make(group_count, arena, &workspace->characters[0]) &&
           make_room_for_clips(asset, arena, workspace) &&
           (!for_packets || make_packet(group_count, stack_size, arena, workspace));
}
