/* Finds the head, the hips and what lies between, once the limbs are known. */
#include "bake/retarget/limb_shape.h"

/* Whether a node is in a limb, or carries one. */
static bool touches_limb(const trp_rig *rig, const trp_humanoid *body, uint32_t node)
{
    for (uint32_t i = 0; i < TRP_LIMB_KINDS * TRP_SIDES; i++) {
        const trp_limb *limb = &body->limbs[i / TRP_SIDES][i % TRP_SIDES];
        const uint32_t root = limb->clavicle != TRP_NONE ? limb->clavicle : limb->joints[TRP_UPPER];
        if (trp_rig_holds(rig, root, node) || trp_rig_holds(rig, node, limb->joints[TRP_UPPER]))
            return true;
    }
    return false;
}

/* In lengths of the trunk. Negative below the shoulders. */
static float height_over_shoulders(const trp_survey *survey, const trp_humanoid *body, trp_spot spot)
{
    const trp_vec3 trunk = trp_along_trunk(survey->shape, body);
    const trp_vec3 shoulders = trp_between_limbs(survey->shape, body->limbs[TRP_ARM], TRP_UPPER);
    return trp_vec3_dot(trp_vec3_sub(trp_spot_in(survey->shape, spot), shoulders), trunk) / trp_vec3_dot(trunk, trunk);
}

static uint32_t count_children(const trp_survey *survey, uint32_t parent)
{
    uint32_t count = 0;
    for (uint32_t node = 0; node < survey->rig->count; node++)
        count += survey->rig->nodes[node].parent == parent && survey->nodes[node].in_shape;
    return count;
}

/* Going up a neck, the head is where the face's bones branch off, or else the last joint but for a marker on top. */
static uint32_t top_of_neck(const trp_survey *survey, const trp_branch *branches, uint32_t base)
{
    uint32_t node = base;
    for (uint32_t next; (next = branches[node].next) != TRP_NONE; node = next) {
        const float neck = branches[base].length - branches[node].length;
        const bool marker = branches[next].next == TRP_NONE && node != base && branches[node].length > 1.5F * neck;
        if (count_children(survey, node) > 1 || survey->nodes[next].name.end || marker)
            break;
    }
    return node;
}

/* The heaviest joint over the shoulders. With no skin to weigh, it tops the branch that rises highest. */
static uint32_t find_head(const trp_survey *survey, const trp_branch *branches, const trp_humanoid *body)
{
    uint32_t head = TRP_NONE;
    float best = 0;
    for (uint32_t node = 0; node < survey->rig->count; node++) {
        if (!survey->nodes[node].in_shape || touches_limb(survey->rig, body, node))
            continue;
        const uint32_t parent = trp_parent_bone(survey, node);
        if (!survey->has_skin && (parent == TRP_NONE || !touches_limb(survey->rig, body, parent)))
            continue;
        const uint32_t top = survey->has_skin ? node : top_of_neck(survey, branches, node);
        const float height = height_over_shoulders(survey, body, (trp_spot){top, trp_skin_centre(survey, top)});
        const float score = survey->has_skin ? survey->nodes[node].weight : height;
        head = height > 0 && score > best ? top : head;
        best = head == top ? fmaxf(score, best) : best;
    }
    return head;
}

/* The hips carry the trunk, and lie near the thighs. Where the legs hang from the root, that root is not they. */
static uint32_t find_hips(const trp_survey *survey, const trp_humanoid *body, uint32_t top)
{
    const trp_rig *rig = survey->rig;
    const trp_limb *legs = body->limbs[TRP_LEG];
    const uint32_t thighs = trp_rig_common_ancestor(rig, legs[0].joints[TRP_UPPER], legs[1].joints[TRP_UPPER]);
    const uint32_t fork = trp_rig_common_ancestor(rig, thighs, top);
    const trp_vec3 middle = trp_between_limbs(survey->shape, legs, TRP_UPPER);
    const float near_m = 0.5F * fmaxf(body->leg_length, trp_vec3_length(trp_along_trunk(survey->shape, body)));

    const uint32_t named = body->hips;
    if (named != TRP_NONE && named != body->head && trp_rig_holds(rig, named, top) &&
        (survey->nodes[named].stated || (trp_rig_holds(rig, named, fork) &&
                                         trp_vec3_distance(trp_position_in(survey->shape, named), middle) < near_m)))
        return named;
    uint32_t hips = fork;
    for (uint32_t node = top; node != TRP_NONE; node = node == fork ? TRP_NONE : rig->nodes[node].parent) {
        if (node != body->head && trp_vec3_distance(trp_position_in(survey->shape, node), middle) < near_m)
            hips = node;
    }
    return hips;
}

/* Where the arms do not hang from the back, as among Rigify's deforming bones, it is the joint just under them. */
static uint32_t find_chest(const trp_survey *survey, const trp_humanoid *body, uint32_t top)
{
    const trp_rig *rig = survey->rig;
    uint32_t chest = trp_rig_common_ancestor(rig, body->limbs[TRP_ARM][0].joints[TRP_UPPER], top);
    const bool carries_arms = chest != TRP_NONE && chest != body->head && trp_rig_holds(rig, body->hips, chest);
    if (!carries_arms)
        chest = top == body->head ? rig->nodes[top].parent : top;
    while (chest != body->hips &&
           (carries_arms ? survey->nodes[chest].name.word == TRP_WORD_NECK /* as in 3ds Max's Biped */
                         : height_over_shoulders(survey, body, (trp_spot){chest, {0, 0, 0}}) > 0))
        chest = rig->nodes[chest].parent;
    return chest;
}

/* The nodes below `top` down to `bottom`. Of too many, those nearest the top are left out. */
static trp_chain chain_between(const trp_rig *rig, uint32_t top, uint32_t bottom)
{
    uint32_t reversed[TRP_MAX_CHAIN];
    trp_chain chain = {0};
    for (uint32_t node = bottom; node != top && chain.count < TRP_MAX_CHAIN; node = rig->nodes[node].parent) {
        if (rig->nodes[node].kind != TRP_JOINT_HELPER)
            reversed[chain.count++] = node;
    }
    for (uint32_t i = 0; i < chain.count; i++)
        chain.nodes[i] = reversed[chain.count - 1 - i];
    return chain;
}

trp_status trp_find_trunk(const trp_reader *reader, const trp_survey *survey, trp_humanoid *body)
{
    const trp_rig *rig = survey->rig;
    const trp_branch *branches = trp_measure_branches(survey, reader->scratch);
    if (!branches)
        return TRP_FAIL_MEMORY(reader->err);
    if (body->head == TRP_NONE || touches_limb(rig, body, body->head))
        body->head = find_head(survey, branches, body);

    const trp_limb *arms = body->limbs[TRP_ARM];
    const uint32_t shoulders = trp_rig_common_ancestor(rig, arms[0].joints[TRP_UPPER], arms[1].joints[TRP_UPPER]);
    const uint32_t top = body->head != TRP_NONE ? body->head : shoulders;
    body->hips = find_hips(survey, body, top);
    if (body->hips == TRP_NONE)
        return TRP_FAIL(reader->err, TRP_ERR_NOT_FOUND, "no joint carries its trunk, as hips do");
    const uint32_t chest = find_chest(survey, body, top);
    body->back = chain_between(rig, body->hips, chest);
    if (body->head != TRP_NONE)
        body->neck = chain_between(rig, chest, rig->nodes[body->head].parent);
    return TRP_OK;
}
