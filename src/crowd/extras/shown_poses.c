/* Characters that show a pose from the CPU in place of their own. */
#include "base/error.h"
#include "crowd/extras/extras.h"
#include "crowd/extras/riders.h"
#include "pose/pose.h"

static void stop_showing(trp_crowd_extras *extras, uint32_t character)
{
    const uint32_t pose = character < extras->links.count ? extras->links.cells[character].words[TRP_LINK_POSE] : 0;
    if (pose == 0)
        return;
    extras->poses.cells[(size_t)(pose - 1) * extras->poses.item_cells].words[0] = extras->free_pose;
    extras->free_pose = pose;
    trp_dirty_array_change(&extras->links, character)->words[TRP_LINK_POSE] = 0;
}

void trp_extras_reset(trp_crowd *crowd, uint32_t character)
{
    stop_showing(&crowd->extras, character);
    trp_dismount(crowd, character);
}

void trp_extras_forget_asset(trp_crowd *crowd)
{
    trp_crowd_extras *extras = &crowd->extras;
    for (uint32_t character = 0; character < extras->links.count; character++)
        stop_showing(extras, character);
    trp_dirty_array_free(&extras->poses, &crowd->gpu->allocator);
    extras->poses = (trp_dirty_array){0};
    extras->free_pose = 0;
    extras->table.cells = NULL;
}

static trp_status find_room(trp_crowd *crowd, uint32_t character, trp_error *err)
{
    trp_crowd_extras *extras = &crowd->extras;
    TRP_TRY(trp_extras_grow_links(crowd, err));
    if (extras->links.cells[character].words[TRP_LINK_POSE] != 0)
        return TRP_OK;
    if (extras->free_pose == 0) {
        extras->poses.item_cells = TRP_MAX(trp_row_cells(crowd->asset), 1);
        extras->poses.initial = extras->links.initial;
        TRP_TRY(trp_dirty_array_grow(&extras->poses, &crowd->gpu->allocator, extras->poses.count + 1, err));
        extras->free_pose = extras->poses.count;
    }
    trp_dirty_array_change(&extras->links, character)->words[TRP_LINK_POSE] = extras->free_pose;
    extras->free_pose = extras->poses.cells[(size_t)(extras->free_pose - 1) * extras->poses.item_cells].words[0];
    return TRP_OK;
}

trp_status trp_crowd_show_pose(trp_crowd *crowd, uint32_t character, const trp_pose *pose, trp_error *err)
{
    TRP_TRY(trp_crowd_check_character(crowd, character, err));
    trp_crowd_extras *extras = &crowd->extras;
    if (!pose) {
        stop_showing(extras, character);
        return TRP_OK;
    }
    if (pose->asset != crowd->asset)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the pose is of a different asset");
    TRP_TRY(find_room(crowd, character, err));

    trp_cell *row = trp_dirty_array_change(&extras->poses, extras->links.cells[character].words[TRP_LINK_POSE] - 1);
    for (uint32_t joint = 0; joint < pose->asset->info.joint_count; joint++) {
        const trp_transform local = trp_lanes_transform(pose->locals.joints, joint);
        *row++ = (trp_cell){.floats = {local.rotation.x, local.rotation.y, local.rotation.z, local.rotation.w}};
        *row++ = (trp_cell){.floats = {local.translation.x, local.translation.y, local.translation.z}};
        *row++ = (trp_cell){.floats = {local.scale.x, local.scale.y, local.scale.z}};
    }
    for (uint32_t morph = 0; morph < pose->asset->info.morph_count; morph++)
        *row++ = (trp_cell){.floats = {pose->locals.morphs[morph]}};
    return TRP_OK;
}
