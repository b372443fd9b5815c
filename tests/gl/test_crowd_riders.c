/* A rider is drawn where a socket on the CPU says that its mount's joint is. */
#include <troupe/troupe.h>

#include "gl/support/card.h"
#include "gl/support/rig.h"
#include "support/random_modifiers.h"

/* A crowd of cards in the same context as a mount. */
typedef struct riders {
    trp_asset *card;
    trp_animator *animator;
    trp_crowd *crowd;
} riders;

static riders open_riders(trp_gl *gl, uint32_t count)
{
    riders made = {.card = make_card()};
    assert_ok(
        trp_animator_create(made.card, TRP_DESC(trp_animator_desc, .character_count = count), &made.animator, ERR));
    assert_ok(trp_crowd_create(gl, made.animator, TRP_DESC(trp_crowd_desc, .scratch_bytes = 8192), &made.crowd, ERR));
    return made;
}

static void close_riders(const riders *self)
{
    trp_crowd_destroy(self->crowd);
    trp_animator_destroy(self->animator);
    trp_asset_destroy(self->card);
}

static void mount(const riders *self, uint32_t rider, trp_crowd *crowd, uint32_t character, uint32_t joint)
{
    assert_ok(trp_crowd_mount(self->crowd, rider,
                              TRP_DESC(trp_mount_desc, .crowd = crowd, .character = character, .joint = joint), ERR));
}

/* Whether a card fills the picture of a camera that is fixed to this matrix, just as it would at the origin. */
static bool has_card_at(const headless *context, const riders *self, const trp_mat34 *expected)
{
    static picture image;
    trp_mat34 inverse = TRP_MAT34_IDENTITY;
    assert_true(trp_mat34_invert(expected, &inverse));
    trp_camera camera = trp_camera_orthographic((trp_vec3){0, 0, 1}, (trp_vec3){0, 0, 0}, 4,
                                                (float)STAGE_WIDTH / STAGE_HEIGHT, 0.995F, 1.005F);
    for (uint32_t i = 0; i < 12; i++)
        camera.view[4 * (i % 4) + i / 4] = inverse.m[i / 4][i % 4] - (i == 11 ? 1.0F : 0.0F);
    take_picture(context, &(stage){.crowd = self->crowd}, TRP_DESC(trp_draw_desc, .camera = &camera), &image);
    uint32_t inside = 0;
    for (int y = -23; y < 24; y++) {
        for (int x = -23; x < 24; x++)
            inside += pixel_at(&image, (float)x / 24, (float)y / 24)[3] != 0;
    }
    return inside == 47 * 47 && covered_pixels(&image) < CARD_PIXELS + 4 * CARD_SIDE_PIXELS;
}

static trp_mat34 socket_of(const rig *horses, uint32_t horse, uint32_t joint, const trp_transform *offset)
{
    trp_mat34 placement, socket;
    assert_ok(trp_crowd_get_placement(horses->gpu.crowd, horse, &placement, ERR));
    assert_ok(trp_pose_evaluate(horses->cpu, horses->gpu.animator, horse, ERR));
    assert_ok(trp_pose_socket(horses->cpu,
                              TRP_DESC(trp_socket_desc, .joint = joint, .offset = offset, .placement = &placement),
                              &socket, ERR));
    return socket;
}

TEST(riders_follow_a_joint_through_movement_layers_eases_and_modifiers)
{
    enum {
        RIDERS = 300
    };
    rig horses = open_rig(4, (random_asset_desc){.joint_count = 12, .undrawn_count = 2, .morph_count = 1});
    add_random_modifiers(&horses.random, horses.asset, horses.gpu.animator);
    const riders knights = open_riders(horses.gpu.gl, RIDERS);
    const trp_transform saddle = {{0.1F, 0.5F, 0}, trp_quat_axis_angle((trp_vec3){1, 0, 0}, 1), {1, 1, 1}};
    const trp_mat34 offset = trp_mat34_from_transform(&saddle);
    for (uint32_t horse = 0; horse < CHARACTERS; horse++) {
        const trp_characters one = {.first = horse, .count = 1};
        assert_ok(
            trp_animator_place(horses.gpu.animator, one, &(trp_placement){{40 + 40 * (float)horse, 0, 0}, 1, 1}, ERR));
        assert_ok(trp_animator_steer(horses.gpu.animator, one, &(trp_steering){2, 1, TRP_DRIVE_VELOCITY, 0, 2}, ERR));
        assert_ok(trp_crowd_place(knights.crowd, 59 * horse, 1, &offset, ERR));
        mount(&knights, 59 * horse, horses.gpu.crowd, horse, 13 - 2 * horse);
    }
    for (uint32_t round = 0; round < 3; round++) {
        random_calls(&horses.random, &horses.playback);
        set_random_modifiers(&horses.random, horses.gpu.animator, (trp_vec3){0, 0, 0});
        random_inertial_cut(&horses.random, &horses.playback, round);
        assert_ok(trp_animator_advance(horses.gpu.animator, TRP_TICKS_PER_SECOND / 20, ERR));
        for (uint32_t horse = 0; horse < CHARACTERS; horse++) {
            const trp_mat34 expected = socket_of(&horses, horse, 13 - 2 * horse, &saddle);
            assert_true(has_card_at(*state, &knights, &expected));
        }
    }

    const trp_mat34 seated = socket_of(&horses, 0, 13, &saddle);
    assert_ok(trp_animator_set_active(horses.gpu.animator, 0, false, ERR));
    assert_false(has_card_at(*state, &knights, &seated));
    assert_false(has_card_at(*state, &knights, &offset));
    assert_ok(trp_crowd_mount(knights.crowd, 0, NULL, ERR));
    assert_true(has_card_at(*state, &knights, &offset));
    close_riders(&knights);
    close_rig(&horses);
}

TEST(a_rider_may_carry_another_but_not_in_a_circle_and_gets_off_a_crowd_that_is_destroyed)
{
    trp_asset *card = make_card();
    const stage ground = open_stage(card, (stage_desc){.animator.character_count = 1});
    const riders middle = open_riders(ground.gl, 1), top = open_riders(ground.gl, 1);
    const trp_mat34 step = standing_at(5, 0, 0), rest = trp_mat34_from_transform(&card->joints[0].rest);
    const trp_mat34 seat = trp_mat34_mul(&step, &rest), two_steps = trp_mat34_mul(&seat, &step);
    const trp_mat34 three_steps = trp_mat34_mul(&seat, &two_steps);
    trp_crowd *const crowds[] = {ground.crowd, middle.crowd, top.crowd};
    for (size_t i = 0; i < TRP_COUNT_OF(crowds); i++)
        assert_ok(trp_crowd_place(crowds[i], 0, 1, &step, ERR));
    mount(&middle, 0, ground.crowd, 0, 0);
    mount(&top, 0, middle.crowd, 0, 0);
    assert_true(has_card_at(*state, &top, &three_steps));
    assert_fails(trp_crowd_mount(ground.crowd, 0, TRP_DESC(trp_mount_desc, .crowd = top.crowd), ERR), TRP_ERR_ARGUMENT,
                 "rides on");
    assert_fails(trp_crowd_mount(top.crowd, 0, TRP_DESC(trp_mount_desc, .crowd = middle.crowd, .joint = 9), ERR),
                 TRP_ERR_ARGUMENT, "no joint 9");

    trp_asset *reloaded = make_card();
    assert_ok(trp_animator_set_asset(middle.animator, reloaded, ERR));
    assert_true(has_card_at(*state, &top, &three_steps));
    close_riders(&middle);
    trp_asset_destroy(reloaded);
    assert_true(has_card_at(*state, &top, &step));
    close_riders(&top);
    close_stage(&ground);
    trp_asset_destroy(card);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(riders_follow_a_joint_through_movement_layers_eases_and_modifiers),
        cmocka_unit_test(a_rider_may_carry_another_but_not_in_a_circle_and_gets_off_a_crowd_that_is_destroyed),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
