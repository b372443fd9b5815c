#include "bake/retarget/limb_shape.h"

#include <string.h>

enum {
    LONGEST_PATH = 24
};

/* How much of its length a stretch of a path is worth as one bone, if it has uneven parts, or ends in mere skin. */
static const float UNEVEN_WORTH = 0.45F, SKIN_WORTH = 0.7F;

/* The bones of a limb in a row. One more point follows them, where the last one ends. */
typedef struct path {
    uint32_t count;
    uint32_t nodes[LONGEST_PATH + 1];
    trp_vec3 points[LONGEST_PATH + 1];
    trp_limb_kind kind;
    trp_vec3 midline; /* between its start and its twin's */
    trp_vec3 tip;     /* that point, in the last bone's space */
} path;

uint32_t trp_parent_bone(const trp_survey *survey, uint32_t node)
{
    do
        node = survey->rig->nodes[node].parent;
    while (node != TRP_NONE && !survey->nodes[node].in_shape);
    return node;
}

static float distance_between(const trp_survey *survey, uint32_t a, uint32_t b)
{
    return trp_vec3_distance(trp_position_in(survey->shape, a), trp_position_in(survey->shape, b));
}

trp_branch *trp_measure_branches(const trp_survey *survey, trp_arena *arena)
{
    const trp_rig *rig = survey->rig;
    trp_branch *branches = TRP_NEW(arena, trp_branch, rig->count);
    for (uint32_t node = 0; branches && node < rig->count; node++)
        branches[node].next = TRP_NONE;
    for (uint32_t i = rig->count; branches && i-- > 0;) {
        const uint32_t node = rig->order[i], parent = trp_parent_bone(survey, node);
        if (branches[node].next == TRP_NONE)
            branches[node].length =
                2 * trp_vec3_length(trp_mat34_direction(&survey->shape[node], trp_skin_centre(survey, node)));
        if (parent == TRP_NONE || !survey->nodes[node].in_shape)
            continue;
        const float length = branches[node].length + distance_between(survey, parent, node);
        const uint32_t rival = branches[parent].next;
        const bool alike = rival != TRP_NONE && trp_moves_skin(survey, rival) == trp_moves_skin(survey, node);
        if (alike ? length > branches[parent].length : rival == TRP_NONE || trp_moves_skin(survey, node))
            branches[parent] = (trp_branch){length, node};
    }
    return branches;
}

/* In its own space: at the bone that follows, or across its skin, or else as the bone before it ends. */
static trp_vec3 find_tip(const trp_survey *survey, uint32_t node, uint32_t next)
{
    const trp_vec3 centre = trp_skin_centre(survey, node);
    const bool marked = next != TRP_NONE && (survey->nodes[next].name.end || trp_vec3_length(centre) == 0);
    if (!marked && trp_vec3_length(centre) > 0)
        return trp_vec3_scale(centre, 2);
    if (!marked)
        return survey->rig->nodes[node].rest.translation;
    const trp_mat34 step = trp_relative_to(&survey->shape[node], &survey->shape[next]);
    return trp_mat34_column(&step, 3);
}

/* Twist bones that are bent at rest are still in line in the bind pose. */
static const trp_mat34 *straightest(const trp_survey *survey)
{
    return survey->bind ? survey->bind : survey->shape;
}

/* Goes by way of the joints that are known, and stops before end markers and fingers. */
static path trace_path(const trp_survey *survey, const trp_branch *branches, uint32_t root, const trp_limb *limb)
{
    const trp_rig *rig = survey->rig;
    uint32_t known = root;
    for (trp_limb_joint joint = TRP_UPPER; joint < TRP_LIMB_JOINTS; joint++)
        known = limb->joints[joint] != TRP_NONE && trp_rig_holds(rig, known, limb->joints[joint]) ? limb->joints[joint]
                                                                                                  : known;
    path p = {.count = TRP_MIN(rig->depths[known] - rig->depths[root] + 1, LONGEST_PATH)};
    for (uint32_t i = p.count, node = known; i-- > 0; node = rig->nodes[node].parent)
        p.nodes[i] = node;

    uint32_t next = branches[known].next;
    for (; next != TRP_NONE && p.count < LONGEST_PATH; next = branches[next].next) {
        if (survey->nodes[next].name.end || survey->nodes[next].name.word >= TRP_WORD_FINGER)
            break;
        p.nodes[p.count++] = next;
    }
    const uint32_t last = p.nodes[p.count - 1];
    p.nodes[p.count] = TRP_NONE;
    p.tip = find_tip(survey, last, next);
    for (uint32_t i = 0; i < p.count; i++)
        p.points[i] = trp_position_in(straightest(survey), p.nodes[i]);
    p.points[p.count] = trp_mat34_point(&straightest(survey)[last], p.tip);
    return p;
}

/* The length from one point to a later one, if it can be one bone. Twist bones cut a bone into even, straight parts. */
static float bone_worth(const trp_survey *survey, const path *p, uint32_t from, uint32_t to)
{
    const float length = trp_vec3_distance(p->points[from], p->points[to]);
    float total = 0, shortest = INFINITY, longest = 0;
    for (uint32_t i = from; i < to; i++) {
        const float part = trp_vec3_distance(p->points[i], p->points[i + 1]);
        total += part;
        shortest = part > 0.02F * length ? fminf(shortest, part) : shortest;
        longest = fmaxf(longest, part);
    }
    const float worth = to < p->count ? 1 : survey->nodes[p->nodes[to - 1]].weight > 0 ? SKIN_WORTH : 0.1F;
    if (total > 1.004F * length)
        return 0.1F * length * worth;
    return length * worth * (longest > 1.1F * shortest ? UNEVEN_WORTH : 1);
}

/* Whether a joint may be the path's node at that place. One that is known to be off the path takes the tip. */
static bool may_be(const trp_survey *survey, const path *p, uint32_t known, uint32_t place)
{
    if (known == TRP_NONE)
        return place == p->count || survey->nodes[p->nodes[place]].in_shape;
    return place == p->count ? !trp_rig_holds(survey->rig, p->nodes[0], known) : p->nodes[place] == known;
}

/* A limb's two main bones are its longest, and much alike. Some other rigs look like that too, and count for less. */
static float score_split(const trp_survey *survey, const path *p, const uint32_t *places)
{
    const uint32_t upper = places[TRP_UPPER], lower = places[TRP_LOWER], end = places[TRP_END];
    const float a = bone_worth(survey, p, upper, lower), b = bone_worth(survey, p, lower, end);
    const float bend = trp_vec3_dot(trp_vec3_normalize(trp_vec3_sub(p->points[lower], p->points[upper])),
                                    trp_vec3_normalize(trp_vec3_sub(p->points[end], p->points[lower])));
    float score = fminf(a, b) - 0.1F * fabsf(a - b);
    if (lower - upper > end - lower)
        score *= 0.7F; /* a clavicle in line with the upper arm, more likely than twist bones in that alone */
    if (trp_vec3_distance(p->points[upper], p->midline) < 0.06F * a)
        score *= 0.4F; /* a clavicle or half a pelvis, from the middle of the body */
    if (p->kind == TRP_LEG && trp_vec3_distance(p->points[0], p->points[upper]) > 0.5F * a &&
        trp_vec3_distance(p->points[0], p->midline) > 0.15F * a)
        score *= 0.4F; /* a shin and a foot: before a thigh there is only half a pelvis */
    if (end == p->count && bend < 0.65F)
        score *= 0.3F; /* a foot, or a weapon in the hand */
    return score;
}

/* A path too short for two bones changes nothing. */
static void split_path(const trp_survey *survey, const path *p, uint32_t *joints)
{
    uint32_t best[TRP_LIMB_JOINTS] = {0};
    float best_score = -INFINITY;
    for (uint32_t upper = 0; upper < p->count; upper++) {
        for (uint32_t lower = upper + 1; lower < p->count; lower++) {
            for (uint32_t end = lower + 1; end <= p->count; end++) {
                const uint32_t places[TRP_LIMB_JOINTS] = {upper, lower, end};
                const float score = score_split(survey, p, places);
                if (score > best_score && may_be(survey, p, joints[TRP_UPPER], upper) &&
                    may_be(survey, p, joints[TRP_LOWER], lower) && may_be(survey, p, joints[TRP_END], end)) {
                    memcpy(best, places, sizeof best);
                    best_score = score;
                }
            }
        }
    }
    for (trp_limb_joint joint = TRP_UPPER; best[TRP_END] != 0 && joint < TRP_LIMB_JOINTS; joint++)
        joints[joint] = joints[joint] == TRP_NONE ? p->nodes[best[joint]] : joints[joint];
}

/* In an IK rig the hand or the foot hangs from a control: a skinned bone that lies where the limb ends. */
static uint32_t find_floating_end(const trp_survey *survey, uint32_t root, uint32_t last, trp_vec3 place)
{
    uint32_t best = TRP_NONE;
    float nearest = 0.6F * trp_vec3_distance(trp_position_in(survey->shape, last), place);
    for (uint32_t node = 0; node < survey->rig->count; node++) {
        const float distance = trp_vec3_distance(trp_position_in(survey->shape, node), place);
        const uint32_t parent = trp_parent_bone(survey, node);
        const bool floats = parent == TRP_NONE || survey->nodes[parent].weight == 0;
        if (survey->nodes[node].weight > 0 && floats && distance < nearest && !trp_rig_holds(survey->rig, root, node) &&
            !trp_rig_holds(survey->rig, node, root)) {
            best = node;
            nearest = distance;
        }
    }
    return best;
}

void trp_complete_limb(const trp_survey *survey, const trp_branch *branches, uint32_t root, uint32_t twin,
                       trp_limb_kind kind, trp_limb *limb)
{
    uint32_t *joints = limb->joints;
    const bool upper_known = joints[TRP_UPPER] != TRP_NONE, end_known = joints[TRP_END] != TRP_NONE;
    path p = trace_path(survey, branches, root, limb);
    p.kind = kind;
    p.midline =
        trp_vec3_lerp(trp_position_in(straightest(survey), root), trp_position_in(straightest(survey), twin), 0.5F);
    split_path(survey, &p, joints);
    joints[TRP_UPPER] = joints[TRP_UPPER] == TRP_NONE ? root : joints[TRP_UPPER];
    for (trp_limb_joint joint = TRP_LOWER; joint < TRP_LIMB_JOINTS; joint++)
        joints[joint] = joints[joint] == joints[TRP_UPPER] ? TRP_NONE : joints[joint];

    const uint32_t last = joints[joints[TRP_LOWER] != TRP_NONE ? TRP_LOWER : TRP_UPPER];
    limb->end = (trp_spot){joints[TRP_END], {0, 0, 0}};
    if (joints[TRP_END] == TRP_NONE)
        limb->end =
            (trp_spot){last, last == p.nodes[p.count - 1] ? p.tip : find_tip(survey, last, branches[last].next)};
    if (!end_known && (joints[TRP_END] == TRP_NONE || !trp_moves_skin(survey, joints[TRP_END]))) {
        const uint32_t floating = find_floating_end(survey, root, last, trp_spot_in(survey->shape, limb->end));
        if (floating != TRP_NONE)
            limb->end = (trp_spot){joints[TRP_END] = floating, {0, 0, 0}};
    }

    if (kind == TRP_ARM && !upper_known && joints[TRP_UPPER] != root)
        limb->clavicle = root;
    if (kind == TRP_ARM)
        trp_find_fingers(survey, branches, limb);
    if (kind == TRP_LEG && !end_known && joints[TRP_END] != TRP_NONE)
        limb->toes = branches[joints[TRP_END]].next;
}
