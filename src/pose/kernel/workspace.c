#include "pose/kernel/workspace.h"

#include "base/math3d.h"

/* Whole cache lines, so that one thread's writes never slow another's. */
static void *allocate_lines(trp_arena *arena, size_t size)
{
    return trp_arena_alloc(arena, size / TRP_CACHE_LINE + 1, TRP_CACHE_LINE);
}

#define NEW_LINES(arena, type, count) ((type *)allocate_lines(arena, (count) * sizeof(type)))

static bool make_draft(uint32_t group_count, trp_arena *arena, trp_draft *draft)
{
    draft->channels = NEW_LINES(arena, const float *, (size_t)group_count *TRP_JOINT_CHANNELS);
    draft->own = NEW_LINES(arena, trp_transform_lanes, group_count);
    return draft->channels && draft->own;
}

static bool make_squad(uint32_t group_count, uint32_t slot_count, trp_arena *arena, trp_workspace *workspace)
{
    for (uint32_t i = 1; i < TRP_SQUAD_SIZE; i++) {
        if (!make_draft(group_count, arena, &workspace->characters[i]))
            return false;
    }
    workspace->squad_slots = NEW_LINES(arena, trp_matrix_lanes, slot_count);
    if (!workspace->squad_slots)
        return false;
    for (uint32_t row = 0; row < 3; row++) {
        for (uint32_t lane = 0; lane < TRP_GROUP_LANES; lane++)
            workspace->squad_slots[0].m[row][row][lane] = 1;
    }
    return true;
}

bool trp_workspace_make(const trp_asset *asset, uint32_t slot_count, bool for_squads, trp_arena *arena,
                        trp_workspace *workspace)
{
    const uint32_t group_count = trp_group_count(asset->info.joint_count);
    workspace->layer_groups = NEW_LINES(arena, trp_plan_group, group_count);
    workspace->arcs = NEW_LINES(arena, trp_arc_lanes, group_count);
    workspace->facings = NEW_LINES(arena, trp_facings, asset->info.joint_count);
    workspace->local_matrices = NEW_LINES(arena, trp_matrix_lanes, group_count);
    workspace->slots = NEW_LINES(arena, trp_mat34, slot_count);
    if (!workspace->layer_groups || !workspace->arcs || !workspace->facings || !workspace->local_matrices ||
        !workspace->slots)
        return false;
    workspace->slots[0] = TRP_MAT34_IDENTITY;
    return make_draft(group_count, arena, &workspace->layer) && make_draft(group_count, arena, &workspace->reference) &&
           make_draft(group_count, arena, &workspace->sample) &&
           make_draft(group_count, arena, &workspace->characters[0]) &&
           (!for_squads || make_squad(group_count, slot_count, arena, workspace));
}
