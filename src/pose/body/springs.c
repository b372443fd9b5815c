#include "pose/body/springs.h"

#include "base/desc.h"
#include "pose/body/frame.h"

static trp_segment_ends ends_between(const trp_segment_ends *a, const trp_segment_ends *b, float t)
{
    return (trp_segment_ends){trp_vec3_lerp(a->from, b->from, t), trp_vec3_lerp(a->to, b->to, t)};
}

static trp_segment_ends moved_ends(const trp_mat34 *move, trp_vec3 from, trp_vec3 to)
{
    return (trp_segment_ends){trp_mat34_point(move, from), trp_mat34_point(move, to)};
}

/* `turn` is the placement without its translation. */
static void read_pose(const trp_springs *springs, const trp_mat34 *model, const trp_mat34 *turn)
{
    for (trp_swinging_joint *joint = springs->joints; joint != springs->joints + springs->joint_count; joint++) {
        const trp_mat34 *own = &model[joint->joint];
        const trp_vec3 tip =
            joint->child != TRP_NONE ? trp_mat34_column(&model[joint->child], 3) : trp_mat34_point(own, joint->tip);
        joint->animated = moved_ends(turn, trp_mat34_column(own, 3), tip);
    }
    for (uint32_t i = 0; i < springs->collider_count; i++) {
        trp_placed_collider *placed = &springs->colliders[i];
        const trp_mat34 matrix = trp_mat34_mul(turn, &model[placed->joint]);
        placed->animated = moved_ends(&matrix, placed->collider->from, placed->collider->to);
        placed->radius = placed->collider->radius * trp_vec3_length(trp_mat34_column(&matrix, 0));
    }
}

static void remember_pose(const trp_springs *springs)
{
    for (uint32_t i = 0; i < springs->joint_count; i++)
        springs->particles[i].animated = springs->joints[i].animated;
    for (uint32_t i = 0; i < springs->collider_count; i++)
        springs->colliders_before[i] = springs->colliders[i].animated;
}

static void begin(trp_springs *springs)
{
    for (uint32_t i = 0; i < springs->joint_count; i++) {
        const trp_segment_ends bone = springs->joints[i].animated;
        const trp_vec3 direction = trp_vec3_normalize(trp_vec3_sub(bone.to, bone.from));
        springs->particles[i] = (trp_particle){bone, bone.to, bone.to, direction, direction};
    }
    remember_pose(springs);
    springs->clock = (trp_springs_clock){.has_begun = 1};
}

/* Takes what is remembered into the space of the new origin. */
static void carry(const trp_springs *springs, const trp_mat34 *move)
{
    for (trp_particle *p = springs->particles; p != springs->particles + springs->joint_count; p++) {
        *p = (trp_particle){moved_ends(move, p->animated.from, p->animated.to), trp_mat34_point(move, p->place),
                            trp_mat34_point(move, p->place_before), trp_mat34_direction(move, p->direction),
                            trp_mat34_direction(move, p->direction_before)};
    }
    for (trp_segment_ends *ends = springs->colliders_before;
         ends != springs->colliders_before + springs->collider_count; ends++)
        *ends = moved_ends(move, ends->from, ends->to);
}

static trp_vec3 pushed_out(const trp_placed_collider *collider, trp_vec3 place, float radius)
{
    const trp_vec3 axis = trp_vec3_sub(collider->now.to, collider->now.from);
    const trp_vec3 offset = trp_vec3_sub(place, collider->now.from);
    const float along = trp_vec3_dot(offset, axis), whole = trp_vec3_dot(axis, axis);
    const trp_vec3 away = trp_vec3_sub(offset, trp_vec3_scale(axis, along <= 0       ? 0
                                                                    : along >= whole ? 1
                                                                                     : along / whole));
    const float clearance = radius + collider->radius, squared = trp_vec3_dot(away, away);
    if (!(squared < clearance * clearance && squared > 1e-20F))
        return place;
    return trp_vec3_add(place, trp_vec3_scale(away, clearance / sqrtf(squared) - 1));
}

/* The shortest turn between two unit vectors. */
static trp_quat turn_between(trp_vec3 from, trp_vec3 to)
{
    const trp_vec3 axis = trp_vec3_cross(from, to);
    return trp_quat_normalize((trp_quat){axis.x, axis.y, axis.z, 1 + trp_vec3_dot(from, to)});
}

/* One step of Verlet's method, at `t` of the way from the last frame to this. */
static void step_joint(const trp_springs *springs, uint32_t index, float t, float scale, float floor)
{
    trp_swinging_joint *joint = &springs->joints[index];
    trp_particle *particle = &springs->particles[index];
    const trp_spring *spring = joint->spring;
    const trp_segment_ends bone = ends_between(&particle->animated, &joint->animated, t);
    trp_vec3 reach = trp_vec3_sub(bone.to, bone.from), origin = bone.from;
    const trp_swinging_joint *above = joint->above != TRP_NONE ? &springs->joints[joint->above] : NULL;
    if (above) {
        origin =
            trp_vec3_add(above->origin, trp_quat_rotate(above->turn, trp_vec3_sub(bone.from, above->animated_origin)));
        reach = trp_quat_rotate(above->turn, reach);
    }
    const float length = trp_vec3_length(reach);
    const trp_vec3 posed = trp_vec3_scale(reach, length > 1e-20F ? 1 / length : 0);

    const trp_vec3 pull = trp_vec3_add(trp_vec3_scale(posed, spring->stiffness), spring->gravity);
    const trp_vec3 coasting = trp_vec3_scale(trp_vec3_sub(particle->place, particle->place_before), joint->retained);
    const trp_vec3 free = trp_vec3_add(trp_vec3_add(particle->place, coasting),
                                       trp_vec3_scale(pull, TRP_SPRING_STEP_S * TRP_SPRING_STEP_S));
    trp_vec3 place = trp_vec3_add(origin, trp_vec3_scale(trp_vec3_normalize(trp_vec3_sub(free, origin)), length));
    for (const trp_placed_collider *c = springs->colliders; c != springs->colliders + springs->collider_count; c++) {
        if (spring->groups == 0 || c->collider->groups == 0 || (spring->groups & c->collider->groups))
            place = pushed_out(c, place, spring->radius * scale);
    }
    place.y = TRP_MAX(place.y, floor + spring->radius * scale);

    const trp_vec3 direction = trp_vec3_normalize(trp_vec3_sub(place, origin));
    *particle = (trp_particle){particle->animated, trp_vec3_add(origin, trp_vec3_scale(direction, length)),
                               particle->place, direction, particle->direction};
    joint->animated_origin = bone.from;
    joint->origin = origin;
    joint->turn = above ? trp_quat_mul(turn_between(posed, direction), above->turn) : turn_between(posed, direction);
}

static void run(trp_springs *springs, trp_ticks frame, float scale, float floor)
{
    trp_ticks at = TRP_SPRING_STEP - (trp_ticks)trp_clamp(springs->clock.ticks_over, 0, TRP_SPRING_STEP - 1);
    for (; at <= frame; at += TRP_SPRING_STEP) {
        const float t = (float)at / (float)frame;
        for (uint32_t i = 0; i < springs->collider_count; i++)
            springs->colliders[i].now = ends_between(&springs->colliders_before[i], &springs->colliders[i].animated, t);
        for (uint32_t i = 0; i < springs->joint_count; i++)
            step_joint(springs, i, t, scale, floor);
    }
    springs->clock.ticks_over = (float)(frame - at + TRP_SPRING_STEP);
}

/* Turns each bone to its direction between the last two steps. */
static void show(trp_pose *pose, const trp_mat34 *model, const trp_mat34 *turn, float weight)
{
    const trp_springs *springs = &pose->springs;
    const float t = springs->clock.ticks_over / (float)TRP_SPRING_STEP;
    for (uint32_t i = 0; i < springs->joint_count; i++) {
        trp_swinging_joint *joint = &springs->joints[i];
        const trp_quat above = joint->above != TRP_NONE ? springs->joints[joint->above].turn : TRP_QUAT_IDENTITY;
        const trp_vec3 posed = trp_vec3_normalize(trp_vec3_sub(joint->animated.to, joint->animated.from));
        const trp_vec3 swung =
            trp_quat_rotate(trp_quat_conjugate(above),
                            trp_vec3_lerp(springs->particles[i].direction_before, springs->particles[i].direction, t));
        const trp_quat own = turn_between(posed, trp_vec3_normalize(trp_vec3_lerp(posed, swung, weight)));
        joint->turn = trp_quat_mul(above, own);

        /* The same turn about the same axis, as the parent sees it. */
        const uint32_t parent = trp_parent_of(&pose->locals, joint->joint);
        const trp_mat34 *space = parent != TRP_NONE ? &model[parent] : &TRP_MAT34_IDENTITY;
        const trp_vec3 axis = {own.x, own.y, own.z};
        const float handedness = copysignf(1, trp_mat34_determinant(space) * trp_mat34_determinant(turn));
        const trp_vec3 seen =
            trp_vec3_normalize(trp_mat34_transposed_direction(space, trp_mat34_transposed_direction(turn, axis)));
        const trp_vec3 v = trp_vec3_scale(seen, handedness * trp_vec3_length(axis));
        trp_joint_turn(&pose->locals, joint->joint, (trp_quat){v.x, v.y, v.z, own.w});
    }
    trp_pose_changed(pose);
}

static trp_mat34 without_translation(trp_mat34 matrix)
{
    matrix.m[0][3] = matrix.m[1][3] = matrix.m[2][3] = 0;
    return matrix;
}

/* A teleport turns what is remembered with the character. Any other move leaves it behind in the world. */
static void follow_placement(trp_springs *springs, const trp_mat34 *placement, trp_ticks step)
{
    const trp_mat34 turn = without_translation(*placement), old_turn = without_translation(springs->clock.placement);
    trp_mat34 move = TRP_MAT34_IDENTITY;
    if (springs->clock.has_begun == 0 || !trp_vec3_is_finite(springs->particles[springs->joint_count - 1].place) ||
        !trp_mat34_invert(&old_turn, &move)) {
        begin(springs);
        return;
    }
    const bool teleports = trp_is_teleport(&springs->clock.placement, placement, step);
    move = teleports ? trp_mat34_mul(&turn, &move) : TRP_MAT34_IDENTITY;
    for (uint32_t row = 0; !teleports && row < 3; row++)
        move.m[row][3] = springs->clock.placement.m[row][3] - placement->m[row][3];
    carry(springs, &move);
}

trp_status trp_pose_swing(trp_pose *pose, const trp_swing_desc *desc, float weight, trp_error *err)
{
    trp_swing_desc ours;
    TRP_TRY(TRP_DESC_COPY(trp_swing_desc, &ours, desc, err));
    TRP_TRY(trp_check_reserved(ours.reserved, "trp_swing_desc", err));
    TRP_TRY(trp_check_frame(pose, ours.placement, ours.step, weight, err));
    if (ours.floor && !isfinite(*ours.floor))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the floor is not finite");
    trp_springs *springs = &pose->springs;
    if (springs->joint_count == 0)
        return TRP_OK;

    const trp_mat34 placement = ours.placement ? *ours.placement : TRP_MAT34_IDENTITY;
    const trp_mat34 turn = without_translation(placement), *model = trp_pose_model(pose);
    read_pose(springs, model, &turn);
    follow_placement(springs, &placement, ours.step);
    springs->clock.placement = placement;
    run(springs, TRP_MIN(ours.step, TRP_LONGEST_FRAME), trp_vec3_length(trp_mat34_column(&turn, 0)),
        ours.floor ? *ours.floor - placement.m[1][3] : -INFINITY);
    remember_pose(springs);
    if (weight > 0)
        show(pose, model, &turn, weight);
    return TRP_OK;
}
