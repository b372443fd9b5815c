/* The springs' arithmetic, a pack at a time. */
#include "pose/body/pack_math.h"

#include "base/math3d.h"

static const float FASTEST_PUSH = 4; /* in m/s, by colliders, the floor and max_angle together */

/* One row of the swings that a pack's joints hang from. A vector's row has a w that means nothing. */
TRP_VECTOR rotations gather(const trp_springs *springs, const trp_spring_pack *pack, size_t row_offset)
{
    trp_quad rows[TRP_PACK_LANES];
    for (uint32_t i = 0; i < TRP_PACK_LANES; i++)
        rows[i] = trp_quad_load((const float *)((const uint8_t *)&springs->swings[pack->above[i]] + row_offset));
    trp_quad_transpose(rows);
    return (rotations){{rows[0], rows[1], rows[2]}, rows[3]};
}
#define GATHER(springs, pack, row) gather(springs, pack, offsetof(trp_joint_swing, row))

TRP_VECTOR void scatter(const trp_springs *springs, uint32_t index, size_t row_offset, vectors v, trp_quad w)
{
    trp_quad rows[TRP_PACK_LANES] = {v.x, v.y, v.z, w};
    trp_quad_transpose(rows);
    for (uint32_t i = 0; i < TRP_PACK_LANES; i++)
        trp_quad_store_four((uint8_t *)&springs->swings[1 + index * TRP_PACK_LANES + i] + row_offset, rows[i]);
}
#define SCATTER(springs, index, row, v, w) scatter(springs, index, offsetof(trp_joint_swing, row), v, w)

static void move_vectors(trp_pack_vec3 *v, const trp_mat34 *move, trp_vec3 shift)
{
    const vectors old = load(v);
    const vectors x = times(splat(trp_mat34_column(move, 0)), old.x),
                  y = times(splat(trp_mat34_column(move, 1)), old.y);
    store(v, add(add(x, y), add(times(splat(trp_mat34_column(move, 2)), old.z), splat(shift))));
}

void trp_springs_carry(const trp_springs *springs, const trp_mat34 *move)
{
    const trp_vec3 shift = trp_mat34_column(move, 3), none = {0, 0, 0};
    for (trp_particles *p = springs->particles; p != springs->particles + springs->pack_count; p++) {
        move_vectors(&p->from, move, shift);
        move_vectors(&p->to, move, shift);
        move_vectors(&p->place, move, shift);
        move_vectors(&p->place_before, move, shift);
        move_vectors(&p->direction, move, none);
        move_vectors(&p->direction_before, move, none);
    }
}

/* Brings directions back to within their max_angle of the animated bones. */
TRP_VECTOR vectors limited(const trp_spring_pack *pack, vectors direction, vectors animated)
{
    const trp_quad along = dot(direction, animated), limit_cos = trp_quad_load(pack->limit_cos);
    const trp_quad is_past = is_above(limit_cos, along);
    if (!trp_quad_any(is_past))
        return direction;
    const vectors across = normalized(subtract(direction, times(animated, along)));
    const vectors edge = add(times(animated, limit_cos), times(across, trp_quad_load(pack->limit_sin)));
    return choose(is_past, edge, direction);
}

TRP_VECTOR vectors pushed_out(const trp_placed_collider *collider, vectors place, trp_quad radius, trp_quad meets)
{
    const vectors offset = subtract(place, splat(collider->from));
    const trp_quad along = dot(offset, splat(collider->share_axis));
    const trp_quad share = trp_quad_sub(positive_part(along), positive_part(trp_quad_sub(along, trp_quad_splat(1))));
    const vectors away = subtract(offset, times(splat(collider->axis), share));
    const trp_quad clearance = trp_quad_mul(trp_quad_add(radius, trp_quad_splat(collider->radius)), meets);
    const trp_quad squared = dot(away, away);
    const trp_quad is_inside = is_above(trp_quad_mul(clearance, clearance), squared);
    if (!trp_quad_any(is_inside))
        return place;
    const trp_quad growth = trp_quad_sub(trp_quad_mul(clearance, inverse_root(squared)), trp_quad_splat(1));
    return add(place, times(away, trp_quad_and(growth, is_inside)));
}

/* A link that has been caught between the floor and its limit would otherwise snap free within one step. */
TRP_VECTOR vectors gently(vectors loose, vectors held, trp_quad length, float scale)
{
    const vectors push = times(subtract(held, loose), length);
    const trp_quad squared = dot(push, push), most = trp_quad_splat(FASTEST_PUSH * TRP_SPRING_STEP_S * scale);
    const trp_quad is_sudden = is_above(squared, trp_quad_mul(most, most));
    if (!trp_quad_any(is_sudden))
        return held;
    const vectors eased = add(loose, times(subtract(held, loose), trp_quad_mul(most, inverse_root(squared))));
    return choose(is_sudden, normalized(eased), held);
}

static void step_pack(const trp_springs *springs, uint32_t index, float t, float scale, float floor)
{
    const trp_spring_pack *pack = &springs->packs[index];
    trp_particles *particles = &springs->particles[index];
    const vectors from = between(load(&particles->from), load(&pack->from), t);
    const vectors bone = subtract(between(load(&particles->to), load(&pack->to), t), from);
    const trp_quad squared = dot(bone, bone), inverse = inverse_root(squared), length = trp_quad_mul(squared, inverse);
    const rotations above = GATHER(springs, pack, turn);
    const vectors animated = times(bone, inverse), posed = rotate(above, animated);
    const vectors origin = add(GATHER(springs, pack, origin).axis,
                               rotate(above, subtract(from, GATHER(springs, pack, animated_origin).axis)));

    const vectors was = load(&particles->place);
    const vectors pull = add(times(posed, trp_quad_load(pack->stiffness)), load(&pack->gravity));
    const vectors coasting = times(subtract(was, load(&particles->place_before)), trp_quad_load(pack->retained));
    const vectors free = add(add(was, coasting), times(pull, trp_quad_splat(TRP_SPRING_STEP_S * TRP_SPRING_STEP_S)));
    const vectors loose = normalized(subtract(free, origin));
    vectors place = add(origin, times(loose, length));
    const trp_quad radius = trp_quad_mul(trp_quad_load(pack->radius), trp_quad_splat(scale));
    for (uint32_t i = 0; i < springs->collider_count; i++)
        place = pushed_out(&springs->colliders[i], place, radius,
                           trp_quad_load(springs->meets[(size_t)index * springs->collider_count + i]));
    /* The floor grips, or what lay between it and a collider would be squeezed out sideways. */
    const trp_quad lowest = trp_quad_add(trp_quad_splat(floor), radius);
    place = choose(is_above(lowest, place.y), (vectors){was.x, lowest, was.z}, place);

    const vectors direction =
        gently(loose, limited(pack, normalized(subtract(place, origin)), animated), length, scale);
    store(&particles->place_before, was);
    store(&particles->place, add(origin, times(direction, length)));
    particles->direction_before = particles->direction;
    store(&particles->direction, direction);
    const rotations turn = product(turn_between(posed, direction), above);
    SCATTER(springs, index, turn, turn.axis, turn.w);
    SCATTER(springs, index, origin, origin, length);
    SCATTER(springs, index, animated_origin, from, length);
}

void trp_springs_step(const trp_springs *springs, float t, float scale, float floor)
{
    for (uint32_t i = 0; i < springs->collider_count; i++) {
        trp_placed_collider *placed = &springs->colliders[i];
        const trp_segment_ends *before = &springs->colliders_before[i];
        placed->from = trp_vec3_lerp(before->from, placed->animated.from, t);
        placed->axis = trp_vec3_sub(trp_vec3_lerp(before->to, placed->animated.to, t), placed->from);
        const float squared = trp_vec3_dot(placed->axis, placed->axis);
        placed->share_axis = trp_vec3_scale(placed->axis, squared > 1e-8F ? 1 / squared : 0);
    }
    for (uint32_t i = 0; i < springs->pack_count; i++)
        step_pack(springs, i, t, scale, floor);
}

void trp_springs_turns(const trp_springs *springs, uint32_t index, float t, float weight,
                       trp_quat turns[TRP_PACK_LANES])
{
    const trp_spring_pack *pack = &springs->packs[index];
    const trp_particles *particles = &springs->particles[index];
    const rotations above = GATHER(springs, pack, turn),
                    undone = {above.axis, trp_quad_sub(trp_quad_splat(0), above.w)};
    const vectors posed = normalized(subtract(load(&pack->to), load(&pack->from)));
    const vectors swung = rotate(undone, between(load(&particles->direction_before), load(&particles->direction), t));
    const rotations own = turn_between(posed, normalized(between(posed, swung, weight))), whole = product(above, own);
    SCATTER(springs, index, turn, whole.axis, whole.w);
    trp_quad rows[TRP_PACK_LANES] = {own.axis.x, own.axis.y, own.axis.z, own.w};
    trp_quad_transpose(rows);
    for (uint32_t i = 0; i < TRP_PACK_LANES; i++)
        trp_quad_store_four(&turns[i], rows[i]);
}
