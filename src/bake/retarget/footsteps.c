#include "bake/retarget/footsteps.h"

#include "bake/edit/resample.h"

enum {
    ANKLE,
    TOES,
    FOOT_POINTS
};

static const double MOST_RATE_HZ = 120, EASE_S = 0.2, SHORTEST_SWING_S = 0.08;

/* In lengths of the leg, and those per second. */
static const float PLANTED_SPEED = 0.5F, AIRBORNE = 0.25F, MOST_SHIFT = 0.2F, SAME_PLACE = 0.01F;

/* In the character's space. */
typedef struct foot_sample {
    trp_vec3 actor[FOOT_POINTS];
    trp_vec3 gap[FOOT_POINTS]; /* from the character's point to the actor's */
    trp_vec3 from_hip;
    uint32_t pivot; /* the point that stays put until the next sample, or TRP_NONE */
} foot_sample;

typedef struct trail {
    foot_sample *samples;
    trp_foothold *holds;
    int32_t span_count;
    bool loops;
    float span_s, leg_m;
} trail;

static foot_sample sample_foot(const trp_links *links, trp_side side)
{
    const trp_limb *own = &links->character->body.limbs[TRP_LEG][side],
                   *actor = &links->actor->body.limbs[TRP_LEG][side];
    const bool toes = own->toes != TRP_NONE && actor->toes != TRP_NONE;
    foot_sample sample = {.pivot = TRP_NONE};
    for (uint32_t point = ANKLE; point < FOOT_POINTS; point++) {
        const bool at_toes = toes && point == TOES;
        sample.actor[point] = trp_actor_spot(links, at_toes ? (trp_spot){.node = actor->toes} : actor->end);
        sample.gap[point] = trp_vec3_sub(sample.actor[point],
                                         trp_character_spot(links, at_toes ? (trp_spot){.node = own->toes} : own->end));
    }
    /* An actor that rolls onto its toes is planted, whether or not the character has any. */
    if (!toes && actor->toes != TRP_NONE)
        sample.actor[TOES] = trp_actor_spot(links, (trp_spot){.node = actor->toes});
    sample.from_hip =
        trp_vec3_sub(sample.actor[ANKLE], trp_actor_spot(links, (trp_spot){.node = actor->joints[TRP_UPPER]}));
    return sample;
}

/* How high the character's ankles are when it stands. */
static float ankle_height(const trp_figure *figure)
{
    const trp_limb *legs = figure->body.limbs[TRP_LEG];
    const trp_mat34 *pose =
        figure->stance || figure->survey.has_skin ? figure->survey.rig->rest_world : figure->survey.poses;
    const trp_vec3 up = trp_snapped(trp_along_trunk(pose, &figure->body), 0);
    return fminf(trp_vec3_dot(trp_spot_in(pose, legs[0].end), up), trp_vec3_dot(trp_spot_in(pose, legs[1].end), up));
}

static const foot_sample *lower_foot(const trail *feet, int32_t i)
{
    return &feet[feet[1].samples[i].actor[ANKLE].y < feet[0].samples[i].actor[ANKLE].y].samples[i];
}

static float finite_or_zero(float value)
{
    return isfinite(value) ? value : 0;
}

/* An ankle that is down for a tenth of the clip is taken to be standing, unless it is well off the ground. */
static float find_lift(const trp_links *links, const trail *feet, float *values)
{
    for (int32_t i = 0; i <= feet->span_count; i++)
        values[i] = finite_or_zero(lower_foot(feet, i)->actor[ANKLE].y);
    const float standing = trp_quantile(values, (uint32_t)feet->span_count + 1, 0.1F);
    return standing > AIRBORNE * feet->leg_m ? 0 : ankle_height(links->character) - standing;
}

/* Under a clip that walks in place, the ground moves as the lower foot mostly does. Per span. */
static trp_vec3 find_ground_step(const trail *feet, float *values)
{
    float median[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        for (int32_t i = 0; i < feet->span_count; i++) {
            const foot_sample *foot = lower_foot(feet, i);
            const trp_vec3 step = trp_vec3_sub(foot[1].actor[ANKLE], foot[0].actor[ANKLE]);
            values[i] = finite_or_zero(axis == 0 ? step.x : step.z);
        }
        median[axis] = trp_quantile(values, (uint32_t)feet->span_count, 0.5F);
    }
    return (trp_vec3){median[0], 0, median[1]};
}

/* A foot is planted while its ankle or its toes keep with the ground, and through any twitch between. */
static void find_pivots(const trail *t, trp_vec3 ground)
{
    int32_t last_planted = -1;
    for (int32_t i = 0; i < t->span_count; i++) {
        foot_sample *sample = &t->samples[i];
        float slips[FOOT_POINTS];
        for (uint32_t point = ANKLE; point < FOOT_POINTS; point++) {
            const trp_vec3 step = trp_vec3_sub(sample[1].actor[point], sample->actor[point]);
            slips[point] = fminf(trp_vec3_length(step), trp_vec3_distance(step, ground));
        }
        const uint32_t pivot = slips[TOES] < 0.7F * slips[ANKLE] ? TOES : ANKLE;
        if (!(slips[pivot] < PLANTED_SPEED * t->leg_m * t->span_s))
            continue;
        const bool twitch = last_planted >= 0 && (float)(i - last_planted - 1) * t->span_s < SHORTEST_SWING_S;
        for (int32_t span = twitch ? last_planted + 1 : i; span <= i; span++)
            t->samples[span].pivot = pivot;
        last_planted = i;
    }
}

/* A looping clip's samples go round. */
static int32_t wrapped(const trail *t, int32_t i)
{
    return t->loops ? (i % t->span_count + t->span_count) % t->span_count : i;
}

static bool is_planted(const trail *t, int32_t span)
{
    return (t->loops || (span >= 0 && span < t->span_count)) && t->samples[wrapped(t, span)].pivot != TRP_NONE;
}

/* Lets a foot go over the samples on one side of a step, and is done by the next step. */
static void ease_out(const trail *t, int32_t edge, int32_t direction)
{
    int32_t spans = 1;
    while ((float)spans * t->span_s < EASE_S && !is_planted(t, edge + direction * spans - (direction < 0)))
        spans++;
    const trp_vec3 shift = t->holds[wrapped(t, edge)].shift;
    for (int32_t i = 1; i < spans; i++) {
        const int32_t at = wrapped(t, edge + direction * i);
        const float left = 1 - (float)i / (float)spans, hold = left * left * (3 - 2 * left);
        if (at >= 0 && at <= t->span_count)
            t->holds[at] =
                (trp_foothold){trp_vec3_add(t->holds[at].shift, trp_vec3_scale(shift, hold)), t->holds[at].hold + hold};
    }
}

/* Through one step, the pivot moves just as the actor's does. The foot is set down where that shifts it least, and as
 * high as the actor's is at its lowest. */
static void plant(const trail *t, int32_t first, int32_t last)
{
    trp_vec3 shift = {0, 0, 0}, sum = {0, 0, 0};
    float lowest = INFINITY, too_high = 0;
    for (int32_t i = first; i <= last; i++) {
        const foot_sample *sample = &t->samples[wrapped(t, i)];
        t->holds[wrapped(t, i)] = (trp_foothold){shift, 1};
        sum = trp_vec3_add(sum, shift);
        too_high = sample->actor[ANKLE].y < lowest ? shift.y - sample->gap[ANKLE].y : too_high;
        lowest = fminf(lowest, sample->actor[ANKLE].y);
        if (i < last)
            shift = trp_vec3_add(shift, trp_vec3_sub(sample[1].gap[sample->pivot], sample->gap[sample->pivot]));
    }
    const trp_vec3 mean = trp_vec3_scale(sum, 1 / (float)(last - first + 1));
    for (int32_t i = first; i <= last; i++) {
        trp_vec3 *held = &t->holds[wrapped(t, i)].shift;
        *held = trp_vec3_sub(*held, (trp_vec3){mean.x, too_high, mean.z});
        *held = trp_vec3_scale(*held, fminf(1, MOST_SHIFT * t->leg_m / trp_vec3_length(*held)));
    }
    ease_out(t, first, -1);
    ease_out(t, last, 1);
}

/* In a loop, a step across the seam is one step, or the foot would jump there. */
static void plant_steps(trail *t)
{
    int32_t start = 0;
    while (is_planted(t, start))
        start++;
    t->loops = start < t->span_count &&
               trp_vec3_distance(t->samples[0].from_hip, t->samples[t->span_count].from_hip) < SAME_PLACE * t->leg_m;
    start = t->loops ? start : 0;
    for (int32_t span = start; span < start + t->span_count; span++) {
        const int32_t first = span;
        while (is_planted(t, span))
            span++;
        if (span > first)
            plant(t, first, span);
    }
    if (t->loops)
        t->holds[t->span_count] = t->holds[0];
}

trp_status trp_find_footsteps(const trp_reader *reader, trp_links *links, const trp_source_clip *clip,
                              trp_footsteps *steps)
{
    trp_rig *rig = links->actor->survey.rig;
    trp_curves curves;
    TRP_TRY(trp_rig_curves(reader, rig, clip, &curves));
    const double frames = round(clip->duration_s * fmin(trp_frame_rate(clip, &curves), MOST_RATE_HZ));
    const uint32_t spans = (uint32_t)fmin(fmax(frames, 1), TRP_MAX_KEYS);
    *steps = (trp_footsteps){.duration_s = clip->duration_s, .span_count = spans};
    float *values = TRP_NEW(reader->scratch, float, spans + 1);
    trail feet[TRP_SIDES];
    for (trp_side side = TRP_LEFT; side < TRP_SIDES; side++) {
        steps->holds[side] = TRP_NEW(reader->scratch, trp_foothold, spans + 1);
        feet[side] = (trail){TRP_NEW(reader->scratch, foot_sample, spans + 1),
                             steps->holds[side],
                             (int32_t)spans,
                             false,
                             (float)fmax(clip->duration_s / spans, 1 / MOST_RATE_HZ / 2),
                             links->character->body.leg_length};
        if (!values || !feet[side].samples || !feet[side].holds)
            return TRP_FAIL_MEMORY(reader->err);
    }
    for (uint32_t i = 0; i <= spans; i++) {
        trp_curves_sample(&curves, clip->duration_s * i / spans, curves.still);
        trp_rig_place(rig, curves.still);
        trp_turn_links(links);
        trp_place_links(links, (trp_vec3){0, 0, 0});
        for (trp_side side = TRP_LEFT; side < TRP_SIDES; side++)
            feet[side].samples[i] = sample_foot(links, side);
    }
    steps->lift_m = find_lift(links, feet, values);
    const trp_vec3 ground = find_ground_step(feet, values);
    for (trp_side side = TRP_LEFT; side < TRP_SIDES; side++) {
        find_pivots(&feet[side], ground);
        plant_steps(&feet[side]);
    }
    return TRP_OK;
}
