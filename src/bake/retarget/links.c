#include "bake/retarget/links.h"

trp_link *trp_add_link(trp_links *links, uint32_t node, uint32_t inner)
{
    links->of_node[node] = links->count;
    trp_link *link = &links->items[links->count++];
    *link = (trp_link){
        .node = node, .inner = inner, .base = links->character->survey.rig->rest_world[node], .leader = TRP_NONE};
    return link;
}

/* Returns the new link, or the inner one if either rig lacks the part. */
static uint32_t link_part(trp_links *links, uint32_t node, uint32_t leader, uint32_t inner)
{
    if (node == TRP_NONE || leader == TRP_NONE)
        return inner;
    trp_link *link = trp_add_link(links, node, inner);
    const trp_quat rest_frame = trp_part_frame(links->character, links->character->survey.rig->rest_world, node);
    link->leader = leader;
    link->offset = trp_quat_mul(links->actor->to_frame[leader], trp_quat_conjugate(rest_frame));
    return links->count - 1;
}

/* Makes the newest link point at one of its own spots as the actor does from one of its spots to another. */
static void aim_link(const trp_links *links, trp_spot own, uint32_t from, trp_spot to)
{
    trp_link *link = &links->items[links->count - 1];
    const trp_rig *rig = links->character->survey.rig;
    link->bone = trp_vec3_sub(trp_spot_in(rig->rest_world, own), trp_rest_position(rig, link->node));
    link->from = (trp_spot){.node = from};
    link->to = to;
}

/* Each joint of a back or a neck follows the actor's that is as far along. */
static uint32_t link_column(trp_links *links, const trp_chain *nodes, const trp_chain *leaders, uint32_t inner)
{
    for (uint32_t i = 0; leaders->count != 0 && i < nodes->count; i++) {
        const uint32_t place = ((i + 1) * leaders->count + nodes->count / 2) / nodes->count;
        inner = link_part(links, nodes->nodes[i], leaders->nodes[TRP_MAX(place, 1) - 1], inner);
    }
    return inner;
}

static void link_fingers(trp_links *links, const trp_limb *own, const trp_limb *actor, uint32_t hand)
{
    enum {
        MIDDLE_FINGER = 2
    };
    if (own->fingers[MIDDLE_FINGER].count != 0 && actor->fingers[MIDDLE_FINGER].count != 0)
        aim_link(links, (trp_spot){.node = own->fingers[MIDDLE_FINGER].nodes[0]}, actor->joints[TRP_END],
                 (trp_spot){.node = actor->fingers[MIDDLE_FINGER].nodes[0]});
    for (uint32_t finger = 0; finger < TRP_FINGERS; finger++) {
        const trp_chain *nodes = &own->fingers[finger], *leaders = &actor->fingers[finger];
        for (uint32_t i = 0, inner = hand; i < nodes->count && i < leaders->count; i++) {
            inner = link_part(links, nodes->nodes[i], leaders->nodes[i], inner);
            if (i + 1 < nodes->count)
                aim_link(links, (trp_spot){.node = nodes->nodes[i + 1]}, leaders->nodes[i],
                         (trp_spot){.node = leaders->nodes[i + 1]});
        }
    }
}

/* If either has no knee or elbow, the character's limb points where the actor's whole limb does. */
static void link_limb(trp_links *links, const trp_limb *own, const trp_limb *actor, uint32_t inner)
{
    const uint32_t *nodes = own->joints, *leaders = actor->joints;
    const bool both_bend = nodes[TRP_LOWER] != TRP_NONE && leaders[TRP_LOWER] != TRP_NONE;
    inner = link_part(links, own->clavicle, actor->clavicle, inner);
    inner = link_part(links, nodes[TRP_UPPER], leaders[TRP_UPPER], inner);
    aim_link(links, nodes[TRP_LOWER] != TRP_NONE ? (trp_spot){.node = nodes[TRP_LOWER]} : own->end, leaders[TRP_UPPER],
             both_bend ? (trp_spot){.node = leaders[TRP_LOWER]} : actor->end);
    if (nodes[TRP_LOWER] != TRP_NONE) {
        const uint32_t leader = leaders[both_bend ? TRP_LOWER : TRP_UPPER];
        inner = link_part(links, nodes[TRP_LOWER], leader, inner);
        aim_link(links, own->end, leader, actor->end);
    }
    inner = link_part(links, nodes[TRP_END], actor->end.node, inner);
    link_fingers(links, own, actor, inner);
    link_part(links, own->toes, actor->toes, inner);
}

bool trp_link_figures(trp_links *links, const trp_figure *actor, const trp_figure *character, trp_arena *arena)
{
    const uint32_t node_count = character->survey.rig->count;
    const trp_humanoid *own = &character->body, *other = &actor->body;
    *links = (trp_links){.actor = actor,
                         .character = character,
                         .items = TRP_NEW(arena, trp_link, node_count),
                         .of_node = TRP_NEW(arena, uint32_t, node_count),
                         .space = trp_quat_mul(character->bearing, trp_quat_conjugate(actor->bearing)),
                         .scale = own->leg_length / other->leg_length};
    if (!links->items || !links->of_node)
        return false;
    for (uint32_t node = 0; node < node_count; node++)
        links->of_node[node] = TRP_NONE;

    /* A trunk of one piece leans as the middle of the actor's back does. */
    const bool one_piece = own->back.count == 0 && other->back.count != 0;
    const uint32_t hips =
        link_part(links, own->hips, one_piece ? other->back.nodes[(other->back.count - 1) / 2] : other->hips, TRP_NONE);
    const uint32_t chest = link_column(links, &own->back, &other->back, hips);
    link_part(links, own->head, other->head, link_column(links, &own->neck, &other->neck, chest));
    for (trp_side side = TRP_LEFT; side < TRP_SIDES; side++) {
        link_limb(links, &own->limbs[TRP_LEG][side], &other->limbs[TRP_LEG][side], hips);
        link_limb(links, &own->limbs[TRP_ARM][side], &other->limbs[TRP_ARM][side], chest);
    }
    trp_link_riders(links);
    return true;
}

uint32_t trp_link_holding(const trp_links *links, uint32_t node)
{
    while (node != TRP_NONE && links->of_node[node] == TRP_NONE)
        node = links->character->survey.rig->nodes[node].parent;
    return node == TRP_NONE ? TRP_NONE : links->of_node[node];
}

trp_vec3 trp_actor_spot(const trp_links *links, trp_spot spot)
{
    return trp_vec3_scale(trp_quat_rotate(links->space, trp_spot_in(links->actor->survey.rig->world, spot)),
                          links->scale);
}

trp_vec3 trp_character_spot(const trp_links *links, trp_spot spot)
{
    return trp_mat34_point(&links->items[links->of_node[spot.node]].moved,
                           trp_spot_in(links->character->survey.rig->rest_world, spot));
}

void trp_turn_links(trp_links *links)
{
    const trp_mat34 *pose = links->actor->survey.rig->world;
    for (trp_link *link = links->items; link < links->items + links->count && link->leader != TRP_NONE; link++) {
        link->turn = trp_quat_mul(links->space, trp_quat_mul(trp_rotation_in(pose, link->leader), link->offset));
        if (trp_vec3_length(link->bone) == 0)
            continue;
        const trp_vec3 wanted =
            trp_quat_rotate(links->space, trp_vec3_sub(trp_spot_in(pose, link->to), trp_spot_in(pose, link->from)));
        if (trp_vec3_length(wanted) > 0)
            link->turn = trp_quat_mul(trp_quat_between(trp_quat_rotate(link->turn, link->bone), wanted), link->turn);
    }
}

static trp_quat rider_turn(const trp_links *links, const trp_link *rider)
{
    const trp_quat carried = links->items[rider->inner].turn;
    if (rider->roll_share == 0)
        return carried;
    const trp_quat wrist =
        trp_quat_align(trp_quat_mul(trp_quat_conjugate(carried), links->items[rider->hand].turn), TRP_QUAT_IDENTITY);
    const trp_vec3 axis = trp_vec3_normalize(rider->bone);
    const float roll = 2 * atan2f(trp_vec3_dot((trp_vec3){wrist.x, wrist.y, wrist.z}, axis), wrist.w);
    return trp_quat_mul(carried, trp_quat_axis_angle(axis, roll * rider->roll_share));
}

/* Each link turns about a point of its own, which goes from where it rests to where it must be. */
void trp_place_links(trp_links *links, trp_vec3 shift)
{
    for (trp_link *link = links->items; link < links->items + links->count; link++) {
        trp_vec3 pivot = trp_mat34_column(&link->base, 3), place;
        if (link->inner == TRP_NONE) {
            const trp_vec3 thighs =
                trp_between_limbs(links->actor->survey.rig->world, links->actor->body.limbs[TRP_LEG], TRP_UPPER);
            pivot = trp_between_limbs(links->character->survey.rig->rest_world, links->character->body.limbs[TRP_LEG],
                                      TRP_UPPER);
            place = trp_vec3_add(trp_vec3_scale(trp_quat_rotate(links->space, thighs), links->scale), shift);
        } else {
            place = trp_mat34_point(&links->items[link->inner].moved, pivot);
        }
        link->turn = trp_quat_normalize(link->leader == TRP_NONE ? rider_turn(links, link) : link->turn);
        const trp_transform moved = {trp_vec3_sub(place, trp_quat_rotate(link->turn, pivot)), link->turn, {1, 1, 1}};
        link->moved = trp_mat34_from_transform(&moved);
    }
}
