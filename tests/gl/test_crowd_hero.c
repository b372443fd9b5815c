/* A hero's playback on the GPU: the same calls as on the CPU, a prop in the hand, and a hand-over between the two. */
#include <troupe/import.h>
#include <troupe/troupe.h>

#include "gl/support/stage.h"

enum {
    MOST_JOINTS = 32,
    FRAMES = 130,
    RATE = 25
};

static const trp_animator_desc SHAPE = {sizeof SHAPE, .character_count = 1, .layer_count = 3, .slots_per_layer = 4};

/* One mannequin in an animator that only the CPU evaluates, and one in a crowd's. */
typedef struct twins {
    trp_asset *asset;
    trp_animator *cpu;
    trp_pose *pose;
    stage gpu;
} twins;

/* Legs in a blend space, arms under a state machine in mesh space, and an additive recoil. */
static void set_up(trp_animator *animator)
{
    const trp_blend_point gaits[] = {{"idle", .x = 0}, {"walk", .x = 1}, {"run", .x = 2}};
    trp_space space = 0;
    assert_ok(
        trp_animator_add_space(animator, TRP_DESC(trp_space_desc, .points = gaits, .point_count = 3), &space, ERR));
    assert_ok(trp_animator_play(animator, 0, TRP_DESC(trp_play_desc, .space = space, .flags = TRP_PLAY_CUT), ERR));

    trp_mask torso = 0;
    assert_ok(trp_animator_add_mask(
        animator, TRP_DESC(trp_mask_desc, .subtrees = (const char *[]){"spine_01"}, .subtree_count = 1), &torso, ERR));
    assert_ok(trp_animator_set_layer(
        animator, 0, TRP_DESC(trp_layer_desc, .layer = 1, .mask = torso, .blend = TRP_BLEND_MESH_SPACE), ERR));
    assert_ok(trp_animator_set_layer(
        animator, 0, TRP_DESC(trp_layer_desc, .layer = 2, .mask = torso, .blend = TRP_BLEND_ADDITIVE), ERR));

    const trp_parameter reload = {"reload", .kind = TRP_PARAMETER_TRIGGER};
    const trp_state states[] = {{.name = "free"}, {"reload", "reload", .mode = TRP_PLAY_CLAMP}, {"aim", .clip = "aim"}};
    const trp_transition transitions[] = {{"free", "reload", .when = {{"reload", TRP_IS_SET, 0}}, .fade_s = 0.3F},
                                          {"reload", "aim", .exit_time = 0.85F, .fade_s = 0.3F},
                                          {"aim", "free", .exit_time = 0.6F, .fade_s = 0.3F}};
    trp_machine arms = 0;
    assert_ok(trp_animator_add_machine(
        animator, &(trp_machine_desc){sizeof(trp_machine_desc), 1, 3, 3, &reload, states, transitions}, &arms, ERR));
    assert_ok(trp_animator_start_machine(animator, 0, 1, arms, 0, ERR));
}

static twins open_twins(void)
{
    twins made = {0};
    assert_ok(trp_import(MANNEQUIN_PATH,
                         TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_NO_LEVELS,
                                  .attachments = &(trp_joint_pair){"rifle", "hand_r"}, .attachment_count = 1),
                         &made.asset, ERR));
    const trp_clip_edit mirror = {"reload_l", .mirror_of = "reload"};
    assert_ok(trp_asset_edit(made.asset, TRP_DESC(trp_edit_desc, .clips = &mirror, .clip_count = 1), ERR));
    assert_true(trp_asset_get_info(made.asset)->joint_count <= MOST_JOINTS);
    assert_ok(trp_animator_create(made.asset, &SHAPE, &made.cpu, ERR));
    assert_ok(trp_pose_create(made.asset, NULL, &made.pose, ERR));
    made.gpu = open_stage(made.asset, (stage_desc){.animator = SHAPE});
    set_up(made.cpu);
    set_up(made.gpu.animator);
    return made;
}

static void close_twins(const twins *self)
{
    close_stage(&self->gpu);
    trp_pose_destroy(self->pose);
    trp_animator_destroy(self->cpu);
    trp_asset_destroy(self->asset);
}

static void play_frame(const twins *self, trp_animator *animator, uint32_t frame)
{
    assert_ok(trp_animator_set_blend_point(animator, 0, 0, (float)frame / 10, 0, ERR));
    assert_ok(trp_animator_set_parameter(animator, 0, "reload", frame == 25, ERR));
    const uint32_t shoot = trp_asset_find_clip(self->asset, "shoot");
    if (frame == 85)
        assert_ok(trp_animator_play(animator, 0,
                                    TRP_DESC(trp_play_desc, .layer = 2, .clip = shoot, .flags = TRP_PLAY_ONCE), ERR));
    assert_ok(trp_animator_advance(animator, TRP_TICKS_PER_SECOND / RATE, ERR));
}

/* At the origin and 0.6 m along each axis, which takes in the rifle's muzzle. */
static float farthest_apart(const trp_mat34 *a, const trp_mat34 *b)
{
    float farthest = 0;
    for (uint32_t axis = 0; axis < 4; axis++) {
        const trp_vec3 point = {axis == 0 ? 0.6F : 0, axis == 1 ? 0.6F : 0, axis == 2 ? 0.6F : 0};
        farthest = fmaxf(farthest, trp_vec3_distance(trp_mat34_point(a, point), trp_mat34_point(b, point)));
    }
    return farthest;
}

static float twins_differ_by(const twins *self)
{
    trp_mat34 gpu[MOST_JOINTS];
    assert_ok(trp_crowd_read_joints(self->gpu.crowd, 0, gpu, ERR));
    assert_ok(trp_pose_evaluate(self->pose, self->cpu, 0, ERR));
    float farthest = 0;
    for (uint32_t i = 0; i < trp_asset_get_info(self->asset)->joint_count; i++)
        farthest = fmaxf(farthest, farthest_apart(&gpu[i], &trp_pose_model(self->pose)[i]));
    return farthest;
}

TEST(the_same_calls_give_the_same_pose_with_the_rifle_in_the_hand)
{
    const twins self = open_twins();
    const uint32_t hand = trp_asset_find_joint(self.asset, "hand_r"), rifle = trp_asset_find_joint(self.asset, "rifle");
    trp_mat34 into_hand = TRP_MAT34_IDENTITY, gpu[MOST_JOINTS];
    assert_true(trp_mat34_invert(&trp_pose_model(self.pose)[hand], &into_hand));
    const trp_mat34 grip = trp_mat34_mul(&into_hand, &trp_pose_model(self.pose)[rifle]);
    uint32_t states_seen = 0;
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        play_frame(&self, self.cpu, frame);
        play_frame(&self, self.gpu.animator, frame);
        assert_near(twins_differ_by(&self), 0, 1e-4);

        assert_ok(trp_crowd_read_joints(self.gpu.crowd, 0, gpu, ERR));
        const trp_mat34 held = trp_mat34_mul(&gpu[hand], &grip);
        assert_near(farthest_apart(&held, &gpu[rifle]), 0, 5e-3);
        trp_layer_status arms = {.struct_size = sizeof arms};
        assert_ok(trp_animator_get_layer(self.gpu.animator, 0, 1, &arms, ERR));
        states_seen |= 1U << arms.state;
    }
    assert_int_equal(states_seen, 7);
    close_twins(&self);
}

TEST(a_mirrored_clip_in_a_crowd_is_the_reflection_of_its_original)
{
    const twins self = open_twins();
    const uint32_t left = trp_asset_find_joint(self.asset, "hand_l"),
                   right = trp_asset_find_joint(self.asset, "hand_r");
    const uint32_t original = trp_asset_find_clip(self.asset, "reload"),
                   mirror = trp_asset_find_clip(self.asset, "reload_l");
    assert_ok(
        trp_animator_play(self.gpu.animator, 0, TRP_DESC(trp_play_desc, .clip = mirror, .flags = TRP_PLAY_CUT), ERR));
    float lopsided = 0;
    for (uint32_t frame = 1; frame <= 6; frame++) {
        trp_mat34 gpu[MOST_JOINTS];
        assert_ok(trp_animator_advance(self.gpu.animator, TRP_TICKS_PER_SECOND / 8, ERR));
        assert_ok(trp_crowd_read_joints(self.gpu.crowd, 0, gpu, ERR));
        assert_ok(trp_pose_sample(self.pose, original, frame / 8.0, ERR));
        const trp_mat34 *cpu = trp_pose_model(self.pose);
        const trp_vec3 was_left = trp_mat34_column(&cpu[left], 3), was_right = trp_mat34_column(&cpu[right], 3);
        assert_vec3_near(trp_mat34_column(&gpu[left], 3), -was_right.x, was_right.y, was_right.z, 5e-4);
        assert_vec3_near(trp_mat34_column(&gpu[right], 3), -was_left.x, was_left.y, was_left.z, 5e-4);
        lopsided = fmaxf(lopsided, trp_vec3_distance(was_left, trp_mat34_column(&gpu[left], 3)));
    }
    assert_true(lopsided > 0.1F);
    close_twins(&self);
}

static trp_status hand_over(const trp_animator *from, trp_animator *to, trp_error *err)
{
    uint8_t snapshot[8192];
    assert_ok(trp_animator_save(from, 0, snapshot, sizeof snapshot, ERR));
    return trp_animator_restore(to, 0, snapshot, trp_animator_snapshot_size(from), err);
}

TEST(a_snapshot_moves_a_character_either_way_in_the_middle_of_fades)
{
    const twins self = open_twins();
    trp_animator *playing = self.cpu, *idle = self.gpu.animator;
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        play_frame(&self, playing, frame);
        if (frame % 3 != 2)
            continue;
        assert_ok(trp_animator_advance(idle, TRP_TICKS_PER_SECOND / 3, ERR));
        assert_true(twins_differ_by(&self) > 0.01F);
        assert_ok(hand_over(playing, idle, ERR));
        assert_near(twins_differ_by(&self), 0, 1e-4);
        trp_animator *const next = idle;
        idle = playing;
        playing = next;
    }
    close_twins(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_calls_give_the_same_pose_with_the_rifle_in_the_hand),
        cmocka_unit_test(a_mirrored_clip_in_a_crowd_is_the_reflection_of_its_original),
        cmocka_unit_test(a_snapshot_moves_a_character_either_way_in_the_middle_of_fades),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
