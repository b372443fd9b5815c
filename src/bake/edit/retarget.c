/* Plays one humanoid's clips on another.
 *
 * First the character is bent, in thought, into the actor's rest pose: turned to face the same way, with each limb laid
 * along the actor's. From there every part turns in model space just as the actor's does, so its limbs point where the
 * actor's point, whatever either rig's bone axes. Bones keep their lengths, and the hips travel in proportion. */
#include "bake/edit/clip_file.h"
#include "bake/edit/humanoid.h"
#include "bake/edit/resample.h"
#include "bake/mesh/palette.h"
#include "base/math3d.h"

enum {
    MAX_LINKS = 2 + 2 * TRP_MAX_CHAIN + TRP_SIDES * (8 + 3 * TRP_FINGERS),
    FLOOR_SAMPLES = 200
};

/* A rest pose within this of upright or of facing along an axis is meant to be exactly so: a cosine. */
static const float NEARLY_ALONG_AN_AXIS = 0.9F;

/* Forwards or backwards, in a standing leg. */
static const float MOST_LEG_SLOPE = 0.3F;

/* A part of the character, and the actor's that leads it. */
typedef struct link {
    uint32_t node, leader;
    uint32_t inner;  /* the link that it grows from; TRP_NONE for the hips */
    uint32_t holder; /* the link of its nearest linked ancestor, which in most rigs is the same */
    trp_quat bend;   /* in model space, from the character's rest pose to the actor's */
    trp_quat unrest; /* undoes the leader's rest rotation */
    trp_mat34 moved; /* at the instant in hand: from the rest pose to now, in model space */
} link;

typedef struct retargeting {
    trp_clip_file *file;
    trp_humanoid actor, character;
    link links[MAX_LINKS];
    trp_rewritten_node rewritten[MAX_LINKS];
    uint32_t count;
    uint32_t feet[TRP_SIDES]; /* links; the toes' follows each, if there is one */
    trp_quat facing;          /* from the character's body to the actor's, at rest */
    trp_vec3 actor_left;
    float stride_ratio;
    float lift_m; /* puts the feet of the clip in hand on the character's floor */
} retargeting;

static trp_vec3 way(const trp_rig *rig, uint32_t from, uint32_t to)
{
    return trp_vec3_sub(trp_rest_position(rig, to), trp_rest_position(rig, from));
}

static trp_vec3 between_thighs(const trp_mat34 *world, const trp_humanoid *body)
{
    return trp_vec3_lerp(trp_mat34_column(&world[body->sides[0].leg.nodes[0]], 3),
                         trp_mat34_column(&world[body->sides[1].leg.nodes[0]], 3), 0.5F);
}

static float lower_ankle(const trp_mat34 *world, const trp_humanoid *body)
{
    return fminf(world[body->sides[0].leg.nodes[2]].m[1][3], world[body->sides[1].leg.nodes[2]].m[1][3]);
}

static float leg_length(const trp_rig *rig, const trp_humanoid *body)
{
    const uint32_t *leg = body->sides[0].leg.nodes;
    return trp_vec3_length(way(rig, leg[0], leg[1])) + trp_vec3_length(way(rig, leg[1], leg[2]));
}

static trp_vec3 snapped(trp_vec3 direction)
{
    const trp_vec3 v = trp_vec3_normalize(direction);
    const bool near_axis = fmaxf(fmaxf(fabsf(v.x), fabsf(v.y)), fabsf(v.z)) > NEARLY_ALONG_AN_AXIS;
    return near_axis ? (trp_vec3){roundf(v.x), roundf(v.y), roundf(v.z)} : v;
}

/* Takes X to the body's left and Y to its up. */
static trp_quat body_rotation(const trp_rig *rig, const trp_humanoid *body)
{
    const trp_vec3 up =
        snapped(trp_vec3_sub(trp_rest_position(rig, body->head), between_thighs(rig->rest_world, body)));
    const trp_vec3 left = way(rig, body->sides[1].leg.nodes[0], body->sides[0].leg.nodes[0]);
    const trp_vec3 forward = trp_vec3_normalize(trp_vec3_cross(left, up));
    return trp_quat_from_axes(trp_vec3_cross(up, forward), up, forward);
}

static uint32_t add_link(retargeting *r, uint32_t node, uint32_t leader, uint32_t inner)
{
    const trp_quat rest = trp_mat34_decompose(&r->file->from.rest_world[leader]).rotation;
    for (uint32_t n = leader; n != TRP_NONE; n = r->file->from.nodes[n].parent)
        r->file->used_nodes[n] = true;
    r->links[r->count] = (link){.node = node,
                                .leader = leader,
                                .inner = inner,
                                .bend = inner == TRP_NONE ? r->facing : r->links[inner].bend,
                                .unrest = trp_quat_conjugate(rest)};
    return r->count++;
}

/* Bends the newest link further, so that it points at its next joint as the leader does at its own. */
static void aim_link(retargeting *r, uint32_t next_node, uint32_t next_leader)
{
    link *l = &r->links[r->count - 1];
    const trp_vec3 has = trp_quat_rotate(l->bend, way(&r->file->to, l->node, next_node));
    const trp_vec3 wants = way(&r->file->from, l->leader, next_leader);
    if (trp_vec3_length(has) > 0 && trp_vec3_length(wants) > 0)
        l->bend = trp_quat_mul(trp_quat_between(has, wants), l->bend);
}

/* Backs and necks are shaped differently in every rig, so they are not aimed. Each joint follows the actor's that is as
 * far along. */
static uint32_t link_column(retargeting *r, const trp_chain *nodes, const trp_chain *leaders, uint32_t inner)
{
    for (uint32_t i = 0; leaders->count != 0 && i < nodes->count; i++) {
        const uint32_t place = ((i + 1) * leaders->count + nodes->count / 2) / nodes->count;
        inner = add_link(r, nodes->nodes[i], leaders->nodes[TRP_MAX(place, 1) - 1], inner);
    }
    return inner;
}

/* Links three joints and aims the first two. */
static uint32_t link_limb(retargeting *r, const trp_chain *nodes, const trp_chain *leaders, uint32_t inner)
{
    for (uint32_t i = 0; i < 3; i++) {
        inner = add_link(r, nodes->nodes[i], leaders->nodes[i], inner);
        if (i < 2)
            aim_link(r, nodes->nodes[i + 1], leaders->nodes[i + 1]);
    }
    return inner;
}

/* A foot splays with its leg, but both rigs rest theirs flat however their knees are bent. */
static void level_foot(const retargeting *r, link *foot)
{
    const trp_quat splay = trp_quat_mul(foot->bend, trp_quat_conjugate(r->facing));
    const trp_vec3 left = trp_quat_rotate(splay, r->actor_left);
    foot->bend = trp_quat_mul(trp_quat_between(r->actor_left, left), r->facing);
}

static void link_side(retargeting *r, uint32_t side, uint32_t chest)
{
    enum {
        MIDDLE_FINGER = 2
    };
    const trp_body_side *own = &r->character.sides[side], *actor = &r->actor.sides[side];
    const uint32_t foot = r->feet[side] = link_limb(r, &own->leg, &actor->leg, 0);
    level_foot(r, &r->links[foot]);
    if (own->leg.count > 3 && actor->leg.count > 3)
        add_link(r, own->leg.nodes[3], actor->leg.nodes[3], foot);

    const bool clavicles = own->clavicle != TRP_NONE && actor->clavicle != TRP_NONE;
    const uint32_t shoulder = clavicles ? add_link(r, own->clavicle, actor->clavicle, chest) : chest;
    const uint32_t hand = link_limb(r, &own->arm, &actor->arm, shoulder);
    if (own->fingers[MIDDLE_FINGER].count != 0 && actor->fingers[MIDDLE_FINGER].count != 0)
        aim_link(r, own->fingers[MIDDLE_FINGER].nodes[0], actor->fingers[MIDDLE_FINGER].nodes[0]);
    for (uint32_t finger = 0; finger < TRP_FINGERS; finger++) {
        if (own->fingers[finger].count != 0 && actor->fingers[finger].count != 0)
            link_limb(r, &own->fingers[finger], &actor->fingers[finger], hand);
    }
}

static uint32_t link_of(const retargeting *r, uint32_t node)
{
    for (uint32_t i = 0; i < r->count; i++) {
        if (r->links[i].node == node)
            return i;
    }
    return TRP_NONE;
}

static uint32_t link_holding(const retargeting *r, uint32_t node)
{
    while (node != TRP_NONE && link_of(r, node) == TRP_NONE)
        node = r->file->to.nodes[node].parent;
    return link_of(r, node);
}

static void link_body(retargeting *r)
{
    const trp_humanoid *own = &r->character, *actor = &r->actor;
    const trp_rig *rig = &r->file->to;
    const uint32_t hips = add_link(r, own->hips, actor->hips, TRP_NONE);
    const uint32_t chest = link_column(r, &own->back, &actor->back, hips);
    add_link(r, own->head, actor->head, link_column(r, &own->neck, &actor->neck, chest));
    for (uint32_t side = 0; side < TRP_SIDES; side++)
        link_side(r, side, chest);

    for (uint32_t i = 0; i < r->count; i++) {
        link *l = &r->links[i];
        l->holder = link_holding(r, rig->nodes[l->node].parent);
        const trp_vec3 scale = rig->nodes[l->node].rest.scale;
        const bool slides = l->inner == TRP_NONE || l->inner != l->holder;
        const bool mirrored = scale.x < 0 || scale.y < 0 || scale.z < 0;
        r->rewritten[i] = (trp_rewritten_node){l->node, TRP_WRITES_ROTATION | (slides ? TRP_WRITES_TRANSLATION : 0U) |
                                                            (mirrored ? TRP_WRITES_SCALE : 0U)};
    }
}

static trp_quat leader_turn(const retargeting *r, const link *l)
{
    return trp_quat_mul(trp_mat34_decompose(&r->file->from.world[l->leader]).rotation, l->unrest);
}

/* Turns the link about a point of its own, which goes from where it rests to where it must be. */
static void move_link(retargeting *r, link *l)
{
    const trp_rig *own = &r->file->to, *actor = &r->file->from;
    const trp_quat turn = trp_quat_normalize(trp_quat_mul(leader_turn(r, l), l->bend));
    trp_vec3 pivot = trp_rest_position(own, l->node), place;
    if (l->inner == TRP_NONE) {
        pivot = between_thighs(own->rest_world, &r->character);
        place = trp_vec3_scale(between_thighs(actor->world, &r->actor), r->stride_ratio);
        place.y += r->lift_m;
    } else {
        place = trp_mat34_point(&r->links[l->inner].moved, pivot);
    }
    const trp_transform moved = {trp_vec3_sub(place, trp_quat_rotate(turn, pivot)), turn, {1, 1, 1}};
    l->moved = trp_mat34_from_transform(&moved);
}

static void follow_actor(void *user, double time_s, const trp_value *pose, trp_mat34 *locals)
{
    (void)time_s, (void)pose;
    retargeting *r = user;
    const trp_rig *own = &r->file->to;
    for (uint32_t i = 0; i < r->count; i++)
        move_link(r, &r->links[i]);
    for (uint32_t i = 0; i < r->count; i++) {
        const link *l = &r->links[i];
        const trp_mat34 world = trp_mat34_mul(&l->moved, &own->rest_world[l->node]);
        trp_mat34 parent = trp_world_of(own->rest_world, own->nodes[l->node].parent);
        if (l->holder != TRP_NONE)
            parent = trp_mat34_mul(&r->links[l->holder].moved, &parent);
        locals[i] = trp_relative_to(&parent, &world);
    }
}

/* A file with no mesh may rest in its clip's first frame, in the middle of a stride. */
static bool rests_standing(const trp_rig *rig, const trp_humanoid *body)
{
    const trp_quat into_body = trp_quat_conjugate(body_rotation(rig, body));
    for (uint32_t i = 0; i < 2 * TRP_SIDES; i++) {
        const uint32_t *leg = &body->sides[i / 2].leg.nodes[i % 2];
        const trp_vec3 bone = trp_quat_rotate(into_body, way(rig, leg[0], leg[1]));
        if (fabsf(bone.z) > MOST_LEG_SLOPE * -bone.y)
            return false;
    }
    return true;
}

/* Takes the actor's foot to be flat as it is placed now, and to point where the hips do. */
static void plant_foot(retargeting *r, uint32_t side)
{
    const trp_quat hips = trp_quat_mul(leader_turn(r, &r->links[0]), r->links[0].bend);
    const trp_quat heading = trp_quat_normalize((trp_quat){0, hips.y, 0, hips.w});
    const bool has_toes = r->links[r->feet[side] + 1].inner == r->feet[side];
    for (link *l = &r->links[r->feet[side]]; l <= &r->links[r->feet[side] + has_toes]; l++) {
        l->unrest = trp_quat_conjugate(trp_mat34_decompose(&r->file->from.world[l->leader]).rotation);
        l->bend = heading;
    }
}

/* An ankle that is down for a tenth of the clip is taken to be standing, unless it is well off the ground. If the
 * rest pose does not show how a flat foot lies, the clip does, where each ankle is lowest. */
static trp_status find_floor(retargeting *r, const trp_source_clip *clip)
{
    trp_clip_file *file = r->file;
    trp_curves curves;
    TRP_TRY(trp_rig_curves(file->reader, &file->from, clip, &curves));
    const bool feet_known = rests_standing(&file->from, &r->actor);
    float heights[FLOOR_SAMPLES], lowest[TRP_SIDES] = {INFINITY, INFINITY};
    for (uint32_t i = 0; i < FLOOR_SAMPLES; i++) {
        trp_curves_sample(&curves, clip->duration_s * i / (FLOOR_SAMPLES - 1), curves.still);
        trp_rig_place(&file->from, curves.still);
        const float height = lower_ankle(file->from.world, &r->actor) * r->stride_ratio;
        heights[i] = isfinite(height) ? height : 0;
        for (uint32_t side = 0; side < TRP_SIDES && !feet_known; side++) {
            const float ankle = file->from.world[r->links[r->feet[side]].leader].m[1][3];
            if (ankle < lowest[side])
                plant_foot(r, side);
            lowest[side] = fminf(lowest[side], ankle);
        }
    }
    const float standing = trp_quantile(heights, FLOOR_SAMPLES, 0.1F);
    const bool airborne = standing > 0.25F * leg_length(&file->to, &r->character);
    r->lift_m = airborne ? 0 : lower_ankle(file->to.rest_world, &r->character) - standing;
    return TRP_OK;
}

/* A mesh on a joint that hangs from no part of the body, such as a rifle from the root, would be left behind. */
static trp_status report_loose_props(const retargeting *r)
{
    const trp_source *own = r->file->to.source;
    for (uint32_t i = 0; i < own->meshes.count; i++) {
        const trp_source_mesh *mesh = &own->meshes.items[i];
        const trp_influence_range influences = trp_source_influences(mesh, mesh->indices[0]);
        uint32_t node = mesh->node;
        float heaviest = 0;
        for (const trp_source_influence *influence = influences.first; influence != influences.end; influence++) {
            node = influence->weight > heaviest ? mesh->bones[influence->bone].node : node;
            heaviest = fmaxf(heaviest, influence->weight);
        }
        if (link_holding(r, node) == TRP_NONE)
            TRP_TRY(trp_warn(r->file->reader,
                             "'%s' hangs from no part of the body, so retargeted clips leave it at "
                             "rest: attach it to one",
                             own->nodes.items[node].name));
    }
    return TRP_OK;
}

static trp_status find_bodies(retargeting *r)
{
    const trp_clip_file *file = r->file;
    trp_error *err = file->reader->err;
    TRP_TRY(trp_find_humanoid(file->reader, &file->from, &r->actor));
    const trp_status status = trp_find_humanoid(file->reader, &file->to, &r->character);
    if (status != TRP_OK) {
        trp_error_prefix(err, "the character to play it on");
        return status;
    }
    r->stride_ratio = leg_length(&file->to, &r->character) / leg_length(&file->from, &r->actor);
    if (!isnormal(r->stride_ratio))
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "its legs or the character's have no length at rest");

    const trp_quat actor = body_rotation(&file->from, &r->actor);
    r->facing = trp_quat_mul(actor, trp_quat_conjugate(body_rotation(&file->to, &r->character)));
    r->actor_left = trp_quat_rotate(actor, (trp_vec3){1, 0, 0});
    return TRP_OK;
}

trp_status trp_retarget_clips(trp_clip_file *file)
{
    const trp_source *from = file->from.source;
    retargeting *r = TRP_NEW(file->arena, retargeting, 1);
    if (!r)
        return TRP_FAIL_MEMORY(file->reader->err);
    r->file = file;
    TRP_TRY(find_bodies(r));
    link_body(r);
    TRP_TRY(report_loose_props(r));
    if (!rests_standing(&file->from, &r->actor))
        TRP_TRY(trp_warn(file->reader, "%s: it does not rest standing, so the back, head and hands may be held amiss",
                         file->name));

    const trp_rewrite rewrite = {r->rewritten, r->count, follow_actor, r};
    for (uint32_t i = 0; i < from->clips.count; i++) {
        TRP_TRY(find_floor(r, &from->clips.items[i]));
        TRP_TRY(trp_resample(file->reader, &file->from, &from->clips.items[i], &rewrite, &file->clips[i]));
        trp_arena_free(file->reader->scratch);
    }
    return TRP_OK;
}
