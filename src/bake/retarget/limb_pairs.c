/* Finds arms and legs whose names say nothing: they are the two long pairs of like branches. */
#include "bake/retarget/limb_shape.h"

/* The shorter of two like bones, as a part of the longer. */
static const float ALIKE = 0.8F;

typedef struct pair_search {
    const trp_survey *survey;
    const trp_branch *branches;
    uint32_t *parents; /* of each node that may start a limb; its own index for any other */
    uint32_t head;
} pair_search;

typedef struct pair {
    uint32_t roots[TRP_SIDES];
} pair;

static bool overlaps(const trp_rig *rig, uint32_t a, uint32_t b)
{
    return b != TRP_NONE && (trp_rig_holds(rig, a, b) || trp_rig_holds(rig, b, a));
}

static float offset_length(const pair_search *s, uint32_t node)
{
    const trp_mat34 parent = trp_world_of(s->survey->shape, s->parents[node]);
    return trp_vec3_distance(trp_mat34_column(&parent, 3), trp_position_in(s->survey->shape, node));
}

/* To the next bone of its branch, or across its skin. */
static float bone_length(const pair_search *s, uint32_t node)
{
    const trp_branch *branch = &s->branches[node];
    return branch->length - (branch->next == TRP_NONE ? 0 : s->branches[branch->next].length);
}

/* Twins are alike bone for bone, until one holds a prop. Long ones score high, those of many short bones such as hair
 * lower, and any other two nodes 0. */
static float score_pair(const pair_search *s, uint32_t a, uint32_t b)
{
    const float whole = fminf(s->branches[a].length, s->branches[b].length);
    const float apart = trp_vec3_distance(trp_position_in(s->survey->shape, a), trp_position_in(s->survey->shape, b));
    if (s->branches[a].next == TRP_NONE && apart < 0.1F * whole)
        return 0; /* mere meshes, about one origin */
    float unlike = fabsf(offset_length(s, a) - offset_length(s, b)), alike = 0, longest = 0;
    for (; a != TRP_NONE && b != TRP_NONE; a = s->branches[a].next, b = s->branches[b].next) {
        const float shorter = fminf(bone_length(s, a), bone_length(s, b)),
                    longer = fmaxf(bone_length(s, a), bone_length(s, b));
        if (shorter < ALIKE * longer - 0.02F * whole)
            break;
        alike += shorter;
        unlike += longer - shorter;
        longest = fmaxf(longest, shorter);
    }
    return alike < 0.3F * whole || unlike > 0.3F * alike ? 0 : alike + 2 * longest - 2 * unlike;
}

/* The best pair apart from the head and from `taken`. Its roots are TRP_NONE if there is none. */
static pair best_pair(const pair_search *s, pair taken)
{
    const trp_rig *rig = s->survey->rig;
    for (uint32_t node = 0; node < rig->count; node++) {
        const bool is_free = s->survey->nodes[node].in_shape && trp_moves_skin(s->survey, node) &&
                             !overlaps(rig, node, s->head) && !overlaps(rig, node, taken.roots[0]) &&
                             !overlaps(rig, node, taken.roots[1]);
        s->parents[node] = is_free ? trp_parent_bone(s->survey, node) : node;
    }
    pair best = {{TRP_NONE, TRP_NONE}};
    float best_score = 0;
    for (uint32_t a = 0; a < rig->count; a++) {
        for (uint32_t b = a + 1; s->parents[a] != a && b < rig->count; b++) {
            const bool siblings = s->parents[b] != b && s->parents[a] == s->parents[b];
            const float score = siblings ? score_pair(s, a, b) : 0;
            best = score > best_score ? (pair){{a, b}} : best;
            best_score = fmaxf(score, best_score);
        }
    }
    return best;
}

static trp_vec3 middle_of(const trp_mat34 *pose, pair p)
{
    return trp_vec3_lerp(trp_position_in(pose, p.roots[0]), trp_position_in(pose, p.roots[1]), 0.5F);
}

/* Legs point away from the arms, and the arms' fork most often hangs from theirs. */
static float leg_likeness(const pair_search *s, pair p, pair other)
{
    const trp_survey *survey = s->survey;
    float away = 0;
    for (uint32_t side = 0; side < TRP_SIDES; side++) {
        trp_spot end = {p.roots[side], {0, 0, 0}};
        while (s->branches[end.node].next != TRP_NONE)
            end.node = s->branches[end.node].next;
        end.local = trp_skin_centre(survey, end.node);
        for (uint32_t i = 0; i < survey->pose_count; i++) {
            const trp_mat34 *pose = trp_surveyed_pose(survey, i);
            const trp_vec3 limb = trp_vec3_sub(trp_spot_in(pose, end), trp_position_in(pose, p.roots[side]));
            const trp_vec3 outward = trp_vec3_sub(middle_of(pose, p), middle_of(pose, other));
            away += trp_vec3_dot(trp_vec3_normalize(limb), trp_vec3_normalize(outward));
        }
    }
    const bool carries = trp_rig_holds(survey->rig, trp_parent_bone(survey, p.roots[0]), other.roots[0]);
    return away / (float)(TRP_SIDES * survey->pose_count) + (carries ? 0.5F : 0);
}

/* Puts first the root that holds a left joint, or is named as one. */
static pair ordered_by_names(const trp_survey *survey, pair p, const trp_limb *left)
{
    bool swapped = survey->nodes[p.roots[1]].name.side == TRP_LEFT;
    for (trp_limb_joint joint = TRP_UPPER; joint < TRP_LIMB_JOINTS; joint++)
        swapped =
            swapped || (left->joints[joint] != TRP_NONE && trp_rig_holds(survey->rig, p.roots[1], left->joints[joint]));
    return swapped ? (pair){{p.roots[1], p.roots[0]}} : p;
}

/* What is named, but lies outside a limb that its shape gave away, is something else. */
static void forget_strays(const trp_survey *survey, uint32_t root, trp_limb *limb)
{
    for (trp_limb_joint joint = TRP_UPPER; joint < TRP_LIMB_JOINTS; joint++) {
        const uint32_t node = limb->joints[joint];
        if (node != TRP_NONE && joint != TRP_END && !trp_rig_holds(survey->rig, root, node))
            limb->joints[joint] = TRP_NONE;
    }
}

trp_status trp_find_limbs_by_shape(const trp_reader *reader, const trp_survey *survey, trp_humanoid *body)
{
    const pair_search s = {survey, trp_measure_branches(survey, reader->scratch),
                           TRP_NEW(reader->scratch, uint32_t, survey->rig->count), body->head};
    if (!s.branches || !s.parents)
        return TRP_FAIL_MEMORY(reader->err);
    pair pairs[TRP_LIMB_KINDS];
    bool named[TRP_LIMB_KINDS];
    for (trp_limb_kind kind = TRP_LEG; kind < TRP_LIMB_KINDS; kind++) {
        const pair uppers = {{body->limbs[kind][0].joints[TRP_UPPER], body->limbs[kind][1].joints[TRP_UPPER]}};
        named[kind] = uppers.roots[0] != TRP_NONE && uppers.roots[1] != TRP_NONE;
        pairs[kind] = named[kind] ? uppers : (pair){{TRP_NONE, TRP_NONE}};
    }
    for (trp_limb_kind kind = TRP_LEG; kind < TRP_LIMB_KINDS; kind++) {
        pairs[kind] = named[kind] ? pairs[kind] : best_pair(&s, pairs[kind == TRP_LEG ? TRP_ARM : TRP_LEG]);
        if (pairs[kind].roots[0] == TRP_NONE)
            return TRP_FAIL(reader->err, TRP_ERR_NOT_FOUND,
                            "it has no two %s, by their names or their shape: if it is a humanoid, pair joints with "
                            "LeftUpper%s and RightUpper%s in a joint map",
                            kind == TRP_LEG ? "legs" : "arms", kind == TRP_LEG ? "Leg" : "Arm",
                            kind == TRP_LEG ? "Leg" : "Arm");
    }
    const pair legs = pairs[TRP_LEG], arms = pairs[TRP_ARM];
    if (!named[TRP_LEG] && !named[TRP_ARM] && leg_likeness(&s, arms, legs) > leg_likeness(&s, legs, arms))
        pairs[TRP_LEG] = arms, pairs[TRP_ARM] = legs;

    for (trp_limb_kind kind = TRP_LEG; kind < TRP_LIMB_KINDS; kind++) {
        const pair p = named[kind] ? pairs[kind] : ordered_by_names(survey, pairs[kind], &body->limbs[kind][TRP_LEFT]);
        for (trp_side side = TRP_LEFT; side < TRP_SIDES; side++) {
            if (!named[kind])
                forget_strays(survey, p.roots[side], &body->limbs[kind][side]);
            trp_complete_limb(survey, s.branches, p.roots[side], p.roots[1 - side], kind, &body->limbs[kind][side]);
        }
    }
    return TRP_OK;
}
