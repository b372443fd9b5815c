/* Finds when a baked clip has each foot planted: when it is low, and keeps still on the ground. In a clip that plays in
 * place the ground itself runs by, at the speed that the lowest foot has most often. */
#include <stdlib.h>

#include "asset/clip/footfalls.h"
#include "asset/clip/motion.h"
#include "asset/edit/edit.h"
#include "base/math3d.h"

/* In lengths of the leg, and in those per second. */
static const float LOW = 0.06F, LIFTED = 0.03F, AIRBORNE = 0.2F, STILL = 0.2F;
static const float SLIP = 0.25F; /* of the speed of travel: what is still in a run is not in a walk */
static const float SHORTEST_S = 0.04F, SHORTEST_SWING_S = 0.1F;

enum {
    SAMPLES_PER_SECOND = 60,
    MAX_SPANS = 1 << 19,
    ANKLE = 0,
    TOE = 1,
    POINTS_PER_LEG = 2
};

typedef struct survey {
    trp_asset *asset;
    trp_clip *clip;
    trp_arena scratch;
    uint32_t span_count, point_count; /* a span lies between two samples */
    float span_s, leg_m;
    uint32_t hip; /* any one */
    uint32_t joints[TRP_MAX_LEGS * POINTS_PER_LEG];
    trp_vec3 *paths;                             /* [point][sample], with the root motion put back */
    float floors[TRP_MAX_LEGS * POINTS_PER_LEG]; /* each point's height when it is down */
    trp_vec3 ground_velocity;
    float travel_speed;
    bool loops;
} survey;

/* The rest pose for a NULL clip. */
static trp_vec3 place_of(const trp_asset *asset, const trp_clip *clip, trp_phase phase, uint32_t joint)
{
    const trp_key_span span = clip ? trp_clip_seek(clip, phase) : (trp_key_span){0};
    trp_vec3 place = {0, 0, 0};
    for (; joint != TRP_NONE; joint = asset->joints[joint].parent) {
        trp_transform local = asset->joints[joint].rest;
        if (clip) {
            const trp_transform next = trp_clip_joint_key(clip, span.key + 1, joint);
            local = trp_clip_joint_key(clip, span.key, joint);
            local = trp_transform_mix(&local, &next, span.fraction);
        }
        place = trp_vec3_add(local.translation, trp_quat_rotate(local.rotation, trp_vec3_mul(local.scale, place)));
    }
    return place;
}

static trp_vec3 *path_of(const survey *s, uint32_t point)
{
    return s->paths + (size_t)point * (s->span_count + 1);
}

static trp_vec3 velocity_of(const survey *s, uint32_t point, uint32_t span)
{
    return trp_vec3_scale(trp_vec3_sub(path_of(s, point)[span + 1], path_of(s, point)[span]), 1 / s->span_s);
}

static float height_of(const survey *s, uint32_t point, uint32_t span)
{
    return path_of(s, point)[span].y - s->floors[point];
}

static void trace(survey *s, uint32_t point)
{
    trp_vec3 *path = path_of(s, point), first = {0}, place = {0};
    float lowest = INFINITY;
    for (uint32_t i = 0; i <= s->span_count; i++) {
        const trp_phase phase = (trp_phase)((uint64_t)TRP_PHASE_END * i / s->span_count);
        const trp_move move = trp_clip_move(s->clip, phase);
        place = place_of(s->asset, s->clip, phase, s->joints[point]);
        first = i == 0 ? place : first;
        const trp_move moved = trp_move_then(move, (trp_move){place.x, place.z, 0});
        path[i] = (trp_vec3){(float)moved.x, place.y, (float)moved.z};
        lowest = fminf(lowest, place.y);
    }
    const trp_vec3 carried =
        trp_vec3_sub(place_of(s->asset, s->clip, TRP_PHASE_END, s->hip), place_of(s->asset, s->clip, 0, s->hip));
    s->loops = s->loops && trp_vec3_distance(trp_vec3_add(first, carried), place) < AIRBORNE * s->leg_m;
    /* A rig that rests on the ground tells a foot that never comes down from one that does. */
    const float rest = place_of(s->asset, NULL, 0, s->joints[point]).y;
    const bool stands = rest > -LOW * s->leg_m && rest < 0.5F * s->leg_m;
    s->floors[point] = stands && lowest > rest + AIRBORNE * s->leg_m ? rest : lowest;
}

static int by_size(const void *left, const void *right)
{
    const float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

static bool find_ground_velocity(survey *s)
{
    float *xs = TRP_NEW(&s->scratch, float, s->span_count), *zs = TRP_NEW(&s->scratch, float, s->span_count);
    if (!xs || !zs)
        return false;
    uint32_t count = 0;
    for (uint32_t span = 0; span < s->span_count; span++) {
        uint32_t lowest = TOE;
        for (uint32_t point = TOE; point < s->point_count; point += POINTS_PER_LEG)
            lowest = height_of(s, point, span) < height_of(s, lowest, span) ? point : lowest;
        const trp_vec3 velocity = velocity_of(s, lowest, span);
        xs[count] = velocity.x;
        zs[count] = velocity.z;
        count += height_of(s, lowest, span) < LIFTED * s->leg_m && trp_vec3_is_finite(velocity);
    }
    qsort(xs, count, sizeof *xs, by_size);
    qsort(zs, count, sizeof *zs, by_size);
    s->ground_velocity = count != 0 ? (trp_vec3){xs[count / 2], 0, zs[count / 2]} : (trp_vec3){0, 0, 0};
    const trp_move whole = trp_clip_move(s->clip, TRP_PHASE_END);
    s->travel_speed = trp_vec3_length(s->ground_velocity) +
                      (s->loops ? (float)(sqrt(whole.x * whole.x + whole.z * whole.z) / s->clip->info.duration_s) : 0);
    return true;
}

static bool is_down(const survey *s, uint32_t point, uint32_t span, float slip)
{
    const float speed = trp_vec3_distance(velocity_of(s, point, span), s->ground_velocity);
    return height_of(s, point, span) < LOW * s->leg_m && speed < STILL * s->leg_m + slip * s->travel_speed;
}

/* How many spans have the value, from one end of the clip inwards. */
static uint32_t run_at_end(const survey *s, const bool *down, bool value, bool is_last)
{
    uint32_t count = 0;
    while (count < s->span_count && down[is_last ? s->span_count - 1 - count : count] == value)
        count++;
    return count;
}

/* Turns over the runs of one value that are too short to mean anything. Those at the ends go on around a loop, and
 * otherwise stay. */
static void drop_short_runs(const survey *s, bool *down, bool value, float shortest_s)
{
    const uint32_t around = run_at_end(s, down, value, false) + run_at_end(s, down, value, true);
    const uint32_t outer_length = s->loops && around < s->span_count ? around : UINT32_MAX;
    for (uint32_t start = 0, end = 0; start < s->span_count; start = end) {
        while (end < s->span_count && down[end] == down[start])
            end++;
        const uint32_t length = start == 0 || end == s->span_count ? outer_length : end - start;
        const bool drops = down[start] == value && (float)length * s->span_s < shortest_s;
        for (uint32_t i = start; drops && i < end; i++)
            down[i] = !value;
    }
}

/* A foot is planted while its toe is, and has landed as soon as either of its ends has. */
static void classify(const survey *s, uint32_t leg, bool *planted, bool *landed)
{
    const uint32_t ankle = leg * POINTS_PER_LEG + ANKLE, toe = leg * POINTS_PER_LEG + TOE;
    for (uint32_t span = 0; span < s->span_count; span++) {
        planted[span] = is_down(s, toe, span, SLIP / 2);
        landed[span] = is_down(s, toe, span, 2 * SLIP) || is_down(s, ankle, span, 2 * SLIP);
    }
    drop_short_runs(s, planted, false, SHORTEST_S);
    drop_short_runs(s, planted, true, SHORTEST_S);
    drop_short_runs(s, landed, true, SHORTEST_S);
    drop_short_runs(s, landed, false, SHORTEST_SWING_S);
}

/* A curve that steps between 0 and 1. */
static bool keep_contact(const survey *s, const bool *planted, trp_clip_curve *contact)
{
    uint32_t count = 1;
    for (uint32_t span = 1; span < s->span_count; span++)
        count += planted[span] != planted[span - 1] ? 2 : 0;
    trp_curve_key *key = TRP_NEW(&s->asset->arena, trp_curve_key, count);
    if (!key)
        return false;
    *contact = (trp_clip_curve){.name = "", .keys = key, .key_count = count};
    *key++ = (trp_curve_key){0, planted[0]};
    for (uint32_t span = 1; span < s->span_count; span++) {
        for (uint32_t side = 0; side < 2 && planted[span] != planted[span - 1]; side++)
            *key++ = (trp_curve_key){(float)span * s->span_s, planted[span - 1 + side]};
    }
    return true;
}

/* Whether a foot lands here after a swing that lifted it, and not after a shuffle. */
static bool lands(const survey *s, uint32_t leg, const bool *landed, uint32_t span)
{
    float highest = 0;
    for (uint32_t back = 1; landed[span] && back <= (s->loops ? s->span_count : span); back++) {
        const uint32_t before = (span + s->span_count - back) % s->span_count;
        if (landed[before])
            break;
        highest = fmaxf(highest, height_of(s, leg * POINTS_PER_LEG + ANKLE, before));
    }
    return highest > LIFTED * s->leg_m;
}

static bool find(survey *s)
{
    const uint32_t leg_count = s->asset->body.leg_count;
    s->paths = TRP_NEW(&s->scratch, trp_vec3, (size_t)s->point_count * (s->span_count + 1));
    bool *planted = TRP_NEW(&s->scratch, bool, s->span_count);
    bool *landed = TRP_NEW(&s->scratch, bool, (size_t)leg_count * s->span_count);
    trp_clip_curve *contacts = TRP_NEW(&s->asset->arena, trp_clip_curve, leg_count);
    if (!s->paths || !planted || !landed || !contacts)
        return false;
    for (uint32_t point = 0; point < s->point_count; point++)
        trace(s, point);
    if (!find_ground_velocity(s))
        return false;
    for (uint32_t leg = 0; leg < leg_count; leg++) {
        classify(s, leg, planted, landed + (size_t)leg * s->span_count);
        if (!keep_contact(s, planted, &contacts[leg]))
            return false;
    }
    s->clip->contacts = contacts;
    s->clip->contact_count = leg_count;
    if (trp_has_marked_footfalls(s->clip))
        return true;

    TRP_LIST(trp_footfall) footfalls = {0};
    for (uint32_t i = 0; i < s->span_count * leg_count; i++) {
        const uint32_t span = i / leg_count, leg = i % leg_count;
        if (!lands(s, leg, landed + (size_t)leg * s->span_count, span))
            continue;
        trp_footfall *footfall = TRP_PUSH(&s->asset->arena, &footfalls);
        if (!footfall)
            return false;
        *footfall = (trp_footfall){(float)span * s->span_s, leg};
    }
    return trp_take_found_footfalls(s->clip, footfalls.items, footfalls.count, &s->asset->arena);
}

trp_status trp_find_contacts(trp_asset *asset, trp_clip *clip, trp_error *err)
{
    survey s = {.asset = asset, .clip = clip, .scratch = trp_arena_make(&asset->arena.allocator), .loops = true};
    s.span_count = (uint32_t)fmin(fmax(round(clip->info.duration_s * SAMPLES_PER_SECOND), 1), MAX_SPANS);
    s.span_s = (float)fmax(clip->info.duration_s / s.span_count, 1e-6);
    for (uint32_t leg = 0; leg < asset->body.leg_count; leg++) {
        trp_leg_joints joints;
        if (!trp_find_leg(asset, &asset->body.legs[leg], &joints))
            return TRP_OK;
        s.hip = joints.hip;
        s.joints[s.point_count++] = joints.ankle;
        s.joints[s.point_count++] = joints.toe;
        const trp_vec3 knee = place_of(asset, NULL, 0, joints.knee);
        s.leg_m = fmaxf(s.leg_m, trp_vec3_distance(place_of(asset, NULL, 0, joints.hip), knee) +
                                     trp_vec3_distance(knee, place_of(asset, NULL, 0, joints.ankle)));
    }
    const bool has_memory = s.point_count == 0 || find(&s);
    trp_arena_free(&s.scratch);
    return has_memory ? TRP_OK : TRP_FAIL_MEMORY(err);
}
