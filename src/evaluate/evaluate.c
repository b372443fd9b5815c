/* Where an animator meets a pose.
 *
 * A pose keeps a copy of the records that it last evaluated. When an inertial cut has replaced them, it plays both the
 * copy and the new records at the moment of the cut, which gives the jump exactly, whatever the frame rate. */
#include <troupe/pose.h>

#include <string.h>

#include "evaluate/check.h"
#include "play/inertial_cut.h"
#include "pose/pose.h"

/* Between the samples from which speeds are found. */
static const trp_ticks SAMPLE_STEP = TRP_TICKS_PER_SECOND / 2000;

typedef struct history {
    const trp_animator *animator; /* NULL: nothing has been evaluated. It is only ever compared. */
    uint32_t character;
    trp_inertial_cut cut;
    trp_character_copy records;
} history;

_Static_assert(sizeof(history) <= TRP_POSE_HISTORY_BYTES, "raise TRP_POSE_HISTORY_BYTES");

static float seconds(trp_ticks ticks)
{
    return (float)((double)ticks / (double)TRP_TICKS_PER_SECOND);
}

static void follow_copy(trp_pose *pose, const trp_animator *animator, const trp_character_copy *copy, trp_ticks tick)
{
    trp_recipe recipe;
    trp_copy_recipe(animator, copy, tick, &recipe);
    trp_pose_follow(pose, &recipe);
}

static void open_gap(trp_pose *pose, const trp_animator *animator, uint32_t character, trp_inertial_cut cut)
{
    const history *last = pose->history;
    trp_character_copy records;
    trp_animator_copy(animator, character, &records);
    const trp_ticks cut_tick = records.now - cut.elapsed;
    if (cut_tick < last->records.now || !trp_cut_is_easing(cut)) {
        pose->inertia.duration_s = 0; /* it is over, or it came in a snapshot */
        return;
    }
    const trp_ticks first_tick = TRP_MAX(cut_tick, records.latest_anchor);
    for (uint32_t sample = 0; sample < TRP_GAP_SAMPLES; sample++) {
        const trp_ticks tick = first_tick + sample * SAMPLE_STEP;
        follow_copy(pose, animator, &last->records, tick);
        trp_inertia_apply(&pose->inertia, seconds(last->cut.elapsed + (tick - last->records.now)), &pose->locals);
        trp_inertia_sample_old(&pose->inertia, &pose->locals);
        follow_copy(pose, animator, &records, tick);
        trp_inertia_sample_new(&pose->inertia, sample, &pose->locals);
    }
    trp_inertia_begin(&pose->inertia, seconds(first_tick - cut_tick), seconds(SAMPLE_STEP), cut.duration_s);
}

trp_status trp_pose_evaluate(trp_pose *pose, const trp_animator *animator, uint32_t character, trp_error *err)
{
    if (!pose || !animator)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "evaluating needs a pose and an animator");
    TRP_TRY(trp_check_character(pose->asset, animator, character, err));
    history *last = pose->history;
    const trp_inertial_cut cut = trp_animator_inertial_cut(animator, character);
    if (last->animator != animator || last->character != character || !trp_copy_suits(animator, &last->records)) {
        if (last->animator && trp_cut_is_easing(cut))
            return TRP_FAIL(err, TRP_ERR_UNSUPPORTED,
                            "character %u is in an inertial transition, and this pose last showed another: give it a "
                            "pose of its own, or call trp_pose_reset",
                            character);
        pose->inertia.duration_s = 0;
    } else if (cut.serial != last->cut.serial) {
        open_gap(pose, animator, character, cut);
    }

    trp_recipe recipe;
    trp_animator_recipe(animator, character, &recipe);
    trp_pose_follow(pose, &recipe);
    trp_inertia_apply(&pose->inertia, seconds(cut.elapsed), &pose->locals);

    last->animator = animator;
    last->character = character;
    last->cut = cut;
    trp_animator_copy(animator, character, &last->records);
    return TRP_OK;
}

void trp_pose_reset(trp_pose *pose)
{
    if (!pose)
        return;
    memset(pose->history, 0, sizeof(history));
    trp_pose_follow(pose, &(const trp_recipe){0});
}
