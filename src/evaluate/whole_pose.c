#include "evaluate/whole_pose.h"

#include "play/animator.h"
#include "play/evaluator_view.h"
#include "play/movement/view.h"
#include "pose/adjust/modify.h"

static trp_modifier_value modifier_now(const trp_animator *animator, uint32_t modifier, uint32_t character)
{
    return trp_modifier_value_at(&animator->modifiers.items[modifier].records[character],
                                 trp_own_clock(animator, character));
}

bool trp_animator_adjusts(const trp_animator *animator)
{
    return animator->modifiers.count > 0 || animator->cuts.count > 0;
}

bool trp_character_is_adjusted(const trp_animator *animator, uint32_t character)
{
    for (uint32_t i = 0; i < animator->modifiers.count; i++) {
        if (modifier_now(animator, i, character).weight > 0)
            return true;
    }
    return trp_is_easing(animator, character);
}

static void follow(const trp_poser *poser, const trp_recipe *recipe, const trp_working_pose *joints, float *morphs)
{
    poser->kernel->blend_joints(poser->plan, recipe, poser->workspace, joints);
    if (poser->kernel->settle)
        poser->kernel->settle(poser->plan, joints);
    poser->kernel->blend_morphs(poser->plan->asset, recipe, morphs);
}

/* Not inlined, so that its recipes are not on the stack once for each cut. */
static TRP_NO_INLINE void measure_gap(const trp_poser *poser, const trp_animator *animator, const trp_cut *cut)
{
    const trp_inertia *inertia = poser->inertia;
    for (uint32_t sample = 0; sample < TRP_GAP_SAMPLES; sample++) {
        trp_recipe before, after;
        trp_cut_recipes(animator, cut, sample * TRP_CUT_SAMPLE_STEP, &before, &after);
        follow(poser, &before, &inertia->before, inertia->morphs_before);
        follow(poser, &after, &inertia->after, inertia->morphs_after);
        trp_inertia_sample(inertia, poser->plan->asset, sample);
    }
}

/* A cut's gap lies on top of those of the cuts after it, so they are added first. */
static void ease_from(const trp_poser *poser, const trp_animator *animator, const trp_cut_block *block,
                      const trp_cut *cut, const trp_locals *locals)
{
    if (!cut)
        return;
    ease_from(poser, animator, block, trp_next_cut(block, cut), locals);
    const trp_ticks elapsed = trp_own_clock(animator, block->owner) - cut->tick;
    const float done = trp_ramp_progress(cut->rate, elapsed);
    if (done < 1) {
        measure_gap(poser, animator, cut);
        trp_inertia_apply(poser->inertia, done, (float)elapsed / (float)TRP_CUT_SAMPLE_STEP, locals);
    }
}

static void modify(const trp_animator *animator, uint32_t character, const trp_locals *locals)
{
    const trp_placement placement = trp_character_placement(animator, character);
    const trp_surroundings world = {placement.scale != 0 ? trp_placement_matrix(placement) : TRP_MAT34_IDENTITY,
                                    &animator->ground};
    for (uint32_t i = 0; i < animator->modifiers.count; i++) {
        const trp_modifier_value now = modifier_now(animator, i, character);
        if (now.weight > 0)
            trp_modify(locals, &animator->modifiers.items[i].rule, &now, &world);
    }
}

void trp_pose_whole(const trp_poser *poser, const trp_animator *animator, uint32_t character,
                    const trp_working_pose *joints, float *morphs)
{
    trp_recipe recipe;
    trp_animator_recipe(animator, character, &recipe);
    follow(poser, &recipe, joints, morphs);

    const trp_locals locals = {poser->plan->asset, joints->own, morphs};
    const trp_cut_block *block = trp_cuts_of(animator, character);
    ease_from(poser, animator, block, trp_next_cut(block, NULL), &locals);
    if (animator->modifiers.count > 0)
        modify(animator, character, &locals);
}
