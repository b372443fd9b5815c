#include "play/stage.h"

static stage open_watched(void)
{
    const stage s = stage_open(0);
    assert_ok(trp_animator_watch(s.animator, 0, NULL, ERR));
    return s;
}

static void assert_travels(const stage *s, double seconds, uint32_t steps, double x, double z, double yaw)
{
    trp_motion sum = {0};
    for (uint32_t i = 0; i < steps; i++) {
        advance(s, seconds / steps);
        add_motion(s, &sum);
    }
    assert_vec3_near(sum.translation, x, 0, z, 1e-4 + fabs(z) * 1e-6);
    assert_near(sum.yaw, yaw, 1e-4);
}

TEST(motion_adds_up_across_loops_in_both_directions)
{
    const stage s = open_watched();
    PLAY(&s, .clip = WALK, .flags = TRP_PLAY_CUT, .start_s = 0.8F);
    assert_travels(&s, 2.5, 1, 0, 3.75, 0);
    assert_travels(&s, 2.5, 70, 0, 3.75, 0);
    assert_travels(&s, 86400, 1, 0, 129600, 0);
    assert_ok(trp_animator_set_speed(s.animator, 0, 0, -2, ERR));
    assert_travels(&s, 2.5, 3, 0, -7.5, 0);
    PLAY(&s, .clip = WALK, .flags = TRP_PLAY_CUT, .mode = TRP_PLAY_CLAMP);
    assert_travels(&s, 5, 3, 0, 1.5, 0);
    stage_close(&s);
}

TEST(four_quarter_turns_close_a_circle)
{
    const stage s = open_watched();
    PLAY(&s, .clip = TURN, .flags = TRP_PLAY_CUT);
    assert_travels(&s, 2, 1, 2, 0, TRP_PI);
    assert_travels(&s, 4, 49, 0, 0, 2 * TRP_PI);
    PLAY(&s, .clip = TURN, .flags = TRP_PLAY_CUT, .speed = -1);
    assert_travels(&s, 3, 7, 1, 1, -1.5 * TRP_PI);
    stage_close(&s);
}

TEST(one_ping_pong_cycle_moves_the_character_nowhere)
{
    const stage s = open_watched();
    for (uint32_t steps = 1; steps < 100; steps *= 3) {
        PLAY(&s, .clip = TURN, .flags = TRP_PLAY_CUT, .mode = TRP_PLAY_PING_PONG, .start_s = 0.3F);
        assert_travels(&s, 2, steps, 0, 0, 0);
    }
    stage_close(&s);
}

TEST(fades_and_blend_spaces_mix_speeds)
{
    const stage s = open_watched();
    PLAY(&s, .clip = WALK, .flags = TRP_PLAY_CUT);
    PLAY(&s, .clip = RUN, .fade_s = 1);
    assert_travels(&s, 2, 1, 0, (1.5 + 4) / 2 + 4, 0);

    /* Half of each stride, in the mean of their times. */
    const trp_space gaits = add_gaits(&s, TRP_SYNC_FOOTFALLS);
    PLAY(&s, .space = gaits, .x = 2.75F, .flags = TRP_PLAY_CUT);
    assert_travels(&s, 4 * 0.75, 10, 0, 4 * 1.75, 0);
    PLAY(&s, .space = gaits, .x = 0.5F, .flags = TRP_PLAY_CUT);
    assert_travels(&s, 2, 10, 0, 1, 0);
    stage_close(&s);
}

TEST(a_layer_steers_only_as_far_as_it_holds_the_root)
{
    const stage s = open_watched();
    PLAY(&s, .clip = WALK, .flags = TRP_PLAY_CUT);
    PLAY(&s, .clip = RUN, .layer = 1, .flags = TRP_PLAY_CUT);
    assert_ok(trp_animator_set_weight(s.animator, 0, 1, 0.5F, 0, ERR));
    assert_travels(&s, 1, 1, 0, 2.75, 0);
    assert_ok(
        trp_animator_set_layer(s.animator, 0, TRP_DESC(trp_layer_desc, .layer = 1, .mask = add_upper_body(&s)), ERR));
    assert_travels(&s, 1, 1, 0, 1.5, 0);
    stage_close(&s);
}

TEST(seeking_and_waiting_move_nothing)
{
    const stage s = open_watched();
    PLAY(&s, .clip = WALK, .flags = TRP_PLAY_CUT);
    advance(&s, 0.2);
    assert_ok(trp_animator_seek(s.animator, 0, 0, 0.9F, ERR));
    assert_ok(trp_animator_set_active(s.animator, 0, false, ERR));
    advance(&s, 3);
    assert_ok(trp_animator_set_active(s.animator, 0, true, ERR));
    assert_travels(&s, 0.2, 1, 0, 0.6, 0);

    trp_motion motion;
    assert_ok(trp_animator_unwatch(s.animator, 0, ERR));
    assert_fails(trp_animator_take_motion(s.animator, 0, &motion, ERR), TRP_ERR_ARGUMENT, "trp_animator_watch");
    stage_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(motion_adds_up_across_loops_in_both_directions),
        cmocka_unit_test(four_quarter_turns_close_a_circle),
        cmocka_unit_test(one_ping_pong_cycle_moves_the_character_nowhere),
        cmocka_unit_test(fades_and_blend_spaces_mix_speeds),
        cmocka_unit_test(a_layer_steers_only_as_far_as_it_holds_the_root),
        cmocka_unit_test(seeking_and_waiting_move_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
