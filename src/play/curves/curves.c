/* Blends a curve as a recipe blends a pose. */
#include "asset/clip/curves.h"
#include "play/curves/mask_curves.h"
#include "play/evaluator_view.h"
#include "play/modify/cuts.h"

/* 0 if the clip is NULL or lacks the curve. Gives 1 in *has if it has it, and otherwise 0. */
static float value_in(const trp_clip *clip, trp_phase phase, const char *name, float *has)
{
    const uint32_t index = clip ? TRP_FIND_NAMED(clip->info.curves, clip->info.curve_count, name) : TRP_NONE;
    *has = index != TRP_NONE ? 1 : 0;
    return index != TRP_NONE ? trp_curve_value(&clip->info.curves[index], trp_phase_seconds(clip, phase)) : 0;
}

/* A layer covers what lies below it only as far as its clips have the curve. */
static float blend_curve(const trp_animator *animator, const trp_recipe *recipe, const char *name)
{
    float value = 0;
    for (const trp_recipe_layer *layer = recipe->layers; layer != recipe->layers + recipe->layer_count; layer++) {
        const bool adds = layer->blend == TRP_BLEND_ADDITIVE;
        float own = 0, cover = 0, has, ignored;
        for (const trp_recipe_sample *sample = layer->samples; sample != layer->samples + layer->sample_count;
             sample++) {
            const float sampled = value_in(sample->clip, sample->phase, name, &has);
            const float reference =
                adds && has != 0 ? value_in(sample->reference, sample->reference_phase, name, &ignored) : 0;
            own = trp_lerp(own, sampled - reference, sample->mix);
            cover = trp_lerp(cover, adds ? 0 : has, sample->mix);
        }
        const trp_mask mask =
            layer->mask ? (trp_mask)((size_t)(layer->mask - animator->masks.items) / animator->mask_stride) : 0;
        const float weight = layer->weight * trp_mask_curve_weight(animator, mask, name);
        value = value * (1 - weight * cover) + weight * own;
    }
    return value;
}

trp_status trp_animator_get_curve(const trp_animator *animator, uint32_t character, const char *name, float *value,
                                  trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, 0, err));
    if (!name || !value)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a curve needs a name, and somewhere for its value to go");
    TRP_TRY(trp_check_curve(animator->asset, name, err));
    trp_recipe before, after;
    trp_animator_recipe(animator, character, &after);
    *value = blend_curve(animator, &after, name);

    const trp_cut_block *block = trp_cuts_of(animator, character);
    for (const trp_cut *cut = NULL; (cut = trp_next_cut(block, cut)) != NULL;) {
        const float done = trp_ramp_progress(cut->rate, trp_own_clock(animator, character) - cut->tick);
        if (done == 1)
            continue;
        trp_cut_recipes(animator, cut, 0, &before, &after);
        *value += trp_gap_left(done) * (blend_curve(animator, &before, name) - blend_curve(animator, &after, name));
    }
    return TRP_OK;
}
