#include "play/stage.h"

TEST(each_mode_ends_in_its_own_way)
{
    const stage s = stage_open(0);
    const double expected[] = {[TRP_PLAY_LOOP] = 0.25, [TRP_PLAY_CLAMP] = 1, [TRP_PLAY_PING_PONG] = 0.75};
    for (trp_play_mode mode = 0; mode < TRP_COUNT_OF(expected); mode++) {
        PLAY(&s, .clip = WALK, .mode = mode, .flags = TRP_PLAY_CUT);
        advance(&s, 1.25);
        assert_near(clip_progress(&s, WALK), expected[mode], 1e-9);
        assert_int_equal(layer_status(&s, 0).finished, mode == TRP_PLAY_CLAMP);

        PLAY(&s, .clip = WALK, .mode = mode, .flags = TRP_PLAY_CUT, .speed = -1);
        assert_near(clip_progress(&s, WALK), 1, 1e-9);
        advance(&s, 1.25);
        assert_near(clip_progress(&s, WALK), 1 - expected[mode], 1e-9);
        assert_int_equal(layer_status(&s, 0).finished, mode == TRP_PLAY_CLAMP);
    }
    stage_close(&s);
}

TEST(a_clip_ends_when_its_duration_has_passed)
{
    const stage s = stage_open(0);
    PLAY(&s, .clip = RELOAD, .mode = TRP_PLAY_CLAMP);
    for (uint32_t frame = 0; frame < 120; frame++) {
        assert_false(layer_status(&s, 0).finished);
        advance(&s, 1.0 / 60);
    }
    assert_true(layer_status(&s, 0).finished);

    /* However long it has been held, it turns back at once. */
    advance(&s, 100);
    assert_ok(trp_animator_set_speed(s.animator, 0, 0, -2, ERR));
    advance(&s, 0.25);
    assert_near(layer_status(&s, 0).time_s, 1.5, 1e-6);
    stage_close(&s);
}

TEST(speed_pause_and_seek_read_back)
{
    const stage s = stage_open(0);
    assert_int_equal(layer_status(&s, 0).clip, TRP_NONE);
    PLAY(&s, .clip = RELOAD, .speed = 1.3F, .start_s = 0.5F, .flags = TRP_PLAY_PAUSED);
    advance(&s, 1);
    trp_layer_status status = layer_status(&s, 0);
    assert_true(status.clip == RELOAD && status.paused && !status.fading && status.speed == 1.3F && status.weight == 1);
    assert_near(status.time_s, 0.5, 1e-6);

    assert_ok(trp_animator_set_paused(s.animator, 0, 0, false, ERR));
    advance(&s, 1);
    assert_ok(trp_animator_set_paused(s.animator, 0, 0, true, ERR));
    advance(&s, 1);
    assert_near(layer_status(&s, 0).time_s, 1.8, 1e-6);
    assert_true(layer_status(&s, 0).speed == 1.3F);

    assert_ok(trp_animator_set_speed(s.animator, 0, 0, -0.5F, ERR));
    assert_ok(trp_animator_seek(s.animator, 0, 0, 1, ERR));
    advance(&s, 1);
    assert_near(layer_status(&s, 0).progress, 0.5, 1e-6);
    assert_ok(trp_animator_set_paused(s.animator, 0, 0, false, ERR));
    advance(&s, 1);
    assert_near(layer_status(&s, 0).time_s, 0.5, 1e-6);

    assert_ok(trp_animator_seek(s.animator, 0, 0, 99, ERR));
    assert_near(layer_status(&s, 0).time_s, 2, 1e-6);
    stage_close(&s);
}

TEST(playback_is_as_smooth_after_30_days)
{
    const stage s = stage_open(0);
    PLAY(&s, .clip = WALK, .speed = 0.75F);
    advance(&s, 30 * 86400.0 + 0.2);
    assert_near(clip_progress(&s, WALK), 0.15, 2e-4);
    for (uint32_t frame = 0; frame < 60; frame++) {
        const double before = clip_progress(&s, WALK);
        advance(&s, 1.0 / 60);
        assert_near(clip_progress(&s, WALK) - before, 0.75 / 60, 1e-9);
    }
    PLAY(&s, .clip = RUN);
    advance(&s, 0.025);
    assert_near(clip_weight(&s, RUN), 0.25, 1e-6);
    stage_close(&s);
}

TEST(an_inactive_characters_clock_waits)
{
    const stage s = stage_open(0);
    PLAY(&s, .clip = WALK, .flags = TRP_PLAY_CUT);
    PLAY(&s, .clip = RELOAD, .layer = 1, .flags = TRP_PLAY_ONCE);
    advance(&s, 0.25);
    assert_ok(trp_animator_set_active(s.animator, 0, false, ERR));
    advance(&s, 7.3);
    assert_near(clip_progress(&s, WALK), 0.25, 1e-9);
    assert_true(layer_status(&s, 1).weight == 1 && !layer_status(&s, 1).active);

    assert_ok(trp_animator_set_active(s.animator, 0, true, ERR));
    advance(&s, 1.7);
    assert_near(clip_progress(&s, WALK), 0.95, 1e-8);
    assert_near(layer_status(&s, 1).weight, 0.5, 1e-5);
    stage_close(&s);
}

TEST(a_clip_of_one_pose_plays_and_ends)
{
    const stage s = stage_open(0);
    PLAY(&s, .clip = STILL);
    PLAY(&s, .clip = STILL, .layer = 1, .flags = TRP_PLAY_ONCE);
    advance(&s, 1);
    assert_true(clip_weight(&s, STILL) == 1);
    assert_true(layer_status(&s, 1).finished && layer_status(&s, 1).weight == 0);
    stage_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mode_ends_in_its_own_way),
        cmocka_unit_test(a_clip_ends_when_its_duration_has_passed),
        cmocka_unit_test(speed_pause_and_seek_read_back),
        cmocka_unit_test(playback_is_as_smooth_after_30_days),
        cmocka_unit_test(an_inactive_characters_clock_waits),
        cmocka_unit_test(a_clip_of_one_pose_plays_and_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
