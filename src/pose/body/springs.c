#include "pose/body/springs.h"

#include "base/desc.h"
#include "pose/body/frame.h"

static trp_segment_ends moved_ends(const trp_mat34 *move, trp_vec3 from, trp_vec3 to)
{
    return (trp_segment_ends){trp_mat34_point(move, from), trp_mat34_point(move, to)};
}

/* `turn` is the placement without its translation. */
static void read_pose(const trp_springs *springs, const trp_mat34 *model, const trp_mat34 *turn)
{
    for (trp_spring_pack *pack = springs->packs; pack != springs->packs + springs->pack_count; pack++) {
        for (uint32_t lane = 0; lane < pack->count; lane++) {
            const trp_swinging_joint *joint = &pack->joints[lane];
            const trp_mat34 *own = &model[joint->joint];
            const trp_vec3 tip =
                joint->child != TRP_NONE ? trp_mat34_column(&model[joint->child], 3) : trp_mat34_point(own, joint->tip);
            trp_set_pack_lane(&pack->from, lane, trp_mat34_direction(turn, trp_mat34_column(own, 3)));
            trp_set_pack_lane(&pack->to, lane, trp_mat34_direction(turn, tip));
        }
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
    for (uint32_t i = 0; i < springs->pack_count; i++) {
        springs->particles[i].from = springs->packs[i].from;
        springs->particles[i].to = springs->packs[i].to;
    }
    for (uint32_t i = 0; i < springs->collider_count; i++)
        springs->colliders_before[i] = springs->colliders[i].animated;
}

static void begin(trp_springs *springs)
{
    for (uint32_t i = 0; i < springs->pack_count; i++) {
        const trp_spring_pack *pack = &springs->packs[i];
        trp_particles *particles = &springs->particles[i];
        for (uint32_t lane = 0; lane < TRP_PACK_LANES; lane++) {
            const trp_vec3 bone = trp_vec3_sub(trp_pack_lane(&pack->to, lane), trp_pack_lane(&pack->from, lane));
            trp_set_pack_lane(&particles->direction, lane, trp_vec3_normalize(bone));
        }
        particles->direction_before = particles->direction;
        particles->place = particles->place_before = pack->to;
    }
    remember_pose(springs);
    springs->clock = (trp_springs_clock){.has_begun = 1};
}

/* Takes what is remembered into the space of the new origin. */
static void carry(const trp_springs *springs, const trp_mat34 *move)
{
    trp_springs_carry(springs, move);
    for (trp_segment_ends *ends = springs->colliders_before;
         ends != springs->colliders_before + springs->collider_count; ends++)
        *ends = moved_ends(move, ends->from, ends->to);
}

static void run(trp_springs *springs, trp_ticks frame, float scale, float floor)
{
    trp_ticks at = TRP_SPRING_STEP - (trp_ticks)trp_clamp(springs->clock.ticks_over, 0, TRP_SPRING_STEP - 1);
    for (; at <= frame; at += TRP_SPRING_STEP)
        trp_springs_step(springs, (float)at / (float)frame, scale, floor);
    springs->clock.ticks_over = (float)(frame - at + TRP_SPRING_STEP);
}

/* Turns each bone to its direction between the last two steps. */
static void show(trp_pose *pose, const trp_mat34 *model, const trp_mat34 *turn, float weight)
{
    const trp_springs *springs = &pose->springs;
    const float t = springs->clock.ticks_over / (float)TRP_SPRING_STEP, placed_hand = trp_mat34_determinant(turn);
    for (uint32_t i = 0; i < springs->pack_count; i++) {
        trp_quat turns[TRP_PACK_LANES];
        trp_springs_turns(springs, i, t, weight, turns);
        for (uint32_t lane = 0; lane < springs->packs[i].count; lane++) {
            /* The same turn about the same axis, as the parent sees it. */
            const uint32_t joint = springs->packs[i].joints[lane].joint, parent = trp_parent_of(&pose->locals, joint);
            const trp_mat34 *space = parent != TRP_NONE ? &model[parent] : &TRP_MAT34_IDENTITY;
            const trp_vec3 axis = {turns[lane].x, turns[lane].y, turns[lane].z};
            const trp_vec3 seen = trp_mat34_transposed_direction(space, trp_mat34_transposed_direction(turn, axis));
            const float factor = sqrtf(trp_vec3_dot(axis, axis) / (trp_vec3_dot(seen, seen) + 1e-30F));
            const trp_vec3 v = trp_vec3_scale(seen, copysignf(factor, trp_mat34_determinant(space) * placed_hand));
            trp_joint_turn(&pose->locals, joint, (trp_quat){v.x, v.y, v.z, turns[lane].w});
        }
    }
    trp_pose_changed(pose);
}

static bool has_blown_up(const trp_springs *springs)
{
    for (uint32_t i = 0; i < springs->pack_count; i++) {
        if (!trp_all_finite(springs->particles[i].place.y, TRP_PACK_LANES))
            return true;
    }
    return false;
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
    if (springs->clock.has_begun == 0 || has_blown_up(springs) || !trp_mat34_invert(&old_turn, &move)) {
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
    if (springs->pack_count == 0)
        return TRP_OK;

    const trp_mat34 placement = ours.placement ? *ours.placement : TRP_MAT34_IDENTITY;
    const trp_mat34 turn = without_translation(placement), *model = trp_pose_model(pose);
    read_pose(springs, model, &turn);
    follow_placement(springs, &placement, ours.step);
    springs->clock.placement = placement;
    run(springs, TRP_MIN(ours.step, TRP_LONGEST_FRAME), trp_vec3_length(trp_mat34_column(&turn, 0)),
        ours.floor ? *ours.floor - placement.m[1][3] : -1e30F);
    remember_pose(springs);
    if (weight > 0)
        show(pose, model, &turn, weight);
    return TRP_OK;
}
