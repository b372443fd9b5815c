/* Sockets, overrides and IK. */
#include <troupe/joints.h>

#include "pose/scene.h"

/* One chain, with a twist joint in each bone. It stands straight at rest, and each bone is 0.5 m long. */
enum {
    PELVIS,
    HIP,
    THIGH_TWIST,
    KNEE,
    SHIN_TWIST,
    ANKLE,
    CHAIN_LENGTH
};

typedef struct leg {
    trp_asset *asset;
    trp_pose *pose;
    rng random;
} leg;

static leg open_leg(uint64_t seed)
{
    leg made = {.random = {seed}};
    made.asset = random_asset(&made.random, &(random_asset_desc){.joint_count = CHAIN_LENGTH, .morph_count = 2});
    for (uint32_t i = 0; i < CHAIN_LENGTH; i++) {
        made.asset->joints[i].parent = i == PELVIS ? TRP_NONE : i - 1;
        made.asset->joints[i].rest = TRP_TRANSFORM_IDENTITY;
        made.asset->joints[i].rest.translation.y = i > HIP ? -0.25F : 0;
    }
    assert_ok(trp_asset_finish_joints(made.asset, ERR));
    made.pose = new_pose(made.asset, TRP_KERNEL_FASTEST);
    return made;
}

static void close_leg(const leg *self)
{
    trp_pose_destroy(self->pose);
    trp_asset_destroy(self->asset);
}

static trp_vec3 position_of(const leg *self, uint32_t joint)
{
    return trp_mat34_column(&trp_pose_model(self->pose)[joint], 3);
}

static trp_transform local_of(const leg *self, uint32_t joint)
{
    trp_transform local = TRP_TRANSFORM_IDENTITY;
    assert_ok(trp_pose_get_local(self->pose, joint, &local, ERR));
    return local;
}

static void turn_joint(const leg *self, uint32_t joint, trp_quat rotation)
{
    trp_transform local = local_of(self, joint);
    local.rotation = rotation;
    assert_ok(trp_pose_set_local(self->pose, joint, &local, ERR));
}

/* Joints up to last_uneven are scaled unevenly, and the rest evenly. Some are mirrored. */
static void scramble(leg *self, int last_uneven)
{
    rng *r = &self->random;
    for (int joint = 0; joint < CHAIN_LENGTH; joint++) {
        const float even = random_between(r, 0.7F, 1.4F);
        trp_transform local = self->asset->joints[joint].rest;
        local.rotation = trp_quat_slerp(TRP_QUAT_IDENTITY, random_rotation(r), joint % 2 ? 1 : 0.2F);
        local.scale = joint <= last_uneven ? random_vec3(r, 0.7F, 1.4F) : (trp_vec3){even, even, even};
        local.scale.z *= random_below(r, 6) ? 1.0F : -1.0F;
        assert_ok(trp_pose_set_local(self->pose, (uint32_t)joint, &local, ERR));
    }
}

static trp_mat34 random_placement(rng *r)
{
    const trp_quat rotation = random_rotation(r);
    return trp_mat34_from_transform(&(trp_transform){random_vec3(r, -3, 3), rotation, {2, 2, 2}});
}

#define REACH(self, weight, ...)                                                                                  \
    trp_pose_reach((self).pose, TRP_DESC(trp_reach_desc, .root = HIP, .middle = KNEE, .end = ANKLE, __VA_ARGS__), \
                   weight, ERR)

TEST(a_socket_is_the_placement_the_joint_and_the_offset)
{
    leg self = open_leg(1);
    scramble(&self, ANKLE);
    const trp_mat34 placement = random_placement(&self.random);
    const trp_transform offset = {{0.1F, 0.2F, 0.3F}, random_rotation(&self.random), {1, 2, 1}};
    for (uint32_t joint = 0; joint < CHAIN_LENGTH; joint++) {
        trp_mat34 socket, expected = trp_pose_model(self.pose)[joint];
        assert_ok(trp_pose_socket(self.pose, TRP_DESC(trp_socket_desc, .joint = joint), &socket, ERR));
        assert_matrices_near(&socket, &expected, 1, 1e-5F);
        const trp_mat34 within = trp_mat34_from_transform(&offset), placed = trp_mat34_mul(&placement, &expected);
        expected = trp_mat34_mul(&placed, &within);
        assert_ok(trp_pose_socket(self.pose,
                                  TRP_DESC(trp_socket_desc, .joint = joint, .offset = &offset, .placement = &placement),
                                  &socket, ERR));
        assert_matrices_near(&socket, &expected, 1, 1e-5F);
    }
    close_leg(&self);
}

TEST(writes_reach_the_palette_and_last_until_a_reset)
{
    leg self = open_leg(2);
    scramble(&self, -1);
    trp_pose_palette(self.pose);
    const trp_transform wanted = {{1, 2, 3}, random_rotation(&self.random), {2, 2, 2}};
    trp_transform read = TRP_TRANSFORM_IDENTITY;
    assert_ok(trp_pose_set_model(self.pose, KNEE, &wanted, ERR));
    assert_ok(trp_pose_get_model(self.pose, KNEE, &read, ERR));
    assert_vec3_near(read.translation, 1, 2, 3, 1e-5);
    assert_vec3_near(read.scale, 2, 2, 2, 1e-5);
    assert_near(trp_quat_angle(read.rotation, wanted.rotation), 0, 1e-5);
    for (uint32_t i = 0; i < self.asset->info.palette_count; i++) {
        const trp_binding *binding = trp_asset_binding(self.asset, i);
        const trp_mat34 expected = trp_mat34_mul(&trp_pose_model(self.pose)[binding->joint], &binding->inverse_bind);
        assert_matrices_near(&trp_pose_palette(self.pose)[i], &expected, 1, 1e-4F);
    }
    assert_ok(trp_pose_set_morph(self.pose, 1, 7, ERR));
    assert_near(trp_pose_morphs(self.pose)[1], 7, 0);

    trp_pose_reset(self.pose);
    assert_vec3_near(position_of(&self, ANKLE), 0, -1, 0, 1e-6);
    assert_near(trp_pose_morphs(self.pose)[1], trp_asset_morph(self.asset, 1)->rest_weight, 0);
    close_leg(&self);
}

/* Seen along the line from the hip to the ankle. */
static trp_vec3 side_of(const leg *self, trp_vec3 point)
{
    const trp_vec3 hip = position_of(self, HIP), axis = trp_vec3_normalize(trp_vec3_sub(position_of(self, ANKLE), hip));
    return trp_vec3_cross(trp_vec3_sub(point, hip), axis);
}

/* Between where the end is when folded and when straight. */
static trp_vec3 random_reachable_point(leg *self)
{
    const trp_vec3 way = trp_vec3_normalize(random_vec3(&self->random, -1, 1)), hip = position_of(self, HIP);
    trp_vec3 ends[2];
    for (uint32_t i = 0; i < 2; i++) {
        const trp_vec3 target = trp_vec3_add(hip, trp_vec3_scale(way, i ? 100 : 1e-3F));
        assert_ok(REACH(*self, 1, .target = &target));
        ends[i] = position_of(self, ANKLE);
    }
    assert_true(trp_vec3_distance(ends[0], ends[1]) > 0.1F);
    return trp_vec3_lerp(ends[0], ends[1], random_between(&self->random, 0, 1));
}

TEST(the_end_lands_on_the_target_with_the_middle_towards_the_pole)
{
    leg self = open_leg(3);
    for (int round = 0; round < 3000; round++) {
        scramble(&self, round % (CHAIN_LENGTH + 1) - 1);
        const trp_vec3 goal = random_reachable_point(&self), pole = random_vec3(&self.random, -2, 2);
        turn_joint(&self, HIP, random_rotation(&self.random));
        turn_joint(&self, KNEE, random_rotation(&self.random));
        const trp_mat34 placement = random_placement(&self.random);
        const trp_vec3 target = trp_mat34_point(&placement, goal), placed_pole = trp_mat34_point(&placement, pole);
        assert_ok(REACH(self, 1, .target = &target, .pole = &placed_pole, .placement = &placement));
        assert_near(trp_vec3_distance(position_of(&self, ANKLE), goal), 0, 2e-5);

        const trp_vec3 knee_side = side_of(&self, position_of(&self, KNEE));
        if (trp_vec3_length(knee_side) > 0.01F)
            assert_near(trp_vec3_distance(trp_vec3_normalize(knee_side), trp_vec3_normalize(side_of(&self, pole))), 0,
                        5e-3);
    }
    close_leg(&self);
}

TEST(a_limb_that_is_scaled_unevenly_bends_and_stretches_exactly)
{
    leg self = open_leg(4);
    trp_transform hip = local_of(&self, HIP);
    hip.scale = (trp_vec3){0.6F, 1.5F, 0.8F};
    assert_ok(trp_pose_set_local(self.pose, HIP, &hip, ERR));
    for (int round = 0; round < 200; round++) {
        const trp_vec3 way = trp_vec3_normalize(random_vec3(&self.random, -1, 1));
        const trp_vec3 target = trp_vec3_scale(way, random_between(&self.random, 0.01F, 1.5F));
        assert_ok(REACH(self, 1, .target = &target));
        assert_near(trp_vec3_distance(position_of(&self, ANKLE), target), 0, 2e-5);
    }
    close_leg(&self);
}

TEST(a_straight_limb_bends_to_the_pole_without_twisting_whatever_its_noise)
{
    leg self = open_leg(5);
    for (int round = 0; round < 100; round++) {
        trp_pose_reset(self.pose);
        turn_joint(&self, KNEE, trp_quat_slerp(TRP_QUAT_IDENTITY, random_rotation(&self.random), round ? 1e-4F : 0));
        assert_ok(REACH(self, 1, .target = &(trp_vec3){0, -0.8F, 0}, .pole = &(trp_vec3){0, 0, 1}));
        assert_vec3_near(position_of(&self, KNEE), 0, -0.4, 0.3, 1e-5);
        assert_vec3_near(trp_mat34_column(&trp_pose_model(self.pose)[HIP], 0), 1, 0, 0, 0.01);
    }
    close_leg(&self);
}

TEST(targets_out_of_reach_and_on_the_line_are_safe)
{
    const leg self = open_leg(6);
    const trp_vec3 targets[] = {{0, -5, 0}, {0, 5, 0}, {3, 0, 4}, {0, -1, 0}, {0, 0.5F, 0}, {0, 0, 0}, {1e12F, 0, 0}};
    for (size_t i = 0; i < 2 * TRP_COUNT_OF(targets); i++) {
        const trp_vec3 *target = &targets[i / 2];
        trp_pose_reset(self.pose);
        assert_ok(REACH(self, 1, .target = target, .pole = i % 2 ? target : NULL));
        const trp_vec3 nearest = trp_vec3_scale(trp_vec3_normalize(*target), fminf(trp_vec3_length(*target), 1));
        assert_near(trp_vec3_distance(position_of(&self, ANKLE), nearest), 0, 1e-5);
    }
    for (uint32_t joint = 0; joint < CHAIN_LENGTH; joint++) {
        trp_pose_reset(self.pose);
        assert_ok(trp_pose_set_local(self.pose, joint, &(trp_transform){0}, ERR));
        assert_ok(REACH(self, 1, .target = &targets[2], .pole = &targets[0], .end_rotation = &TRP_QUAT_IDENTITY));
        assert_ok(trp_pose_aim(self.pose, TRP_DESC(trp_aim_desc, .joint = ANKLE, .target = &targets[2]), 1, ERR));
        assert_true(trp_mat34_is_finite(&trp_pose_model(self.pose)[ANKLE]));
    }
    close_leg(&self);
}

TEST(the_end_takes_its_rotation_and_the_weight_goes_part_of_the_way)
{
    leg self = open_leg(7);
    for (uint32_t round = 0; round < 200; round++) {
        const trp_vec3 target = random_vec3(&self.random, -0.5F, 0.5F);
        const trp_quat rotation = random_rotation(&self.random);
        trp_quat knees[3];
        trp_transform end = TRP_TRANSFORM_IDENTITY;
        for (uint32_t half = 0; half <= 2; half++) {
            self.random = (rng){round};
            scramble(&self, -1);
            assert_ok(REACH(self, (float)half / 2, .target = &target, .end_rotation = &rotation));
            knees[half] = local_of(&self, KNEE).rotation;
        }
        assert_ok(trp_pose_get_model(self.pose, ANKLE, &end, ERR));
        assert_near(trp_quat_angle(end.rotation, rotation), 0, 1e-5);
        assert_near(trp_quat_angle(knees[0], knees[1]), trp_quat_angle(knees[0], knees[2]) / 2, 1e-5);
    }
    close_leg(&self);
}

TEST(the_line_of_sight_passes_through_the_target)
{
    leg self = open_leg(8);
    const trp_aim_link links[] = {{HIP, 1}, {KNEE, 3}, {SHIN_TWIST, 2}, {ANKLE, 0}};
    for (uint32_t round = 0; round < 1000; round++) {
        scramble(&self, ANKLE);
        const trp_mat34 placement = random_placement(&self.random);
        const trp_vec3 goal = trp_vec3_scale(trp_vec3_normalize(random_vec3(&self.random, -1, 1)), 10);
        const trp_vec3 target = trp_mat34_point(&placement, goal), origin = {0.1F, 0.05F, 0.2F}, forward = {1, 2, 0};
        assert_ok(
            trp_pose_aim(self.pose,
                         TRP_DESC(trp_aim_desc, .joint = ANKLE, .links = links, .link_count = round % 5,
                                  .target = &target, .placement = &placement, .origin = origin, .forward = forward),
                         1, ERR));
        const trp_mat34 *end = &trp_pose_model(self.pose)[ANKLE];
        const trp_vec3 way = trp_vec3_normalize(trp_vec3_sub(goal, trp_mat34_point(end, origin)));
        assert_near(trp_vec3_distance(way, trp_vec3_normalize(trp_mat34_direction(end, forward))), 0, 2e-5);
    }
    close_leg(&self);
}

TEST(links_share_the_turn_within_the_limit_and_the_weight)
{
    const leg self = open_leg(9);
    const trp_aim_link links[] = {{HIP, 1}, {KNEE, 3}};
    const struct {
        float max_angle, weight, turn;
    } cases[] = {{0, 1, 2}, {2.5F, 1, 2}, {0.8F, 1, 0.8F}, {0.8F, 0.5F, 0.4F}, {0, 0, 0}};
    const trp_vec3 target = {5 * sinf(2), -1, 5 * cosf(2)};
    for (size_t i = 0; i < TRP_COUNT_OF(cases); i++) {
        trp_pose_reset(self.pose);
        assert_ok(trp_pose_aim(self.pose,
                               TRP_DESC(trp_aim_desc, .joint = ANKLE, .links = links, .link_count = 2,
                                        .target = &target, .max_angle = cases[i].max_angle),
                               cases[i].weight, ERR));
        assert_near(trp_quat_angle(local_of(&self, HIP).rotation, TRP_QUAT_IDENTITY), cases[i].turn / 4, 1e-5);
        assert_vec3_near(trp_mat34_column(&trp_pose_model(self.pose)[ANKLE], 2), sinf(cases[i].turn), 0,
                         cosf(cases[i].turn), 1e-5);
    }
    close_leg(&self);
}

TEST(wrong_calls_say_why)
{
    const leg self = open_leg(10);
    const trp_vec3 target = {0}, bad = {NAN, 0, 0};
    const trp_aim_link upside_down[] = {{KNEE, 1}, {HIP, 1}}, negative[] = {{HIP, -1}};
    trp_transform transform = {.translation = bad};
    assert_fails(trp_pose_set_local(self.pose, 0, &transform, ERR), TRP_ERR_ARGUMENT, "not finite");
    assert_fails(trp_pose_get_model(self.pose, TRP_NONE, &transform, ERR), TRP_ERR_ARGUMENT, "no joint");
    assert_fails(trp_pose_get_local(NULL, 0, &transform, ERR), TRP_ERR_ARGUMENT, "NULL");
    assert_fails(trp_pose_socket(self.pose, NULL, NULL, ERR), TRP_ERR_ARGUMENT, "somewhere to go");
    assert_fails(trp_pose_set_morph(self.pose, 2, 0, ERR), TRP_ERR_ARGUMENT, "no morph 2");
    assert_fails(REACH(self, 2, .target = &target), TRP_ERR_ARGUMENT, "weight");
    assert_fails(REACH(self, 1, .target = &bad), TRP_ERR_ARGUMENT, "target");
    assert_fails(REACH(self, 1, .target = &target, .pole = &bad), TRP_ERR_ARGUMENT, "pole");
    assert_fails(trp_pose_reach(self.pose, TRP_DESC(trp_reach_desc, .root = KNEE, .middle = HIP), 1, ERR),
                 TRP_ERR_ARGUMENT, "'j1' is not below 'j3'");
    assert_fails(trp_pose_aim(self.pose, TRP_DESC(trp_aim_desc, .links = upside_down, .link_count = 2), 1, ERR),
                 TRP_ERR_ARGUMENT, "not below");
    assert_fails(trp_pose_aim(self.pose, TRP_DESC(trp_aim_desc, .links = negative, .link_count = 1), 1, ERR),
                 TRP_ERR_ARGUMENT, "share");
    assert_vec3_near(position_of(&self, ANKLE), 0, -1, 0, 0);
    assert_ok(trp_pose_set_local(self.pose, HIP, &(trp_transform){0}, ERR));
    assert_fails(trp_pose_set_model(self.pose, KNEE, &TRP_TRANSFORM_IDENTITY, ERR), TRP_ERR_ARGUMENT,
                 "scaled to nothing");
    close_leg(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_socket_is_the_placement_the_joint_and_the_offset),
        cmocka_unit_test(writes_reach_the_palette_and_last_until_a_reset),
        cmocka_unit_test(the_end_lands_on_the_target_with_the_middle_towards_the_pole),
        cmocka_unit_test(a_limb_that_is_scaled_unevenly_bends_and_stretches_exactly),
        cmocka_unit_test(a_straight_limb_bends_to_the_pole_without_twisting_whatever_its_noise),
        cmocka_unit_test(targets_out_of_reach_and_on_the_line_are_safe),
        cmocka_unit_test(the_end_takes_its_rotation_and_the_weight_goes_part_of_the_way),
        cmocka_unit_test(the_line_of_sight_passes_through_the_target),
        cmocka_unit_test(links_share_the_turn_within_the_limit_and_the_weight),
        cmocka_unit_test(wrong_calls_say_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
