/* Bends the legs to their footholds. A leg that is nearly straight must bend a lot to get a little shorter, so the hips
 * first sway to spare it that. */
#include "bake/retarget/footsteps.h"

/* Costs of moving the hips, and of swinging a leg, beside that of changing a leg's length. */
static const float SWAY_COST = 1, RISE_COST = 0.2F, SWING_COST = 2;

/* As parts of a leg's length. No leg counts as straighter than the first. Feet that must be shifted further than the
 * second, as a cartoon's big ones are, are left to the knees, or the hips would lurch. */
static const float LEAST_SLACK = 0.002F, FAR_SHIFT = 0.05F;

typedef struct leg {
    trp_link *thigh, *shin; /* NULL in a leg that has no knee */
    trp_vec3 hip, knee, ankle;
    trp_foothold foothold;
    float length;
} leg;

static trp_foothold foothold_at(const trp_footsteps *steps, trp_side side, double time_s)
{
    const double place = steps->duration_s > 0 ? fmin(fmax(time_s / steps->duration_s, 0), 1) * steps->span_count : 0;
    const uint32_t span = TRP_MIN((uint32_t)place, steps->span_count - 1);
    const trp_foothold *holds = &steps->holds[side][span];
    const float t = (float)(place - span);
    return (trp_foothold){trp_vec3_lerp(holds[0].shift, holds[1].shift, t), trp_lerp(holds[0].hold, holds[1].hold, t)};
}

static leg measure_leg(const trp_links *links, trp_side side, trp_foothold foothold)
{
    const trp_limb *limb = &links->character->body.limbs[TRP_LEG][side];
    if (limb->joints[TRP_LOWER] == TRP_NONE)
        return (leg){0};
    leg l = {.thigh = &links->items[links->of_node[limb->joints[TRP_UPPER]]],
             .shin = &links->items[links->of_node[limb->joints[TRP_LOWER]]],
             .hip = trp_character_spot(links, (trp_spot){.node = limb->joints[TRP_UPPER]}),
             .knee = trp_character_spot(links, (trp_spot){.node = limb->joints[TRP_LOWER]}),
             .ankle = trp_character_spot(links, limb->end),
             .foothold = foothold};
    l.length = trp_vec3_distance(l.hip, l.knee) + trp_vec3_distance(l.knee, l.ankle);
    return l;
}

/* What the ankle has still to move once the hips have. A foot in the air goes along with them. */
static trp_vec3 shift_left(const leg *l, trp_vec3 sway)
{
    return trp_vec3_sub(l->foothold.shift, trp_vec3_scale(sway, l->foothold.hold));
}

/* One step of least squares towards the sway of the hips that turns the legs' bones least. The straighter a leg,
 * the more a change of its length counts. Swaying has a small cost of its own, and more so along the ground. */
static trp_vec3 improve_sway(const leg *legs, trp_vec3 sway)
{
    float strain = 0;
    for (const leg *l = legs; l < legs + TRP_SIDES; l++)
        strain = l->thigh ? fmaxf(strain, trp_vec3_length(l->foothold.shift) / (FAR_SHIFT * l->length)) : strain;
    const float along_ground = SWAY_COST * (1 + strain * strain * strain * strain);
    trp_mat34 cost = {{{along_ground, 0, 0, 0}, {0, RISE_COST, 0, 0}, {0, 0, along_ground, 0}}};
    trp_vec3 pull = trp_mat34_direction(&cost, trp_vec3_scale(sway, -1));
    for (const leg *l = legs; l < legs + TRP_SIDES; l++) {
        if (!l->thigh)
            continue;
        const trp_vec3 was = trp_vec3_sub(l->ankle, l->hip), way = trp_vec3_add(was, shift_left(l, sway));
        const float weight = 1 / (1 + LEAST_SLACK - trp_vec3_length(was) / l->length);
        const float hold = l->foothold.hold;
        const trp_vec3 slope = trp_vec3_scale(trp_vec3_normalize(way), hold);
        const float along[3] = {slope.x, slope.y, slope.z};
        for (uint32_t i = 0; i < 9; i++)
            cost.m[i / 3][i % 3] +=
                weight * along[i / 3] * along[i % 3] + (i / 3 == i % 3 ? SWING_COST * hold * hold : 0);
        pull = trp_vec3_add(pull, trp_vec3_scale(slope, weight * (trp_vec3_length(way) - trp_vec3_length(was))));
        pull = trp_vec3_add(pull, trp_vec3_scale(shift_left(l, sway), SWING_COST * hold));
    }
    return trp_mat34_invert(&cost, &cost) ? trp_vec3_add(sway, trp_mat34_direction(&cost, pull)) : sway;
}

static void swing(trp_link *link, trp_vec3 from, trp_vec3 to)
{
    link->turn = trp_quat_mul(trp_quat_between(from, to), link->turn);
}

static void bend_leg(const trp_links *links, const leg *l, trp_vec3 sway)
{
    const trp_vec3 shift = shift_left(l, sway);
    const trp_vec3 thigh = trp_vec3_sub(l->knee, l->hip), shin = trp_vec3_sub(l->ankle, l->knee);
    const trp_vec3 was = trp_vec3_add(thigh, shin), way = trp_vec3_add(was, shift);
    const float a = trp_vec3_length(thigh), b = trp_vec3_length(shin);
    const float distance = trp_clamp(trp_vec3_length(way), fabsf(a - b), a + b);
    if (!(trp_vec3_length(shift) > 1e-5F * l->length && distance > 0 && a > 0 && b > 0))
        return;

    /* The knee stays on its side of the leg. If it is straight, that is the thigh's front. */
    const trp_figure *figure = links->character;
    const trp_quat frame =
        trp_quat_mul(l->thigh->turn, trp_part_frame(figure, figure->survey.rig->rest_world, l->thigh->node));
    const trp_vec3 leaning = trp_vec3_add(thigh, trp_quat_rotate(frame, (trp_vec3){0, 0, 0.002F * a}));
    const trp_vec3 axis = trp_vec3_normalize(way);
    const trp_vec3 side = trp_vec3_normalize(trp_vec3_cross(trp_vec3_cross(was, leaning), axis));
    const float along = (a * a - b * b + distance * distance) / (2 * distance);
    const trp_vec3 knee =
        trp_vec3_add(trp_vec3_scale(axis, along), trp_vec3_scale(side, sqrtf(fmaxf(a * a - along * along, 0))));
    swing(l->thigh, thigh, knee);
    swing(l->shin, shin, trp_vec3_sub(trp_vec3_scale(axis, distance), knee));
}

void trp_place_on_footsteps(trp_links *links, const trp_footsteps *steps, double time_s)
{
    trp_place_links(links, (trp_vec3){0, 0, 0});
    leg legs[TRP_SIDES];
    for (trp_side side = TRP_LEFT; side < TRP_SIDES; side++)
        legs[side] = measure_leg(links, side, foothold_at(steps, side, time_s));
    const trp_vec3 sway = improve_sway(legs, improve_sway(legs, (trp_vec3){0, 0, 0}));
    for (trp_side side = TRP_LEFT; side < TRP_SIDES; side++) {
        if (legs[side].thigh)
            bend_leg(links, &legs[side], sway);
    }
    trp_place_links(links, (trp_vec3){sway.x, sway.y + steps->lift_m, sway.z});
}
