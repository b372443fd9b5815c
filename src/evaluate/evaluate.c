/* Where an animator meets a pose. */
#include <troupe/pose.h>

#include "evaluate/check.h"
#include "evaluate/whole_pose.h"
#include "play/animator.h"
#include "pose/pose.h"

trp_status trp_pose_evaluate(trp_pose *pose, const trp_animator *animator, uint32_t character, trp_error *err)
{
    if (!pose || !animator)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "evaluating needs a pose and an animator");
    TRP_TRY(trp_check_character(pose->asset, animator, character, err));
    for (uint32_t i = animator->asset->info.clip_count; i < animator->clip_count; i++) {
        if (animator->clips[i].keys.constants == pose->clip.keys.constants)
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the animator plays this very pose: evaluate into another");
    }
    const trp_poser poser = {pose->kernel, &pose->model_plan, &pose->workspace, &pose->inertia};
    trp_pose_whole(&poser, animator, character, &pose->workspace.characters[0], pose->locals.morphs);
    trp_pose_changed(pose);
    trp_undo_note_look(animator, character);
    return TRP_OK;
}

void trp_pose_reset(trp_pose *pose)
{
    if (!pose)
        return;
    trp_pose_follow(pose, &(const trp_recipe){0});
    pose->legs.stance.has_begun = pose->springs.clock.has_begun = 0;
}
