/* Skinned bones that are no parts, but need tracks: twist bones, and those that a rig's constraints used to carry, such
 * as a Rigify spine that hangs from the root beside the controls that hold the limbs. */
#include "bake/retarget/links.h"

/* As a part of the bone's length or of the leg's: a joint this near to a bone lies on it. */
static const float ON_THE_BONE = 0.15F;

/* How far along the way from a to b a point is, from 0 to 1, and how far off it. */
static float place_along(trp_vec3 point, trp_vec3 a, trp_vec3 b, float *distance)
{
    const trp_vec3 way = trp_vec3_sub(b, a);
    const float squared = trp_vec3_dot(way, way);
    const float along = squared > 0 ? trp_clamp(trp_vec3_dot(trp_vec3_sub(point, a), way) / squared, 0, 1) : 0;
    *distance = trp_vec3_distance(point, trp_vec3_lerp(a, b, along));
    return along;
}

/* A bone on the forearm takes as much of the hand's roll as it is near to it, so that the wrist is not wrung. */
static void link_twist_bone(trp_links *links, uint32_t node, const trp_limb *arm)
{
    const trp_rig *rig = links->character->survey.rig;
    const uint32_t elbow = arm->joints[TRP_LOWER], wrist = arm->joints[TRP_END];
    if (elbow == TRP_NONE || wrist == TRP_NONE || !trp_rig_holds(rig, elbow, node) || trp_rig_holds(rig, wrist, node))
        return;
    const trp_vec3 from = trp_rest_position(rig, elbow), to = trp_rest_position(rig, wrist);
    float distance;
    const float share = place_along(trp_rest_position(rig, node), from, to, &distance);
    if (share < 0.1F || distance > ON_THE_BONE / 3 * trp_vec3_distance(from, to))
        return;
    trp_link *link = trp_add_link(links, node, links->of_node[elbow]);
    link->bone = trp_vec3_sub(to, from);
    link->hand = links->of_node[wrist];
    link->roll_share = share;
}

/* Among the first links, the one whose bone is nearest to a point. A bone runs to the first link that grows from it. */
static uint32_t nearest_link(const trp_links *links, uint32_t count, const trp_mat34 *pose, trp_vec3 point,
                             float *nearest)
{
    uint32_t best = 0;
    *nearest = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = i + 1;
        while (next < count && links->items[next].inner != i)
            next++;
        const trp_vec3 start = i == 0 ? trp_between_limbs(pose, links->character->body.limbs[TRP_LEG], TRP_UPPER)
                                      : trp_position_in(pose, links->items[i].node);
        float distance;
        place_along(point, start, next < count ? trp_position_in(pose, links->items[next].node) : start, &distance);
        best = distance <= *nearest ? i : best;
        *nearest = fminf(distance, *nearest);
    }
    return best;
}

/* A loose bone rides on the nearest part. What hangs from it comes along, unless it is a further piece of the spine. */
static void link_loose_bone(trp_links *links, uint32_t node, uint32_t part_count)
{
    const trp_figure *figure = links->character;
    const trp_mat34 *rest = figure->survey.rig->rest_world, *pose = figure->survey.bind ? figure->survey.bind : rest;
    const uint32_t trunk_count = links->of_node[figure->body.limbs[TRP_LEG][TRP_LEFT].joints[TRP_UPPER]];
    const trp_vec3 place = trp_position_in(pose, node);
    const trp_vec3 centre = trp_mat34_point(&pose[node], trp_skin_centre(&figure->survey, node));
    const float leg = trp_vec3_length(trp_limb_bone(pose, figure->body.limbs[TRP_LEG], TRP_UPPER)) * 2;

    float distance;
    nearest_link(links, trunk_count, pose, place, &distance);
    const bool in_spine = distance < ON_THE_BONE * leg;
    if (!in_spine && trp_link_holding(links, node) != TRP_NONE)
        return;
    const uint32_t inner = nearest_link(links, in_spine ? trunk_count : part_count, pose, centre, &distance);
    const trp_mat34 step = trp_relative_to(&pose[links->items[inner].node], &pose[node]);
    trp_add_link(links, node, inner)->base = trp_mat34_mul(&links->items[inner].base, &step);
}

void trp_link_riders(trp_links *links)
{
    const trp_survey *survey = &links->character->survey;
    const uint32_t part_count = links->count;
    for (uint32_t i = 0; i < survey->rig->count; i++) {
        const uint32_t node = survey->rig->order[i], holder = trp_link_holding(links, node);
        if (!survey->nodes[node].in_body_mesh || links->of_node[node] != TRP_NONE)
            continue;
        if (holder == TRP_NONE || (holder >= part_count && links->items[holder].roll_share == 0))
            link_loose_bone(links, node, part_count);
        for (trp_side side = TRP_LEFT; side < TRP_SIDES && links->of_node[node] == TRP_NONE; side++)
            link_twist_bone(links, node, &links->character->body.limbs[TRP_ARM][side]);
    }
}
