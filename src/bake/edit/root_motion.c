/* Takes a character's travel and turning out of its clips, and keeps them beside for the game to apply. */
#include <string.h>

#include "bake/edit/resample.h"
#include "bake/edit/stages.h"
#include "base/math3d.h"

/* As parts of the rig's size. A joint travels if it ends a step from where it began, or strays a stride on the way. */
static const float STEP = 0.02F, STRIDE = 0.25F;
static const float TURN_RADIANS = 0.6F;
static const float TREMBLE = 1e-3F; /* of that size, or in radians: less is no movement */
static const float EVEN = 1e-5F;    /* likewise: less is only the rounding of an even pace */

/* Nearer to upside down than this, a joint has no heading to speak of: the cosine of half its tilt. */
static const float UPRIGHT_ENOUGH = 0.3F;

/* In radians. Hips that start askew by less than the first are only swinging. Up to the second they may be strafing. */
static const float ASKEW = 0.2F, SIDEWAYS = 1.35F;

enum {
    MAX_CARRIERS = 16
};

typedef struct extraction {
    trp_reader *reader;
    trp_rig rig;
    float size_m;
    uint32_t carriers[MAX_CARRIERS];
    uint32_t carrier_count;

    /* The clip in hand. */
    trp_motion_choice choice;
    bool is_chosen; /* by name */
    trp_curves curves;
    trp_value *pose;
    trp_motion_key *motion;
    uint32_t motion_count;
    trp_vec3 drift; /* taken off the whole clip, if it starts far from the rest pose */
    float heading;  /* likewise, if it starts facing another way */
    trp_rewritten_node *movers;
    uint32_t mover_count;
} extraction;

static bool is_body(const trp_rig *rig, uint32_t node, bool has_bones)
{
    const trp_joint_kind kind = rig->nodes[node].kind;
    return kind == (has_bones ? TRP_JOINT_BONE : TRP_JOINT_NODE);
}

/* The joints that may carry the character are those that hold most of it, from the root down. */
static trp_status find_carriers(extraction *e)
{
    const trp_rig *rig = &e->rig;
    uint32_t *held = TRP_NEW(e->reader->scratch, uint32_t, rig->count);
    if (!held)
        return TRP_FAIL_MEMORY(e->reader->err);
    bool has_bones = false;
    for (uint32_t node = 0; node < rig->count; node++)
        has_bones = has_bones || rig->nodes[node].kind == TRP_JOINT_BONE;

    uint32_t most = 0;
    trp_vec3 low = {INFINITY, INFINITY, INFINITY}, high = {-INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = rig->count; i-- > 0;) {
        const uint32_t node = rig->order[i], parent = rig->nodes[node].parent;
        if (is_body(rig, node, has_bones)) {
            held[node]++;
            low = trp_vec3_min(low, trp_rest_position(rig, node));
            high = trp_vec3_max(high, trp_rest_position(rig, node));
        }
        most = TRP_MAX(most, held[node]);
        if (parent != TRP_NONE)
            held[parent] += held[node];
    }
    e->size_m = most != 0 ? trp_vec3_distance(low, high) : 0;

    if (e->reader->desc->root_motion_joint) {
        e->carrier_count = 1;
        return trp_find_node(e->reader, e->reader->desc->root_motion_joint, &e->carriers[0]);
    }
    for (uint32_t i = 0; i < rig->count && e->carrier_count < MAX_CARRIERS; i++) {
        if (2 * held[rig->order[i]] > most)
            e->carriers[e->carrier_count++] = rig->order[i];
    }
    return TRP_OK;
}

/* Fills the motion with where the joint is on the ground, and how far it has turned since the start. Returns whether it
 * moves at all. */
static bool follow(extraction *e, uint32_t node)
{
    const bool turns = e->choice == TRP_MOTION_TRAVEL_AND_YAW;
    trp_transform start = TRP_TRANSFORM_IDENTITY;
    bool stirs = false;
    double yaw = 0;
    for (uint32_t key = 0; key < e->motion_count; key++) {
        trp_curves_sample(&e->curves, e->curves.duration_s * key / (e->motion_count - 1), e->pose);
        trp_rig_place(&e->rig, e->pose);
        const trp_transform world = trp_mat34_decompose(&e->rig.world[node]);
        start = key == 0 ? world : start;
        stirs = stirs || trp_vec3_distance(world.translation, start.translation) > TREMBLE * e->size_m ||
                trp_quat_angle(world.rotation, start.rotation) > TREMBLE;
        const trp_quat turn = trp_quat_mul(world.rotation, trp_quat_conjugate(start.rotation));
        if (turns && key != 0 && hypotf(turn.y, turn.w) > UPRIGHT_ENOUGH)
            yaw += remainder(2 * atan2((double)turn.y, (double)turn.w) - yaw, 2 * TRP_PI);
        e->motion[key] = (trp_motion_key){world.translation.x, world.translation.z, (float)yaw};
    }
    return stirs;
}

static bool travels(const extraction *e)
{
    const trp_motion_key *first = e->motion, *last = &e->motion[e->motion_count - 1];
    for (const trp_motion_key *key = first; key <= last; key++) {
        if (hypotf(key->x - first->x, key->z - first->z) > (key == last ? STEP : STRIDE) * e->size_m)
            return true;
    }
    return fabsf(last->yaw) > TURN_RADIANS;
}

/* Hips that end a little way round and near where they began have changed their stance, and the character has not
 * turned. */
static void ignore_change_of_stance(const extraction *e)
{
    const trp_motion_key *first = e->motion, *last = &e->motion[e->motion_count - 1];
    if (fabsf(last->yaw) > TURN_RADIANS || hypotf(last->x - first->x, last->z - first->z) > STRIDE * e->size_m)
        return;
    for (uint32_t key = 0; key < e->motion_count; key++)
        e->motion[key].yaw = 0;
}

static trp_quat yaw_rotation(float radians)
{
    return trp_quat_axis_angle((trp_vec3){0, 1, 0}, radians);
}

static bool starts_far_off(const extraction *e, uint32_t node)
{
    const trp_vec3 rest = trp_rest_position(&e->rig, node);
    return hypotf(e->motion[0].x - rest.x, e->motion[0].z - rest.z) > STRIDE * e->size_m;
}

/* How far the joint, as it is placed, has turned about the vertical from rest. 0 if it is not upright. */
static float heading_of(const trp_rig *rig, uint32_t node)
{
    const trp_quat turn = trp_quat_mul(trp_mat34_decompose(&rig->world[node]).rotation,
                                       trp_quat_conjugate(trp_mat34_decompose(&rig->rest_world[node]).rotation));
    return hypotf(turn.y, turn.w) > 0.8F ? remainderf(2 * atan2f(turn.y, turn.w), 2 * (float)TRP_PI) : 0;
}

/* The heading to take off a clip that starts facing away from the front, or 0. A cut from where an actor happened to
 * be is turned back, but a strafe or a fighting stance is meant to be askew. */
static float find_heading(extraction *e, uint32_t node, bool is_cut)
{
    trp_curves_sample(&e->curves, 0, e->pose);
    trp_rig_place(&e->rig, e->pose);
    const float heading = heading_of(&e->rig, node), chest = heading_of(&e->rig, e->carriers[e->carrier_count - 1]);
    const trp_motion_key *first = e->motion, *last = &e->motion[e->motion_count - 1];
    const float x = last->x - first->x, z = last->z - first->z;
    const float ahead = fabsf(x * sinf(heading) + z * cosf(heading)); /* either way, since a rig may face -Z */
    const bool goes_ahead = ahead > 0.95F * hypotf(x, z) && ahead > STRIDE * e->size_m;
    const bool by_chance = starts_far_off(e, node) || (is_cut && goes_ahead);
    if (fminf(fabsf(heading), fabsf(chest)) < (by_chance ? ASKEW : SIDEWAYS) || (!by_chance && !is_cut && !goes_ahead))
        return 0;

    /* The hips may start at one end of their swing. */
    float swing = 0;
    for (const trp_motion_key *key = first; key <= last; key++)
        swing += (key->yaw - last->yaw / 2) / (float)e->motion_count;
    return heading + (fabsf(swing) < ASKEW ? swing : 0);
}

/* Turns the joint's path into that of the character's origin, with the joint held at one spot above it. */
static trp_status hold_in_place(extraction *e, uint32_t node)
{
    const trp_vec3 start = {e->motion[0].x, 0, e->motion[0].z};
    const trp_vec3 rest = {trp_rest_position(&e->rig, node).x, 0, trp_rest_position(&e->rig, node).z};
    const trp_vec3 spot = starts_far_off(e, node) || e->heading != 0 ? rest : start;
    e->drift = trp_vec3_sub(start, trp_quat_rotate(yaw_rotation(e->heading), spot));
    for (trp_motion_key *key = e->motion; key < e->motion + e->motion_count; key++) {
        const trp_vec3 offset = trp_vec3_add(e->drift, trp_quat_rotate(yaw_rotation(e->heading + key->yaw), spot));
        const trp_vec3 travel =
            trp_quat_rotate(yaw_rotation(-e->heading), (trp_vec3){key->x - offset.x, 0, key->z - offset.z});
        key->x = travel.x;
        key->z = travel.z;
        if (!isfinite(key->x + key->z + key->yaw))
            return TRP_FAIL(e->reader->err, TRP_ERR_CORRUPT, "'%s' moves out of range", e->rig.nodes[node].name);
    }
    e->motion[0] = (trp_motion_key){0, 0, 0};
    return TRP_OK;
}

/* Whatever moves of itself, with nothing moving above it, must lose the motion. All else rides along. */
static trp_status find_movers(extraction *e, uint32_t carrier)
{
    const trp_rig *rig = &e->rig;
    bool *moves = TRP_NEW(e->reader->scratch, bool, rig->count);
    e->movers = TRP_NEW(e->reader->scratch, trp_rewritten_node, rig->count);
    if (!moves || !e->movers)
        return TRP_FAIL_MEMORY(e->reader->err);
    moves[carrier] = true;
    for (uint32_t i = 0; i < e->curves.moving_count; i++) {
        if (e->curves.moving[i].track->path != TRP_PATH_MORPH)
            moves[e->curves.moving[i].track->target] = true;
    }
    e->mover_count = 0;
    for (uint32_t i = 0; i < rig->count; i++) {
        const uint32_t node = rig->order[i], parent = rig->nodes[node].parent;
        if (parent != TRP_NONE && moves[parent])
            moves[node] = true;
        else if (moves[node])
            e->movers[e->mover_count++] = (trp_rewritten_node){node, TRP_WRITES_ALL};
    }
    return TRP_OK;
}

static void place_without_motion(void *user, double time_s, const trp_value *pose, trp_mat34 *locals)
{
    (void)pose;
    const extraction *e = user;
    const double place = fmin(time_s / e->curves.duration_s, 1) * (e->motion_count - 1);
    const uint32_t key = TRP_MIN((uint32_t)place, e->motion_count - 2);
    const trp_motion_key *a = &e->motion[key], *b = a + 1;
    const float t = (float)(place - key);
    const trp_vec3 travel =
        trp_quat_rotate(yaw_rotation(e->heading), (trp_vec3){trp_lerp(a->x, b->x, t), 0, trp_lerp(a->z, b->z, t)});
    const trp_mat34 origin = trp_mat34_from_transform(&(trp_transform){
        trp_vec3_add(travel, e->drift), yaw_rotation(e->heading + trp_lerp(a->yaw, b->yaw, t)), {1, 1, 1}});
    for (uint32_t i = 0; i < e->mover_count; i++) {
        const uint32_t node = e->movers[i].node;
        const trp_mat34 parent = trp_world_of(e->rig.world, e->rig.nodes[node].parent);
        const trp_mat34 in_place = trp_relative_to(&origin, &e->rig.world[node]);
        locals[i] = trp_relative_to(&parent, &in_place);
    }
}

/* Motion keys fall on the clip's own where those are even, and are never sparser than its frames. */
static uint32_t count_motion_keys(const trp_source_clip *clip, const trp_curves *curves)
{
    const double frames = round(clip->duration_s * trp_frame_rate(clip, curves));
    uint32_t spans = 1;
    for (uint32_t i = 0; i < curves->moving_count; i++)
        spans = TRP_MAX(spans, curves->moving[i].track->key_count - 1);
    const bool dense = clip->frame_rate_hz <= 0 && 3 * spans >= 2 * frames;
    return (uint32_t)fmin(dense ? spans : fmax(frames, 1), TRP_MAX_KEYS - 1) + 1;
}

/* A straight line at an even pace needs only its ends, and a character that follows it has a closed form. */
static void drop_even_keys(trp_source_clip *clip, trp_motion_key *keys, float size_m)
{
    const uint32_t last = clip->motion_count - 1;
    for (uint32_t key = 0; key <= last; key++) {
        const float share = (float)key / (float)last;
        if (hypotf(keys[key].x - share * keys[last].x, keys[key].z - share * keys[last].z) > EVEN * size_m ||
            fabsf(keys[key].yaw) > EVEN)
            return;
    }
    keys[1] = (trp_motion_key){keys[last].x, keys[last].z, 0};
    clip->motion_count = 2;
}

static void choose(extraction *e, const char *clip)
{
    const trp_import_desc *desc = e->reader->desc;
    const bool takes_all = (desc->flags & TRP_IMPORT_ROOT_MOTION) || desc->root_motion_joint;
    e->choice = !takes_all                          ? TRP_MOTION_NONE
                : desc->flags & TRP_IMPORT_KEEP_YAW ? TRP_MOTION_TRAVEL
                                                    : TRP_MOTION_TRAVEL_AND_YAW;
    e->is_chosen = false;
    for (uint32_t i = 0; i < desc->clip_motion_count; i++) {
        if (strcmp(desc->clip_motions[i].clip, clip) == 0) {
            e->choice = desc->clip_motions[i].choice;
            e->is_chosen = true;
        }
    }
}

static trp_status extract(extraction *e, trp_source_clip *clip)
{
    trp_reader *reader = e->reader;
    choose(e, clip->name);
    TRP_TRY(trp_rig_curves(reader, &e->rig, clip, &e->curves));
    if (e->choice == TRP_MOTION_NONE || !(clip->duration_s > 0) || e->curves.moving_count == 0)
        return TRP_OK;
    e->motion_count = count_motion_keys(clip, &e->curves);
    e->motion = TRP_NEW(reader->arena, trp_motion_key, e->motion_count);
    e->pose = trp_curves_new_pose(&e->curves, reader->scratch);
    if (!e->motion || !e->pose)
        return TRP_FAIL_MEMORY(reader->err);

    /* The first that moves is the root or the hips. Below that, a joint's travel is only the back bending. */
    uint32_t first = 0;
    while (first < e->carrier_count && !follow(e, e->carriers[first]))
        first++;
    if (first == e->carrier_count)
        return TRP_OK;
    if (!e->is_chosen && !reader->desc->root_motion_joint)
        ignore_change_of_stance(e);
    e->heading = find_heading(e, e->carriers[first], clip->is_cut);
    const bool misplaced = clip->is_cut && (e->heading != 0 || starts_far_off(e, e->carriers[first]));
    if (!(reader->desc->root_motion_joint || e->is_chosen || misplaced || travels(e)))
        return TRP_OK;
    if (e->heading != 0)
        TRP_TRY(trp_warn(reader, "clip '%s' starts facing %.0f degrees from the front, and is turned back", clip->name,
                         fabs(e->heading * 180 / TRP_PI)));
    TRP_TRY(hold_in_place(e, e->carriers[first]));
    TRP_TRY(find_movers(e, e->carriers[first]));
    clip->motion = e->motion;
    clip->motion_count = e->motion_count;
    const trp_rewrite rewrite = {e->movers, e->mover_count, place_without_motion, e};
    TRP_TRY(trp_resample(reader, &e->rig, clip, &rewrite, clip));
    drop_even_keys(clip, e->motion, e->size_m);
    return TRP_OK;
}

trp_status trp_extract_root_motion(trp_reader *reader)
{
    if (!trp_wants_root_motion(reader->desc))
        return TRP_OK;
    trp_source *source = reader->source;
    for (uint32_t i = 0; i < reader->desc->clip_motion_count; i++) {
        const char *name = reader->desc->clip_motions[i].clip;
        if (TRP_FIND_NAMED(source->clips.items, source->clips.count, name) == TRP_NONE)
            return TRP_FAIL(reader->err, TRP_ERR_NOT_FOUND, "there is no clip named '%s' to choose root motion for",
                            name);
    }
    extraction e = {.reader = reader};
    if (!trp_rig_make(&e.rig, source, reader->arena))
        return TRP_FAIL_MEMORY(reader->err);
    TRP_TRY(find_carriers(&e));
    bool any = false;
    for (uint32_t i = 0; i < source->clips.count; i++) {
        TRP_TRY(extract(&e, &source->clips.items[i]));
        trp_arena_free(reader->scratch);
        any = any || source->clips.items[i].motion_count != 0;
    }
    return any ? TRP_OK : trp_warn(reader, "no clip travels or turns, so there is no root motion to take out");
}
