/* Works out how each part's joint lies against the standard pose, from the hips outwards.
 *
 * A part starts as the one that it grows from, and is then corrected by what its own bones show. With a stance, that
 * is done in the stance. Without one it is done on the mean of the clips, in which most parts are near neutral. */
#include "bake/retarget/figure.h"

/* Sines: a knee or an elbow bent less than this does not show its hinge. */
static const float STANCE_BEND = 0.25F, MEAN_BEND = 0.07F;

/* In radians: a hinge further than this from where a stance suggests is a quirk of the model. */
static const float MOST_HINGE_TURN = 1.05F;
static const float MOST_SNAP = 0.55F;

/* Cosine: bare legs splayed more than this, as CMU's are, were turned out whole, feet and all. */
static const float SPLAYED = 0.978F;

static const trp_vec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

typedef struct framing {
    trp_figure *figure;
    const trp_mat34 *poses;
    uint32_t pose_count;
    bool on_axes; /* the rig's joints have axes along their bones, so the trunk's are square to the body too */
} framing;

static const trp_mat34 *pose_at(const framing *f, uint32_t index)
{
    return &f->poses[(size_t)index * f->figure->survey.rig->count];
}

static trp_vec3 seen_from(const trp_mat34 *pose, uint32_t node, trp_vec3 direction)
{
    return trp_quat_rotate(trp_quat_conjugate(trp_rotation_in(pose, node)), direction);
}

static void set_frame(const framing *f, const trp_mat34 *pose, uint32_t node, trp_quat frame)
{
    f->figure->to_frame[node] = trp_quat_mul(trp_quat_conjugate(trp_rotation_in(pose, node)), frame);
}

/* Returns the node, or the inner one where there is none. */
static uint32_t inherit(const framing *f, uint32_t node, uint32_t inner)
{
    if (node == TRP_NONE)
        return inner;
    trp_quat sum = {0};
    for (uint32_t i = 0; i < f->pose_count; i++) {
        set_frame(f, pose_at(f, i), node, trp_part_frame(f->figure, pose_at(f, i), inner));
        sum = trp_quat_add(sum, trp_quat_align(f->figure->to_frame[node], sum));
    }
    f->figure->to_frame[node] = trp_quat_normalize(sum);
    return node;
}

/* From one spot to another, as the node sees it. */
static trp_vec3 mean_way(const framing *f, uint32_t node, trp_spot from, trp_spot to)
{
    trp_vec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < f->pose_count; i++) {
        const trp_mat34 *pose = pose_at(f, i);
        sum = trp_vec3_add(sum, seen_from(pose, node, trp_vec3_sub(trp_spot_in(pose, to), trp_spot_in(pose, from))));
    }
    return trp_vec3_scale(sum, 1 / (float)f->pose_count);
}

static trp_vec3 bone_to(const framing *f, uint32_t node, uint32_t next)
{
    return mean_way(f, node, (trp_spot){.node = node}, (trp_spot){.node = next});
}

/* Turns the frame the least that lays one of its standard directions along a bone. */
static void aim(const framing *f, uint32_t node, trp_vec3 standard, trp_vec3 bone)
{
    trp_quat *to_frame = &f->figure->to_frame[node];
    if (trp_vec3_length(bone) > 0)
        *to_frame = trp_quat_mul(trp_quat_between(trp_quat_rotate(*to_frame, standard), bone), *to_frame);
}

/* Rolls the upper bone's frame until the limb bends the way that a standard one does. */
static void roll_to_hinge(const framing *f, const trp_limb *limb, trp_vec3 along, trp_vec3 bends_to)
{
    const uint32_t node = limb->joints[TRP_UPPER];
    trp_vec3 hinge = {0, 0, 0};
    for (uint32_t i = 0; i < f->pose_count; i++) {
        const trp_mat34 *pose = pose_at(f, i);
        const trp_vec3 normal = trp_vec3_cross(trp_vec3_normalize(trp_limb_bone(pose, limb, TRP_UPPER)),
                                               trp_vec3_normalize(trp_limb_bone(pose, limb, TRP_LOWER)));
        hinge = trp_vec3_add(hinge, trp_vec3_scale(seen_from(pose, node, normal), 1 / (float)f->pose_count));
    }
    trp_quat *to_frame = &f->figure->to_frame[node];
    hinge = trp_quat_rotate(trp_quat_conjugate(*to_frame), hinge);
    const trp_vec3 standard = trp_vec3_cross(along, bends_to);
    const float roll = atan2f(trp_vec3_dot(trp_vec3_cross(standard, hinge), along), trp_vec3_dot(standard, hinge));
    const bool in_stance = f->figure->stance != NULL;
    if (in_stance
            ? trp_vec3_length(hinge) > STANCE_BEND && fabsf(roll) < MOST_HINGE_TURN && limb->joints[TRP_END] != TRP_NONE
            : trp_vec3_length(hinge) > MEAN_BEND)
        *to_frame = trp_quat_mul(*to_frame, trp_quat_axis_angle(along, roll));
}

/* Returns its last joint. */
static uint32_t frame_limb(const framing *f, const trp_limb *limb, uint32_t inner, trp_vec3 along, trp_vec3 bends_to)
{
    const uint32_t upper = inherit(f, limb->joints[TRP_UPPER], inner), lower = limb->joints[TRP_LOWER];
    aim(f, upper, along,
        mean_way(f, upper, (trp_spot){.node = upper}, lower != TRP_NONE ? (trp_spot){.node = lower} : limb->end));
    if (lower == TRP_NONE)
        return inherit(f, limb->joints[TRP_END], upper);
    roll_to_hinge(f, limb, along, bends_to);
    inherit(f, lower, upper);
    aim(f, lower, along, mean_way(f, lower, (trp_spot){.node = lower}, limb->end));
    return inherit(f, limb->joints[TRP_END], lower);
}

static void frame_arm(const framing *f, trp_side side, uint32_t chest)
{
    const trp_limb *arm = &f->figure->body.limbs[TRP_ARM][side];
    const trp_vec3 out = {side == TRP_LEFT ? 1.0F : -1.0F, 0, 0};
    inherit(f, arm->clavicle, chest);
    const uint32_t hand = frame_limb(f, arm, chest, out, Z);
    for (uint32_t finger = 0; finger < TRP_FINGERS; finger++) {
        const trp_chain *chain = &arm->fingers[finger];
        for (uint32_t i = 0, inner = hand; i < chain->count; i++) {
            inner = inherit(f, chain->nodes[i], inner);
            if (i + 1 < chain->count)
                aim(f, inner, finger == 0 ? trp_vec3_add(out, Z) : out, bone_to(f, inner, chain->nodes[i + 1]));
        }
    }
}

/* The pose in which an upright shin has its ankle lowest, or NULL. The foot is taken to be flat there. */
static const trp_mat34 *find_footing(const framing *f, const trp_limb *leg)
{
    const trp_mat34 *best = NULL;
    float lowest = INFINITY;
    for (uint32_t i = 0; i < f->pose_count; i++) {
        const trp_mat34 *pose = pose_at(f, i);
        const float height = trp_vec3_dot(trp_spot_in(pose, leg->end), f->figure->up);
        if (height < lowest &&
            trp_vec3_dot(trp_vec3_normalize(trp_limb_bone(pose, leg, TRP_LOWER)), f->figure->up) < -0.8F) {
            best = pose;
            lowest = height;
        }
    }
    return best;
}

static void frame_leg(const framing *f, trp_side side)
{
    const trp_figure *figure = f->figure;
    const trp_limb *leg = &figure->body.limbs[TRP_LEG][side];
    const uint32_t foot = frame_limb(f, leg, figure->body.hips, (trp_vec3){0, -1, 0}, (trp_vec3){0, 0, -1});
    inherit(f, leg->toes, foot);
    const trp_mat34 *pose = figure->stance ? figure->stance : find_footing(f, leg);
    if (!pose || leg->joints[TRP_END] == TRP_NONE)
        return;

    const trp_vec3 left = trp_quat_rotate(trp_part_frame(figure, pose, leg->joints[TRP_UPPER]), X);
    trp_quat flat = trp_frame_from(left, figure->up);
    if (figure->stance) {
        flat = trp_upright_frame(pose, &figure->body);
        const trp_vec3 body_left = trp_quat_rotate(flat, X);
        if (!figure->survey.has_skin && trp_vec3_dot(left, body_left) < SPLAYED)
            flat = trp_quat_mul(trp_quat_between(body_left, left), flat);
    } else if (leg->toes != TRP_NONE) {
        const trp_vec3 toes = trp_vec3_sub(trp_position_in(pose, leg->toes), trp_position_in(pose, foot));
        flat = trp_frame_from(trp_vec3_cross(figure->up, toes), figure->up);
    }
    set_frame(f, pose, foot, flat);
    if (leg->toes != TRP_NONE)
        set_frame(f, pose, leg->toes, flat);
}

static void square_to_axes(const framing *f, uint32_t node)
{
    trp_quat *to_frame = &f->figure->to_frame[node];
    const trp_quat square =
        trp_frame_from(trp_snapped(trp_quat_rotate(*to_frame, X), 0), trp_snapped(trp_quat_rotate(*to_frame, Y), 0));
    if (f->on_axes && trp_quat_angle(square, *to_frame) < MOST_SNAP)
        *to_frame = square;
}

/* Towards the first joint of the column that is clear of this one; zero if there is none. */
static trp_vec3 way_up(const framing *f, const uint32_t *column, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        const trp_vec3 bone = bone_to(f, column[0], column[i]);
        if (trp_vec3_length(bone) > 0.08F * f->figure->body.leg_length)
            return bone;
    }
    return (trp_vec3){0, 0, 0};
}

/* Backs and necks curve differently in every rig, so in a stance they count as straight. */
static void frame_trunk(const framing *f)
{
    const trp_humanoid *body = &f->figure->body;
    uint32_t column[2 + 2 * TRP_MAX_CHAIN] = {body->hips}, count = 1;
    for (uint32_t i = 0; i < body->back.count + body->neck.count; i++)
        column[count++] = i < body->back.count ? body->back.nodes[i] : body->neck.nodes[i - body->back.count];
    if (body->head != TRP_NONE)
        column[count++] = body->head;
    if (f->figure->stance) {
        for (uint32_t i = 0; i < count; i++)
            set_frame(f, f->poses, column[i], trp_upright_frame(f->poses, body));
        return;
    }
    const trp_limb *legs = body->limbs[TRP_LEG];
    const trp_vec3 left = mean_way(f, body->hips, (trp_spot){.node = legs[TRP_RIGHT].joints[TRP_UPPER]},
                                   (trp_spot){.node = legs[TRP_LEFT].joints[TRP_UPPER]});
    f->figure->to_frame[body->hips] =
        trp_frame_from(left, seen_from(f->poses, body->hips, trp_along_trunk(f->poses, body)));
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0)
            inherit(f, column[i], column[i - 1]);
        if (i <= body->back.count)
            aim(f, column[i], Y, way_up(f, &column[i], count - i));
        square_to_axes(f, column[i]);
    }
}

static bool lies_on_axis(const framing *f, const trp_limb *limb)
{
    if (limb->joints[TRP_LOWER] == TRP_NONE)
        return false;
    const trp_vec3 bone = trp_vec3_normalize(bone_to(f, limb->joints[TRP_UPPER], limb->joints[TRP_LOWER]));
    return trp_vec3_dot(bone, trp_snapped(bone, 0)) > 0.998F;
}

void trp_find_frames(trp_figure *figure)
{
    const trp_humanoid *body = &figure->body;
    framing f = {figure, figure->stance ? figure->stance : figure->survey.poses,
                 figure->stance ? 1 : figure->survey.pose_count, false};
    f.on_axes = lies_on_axis(&f, body->limbs[TRP_LEG]) && lies_on_axis(&f, body->limbs[TRP_ARM]);
    frame_trunk(&f);
    for (trp_side side = TRP_LEFT; side < TRP_SIDES; side++) {
        frame_leg(&f, side);
        frame_arm(&f, side, body->back.count != 0 ? body->back.nodes[body->back.count - 1] : body->hips);
    }
}
