#include <troupe/sprite.h>

#include "support/random.h"
#include "support/test.h"

#define MS (TRP_TICKS_PER_SECOND / 1000)
#define DAY (86400 * TRP_TICKS_PER_SECOND)
#define PLAY(...) TRP_DESC(trp_sprite_play_desc, __VA_ARGS__)

enum {
    FOUR, /* frames 0 to 3, a tenth of a second each */
    THREE,
    UNEVEN, /* 100, 300 and 200 ms */
    SINGLE,
    TWICE /* as THREE, but played two times */
};

static trp_asset *asset;

static int make_asset(void **state)
{
    (void)state;
    trp_sprite_builder *builder = NULL;
    assert_ok(trp_sprite_builder_create(NULL, &builder, ERR));
    assert_ok(
        trp_sprite_builder_add_texture(builder, TRP_DESC(trp_sprite_texture_desc, .width = 400, .height = 100), ERR));
    for (uint32_t i = 0; i < 4; i++)
        assert_ok(trp_sprite_builder_add_frame(
            builder, TRP_DESC(trp_sprite_frame_desc, .x = 100 * i, .width = 100, .height = 100, .duration_s = 0.1),
            ERR));
    const trp_sprite_clip_desc *clips[] = {
        TRP_DESC(trp_sprite_clip_desc, .frame_count = 4), TRP_DESC(trp_sprite_clip_desc, .frame_count = 3),
        TRP_DESC(trp_sprite_clip_desc, .frame_count = 3, .durations_s = (const double[]){0.1, 0.3, 0.2}),
        TRP_DESC(trp_sprite_clip_desc, .first_frame = 3),
        TRP_DESC(trp_sprite_clip_desc, .frame_count = 3, .repeat_count = 2)};
    for (size_t i = 0; i < TRP_COUNT_OF(clips); i++)
        assert_ok(trp_sprite_builder_add_clip(builder, clips[i], ERR));
    asset = trp_sprite_builder_finish(builder);
    return 0;
}

static int destroy_asset(void **state)
{
    (void)state;
    trp_asset_destroy(asset);
    return 0;
}

static trp_sprite_player start(const trp_sprite_play_desc *desc, trp_ticks now)
{
    trp_sprite_player player = {0};
    assert_ok(trp_sprite_play(asset, &player, desc, now, ERR));
    return player;
}

static uint32_t frame_at(trp_sprite_player *player, trp_ticks now)
{
    trp_sprite_advance(asset, player, 1, now);
    return player->frame;
}

/* One digit for each 100 ms, checked on its first tick and its last. From a '|' on, the clip has ended. */
static void assert_plays(const trp_sprite_play_desc *desc, const char *expected)
{
    trp_sprite_player player = start(desc, -5);
    bool ended = false;
    trp_ticks now = -5;
    for (const char *at = expected; *at != '\0'; at++) {
        ended = ended || *at == '|';
        if (*at == '|')
            continue;
        for (trp_ticks tick = now; tick < now + 100 * MS; tick += 100 * MS - 1) {
            require(frame_at(&player, tick) == (uint32_t)(*at - '0') && trp_sprite_has_ended(&player, tick) == ended,
                    "%s: frame %u where '%s' remains", expected, player.frame, at);
        }
        now += 100 * MS;
    }
}

TEST(clips_loop_hold_and_reverse)
{
    assert_plays(PLAY(.clip = THREE), "0120120");
    assert_plays(PLAY(.clip = THREE, .mode = TRP_PLAY_CLAMP), "012|222");
    assert_plays(PLAY(.clip = THREE, .flags = TRP_SPRITE_REVERSE), "2102102");
    assert_plays(PLAY(.clip = THREE, .flags = TRP_SPRITE_REVERSE, .mode = TRP_PLAY_CLAMP), "210|00");
    assert_plays(PLAY(.clip = UNEVEN), "0111220111");
    assert_plays(PLAY(.clip = UNEVEN, .flags = TRP_SPRITE_REVERSE), "2211102211");
    assert_plays(PLAY(.clip = UNEVEN, .start_s = 0.3), "1220111");
}

TEST(ping_pong_doubles_no_end)
{
    assert_plays(PLAY(.clip = THREE, .mode = TRP_PLAY_PING_PONG), "012101210");
    assert_plays(PLAY(.clip = THREE, .mode = TRP_PLAY_PING_PONG, .flags = TRP_SPRITE_REVERSE), "210121012");
    assert_plays(PLAY(.clip = UNEVEN, .mode = TRP_PLAY_PING_PONG), "011122111011122");
    assert_plays(PLAY(.clip = UNEVEN, .mode = TRP_PLAY_PING_PONG, .flags = TRP_SPRITE_REVERSE), "221110111221110");
    assert_plays(PLAY(.clip = SINGLE, .mode = TRP_PLAY_PING_PONG), "3333");
}

TEST(repeats_count_passes)
{
    assert_plays(PLAY(.clip = TWICE), "012012|22");
    assert_plays(PLAY(.clip = TWICE, .repeat_count = 1), "012|22");
    assert_plays(PLAY(.clip = TWICE, .flags = TRP_SPRITE_SET_MODE), "012012012");
    assert_plays(PLAY(.clip = THREE, .mode = TRP_PLAY_PING_PONG, .repeat_count = 1), "012|2");
    assert_plays(PLAY(.clip = THREE, .mode = TRP_PLAY_PING_PONG, .repeat_count = 2), "01210|0");
    assert_plays(PLAY(.clip = UNEVEN, .mode = TRP_PLAY_PING_PONG, .repeat_count = 3), "011122111011122|2");
    assert_plays(PLAY(.clip = UNEVEN, .mode = TRP_PLAY_PING_PONG, .repeat_count = 4, .flags = TRP_SPRITE_REVERSE),
                 "22111011122111011122|2");
    assert_plays(PLAY(.clip = SINGLE, .mode = TRP_PLAY_PING_PONG, .repeat_count = 3), "333|3");
}

TEST(speed_scales_time_either_way)
{
    assert_plays(PLAY(.clip = THREE, .speed = 0.5F), "00112200");
    assert_plays(PLAY(.clip = UNEVEN, .speed = -1), "2211102211");
    assert_plays(PLAY(.clip = TWICE, .speed = -1), "210210|0");
    assert_plays(PLAY(.clip = THREE, .flags = TRP_SPRITE_PAUSED, .start_s = 0.1), "111");
}

TEST(pausing_and_changing_speed_carry_on_from_the_same_place)
{
    trp_sprite_player player = start(PLAY(.clip = FOUR), 0);
    trp_sprite_set_paused(&player, true, 150 * MS);
    assert_int_equal(frame_at(&player, DAY), 1);
    trp_sprite_set_paused(&player, false, DAY);
    assert_int_equal(frame_at(&player, DAY + 50 * MS - 1), 1);
    assert_int_equal(frame_at(&player, DAY + 50 * MS), 2);

    assert_ok(trp_sprite_set_speed(&player, -2, DAY + 60 * MS, ERR));
    assert_int_equal(trp_sprite_position(&player, DAY + 70 * MS), 190 * MS);
    assert_int_equal(frame_at(&player, DAY + 170 * MS), 3);
    assert_true(player.events & TRP_SPRITE_EVENT_LOOP);
}

TEST(an_ended_clip_can_be_played_back_out)
{
    trp_sprite_player player = start(PLAY(.clip = THREE, .mode = TRP_PLAY_CLAMP), 0);
    assert_int_equal(frame_at(&player, DAY), 2);
    assert_ok(trp_sprite_set_speed(&player, -1, DAY, ERR));
    assert_false(trp_sprite_step(asset, &player, DAY + 50 * MS));
    assert_int_equal(frame_at(&player, DAY + 150 * MS), 1);
}

TEST(seeking_and_switching_show_at_once)
{
    trp_sprite_player player = start(PLAY(.clip = FOUR, .flags = TRP_SPRITE_CONTINUE), 7);
    assert_ok(trp_sprite_seek(asset, &player, 1150 * MS, 10 * MS, ERR));
    assert_int_equal(player.frame, 3);
    assert_int_equal(frame_at(&player, 10 * MS), 3);
    assert_int_equal(player.events, TRP_SPRITE_EVENT_FRAME);

    assert_ok(trp_sprite_play(asset, &player, PLAY(.clip = FOUR, .flags = TRP_SPRITE_CONTINUE), 20 * MS, ERR));
    assert_int_equal(trp_sprite_position(&player, 20 * MS), 1160 * MS);
    assert_ok(trp_sprite_play(asset, &player, PLAY(.clip = THREE, .flags = TRP_SPRITE_CONTINUE), 20 * MS, ERR));
    assert_int_equal(player.frame, 0);
}

TEST(left_over_time_carries_and_a_long_step_skips_frames)
{
    trp_sprite_player player = start(PLAY(.clip = FOUR), 0);
    assert_int_equal(frame_at(&player, 160 * MS), 1);
    assert_int_equal(frame_at(&player, 200 * MS), 2);
    assert_int_equal(player.events, TRP_SPRITE_EVENT_FRAME);
    assert_int_equal(frame_at(&player, 299 * MS), 2);
    assert_int_equal(player.events, 0);
    assert_int_equal(frame_at(&player, 1050 * MS), 2);
    assert_int_equal(player.events, TRP_SPRITE_EVENT_FRAME | TRP_SPRITE_EVENT_LOOP);
}

TEST(the_end_is_reported_once)
{
    trp_sprite_player player = start(PLAY(.clip = THREE, .mode = TRP_PLAY_CLAMP), 0);
    frame_at(&player, 300 * MS - 1);
    assert_int_equal(player.events, TRP_SPRITE_EVENT_FRAME);
    frame_at(&player, 300 * MS);
    assert_int_equal(player.events, TRP_SPRITE_EVENT_END);
    frame_at(&player, 900 * MS);
    assert_int_equal(player.events, 0);
}

/* A digit for each key, 'L' before one that starts a loop, and 'E' for the end. */
static void assert_steps(const trp_sprite_play_desc *desc, trp_ticks until, const char *expected)
{
    static const trp_ticks steps[] = {MS, 17 * MS, 100 * MS, 333 * MS, DAY};
    for (size_t i = 0; i < TRP_COUNT_OF(steps); i++) {
        trp_sprite_player player = start(desc, 0);
        char seen[64] = "";
        size_t count = 0;
        for (trp_ticks now = 0; now < until;) {
            now = TRP_MIN(now + steps[i], until);
            while (count < sizeof seen - 3 && trp_sprite_step(asset, &player, now)) {
                if (player.events & TRP_SPRITE_EVENT_LOOP)
                    seen[count++] = 'L';
                if (player.events & TRP_SPRITE_EVENT_FRAME)
                    seen[count++] = (char)('0' + player.frame);
                if (player.events & TRP_SPRITE_EVENT_END)
                    seen[count++] = 'E';
            }
        }
        assert_string_equal(seen, expected);
    }
}

TEST(stepping_misses_no_key_at_any_time_step)
{
    assert_steps(PLAY(.clip = THREE), 750 * MS, "012L012L01");
    assert_steps(PLAY(.clip = TWICE), 5000 * MS, "012L012E");
    assert_steps(PLAY(.clip = TWICE, .speed = -1), 5000 * MS, "210L210E");
    assert_steps(PLAY(.clip = UNEVEN, .mode = TRP_PLAY_PING_PONG, .repeat_count = 3), 5000 * MS, "0121L012E");
    assert_steps(PLAY(.clip = SINGLE), 250 * MS, "3L3L3");
}

TEST(four_frames_stay_in_phase_for_an_hour)
{
    static const trp_ticks rates_hz[] = {30, 60, 144};
    for (size_t i = 0; i < TRP_COUNT_OF(rates_hz); i++) {
        trp_sprite_player player = start(PLAY(.clip = FOUR), 0);
        trp_ticks now = 0;
        uint32_t loops = 0;
        for (trp_ticks step = 1; step <= 3600 * rates_hz[i]; step++) {
            now += trp_ticks_from_seconds(1.0 / (double)rates_hz[i]);
            require(frame_at(&player, now) == step * 10 / rates_hz[i] % 4, "out of phase at step %d", (int)step);
            loops += (player.events & TRP_SPRITE_EVENT_LOOP) != 0;
        }
        assert_int_equal(loops, 9000);
    }

    rng r = {4};
    trp_sprite_player player = start(PLAY(.clip = FOUR), 0);
    for (int64_t microseconds = 0, now = 0; microseconds < INT64_C(3600000000);) {
        const int64_t step =
            5 * (int64_t)(random_below(&r, 50) ? 3000 + random_below(&r, 700) : random_below(&r, 400000));
        microseconds += step;
        now += trp_ticks_from_seconds((double)step / 1e6);
        assert_int_equal(frame_at(&player, now), microseconds / 100000 % 4);
    }
}

TEST(frames_change_on_the_exact_tick_after_thirty_days)
{
    trp_sprite_player player = start(PLAY(.clip = FOUR, .speed = 1.25F), 0);
    for (uint32_t i = 0; i < 12; i++) {
        assert_int_equal(frame_at(&player, 30 * DAY + 80 * MS * i - 1), (i + 3) % 4);
        assert_int_equal(frame_at(&player, 30 * DAY + 80 * MS * i), i % 4);
    }
}

TEST(a_batch_gives_what_single_players_give)
{
    enum {
        COUNT = 700
    };
    static trp_sprite_player batch[COUNT], singles[COUNT];
    rng r = {9};
    for (size_t i = 0; i < COUNT; i++) {
        trp_sprite_play_desc desc = {.struct_size = sizeof desc, .clip = random_below(&r, TWICE + 1)};
        desc.mode = random_below(&r, 3);
        desc.flags = random_below(&r, 2) ? TRP_SPRITE_REVERSE : 0;
        desc.repeat_count = random_below(&r, 4);
        desc.speed = random_between(&r, -3, 3);
        batch[i] = singles[i] = start(&desc, random_below(&r, 500) * MS);
    }
    for (trp_ticks now = 0; now < 1500 * MS; now += 47 * MS) {
        trp_sprite_advance(asset, batch, COUNT, now);
        for (size_t i = 0; i < COUNT; i++) {
            trp_sprite_events stepped = 0;
            while (trp_sprite_step(asset, &singles[i], now))
                stepped |= singles[i].events;
            assert_int_equal(batch[i].frame, singles[i].frame);
            assert_int_equal(batch[i].events, stepped);
        }
    }
}

TEST(wrong_calls_change_nothing)
{
    trp_sprite_player player = start(PLAY(.clip = UNEVEN), 0);
    const trp_sprite_player before = player;
    assert_fails(trp_sprite_play(asset, &player, PLAY(.clip = 9), 1, ERR), TRP_ERR_ARGUMENT, "no sprite clip 9");
    assert_fails(trp_sprite_play(asset, &player, PLAY(.mode = 3), 1, ERR), TRP_ERR_ARGUMENT, "mode");
    assert_fails(trp_sprite_play(asset, &player, PLAY(.repeat_count = 70000), 1, ERR), TRP_ERR_ARGUMENT, "repeats");
    assert_fails(trp_sprite_play(asset, &player, PLAY(.start_s = INFINITY), 1, ERR), TRP_ERR_ARGUMENT, "start_s");
    assert_fails(trp_sprite_set_speed(&player, NAN, 1, ERR), TRP_ERR_ARGUMENT, "speed");
    assert_fails(trp_sprite_set_speed(&player, 128, 1, ERR), TRP_ERR_ARGUMENT, "speed");
    assert_memory_equal(&player, &before, sizeof player);
}

TEST(a_player_with_another_assets_clip_shows_nothing)
{
    trp_sprite_player player = {.playback = {.clip = 9, .speed = 1 << 24}};
    assert_int_equal(frame_at(&player, DAY), TRP_NONE);
    assert_false(trp_sprite_step(asset, &player, DAY));
}

TEST(the_ends_of_the_clock_are_safe)
{
    trp_sprite_player player = start(PLAY(.clip = UNEVEN, .speed = 127, .mode = TRP_PLAY_PING_PONG), INT64_MIN);
    assert_true(frame_at(&player, INT64_MAX) < 3);
    assert_ok(trp_sprite_seek(asset, &player, INT64_MIN, 0, ERR));
    assert_true(player.frame < 3);
}

TEST(going_beyond_the_start_is_not_an_end)
{
    for (int32_t speed = -1; speed <= 1; speed += 2) {
        trp_sprite_player player =
            start(PLAY(.clip = FOUR, .mode = TRP_PLAY_CLAMP, .speed = (float)speed, .start_s = -1), 0);
        assert_int_equal(frame_at(&player, 0), speed < 0 ? 3 : 0);
        assert_int_equal(player.events, TRP_SPRITE_EVENT_FRAME);
        assert_ok(trp_sprite_seek(asset, &player, speed < 0 ? 400 * MS : -MS, 0, ERR));
        assert_false(trp_sprite_has_ended(&player, 0));
        assert_int_equal(frame_at(&player, 150 * MS), speed < 0 ? 2 : 1);
        assert_int_equal(player.events, TRP_SPRITE_EVENT_FRAME);
    }
}

TEST(unknown_flags_are_refused_and_a_null_player_is_harmless)
{
    trp_sprite_player player = {0};
    assert_fails(trp_sprite_play(asset, &player, PLAY(.flags = 0x20), 0, ERR), TRP_ERR_ARGUMENT, "flags 0x20");
    assert_fails(trp_sprite_play(asset, &player, PLAY(.flags = TRP_PLAY_CLAMP), 0, ERR), TRP_ERR_ARGUMENT, "flags");
    trp_sprite_advance(asset, NULL, 1, 0);
    trp_sprite_set_paused(NULL, true, 0);
    assert_false(trp_sprite_step(asset, NULL, 0) || trp_sprite_has_ended(NULL, 0) || trp_sprite_position(NULL, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_loop_hold_and_reverse),
        cmocka_unit_test(ping_pong_doubles_no_end),
        cmocka_unit_test(repeats_count_passes),
        cmocka_unit_test(speed_scales_time_either_way),
        cmocka_unit_test(pausing_and_changing_speed_carry_on_from_the_same_place),
        cmocka_unit_test(an_ended_clip_can_be_played_back_out),
        cmocka_unit_test(seeking_and_switching_show_at_once),
        cmocka_unit_test(left_over_time_carries_and_a_long_step_skips_frames),
        cmocka_unit_test(the_end_is_reported_once),
        cmocka_unit_test(stepping_misses_no_key_at_any_time_step),
        cmocka_unit_test(four_frames_stay_in_phase_for_an_hour),
        cmocka_unit_test(frames_change_on_the_exact_tick_after_thirty_days),
        cmocka_unit_test(a_batch_gives_what_single_players_give),
        cmocka_unit_test(wrong_calls_change_nothing),
        cmocka_unit_test(a_player_with_another_assets_clip_shows_nothing),
        cmocka_unit_test(the_ends_of_the_clock_are_safe),
        cmocka_unit_test(going_beyond_the_start_is_not_an_end),
        cmocka_unit_test(unknown_flags_are_refused_and_a_null_player_is_harmless),
    };
    return cmocka_run_group_tests(tests, make_asset, destroy_asset);
}
