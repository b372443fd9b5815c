#include "asset/clip/track_plan.h"

#include "base/math3d.h"

/* A held component never comes nearer to zero than this, which keeps a rotation's length under 3. */
static const float LEAST_HELD = 0.35F;

/* A constant may err by this part of the tolerance. Its error never varies, so it cannot average out with others. */
static const float FOR_CONSTANTS = 0.25F;

/* Rotations that are rounded more than this could change hemisphere from key to key. */
static const float COARSEST_ROTATION = 0.02F;

void trp_read_track_key(const trp_track_plan *plan, uint32_t key, float value[4])
{
    const float *next = plan->track->values + (size_t)key * plan->track->stride;
    float agreement = 0;
    for (uint32_t c = 0; plan->components == 4 && c < 4; c++)
        agreement += value[c] * next[c];
    for (uint32_t c = 0; c < plan->components; c++)
        value[c] = agreement < 0 ? -next[c] : next[c];
}

float trp_to_fields(const trp_track_plan *plan, float value[4])
{
    if (plan->form == TRP_FORM_VECTOR || plan->form == TRP_FORM_FOUR_FIELDS)
        return 1;
    trp_swap_held(plan->form, value);
    /* The floor matters only to a rotation that compensates for a very coarse parent. */
    const float factor = 1 / TRP_MAX(fabsf(value[3]), LEAST_HELD / 2);
    for (uint32_t c = 0; c < 3; c++)
        value[c] *= value[3] < 0 ? -factor : factor;
    value[3] = 1;
    return factor;
}

void trp_field_tolerances(const trp_track_plan *plan, float scale, float tolerances[4])
{
    for (uint32_t c = 0; c < 4; c++)
        tolerances[c] = fminf(plan->track->tolerances[c] * scale, plan->components == 4 ? COARSEST_ROTATION : INFINITY);
    trp_swap_held(plan->form, tolerances);
}

/* Holds the component that stays farthest from zero. */
static trp_track_form rotation_form(const float low[4], const float high[4])
{
    trp_track_form form = TRP_FORM_FOUR_FIELDS;
    float farthest = LEAST_HELD;
    for (uint32_t c = 0; c < 4; c++) {
        if (fmaxf(low[c], -high[c]) > farthest) {
            farthest = fmaxf(low[c], -high[c]);
            form = (trp_track_form)(c < 3 ? TRP_FORM_HOLDS_X >> c : TRP_FORM_HOLDS_W);
        }
    }
    return form;
}

trp_track_plan trp_plan_track(const trp_track_keys *track, uint32_t components, uint32_t key_count, const float rest[4])
{
    trp_track_plan plan = {track && track->values ? track : NULL, components, .form = TRP_FORM_VECTOR};
    memcpy(plan.constant, rest, sizeof plan.constant);
    if (!plan.track)
        return plan;

    float value[4] = {0}, low[4] = {0}, high[4] = {0}, tolerances[4], middle[4];
    memcpy(value, rest, sizeof value);
    for (uint32_t key = 0; key < (track->stride != 0 ? key_count : 1); key++) {
        trp_read_track_key(&plan, key, value);
        for (uint32_t c = 0; c < 4; c++) {
            low[c] = key == 0 ? value[c] : TRP_MIN(low[c], value[c]);
            high[c] = key == 0 ? value[c] : TRP_MAX(high[c], value[c]);
        }
    }
    trp_field_tolerances(&plan, FOR_CONSTANTS, tolerances);
    bool at_rest = true;
    for (uint32_t c = 0; c < 4; c++) {
        const float half = trp_flush_tiny((high[c] - low[c]) / 2);
        middle[c] = trp_flush_tiny(low[c] + half);
        plan.moves = plan.moves || half > tolerances[c];
        at_rest = at_rest && fabsf(middle[c] - rest[c]) + half <= tolerances[c];
    }
    if (!plan.moves && !at_rest)
        memcpy(plan.constant, middle, sizeof middle);
    if (components == 4)
        plan.form = rotation_form(low, high);
    return plan;
}
