/* The shaders modify and ease as the CPU's reference does, show its poses, and their bounds hold the result. */
#include <troupe/troupe.h>

#include "gl/support/rig.h"
#include "support/random_modifiers.h"

static const trp_vec3 ORIGIN = {0, 0, 0};

static void advance(const rig *self, float seconds)
{
    assert_ok(trp_animator_advance(self->gpu.animator, trp_ticks_from_seconds(seconds), ERR));
}

/* Leaves fades and several eases under way. */
static void stir(rig *self, bool with_cuts, trp_vec3 near_to)
{
    random_calls(&self->random, &self->playback);
    for (uint32_t round = 0; round < 3; round++) {
        set_random_modifiers(&self->random, self->gpu.animator, near_to);
        for (uint32_t character = 0; with_cuts && character < CHARACTERS; character += 2)
            random_inertial_cut(&self->random, &self->playback, character);
        advance(self, random_between(&self->random, 0.01F, 0.1F));
    }
}

static rig open_modified_rig(uint32_t seed, random_asset_desc desc)
{
    desc.morph_count = 5;
    rig self = open_rig(seed, desc);
    add_random_modifiers(&self.random, self.asset, self.gpu.animator);
    return self;
}

static void assert_same_vertices(const rig *self, uint32_t character, float tolerance)
{
    trp_vec3 cpu[VERTICES], gpu[VERTICES];
    skin_on_cpu(self, character, cpu, NULL);
    assert_ok(trp_crowd_read_vertices(self->gpu.crowd, character, 0, gpu, NULL, ERR));
    for (uint32_t i = 0; i < VERTICES; i++)
        assert_near(trp_vec3_distance(cpu[i], gpu[i]), 0, tolerance * fmaxf(trp_vec3_length(cpu[i]), 1));
}

TEST(modifiers_and_eases_agree_with_the_reference)
{
    for (uint32_t seed = 1; seed <= 4; seed++) {
        rig self = open_modified_rig(
            seed,
            (random_asset_desc){.joint_count = 8 * seed, .undrawn_count = 3, .scaled = seed % 2, .uneven_keys = true});
        for (uint32_t round = 0; round < 8; round++) {
            const bool with_cuts = round >= 4;
            stir(&self, with_cuts, ORIGIN);
            assert_ok(trp_animator_set_active(self.gpu.animator, 2, false, ERR));
            advance(&self, 0.02F);
            for (uint32_t character = 0; character < CHARACTERS; character++) {
                /* An ease takes a speed from poses 0.5 ms apart, which magnifies their rounding. */
                const float tolerance = with_cuts && character % 2 == 0 ? 2e-3F : 3e-4F;
                assert_same_joints(&self, character, tolerance);
                assert_same_vertices(&self, character, tolerance);
            }
            assert_ok(trp_animator_set_active(self.gpu.animator, 2, true, ERR));
        }
        close_rig(&self);
    }
}

TEST(an_aim_finds_its_target_from_where_the_character_stands)
{
    rig self = open_rig(1, (random_asset_desc){.joint_count = 9, .morph_count = 1});
    const trp_mat34 placement =
        trp_mat34_from_transform(&(trp_transform){{30, 2, -7}, trp_quat_axis_angle((trp_vec3){0, 1, 0}, 1), {2, 2, 2}});
    const trp_vec3 target = {20, 5, 3};
    trp_modifier look = 0;
    assert_ok(trp_crowd_place(self.gpu.crowd, 1, 1, &placement, ERR));
    assert_ok(trp_animator_add_modifier(
        self.gpu.animator,
        TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_AIM, .aim = TRP_DESC(trp_aim_desc, .joint = 8)), &look, ERR));
    assert_ok(trp_animator_modify(self.gpu.animator, (trp_characters){.first = 1, .count = 1},
                                  TRP_DESC(trp_modify_desc, .modifier = look, .values = &target), 1, ERR));
    random_calls(&self.random, &self.playback);
    trp_mat34 joints[9];
    assert_ok(trp_crowd_read_joints(self.gpu.crowd, 1, joints, ERR));
    const trp_mat34 head = trp_mat34_mul(&placement, &joints[8]);
    const trp_vec3 way = trp_vec3_normalize(trp_vec3_sub(target, trp_mat34_column(&head, 3)));
    assert_vec3_near(trp_vec3_normalize(trp_mat34_column(&head, 2)), way.x, way.y, way.z, 1e-4);
    close_rig(&self);
}

static void assert_every_vertex_is_drawn(const rig *self)
{
    trp_mat34 placement;
    assert_ok(trp_crowd_get_placement(self->gpu.crowd, 0, &placement, ERR));
    trp_vec3 positions[VERTICES];
    assert_ok(trp_crowd_read_vertices(self->gpu.crowd, 0, 0, positions, NULL, ERR));
    for (uint32_t i = 0; i < VERTICES; i += 2)
        assert_true(is_drawn_for(self, trp_mat34_point(&placement, positions[i])));
}

static void keep_only_the_first(const rig *self)
{
    for (uint32_t i = 1; i < CHARACTERS; i++)
        assert_ok(trp_animator_set_active(self->gpu.animator, i, false, ERR));
}

TEST(culling_keeps_every_vertex_through_modifiers_and_eases)
{
    for (uint32_t seed = 1; seed <= 3; seed++) {
        rig self = open_modified_rig(seed, (random_asset_desc){.joint_count = 2 * seed - 1, .scaled = seed % 2});
        /* Additive layers would loosen the bounds. */
        self.playback.override_only = true;
        keep_only_the_first(&self);
        for (uint32_t round = 0; round < 6; round++) {
            stir(&self, round >= 4, ORIGIN);
            assert_every_vertex_is_drawn(&self);
        }
        advance(&self, 1);
        assert_false(is_drawn_for(&self, (trp_vec3){1e6F, 0, 0}));
        assert_int_equal(stats_of(&self.gpu).visible, 0);
        close_rig(&self);
    }
}

TEST(feet_and_aims_of_placed_characters_agree_with_the_reference_and_are_not_culled)
{
    uint32_t legs = 0;
    for (uint32_t seed = 1; seed <= 3; seed++) {
        rig self = open_modified_rig(seed, (random_asset_desc){.joint_count = 16, .scaled = seed % 2});
        legs += add_random_feet(&self.random, self.asset, self.gpu.animator);
        for (uint32_t round = 0; round < 6; round++) {
            stir(&self, false, ORIGIN);
            /* The bend of a leg that is nearly straight goes by the square root of any rounding. */
            for (uint32_t character = 0; character < CHARACTERS; character++)
                assert_same_joints(&self, character, 3e-3F);
        }
        keep_only_the_first(&self);
        assert_every_vertex_is_drawn(&self);
        close_rig(&self);
    }
    assert_true(legs >= 4);
}

TEST(a_character_shows_a_pose_from_the_cpu_wherever_that_is_until_it_is_let_go)
{
    rig self = open_modified_rig(2, (random_asset_desc){.joint_count = 12});
    keep_only_the_first(&self);
    stir(&self, true, ORIGIN);
    trp_pose *ragdoll = NULL;
    assert_ok(trp_pose_create(self.asset, NULL, &ragdoll, ERR));
    for (uint32_t round = 0; round < 3; round++) {
        for (uint32_t joint = 0; joint < 12; joint++) {
            const trp_transform local = {
                random_vec3(&self.random, -1, joint ? 1 : 50), random_rotation(&self.random), {1, 1, 1}};
            assert_ok(trp_pose_set_local(ragdoll, joint, &local, ERR));
        }
        assert_ok(trp_pose_set_morph(ragdoll, round, 9, ERR));
        assert_ok(trp_crowd_show_pose(self.gpu.crowd, round, ragdoll, ERR));
        assert_ok(trp_crowd_show_pose(self.gpu.crowd, 0, ragdoll, ERR));
        trp_vec3 cpu[VERTICES], gpu[VERTICES];
        assert_ok(trp_skin(self.asset,
                           TRP_DESC(trp_skin_desc, .palette = trp_pose_palette(ragdoll),
                                    .morph_weights = trp_pose_morphs(ragdoll), .positions = cpu),
                           ERR));
        assert_ok(trp_crowd_read_vertices(self.gpu.crowd, round, 0, gpu, NULL, ERR));
        for (uint32_t i = 0; i < VERTICES; i++)
            assert_near(trp_vec3_distance(cpu[i], gpu[i]), 0, 2e-4);
        assert_every_vertex_is_drawn(&self);
    }
    uint32_t reused = 0;
    assert_ok(trp_crowd_show_pose(self.gpu.crowd, 1, NULL, ERR));
    assert_ok(trp_animator_remove(self.gpu.animator, 2, ERR));
    assert_ok(trp_animator_add(self.gpu.animator, &reused, ERR));
    assert_same_joints(&self, 1, 3e-4F);
    assert_same_joints(&self, reused, 3e-4F);
    trp_pose_destroy(ragdoll);
    close_rig(&self);
}

TEST(only_what_changes_is_uploaded)
{
    rig self = open_modified_rig(3, (random_asset_desc){.joint_count = 3});
    stir(&self, true, ORIGIN);
    is_drawn_for(&self, ORIGIN);
    advance(&self, 0.01F);
    is_drawn_for(&self, ORIGIN);
    assert_int_equal(stats_of(&self.gpu).uploaded_bytes, 0);
    assert_ok(trp_animator_modify(
        self.gpu.animator, (trp_characters){.first = 1, .count = 1},
        TRP_DESC(trp_modify_desc, .modifier = TRP_MODIFIER_AIM, .values = &(trp_vec3){9, 9, 9}), 1, ERR));
    is_drawn_for(&self, ORIGIN);
    assert_int_equal(stats_of(&self.gpu).uploaded_bytes, 64);
    assert_same_joints(&self, 1, 3e-4F);
    close_rig(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(modifiers_and_eases_agree_with_the_reference),
        cmocka_unit_test(an_aim_finds_its_target_from_where_the_character_stands),
        cmocka_unit_test(culling_keeps_every_vertex_through_modifiers_and_eases),
        cmocka_unit_test(feet_and_aims_of_placed_characters_agree_with_the_reference_and_are_not_culled),
        cmocka_unit_test(a_character_shows_a_pose_from_the_cpu_wherever_that_is_until_it_is_let_go),
        cmocka_unit_test(only_what_changes_is_uploaded),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
