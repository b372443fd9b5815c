/* Where an animator meets a pose. */
#include <troupe/pose.h>

#include "evaluate/check.h"
#include "evaluate/whole_pose.h"
#include "play/animator.h"
#include "pose/pose.h"

static trp_moment moment_of(const trp_animator *animator, uint32_t character)
{
    trp_moment moment = {animator,
                         character,
                         trp_own_clock(animator, character),
                         animator->undo.rows[character >> animator->undo.shift].started_at,
                         -1,
                         1};
    const trp_cut *cut = trp_newest_cut(animator, character);
    if (cut) {
        moment.cut_age = moment.now - cut->tick;
        moment.done = trp_ramp_progress(cut->rate, moment.cut_age);
    }
    return moment;
}

trp_status trp_pose_evaluate(trp_pose *pose, const trp_animator *animator, uint32_t character, trp_error *err)
{
    if (!pose || !animator)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "evaluating needs a pose and an animator");
    TRP_TRY(trp_check_character(pose->asset, animator, character, err));
    for (uint32_t i = animator->asset->info.clip_count; i < animator->clip_count; i++) {
        if (animator->clips[i].keys.constants == pose->clip.keys.constants)
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the animator plays this very pose: evaluate into another");
    }
    const trp_moment moment = moment_of(animator, character);
    trp_overrides_end_frame(pose, &moment);
    const trp_poser poser = {pose->kernel, &pose->model_plan, &pose->workspace, &pose->inertia};
    trp_pose_whole(&poser, animator, character, &pose->workspace.characters[0], pose->locals.morphs);
    trp_pose_changed(pose);
    trp_overrides_begin_frame(pose);
    trp_undo_note_look(animator, character, 1);
    return TRP_OK;
}

void trp_pose_reset(trp_pose *pose)
{
    if (!pose)
        return;
    trp_pose_follow(pose, &(const trp_recipe){0});
    pose->overrides.state.is_evaluated = false;
    pose->legs.stance.has_begun = pose->springs.clock.has_begun = 0;
}
