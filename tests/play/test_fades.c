#include <troupe/buffers.h>

#include "play/stage.h"

TEST(a_cross_fade_takes_a_tenth_of_a_second_by_default)
{
    const stage s = stage_open(0);
    PLAY(&s, .clip = WALK, .flags = TRP_PLAY_CUT);
    PLAY(&s, .clip = RUN);
    assert_true(clip_weight(&s, WALK) == 1);
    advance(&s, 0.03);
    assert_near(clip_weight(&s, RUN), 0.3, 1e-6);
    assert_near(clip_progress(&s, WALK), 0.03, 1e-9);
    advance(&s, 0.07);
    assert_true(clip_weight(&s, RUN) == 1 && !layer_status(&s, 0).fading);
    stage_close(&s);
}

TEST(going_back_in_the_middle_of_a_fade_neither_pops_nor_freezes)
{
    const stage s = stage_open(0);
    PLAY(&s, .clip = WALK, .flags = TRP_PLAY_CUT);
    PLAY(&s, .clip = RUN, .fade_s = 0.2F);
    advance(&s, 0.1);
    const float before = hips_x(&s);
    PLAY(&s, .clip = WALK, .fade_s = 0.2F);
    assert_true(hips_x(&s) == before);

    advance(&s, 0.1);
    assert_near(clip_weight(&s, RUN), 0.25, 1e-6);
    advance(&s, 0.4);
    assert_near(hips_x(&s), 10 * WALK + 0.5, 1e-5);
    stage_close(&s);
}

TEST(with_full_slots_the_weakest_leaves_and_the_new_clip_waits)
{
    const stage s = stage_open(2);
    PLAY(&s, .clip = WALK, .flags = TRP_PLAY_CUT);
    PLAY(&s, .clip = RUN, .fade_s = 1);
    advance(&s, 0.8);
    const float before = hips_x(&s);
    PLAY(&s, .clip = RELOAD, .start_s = 1);
    assert_true(hips_x(&s) == before);
    assert_true(layer_status(&s, 0).clip == RELOAD && layer_status(&s, 0).time_s == 1);

    /* The walk's weight of 0.2 takes 0.02 s to go. */
    advance(&s, 0.01);
    assert_near(clip_weight(&s, WALK), 0.1, 1e-5);
    assert_near(clip_weight(&s, RUN), 0.9, 1e-5);
    advance(&s, 0.06);
    assert_near(clip_weight(&s, RELOAD), 0.5, 1e-5);
    assert_near(layer_status(&s, 0).time_s, 1.05, 1e-6);
    stage_close(&s);
}

TEST(playing_on_every_tick_does_not_starve_the_waiting_clip)
{
    const stage s = stage_open(2);
    PLAY(&s, .clip = WALK, .flags = TRP_PLAY_CUT);
    PLAY(&s, .clip = RUN, .fade_s = 1);
    advance(&s, 0.6);
    for (uint32_t i = 0; i < 41; i++) {
        PLAY(&s, .clip = RELOAD);
        advance(&s, 0.001);
    }
    assert_true(clip_weight(&s, WALK) == 0 && clip_weight(&s, RELOAD) > 0);
    stage_close(&s);
}

TEST(stopping_fades_to_what_lies_below)
{
    const stage s = stage_open(0);
    PLAY(&s, .clip = STILL, .flags = TRP_PLAY_CUT);
    assert_ok(trp_animator_stop(s.animator, 0, 0, 1, ERR));
    advance(&s, 0.25);
    assert_near(hips_x(&s), 10 * STILL * 0.75, 1e-4);
    assert_ok(trp_animator_stop(s.animator, 0, 0, 1, ERR));
    advance(&s, 0.25);
    assert_near(hips_x(&s), 10 * STILL * 0.5, 1e-4);
    assert_int_equal(layer_status(&s, 0).clip, TRP_NONE);
    assert_ok(trp_animator_stop(s.animator, 0, 0, 0, ERR));
    assert_true(hips_x(&s) == 0);
    stage_close(&s);
}

TEST(a_weight_asked_for_on_every_frame_arrives_on_time)
{
    const stage s = stage_open(0);
    PLAY(&s, .clip = WALK, .flags = TRP_PLAY_CUT);
    for (uint32_t frame = 0; frame <= 30; frame++) {
        assert_ok(trp_animator_set_weight(s.animator, 0, 0, 0.4F, 0.5F, ERR));
        assert_near(layer_status(&s, 0).weight, 1 - 0.6 * frame / 30, 1e-5);
        advance(&s, 1.0 / 60);
    }
    stage_close(&s);
}

TEST(a_one_shot_fades_in_plays_and_fades_out)
{
    const stage s = stage_open(0);
    PLAY(&s, .clip = RELOAD, .layer = 1, .flags = TRP_PLAY_ONCE, .fade_s = 0.2F, .fade_out_s = 0.4F);
    advance(&s, 0.1);
    assert_near(layer_status(&s, 1).weight, 0.5, 1e-6);
    advance(&s, 0.9);
    assert_ok(trp_animator_set_speed(s.animator, 0, 1, 2, ERR));
    advance(&s, 0.4);
    assert_near(layer_status(&s, 1).weight, 0.25, 1e-5);
    advance(&s, 0.1);
    assert_true(layer_status(&s, 1).weight == 0 && layer_status(&s, 1).finished);

    /* What interrupts it does not inherit its fade out. */
    PLAY(&s, .clip = RELOAD, .layer = 1, .flags = TRP_PLAY_ONCE);
    advance(&s, 1);
    PLAY(&s, .clip = IDLE, .layer = 1);
    advance(&s, 5);
    assert_true(layer_status(&s, 1).weight == 1);
    stage_close(&s);
}

TEST(a_fade_can_keep_phase_by_time_or_by_footfalls)
{
    const stage s = stage_open(0);
    PLAY(&s, .clip = WALK, .flags = TRP_PLAY_CUT);
    advance(&s, 0.35);
    PLAY(&s, .clip = RELOAD, .flags = TRP_PLAY_KEEP_PHASE, .fade_s = 1);
    advance(&s, 0.5);
    assert_near(clip_progress(&s, RELOAD), 0.6, 1e-8);
    assert_near(clip_progress(&s, WALK), 0.6, 1e-8);

    /* Half way from the walk's first footfall to its second. */
    PLAY(&s, .clip = WALK, .flags = TRP_PLAY_CUT, .start_s = 0.35F);
    PLAY(&s, .clip = RUN, .flags = TRP_PLAY_KEEP_PHASE);
    assert_near(layer_status(&s, 0).progress, 0.9, 1e-6);
    stage_close(&s);
}

TEST(an_inertial_play_cuts_and_a_feed_waits_for_its_ease)
{
    const stage s = stage_open(0);
    PLAY(&s, .clip = WALK);
    advance(&s, 1);
    PLAY(&s, .clip = RUN, .flags = TRP_PLAY_INERTIAL, .fade_s = 0.3F);
    assert_true(clip_weight(&s, RUN) == 1);
    advance(&s, 0.125);
    assert_ok(trp_animator_set_active(s.animator, 0, false, ERR));
    advance(&s, 5);
    assert_ok(trp_animator_set_active(s.animator, 0, true, ERR));

    trp_feed *feed = NULL;
    advance(&s, 0.17);
    assert_fails(trp_feed_create(s.animator, TRP_BUFFER_LAYOUT, &feed, ERR), TRP_ERR_UNSUPPORTED, "character 0");
    advance(&s, 0.01);
    assert_ok(trp_feed_create(s.animator, TRP_BUFFER_LAYOUT, &feed, ERR));
    trp_feed_destroy(feed);
    stage_close(&s);
}

TEST(stopping_a_layer_that_shows_nothing_starts_no_fade)
{
    const stage s = stage_open(0);
    PLAY(&s, .clip = WALK, .flags = TRP_PLAY_CUT);
    for (uint32_t frame = 0; frame < 10; frame++) {
        assert_ok(trp_animator_stop(s.animator, 0, 0, 0.45F, ERR));
        assert_int_equal(layer_status(&s, 0).fading, frame < 5);
        advance(&s, 0.1);
    }
    stage_close(&s);
}

TEST(a_one_shot_that_is_sent_back_shows_again)
{
    const double sent_back_at_s[] = {1.95, 2, 60};
    for (uint32_t i = 0; i < 2 * TRP_COUNT_OF(sent_back_at_s); i++) {
        const stage s = stage_open(0);
        PLAY(&s, .clip = RELOAD, .flags = TRP_PLAY_ONCE);
        advance(&s, sent_back_at_s[i / 2]);
        const float before = layer_status(&s, 0).weight;
        assert_ok(i % 2 ? trp_animator_seek(s.animator, 0, 0, 0, ERR)
                        : trp_animator_set_speed(s.animator, 0, 0, -1, ERR));
        assert_true(layer_status(&s, 0).weight == before);
        advance(&s, 1);
        assert_true(layer_status(&s, 0).weight == 1);
        advance(&s, 1.01);
        assert_true(layer_status(&s, 0).weight == 0 && layer_status(&s, 0).finished);

        assert_ok(trp_animator_set_speed(s.animator, 0, 0, layer_status(&s, 0).speed / 2, ERR));
        advance(&s, 0.05);
        assert_true(layer_status(&s, 0).weight == 0);
        stage_close(&s);
    }
}

TEST(no_phase_is_kept_from_a_one_shot_that_has_gone)
{
    const stage s = stage_open(0);
    PLAY(&s, .clip = WALK, .flags = TRP_PLAY_ONCE);
    advance(&s, 5);
    PLAY(&s, .clip = RELOAD, .flags = TRP_PLAY_ONCE | TRP_PLAY_KEEP_PHASE);
    advance(&s, 0.5);
    assert_near(layer_status(&s, 0).time_s, 0.5, 1e-6);
    stage_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cross_fade_takes_a_tenth_of_a_second_by_default),
        cmocka_unit_test(going_back_in_the_middle_of_a_fade_neither_pops_nor_freezes),
        cmocka_unit_test(with_full_slots_the_weakest_leaves_and_the_new_clip_waits),
        cmocka_unit_test(playing_on_every_tick_does_not_starve_the_waiting_clip),
        cmocka_unit_test(stopping_fades_to_what_lies_below),
        cmocka_unit_test(a_weight_asked_for_on_every_frame_arrives_on_time),
        cmocka_unit_test(a_one_shot_fades_in_plays_and_fades_out),
        cmocka_unit_test(a_fade_can_keep_phase_by_time_or_by_footfalls),
        cmocka_unit_test(an_inertial_play_cuts_and_a_feed_waits_for_its_ease),
        cmocka_unit_test(stopping_a_layer_that_shows_nothing_starts_no_fade),
        cmocka_unit_test(a_one_shot_that_is_sent_back_shows_again),
        cmocka_unit_test(no_phase_is_kept_from_a_one_shot_that_has_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
