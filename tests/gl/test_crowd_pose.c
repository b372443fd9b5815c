/* The shaders pose and skin as the CPU's reference does, and their bounds hold the result. */
#include <troupe/blend_space.h>
#include <troupe/events.h>
#include <troupe/pose.h>

#include "gl/support/rig.h"
#include "support/pose_clip.h"
#include "support/wardrobe.h"

TEST(joints_agree_on_random_rigs_fades_masks_and_blends)
{
    for (uint32_t seed = 1; seed <= 12; seed++) {
        rig self = open_rig(
            seed, (random_asset_desc){.undrawn_count = 3, .scaled = seed % 2, .uneven_keys = true, .steps = true});
        for (uint32_t round = 0; round < 4; round++) {
            random_calls(&self.random, &self.playback);
            for (uint32_t character = 0; character < CHARACTERS; character++)
                assert_same_joints(&self, character, 2e-4F);
        }
        close_rig(&self);
    }
}

/* llvmpipe ends a thread's loops early, long before so many joints or morphs are done. */
TEST(a_skeleton_may_have_thousands_of_joints_and_morphs)
{
    rig self = open_rig(
        20, (random_asset_desc){.joint_count = MOST_JOINTS, .clip_count = 2, .morph_count = 3000, .largest_turn = 1});
    random_calls(&self.random, &self.playback);
    assert_same_joints(&self, 0, 2e-4F);
    trp_vec3 cpu[VERTICES], gpu[VERTICES];
    skin_on_cpu(&self, 0, cpu, NULL);
    assert_ok(trp_crowd_read_vertices(self.gpu.crowd, 0, 0, gpu, NULL, ERR));
    for (uint32_t i = 1; i < CHARACTERS; i++)
        assert_ok(trp_animator_set_active(self.gpu.animator, i, false, ERR));
    for (uint32_t i = 0; i < VERTICES; i++)
        assert_near(trp_vec3_distance(cpu[i], gpu[i]), 0, 2e-4 * fmaxf(trp_vec3_length(cpu[i]), 1));
    assert_true(is_drawn_for(&self, cpu[0]) && is_drawn_for(&self, cpu[VERTICES - 1]));
    close_rig(&self);
}

TEST(vertices_agree_with_morphs_many_weights_and_dual_quaternions)
{
    for (uint32_t seed = 1; seed <= 6; seed++) {
        rig self = open_rig(seed, (random_asset_desc){.joint_count = 20,
                                                      .morph_count = 6,
                                                      .influence_sets = 1 + seed % 3,
                                                      .largest_turn = 1,
                                                      .scaled = seed > 3,
                                                      .dual_quaternions = seed % 2});
        random_calls(&self.random, &self.playback);
        for (uint32_t character = 0; character < CHARACTERS; character++) {
            trp_vec3 cpu[2][VERTICES], gpu[2][VERTICES];
            skin_on_cpu(&self, character, cpu[0], cpu[1]);
            assert_ok(trp_crowd_read_vertices(self.gpu.crowd, character, 0, gpu[0], gpu[1], ERR));
            for (uint32_t i = 0; i < VERTICES; i++) {
                assert_near(trp_vec3_distance(cpu[0][i], gpu[0][i]), 0, 2e-4);
                assert_near(trp_vec3_distance(cpu[1][i], gpu[1][i]), 0, 2e-3);
            }
        }
        close_rig(&self);
    }
}

TEST(rotations_follow_slerp_up_to_half_a_turn)
{
    static const float ANGLES[] = {0.001F, 0.3F, 1.57F, 2.4F, 3.1F};
    for (size_t i = 0; i < TRP_COUNT_OF(ANGLES); i++) {
        trp_asset *asset = random_asset(&(rng){1}, &(random_asset_desc){.joint_count = 1});
        trp_transform keys[] = {TRP_TRANSFORM_IDENTITY, TRP_TRANSFORM_IDENTITY};
        keys[1].rotation = trp_quat_axis_angle((trp_vec3){0, 0, 1}, ANGLES[i]);
        asset->clips[0] = encode_poses(asset, &(pose_keys){"turn", 1, 2, .joints = keys});
        const rig self = open_rig_of(asset, (rng){1});
        assert_ok(trp_animator_play(self.gpu.animator, 0, TRP_DESC(trp_play_desc, .flags = TRP_PLAY_CUT), ERR));
        for (uint32_t tenth = 1; tenth < 10; tenth++) {
            trp_mat34 joint;
            assert_ok(trp_animator_advance(self.gpu.animator, TRP_TICKS_PER_SECOND / 10, ERR));
            assert_ok(trp_crowd_read_joints(self.gpu.crowd, 0, &joint, ERR));
            assert_near(atan2f(joint.m[1][0], joint.m[0][0]), ANGLES[i] * (float)tenth / 10, 2e-5);
        }
        close_rig(&self);
    }
}

TEST(the_clock_is_as_exact_after_thirty_days_and_waits_while_inactive)
{
    rig self = open_rig(30, (random_asset_desc){.joint_count = 8});
    for (uint32_t i = 0; i < CHARACTERS; i++) {
        const trp_play_desc play = {sizeof play, .clip = i % 4, .mode = i % 3, .speed = i < 3 ? 1.3F : -0.7F};
        assert_ok(trp_animator_play(self.gpu.animator, i, &play, ERR));
    }
    assert_ok(trp_animator_advance(self.gpu.animator, TRP_TICKS_PER_SECOND * 86400 * 30, ERR));
    for (uint32_t frame = 0; frame < 8; frame++) {
        assert_ok(trp_animator_set_active(self.gpu.animator, 0, frame < 2 || frame > 5, ERR));
        assert_ok(trp_animator_advance(self.gpu.animator, TRP_TICKS_PER_SECOND / 7, ERR));
        for (uint32_t i = 0; i < CHARACTERS; i++)
            assert_same_joints(&self, i, 2e-5F);
    }
    close_rig(&self);
}

TEST(blend_spaces_keep_to_their_footfalls)
{
    rng random = {40};
    trp_asset *asset = random_asset(&random, &(random_asset_desc){.joint_count = 8});
    for (uint32_t clip = 0; clip < 3; clip++) {
        const float duration_s = (float)asset->clips[clip].info.duration_s;
        const float times[] = {0.6F * duration_s, (0.7F + 0.1F * (float)clip) * duration_s, 0.2F * duration_s};
        assert_ok(trp_asset_set_footfalls(asset, clip, times, 3, ERR));
    }
    const rig self = open_rig_of(asset, random);
    const trp_blend_point points[] = {{"c0", .x = 0}, {"c1", .x = 1}, {"c2", .x = 2}};
    trp_space space = 0;
    assert_ok(trp_animator_add_space(
        self.gpu.animator, TRP_DESC(trp_space_desc, .point_count = 3, .points = points, .sync = TRP_SYNC_FOOTFALLS),
        &space, ERR));
    assert_ok(trp_animator_play(self.gpu.animator, 0, TRP_DESC(trp_play_desc, .space = space), ERR));
    for (uint32_t frame = 0; frame < 40; frame++) {
        assert_ok(trp_animator_set_blend_point(self.gpu.animator, 0, 0, (float)frame / 20, 0, ERR));
        assert_ok(trp_animator_advance(self.gpu.animator, TRP_TICKS_PER_SECOND / 9, ERR));
        assert_same_joints(&self, 0, 5e-5F);
    }
    close_rig(&self);
}

TEST(culling_keeps_every_vertex_through_clips_fades_and_layers)
{
    const trp_mat34 placement = trp_mat34_from_transform(
        &(trp_transform){{30, 2, -7}, trp_quat_axis_angle((trp_vec3){0, 1, 0}, 1), {2, 0.5F, 1}});
    for (uint32_t seed = 1; seed <= 8; seed++) {
        rig self = open_rig(
            seed, (random_asset_desc){.joint_count = seed < 5 ? seed : 12, .morph_count = 2, .scaled = seed % 2});
        assert_ok(trp_crowd_place(self.gpu.crowd, 0, 1, &placement, ERR));
        for (uint32_t i = 1; i < CHARACTERS; i++)
            assert_ok(trp_animator_set_active(self.gpu.animator, i, false, ERR));
        for (uint32_t round = 0; round < 6; round++) {
            trp_vec3 positions[VERTICES];
            random_calls(&self.random, &self.playback);
            skin_on_cpu(&self, 0, positions, NULL);
            for (uint32_t i = 0; i < VERTICES; i++)
                assert_true(is_drawn_for(&self, trp_mat34_point(&placement, positions[i])));
        }
        assert_false(is_drawn_for(&self, (trp_vec3){1e6F, 0, 0}));
        assert_int_equal(stats_of(&self.gpu).visible, 0);
        close_rig(&self);
    }
}

TEST(a_composed_asset_agrees_and_its_bounds_hold_its_parts)
{
    for (uint32_t seed = 1; seed <= 3; seed++) {
        outfit pieces = wardrobe_outfit(seed);
        rig self = open_rig_of(pieces.composed, (rng){seed});
        random_calls(&self.random, &self.playback);
        for (uint32_t character = 0; character < CHARACTERS; character++)
            assert_same_joints(&self, character, 2e-4F);
        for (uint32_t i = 1; i < CHARACTERS; i++)
            assert_ok(trp_animator_set_active(self.gpu.animator, i, false, ERR));
        assert_ok(trp_pose_evaluate(self.cpu, self.gpu.animator, 0, ERR));
        for (uint32_t mesh = 0; mesh < self.asset->info.mesh_count; mesh++) {
            trp_vec3 cpu[VERTICES], gpu[VERTICES];
            assert_ok(trp_skin(self.asset,
                               TRP_DESC(trp_skin_desc, .mesh = mesh, .palette = trp_pose_palette(self.cpu),
                                        .morph_weights = trp_pose_morphs(self.cpu), .positions = cpu),
                               ERR));
            assert_ok(trp_crowd_read_vertices(self.gpu.crowd, 0, mesh, gpu, NULL, ERR));
            for (uint32_t i = 0; i < VERTICES; i++) {
                assert_near(trp_vec3_distance(cpu[i], gpu[i]), 0, 3e-4);
                assert_true(i % 5 != 0 || is_drawn_for(&self, cpu[i]));
            }
        }
        close_rig(&self);
        pieces.composed = NULL;
        destroy_outfit(&pieces);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(joints_agree_on_random_rigs_fades_masks_and_blends),
        cmocka_unit_test(a_skeleton_may_have_thousands_of_joints_and_morphs),
        cmocka_unit_test(vertices_agree_with_morphs_many_weights_and_dual_quaternions),
        cmocka_unit_test(rotations_follow_slerp_up_to_half_a_turn),
        cmocka_unit_test(the_clock_is_as_exact_after_thirty_days_and_waits_while_inactive),
        cmocka_unit_test(blend_spaces_keep_to_their_footfalls),
        cmocka_unit_test(culling_keeps_every_vertex_through_clips_fades_and_layers),
        cmocka_unit_test(a_composed_asset_agrees_and_its_bounds_hold_its_parts),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
