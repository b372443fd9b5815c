/* Finds the parts that the words in names, a joint map or the file itself point out. */
#include "bake/retarget/humanoid.h"

enum {
    LAST_RESORT = 2 /* the third word is one that most rigs use for another part */
};

/* Words are in order of preference, and end with TRP_WORD_NONE. */
typedef struct query {
    trp_word words[4];
    trp_side side;
    uint32_t inner; /* the part that it grows from, or TRP_NONE */
    bool may_float; /* it need not hang from that, as a foot in an IK rig does not */
} query;

/* Lower is better, and TRP_NONE is no match. */
static uint32_t rank_node(const trp_survey *survey, const query *q, uint32_t node)
{
    const trp_rig *rig = survey->rig;
    const trp_surveyed_node *n = &survey->nodes[node];
    uint32_t word_rank = 0;
    while (q->words[word_rank] != TRP_WORD_NONE && q->words[word_rank] != n->name.word)
        word_rank++;
    if (q->words[word_rank] == TRP_WORD_NONE || n->name.side != q->side || n->name.auxiliary || n->name.end ||
        rig->nodes[node].kind > TRP_JOINT_BONE)
        return TRP_NONE;
    const bool floats = !trp_rig_holds(rig, q->inner, node);
    /* What floats and moves no skin is a control that is named after the part, such as a knee's pole. */
    const bool is_part = n->stated || (n->in_shape && trp_moves_skin(survey, node));
    if (trp_rig_holds(rig, node, q->inner) || (floats && !(q->may_float && is_part)))
        return TRP_NONE;

    const bool flaws[] = {!n->stated || word_rank >= LAST_RESORT, !trp_moves_skin(survey, node), floats,
                          !n->name.deforms, !n->in_shape};
    uint32_t rank = 0;
    for (size_t i = 0; i < TRP_COUNT_OF(flaws); i++)
        rank = 2 * rank + flaws[i];
    return (rank * 4 + word_rank) * 8 + TRP_MIN(n->name.unknown_words, 7);
}

/* Among equals, the nearest to the root. */
static uint32_t find(const trp_survey *survey, query q)
{
    uint32_t best = TRP_NONE, best_rank = TRP_NONE;
    for (uint32_t node = 0; node < survey->rig->count; node++) {
        const uint32_t rank = rank_node(survey, &q, node);
        if (rank < best_rank ||
            (rank == best_rank && best != TRP_NONE && survey->rig->depths[node] < survey->rig->depths[best])) {
            best = node;
            best_rank = rank;
        }
    }
    return best;
}

/* The outermost joint found so far. */
static uint32_t last_joint(const trp_limb *limb)
{
    return limb->joints[limb->joints[TRP_LOWER] != TRP_NONE ? TRP_LOWER : TRP_UPPER];
}

static uint32_t find_thigh(const trp_survey *survey, trp_side side)
{
    const query thigh = {{TRP_WORD_UPPER_LEG, TRP_WORD_HIP, TRP_WORD_LEG}, side, TRP_NONE, false};
    const uint32_t node = find(survey, thigh);
    if (node == TRP_NONE || survey->nodes[node].name.word != TRP_WORD_HIP || survey->nodes[node].stated)
        return node;

    /* A "hip" may be half of the pelvis: then it starts in the middle, or a whole leg hangs from it. */
    const uint32_t below = find(survey, (query){{TRP_WORD_HIP, TRP_WORD_LEG}, side, node, false});
    const uint32_t other =
        find(survey, (query){{TRP_WORD_HIP}, side == TRP_LEFT ? TRP_RIGHT : TRP_LEFT, TRP_NONE, false});
    if (below == TRP_NONE || other == TRP_NONE)
        return node;
    const trp_vec3 place = trp_position_in(survey->shape, node);
    const bool central = trp_vec3_distance(place, trp_position_in(survey->shape, other)) <
                         0.05F * trp_vec3_distance(place, trp_position_in(survey->shape, below));
    const uint32_t knee = find(survey, (query){{TRP_WORD_LOWER_LEG, TRP_WORD_KNEE}, side, below, false});
    return central || knee != TRP_NONE ? below : node;
}

static void find_leg(const trp_survey *survey, trp_side side, trp_limb *leg)
{
    uint32_t *joints = leg->joints;
    joints[TRP_UPPER] = find_thigh(survey, side);
    const query shin = {{TRP_WORD_LOWER_LEG, TRP_WORD_KNEE, TRP_WORD_LEG}, side, joints[TRP_UPPER], true};
    joints[TRP_LOWER] = find(survey, shin);
    joints[TRP_END] = find(survey, (query){{TRP_WORD_ANKLE, TRP_WORD_FOOT}, side, last_joint(leg), true});
    if (joints[TRP_END] == TRP_NONE)
        return;
    /* SMPL's "foot", below its ankle, is the toes. */
    leg->toes = find(survey, (query){{TRP_WORD_TOES, TRP_WORD_FOOT}, side, joints[TRP_END], true});
}

static void find_arm(const trp_survey *survey, trp_side side, trp_limb *arm)
{
    uint32_t *joints = arm->joints;
    joints[TRP_UPPER] =
        find(survey, (query){{TRP_WORD_UPPER_ARM, TRP_WORD_ARM, TRP_WORD_SHOULDER}, side, TRP_NONE, false});
    joints[TRP_LOWER] = find(survey, (query){{TRP_WORD_LOWER_ARM, TRP_WORD_ELBOW}, side, joints[TRP_UPPER], true});
    joints[TRP_END] = find(survey, (query){{TRP_WORD_WRIST, TRP_WORD_HAND}, side, last_joint(arm), true});
    const uint32_t clavicle = find(survey, (query){{TRP_WORD_CLAVICLE, TRP_WORD_SHOULDER}, side, TRP_NONE, false});
    if (joints[TRP_UPPER] != TRP_NONE && clavicle != TRP_NONE &&
        !trp_rig_holds(survey->rig, joints[TRP_UPPER], clavicle))
        arm->clavicle = clavicle;

    for (uint32_t finger = 0; joints[TRP_END] != TRP_NONE && finger < TRP_FINGERS; finger++) {
        trp_chain *chain = &arm->fingers[finger];
        query next = {{(trp_word)(TRP_WORD_THUMB + finger)}, side, joints[TRP_END], false};
        while (chain->count < TRP_FINGER_JOINTS && (next.inner = find(survey, next)) != TRP_NONE)
            chain->nodes[chain->count++] = next.inner;
        chain->count = chain->count == TRP_FINGER_JOINTS ? chain->count : 0;
    }
}

void trp_find_named_parts(const trp_survey *survey, trp_humanoid *body)
{
    const uint32_t head = find(survey, (query){{TRP_WORD_HEAD}, TRP_MIDDLE, TRP_NONE, false});
    const bool is_control = head != TRP_NONE && !survey->nodes[head].stated && !trp_moves_skin(survey, head);
    *body = (trp_humanoid){.hips = find(survey, (query){{TRP_WORD_HIP}, TRP_MIDDLE, TRP_NONE, false}),
                           .head = is_control ? TRP_NONE : head};
    for (trp_side side = TRP_LEFT; side < TRP_SIDES; side++) {
        body->limbs[TRP_LEG][side] = body->limbs[TRP_ARM][side] = (trp_limb){.clavicle = TRP_NONE, .toes = TRP_NONE};
        find_leg(survey, side, &body->limbs[TRP_LEG][side]);
        find_arm(survey, side, &body->limbs[TRP_ARM][side]);
    }
}
