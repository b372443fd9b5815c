#include "play/stage.h"
#include "support/random.h"

/* The walk gets events at both ends and in the middle. */
static stage open_watched(void)
{
    const stage s = stage_open(0);
    assert_ok(trp_asset_add_event(s.asset, WALK, "z", 1, ERR));
    assert_ok(trp_asset_add_event(s.asset, WALK, "a", 0, ERR));
    assert_ok(trp_asset_add_event(s.asset, WALK, "m", 0.3F, ERR));
    assert_ok(trp_animator_watch(s.animator, 0, NULL, ERR));
    return s;
}

static void assert_fires(const trp_play_desc *desc, double seconds, const char *expected)
{
    const uint32_t step_counts[] = {1, 2, 5, 7, 150, 1000};
    const trp_ticks total = trp_ticks_from_seconds(seconds);
    for (uint32_t i = 0; i < TRP_COUNT_OF(step_counts); i++) {
        const stage s = open_watched();
        assert_ok(trp_animator_play(s.animator, 0, desc, ERR));
        event_log log = {0};
        for (trp_ticks step = 0, count = step_counts[i]; step < count; step++) {
            assert_ok(trp_animator_advance(s.animator, total * (step + 1) / count - total * step / count, ERR));
            log_events(&s, &log);
        }
        assert_string_equal(log.text, expected);
        stage_close(&s);
    }
}

#define WALK_WITH(...) TRP_DESC(trp_play_desc, .clip = WALK, __VA_ARGS__)

TEST(an_event_at_zero_fires_three_times_in_two_and_a_half_loops)
{
    assert_fires(WALK_WITH(.mode = TRP_PLAY_LOOP), 2.5, "a m z LOOP a m z LOOP a m ");
    assert_fires(WALK_WITH(.start_s = 0.5F), 0.5, "z LOOP a ");
}

TEST(events_fire_backwards_in_reverse)
{
    assert_fires(WALK_WITH(.speed = -1), 2.5, "z m a LOOP z m a LOOP z ");
    assert_fires(WALK_WITH(.speed = -1, .mode = TRP_PLAY_CLAMP), 2.5, "z m a END ");
}

TEST(a_clip_that_ends_says_so_once)
{
    assert_fires(WALK_WITH(.mode = TRP_PLAY_CLAMP), 1, "a m z END ");
    assert_fires(WALK_WITH(.mode = TRP_PLAY_CLAMP), 9, "a m z END ");
    assert_fires(WALK_WITH(.flags = TRP_PLAY_ONCE), 9, "a m z END ");
    assert_fires(TRP_DESC(trp_play_desc, .clip = STILL, .mode = TRP_PLAY_CLAMP), 1, "END ");
    assert_fires(TRP_DESC(trp_play_desc, .clip = STILL), 1, "");
}

TEST(a_ping_pong_fires_its_ends_once_at_each_turn)
{
    assert_fires(WALK_WITH(.mode = TRP_PLAY_PING_PONG), 3.5, "a m z LOOP m LOOP a m z LOOP ");
    assert_fires(WALK_WITH(.mode = TRP_PLAY_PING_PONG, .speed = -1), 2.5, "z m a LOOP m LOOP z ");
}

TEST(calls_between_polls_neither_lose_nor_repeat_events)
{
    const stage s = open_watched();
    PLAY(&s, .clip = WALK, .flags = TRP_PLAY_PAUSED);
    advance(&s, 1);
    assert_events(&s, "");
    assert_ok(trp_animator_set_paused(s.animator, 0, 0, false, ERR));
    advance(&s, 0.5);
    assert_ok(trp_animator_set_speed(s.animator, 0, 0, -1, ERR));
    advance(&s, 0.4);
    assert_ok(trp_animator_set_active(s.animator, 0, false, ERR));
    advance(&s, 10);
    assert_ok(trp_animator_set_active(s.animator, 0, true, ERR));
    assert_ok(trp_animator_seek(s.animator, 0, 0, 0.9F, ERR));
    assert_ok(trp_animator_set_speed(s.animator, 0, 0, 1, ERR));
    advance(&s, 0.3);
    PLAY(&s, .clip = IDLE, .fade_s = 1);
    advance(&s, 2);
    assert_events(&s, "a m m z LOOP a ");
    stage_close(&s);
}

TEST(layers_fire_in_order_of_time_and_say_when)
{
    const stage s = open_watched();
    assert_ok(trp_asset_add_event(s.asset, RELOAD, "magazine", 1.25F, ERR));
    PLAY(&s, .clip = WALK, .start_s = 0.1F);
    PLAY(&s, .clip = RELOAD, .layer = 1, .flags = TRP_PLAY_ONCE);
    advance(&s, 1.22);
    assert_events(&s, "m z LOOP a m ");
    advance(&s, 0.28);
    const trp_event *event = trp_animator_poll_event(s.animator, 0);
    require(event, "no event");
    assert_true(event->layer == 1 && event->clip == RELOAD && event->state == TRP_NONE);
    assert_near((double)event->age, 0.25 * (double)TRP_TICKS_PER_SECOND, 2);
    advance(&s, 1);
    assert_events(&s, "z LOOP a END m ");
    stage_close(&s);
}

TEST(one_long_step_fits_the_smallest_queue_and_an_overflow_is_reported)
{
    const stage s = open_watched();
    assert_ok(trp_animator_watch(s.animator, 0, TRP_DESC(trp_watch_desc, .queue_size = 1), ERR));
    PLAY(&s, .clip = WALK);
    advance(&s, 999.9);
    uint32_t count = 0;
    while (trp_animator_poll_event(s.animator, 0))
        count++;
    assert_int_equal(count, 999 * 4 + 2);

    advance(&s, 1);
    PLAY(&s, .clip = RUN);
    advance(&s, 0.6);
    assert_events(&s, "LOST LOOP ");
    stage_close(&s);
}

TEST(footsteps_alternate_as_a_blend_space_changes_its_leader)
{
    const stage s = stage_open(0);
    const float times_s[][2] = {[WALK] = {0.1F, 0.6F}, [RUN] = {0.35F, 0.05F}};
    for (uint32_t clip = WALK; clip <= RUN; clip++) {
        assert_ok(trp_asset_add_event(s.asset, clip, "L", times_s[clip][0], ERR));
        assert_ok(trp_asset_add_event(s.asset, clip, "R", times_s[clip][1], ERR));
    }
    assert_ok(trp_animator_watch(s.animator, 0, NULL, ERR));
    PLAY(&s, .space = add_gaits(&s, TRP_SYNC_FOOTFALLS), .x = 2);
    uint32_t steps = 0;
    for (uint32_t frame = 0; frame < 900; frame++) {
        assert_ok(trp_animator_set_blend_point(s.animator, 0, 0, frame % 2 ? 2.7F : 2.8F, 0, ERR));
        advance(&s, 1.0 / 60);
        for (const trp_event *event; (event = trp_animator_poll_event(s.animator, 0));) {
            if (event->kind == TRP_EVENT_NAMED)
                assert_string_equal(event->name, steps++ % 2 ? "R" : "L");
        }
    }
    assert_int_equal(steps, 41);
    stage_close(&s);
}

TEST(marks_are_checked_and_kept_in_order)
{
    const stage s = open_watched();
    float time_s;
    assert_string_equal(trp_asset_event(s.asset, WALK, 1, &time_s), "m");
    assert_near(time_s, 0.3, 1e-7);
    assert_null(trp_asset_event(s.asset, WALK, 3, NULL));
    assert_fails(trp_asset_add_event(s.asset, WALK, "late", 1.1F, ERR), TRP_ERR_ARGUMENT, "outside clip 'walk'");
    assert_fails(trp_asset_add_event(s.asset, WALK, "\xFF", 0, ERR), TRP_ERR_ARGUMENT, "UTF-8");
    assert_fails(trp_asset_add_event(s.asset, CLIP_COUNT, "a", 0, ERR), TRP_ERR_ARGUMENT, "no clip");
    assert_fails(trp_asset_set_footfalls(s.asset, WALK, (const float[]){0, 1}, 2, ERR), TRP_ERR_ARGUMENT, "repeat");
    assert_fails(trp_asset_set_footfalls(s.asset, WALK, (const float[]){0.1F, 0.9F, 0.5F}, 3, ERR), TRP_ERR_ARGUMENT,
                 "out of order");
    assert_null(trp_animator_poll_event(s.animator, 1));
    stage_close(&s);
}

TEST(a_clip_fires_however_little_it_shows_until_it_is_replaced)
{
    const stage s = open_watched();
    assert_ok(trp_animator_set_weight(s.animator, 0, 0, 0, 0, ERR));
    PLAY(&s, .clip = WALK, .fade_s = 5);
    advance(&s, 0.5);
    assert_events(&s, "a m ");
    assert_ok(trp_animator_set_weight(s.animator, 0, 0, 1, 0, ERR));
    assert_ok(trp_animator_stop(s.animator, 0, 0, 5, ERR));
    advance(&s, 2);
    assert_true(clip_weight(&s, WALK) > 0);
    assert_events(&s, "");

    assert_ok(trp_asset_add_event(s.asset, STILL, "pose", 0, ERR));
    PLAY(&s, .clip = STILL, .flags = TRP_PLAY_ONCE);
    advance(&s, 1.0 / 60);
    assert_events(&s, "pose END ");
    stage_close(&s);
}

/* The walk lasts 1 s, so its place is the sum of speed times step, and the event lies at 0.3 of each cycle. */
static uint32_t crossings(double from, double to, trp_play_mode mode)
{
    const double period = mode == TRP_PLAY_PING_PONG ? 2 : 1;
    const double there = fabs(floor((to - 0.3) / period) - floor((from - 0.3) / period));
    const double back = fabs(floor((to + 0.3) / period) - floor((from + 0.3) / period));
    return (uint32_t)(there + (mode == TRP_PLAY_PING_PONG ? back : 0));
}

TEST(an_event_fires_as_often_as_it_is_crossed_at_random_speeds_a_month_in)
{
    rng r = {3};
    for (trp_play_mode mode = TRP_PLAY_LOOP; mode <= TRP_PLAY_PING_PONG; mode++) {
        const stage s = open_watched();
        advance(&s, 30 * 86400);
        PLAY(&s, .clip = WALK, .mode = mode);
        double place = 0;
        for (uint32_t frame = 0; frame < 1000; frame++) {
            const float speed = frame % 7 ? random_between(&r, -4, 4) : 0, step_s = random_between(&r, 0, 0.7F);
            assert_ok(trp_animator_set_speed(s.animator, 0, 0, speed, ERR));
            advance(&s, step_s);
            const double before = place;
            place += (double)speed * step_s;
            place = mode == TRP_PLAY_CLAMP ? fmax(0, fmin(place, 1)) : place;
            uint32_t fired = 0;
            for (const trp_event *event; (event = trp_animator_poll_event(s.animator, 0));)
                fired += event->name[0] == 'm';
            assert_int_equal(fired, crossings(before, place, mode));
        }
        stage_close(&s);
    }
}

TEST(left_and_right_alternate_for_an_hour_of_switching_gaits_in_step)
{
    for (uint32_t slots = 2; slots <= 3; slots++) {
        trp_asset *asset = stage_asset();
        assert_ok(trp_asset_add_event(asset, WALK, "left", 0.1F, ERR));
        assert_ok(trp_asset_add_event(asset, WALK, "right", 0.6F, ERR));
        assert_ok(trp_asset_add_event(asset, RUN, "left", 0.35F, ERR));
        assert_ok(trp_asset_add_event(asset, RUN, "right", 0.05F, ERR));
        stage s = {asset, NULL};
        assert_ok(trp_animator_create(
            asset, TRP_DESC(trp_animator_desc, .character_count = 1, .slots_per_layer = slots), &s.animator, ERR));
        const trp_space gaits = add_gaits(&s, TRP_SYNC_FOOTFALLS);
        assert_ok(trp_animator_watch(s.animator, 0, NULL, ERR));
        PLAY(&s, .clip = WALK, .flags = TRP_PLAY_CUT);
        rng r = {slots};
        uint32_t steps = 0;
        for (uint32_t i = 0; i < 13000; i++) {
            advance(&s, i % 4 ? random_between(&r, 0.2F, 0.5F) : random_between(&r, 0, 0.1F));
            for (const trp_event *event; (event = trp_animator_poll_event(s.animator, 0));) {
                if (event->kind == TRP_EVENT_NAMED)
                    assert_string_equal(event->name, steps++ % 2 ? "right" : "left");
            }
            PLAY(&s, .clip = i % 2 ? WALK : RUN, .space = i % 7 ? 0 : gaits, .x = random_between(&r, 1.5F, 4),
                 .flags = TRP_PLAY_KEEP_PHASE, .fade_s = 0.25F);
        }
        assert_true(steps > 7000);
        stage_close(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_event_at_zero_fires_three_times_in_two_and_a_half_loops),
        cmocka_unit_test(events_fire_backwards_in_reverse),
        cmocka_unit_test(a_clip_that_ends_says_so_once),
        cmocka_unit_test(a_ping_pong_fires_its_ends_once_at_each_turn),
        cmocka_unit_test(calls_between_polls_neither_lose_nor_repeat_events),
        cmocka_unit_test(layers_fire_in_order_of_time_and_say_when),
        cmocka_unit_test(one_long_step_fits_the_smallest_queue_and_an_overflow_is_reported),
        cmocka_unit_test(footsteps_alternate_as_a_blend_space_changes_its_leader),
        cmocka_unit_test(marks_are_checked_and_kept_in_order),
        cmocka_unit_test(a_clip_fires_however_little_it_shows_until_it_is_replaced),
        cmocka_unit_test(an_event_fires_as_often_as_it_is_crossed_at_random_speeds_a_month_in),
        cmocka_unit_test(left_and_right_alternate_for_an_hour_of_switching_gaits_in_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
