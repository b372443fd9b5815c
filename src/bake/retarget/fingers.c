/* Finds fingers whose names say nothing: the chains that fan out from a hand. */
#include "bake/retarget/limb_shape.h"

enum {
    FEWEST_FINGERS = 4 /* with fewer, there is no telling which is which */
};

/* How far out a thumb starts at most, as a part of where the fingers do on average. */
static const float THUMB_REACH = 0.78F;

static trp_vec3 from_wrist(const trp_survey *survey, uint32_t hand, uint32_t node)
{
    return trp_vec3_sub(trp_position_in(survey->shape, node), trp_position_in(survey->shape, hand));
}

static trp_chain follow_finger(const trp_survey *survey, const trp_branch *branches, uint32_t node)
{
    trp_chain chain = {0};
    for (; node != TRP_NONE && !survey->nodes[node].name.end && chain.count < TRP_MAX_CHAIN; node = branches[node].next)
        chain.nodes[chain.count++] = node;
    return chain;
}

/* The first three joints, after any bone of the palm: one that is longer than the way to it, and than the next. */
static trp_chain finger_joints(const trp_survey *survey, uint32_t hand, const trp_chain *chain)
{
    float reach[TRP_FINGER_JOINTS];
    for (uint32_t i = 0; i < TRP_FINGER_JOINTS; i++)
        reach[i] = trp_vec3_length(from_wrist(survey, hand, chain->nodes[i]));
    const uint32_t first =
        chain->count > TRP_FINGER_JOINTS && reach[1] - reach[0] > fmaxf(reach[0], 1.2F * (reach[2] - reach[1]));
    return (trp_chain){TRP_FINGER_JOINTS, {chain->nodes[first], chain->nodes[first + 1], chain->nodes[first + 2]}};
}

/* Moves to the front the finger that starts furthest along a direction. */
static void bring_forward(const trp_survey *survey, uint32_t hand, trp_chain *fingers, uint32_t count,
                          trp_vec3 direction)
{
    for (uint32_t i = 1; i < count; i++) {
        const trp_chain first = fingers[0];
        if (trp_vec3_dot(from_wrist(survey, hand, fingers[i].nodes[0]), direction) >
            trp_vec3_dot(from_wrist(survey, hand, first.nodes[0]), direction)) {
            fingers[0] = fingers[i];
            fingers[i] = first;
        }
    }
}

void trp_find_fingers(const trp_survey *survey, const trp_branch *branches, trp_limb *arm)
{
    const uint32_t hand = arm->joints[TRP_END];
    bool any_named = false;
    for (uint32_t finger = 0; finger < TRP_FINGERS; finger++)
        any_named = any_named || arm->fingers[finger].count != 0;
    if (hand == TRP_NONE || any_named)
        return;

    trp_chain fingers[TRP_FINGERS + 1];
    uint32_t count = 0;
    trp_vec3 outward = {0, 0, 0};
    for (uint32_t node = 0; node < survey->rig->count && count <= TRP_FINGERS; node++) {
        const trp_chain chain =
            follow_finger(survey, branches, survey->rig->nodes[node].parent == hand ? node : TRP_NONE);
        if (chain.count >= TRP_FINGER_JOINTS) {
            fingers[count] = finger_joints(survey, hand, &chain);
            outward = trp_vec3_add(outward, from_wrist(survey, hand, fingers[count++].nodes[0]));
        }
    }
    if (count < FEWEST_FINGERS || count > TRP_FINGERS)
        return;

    /* The thumb starts nearest to the wrist, and the others follow from its side. */
    bring_forward(survey, hand, fingers, count, trp_vec3_scale(outward, -1));
    const float thumb_reach = trp_vec3_dot(from_wrist(survey, hand, fingers[0].nodes[0]), outward);
    if (thumb_reach * (float)count > THUMB_REACH * trp_vec3_dot(outward, outward))
        return;
    const trp_vec3 thumb = from_wrist(survey, hand, fingers[0].nodes[1]);
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0)
            bring_forward(survey, hand, &fingers[i], count - i,
                          trp_vec3_cross(trp_vec3_cross(outward, thumb), outward));
        arm->fingers[i] = fingers[i];
    }
}
