#include "base/error.h"
#include "play/change_tracking.h"
#include "play/stage.h"
#include "support/counting_allocator.h"

static uint32_t add_character(const stage *s)
{
    uint32_t character;
    assert_ok(trp_animator_add(s->animator, &character, ERR));
    return character;
}

TEST(removed_numbers_are_given_out_again_in_the_rest_pose)
{
    const stage s = stage_open(0);
    PLAY(&s, .clip = RELOAD, .flags = TRP_PLAY_ONCE);
    assert_ok(trp_animator_watch(s.animator, 0, NULL, ERR));
    advance(&s, 1);
    assert_ok(trp_animator_remove(s.animator, 1, ERR));
    assert_ok(trp_animator_remove(s.animator, 0, ERR));
    assert_fails(trp_animator_remove(s.animator, 0, ERR), TRP_ERR_ARGUMENT, "removed");
    assert_fails(trp_animator_play(s.animator, 0, TRP_DESC(trp_play_desc, .layer = 1), ERR), TRP_ERR_ARGUMENT,
                 "removed");
    advance(&s, 5);

    for (uint32_t expected = 0; expected < 3; expected++)
        assert_int_equal(add_character(&s), expected);
    assert_int_equal(trp_animator_count(s.animator), 3);
    assert_true(hips_x(&s) == 0 && layer_status(&s, 0).active);
    assert_null(trp_animator_poll_event(s.animator, 0));
    stage_close(&s);
}

TEST(growing_keeps_playback_and_timers)
{
    const stage s = stage_open(0);
    PLAY(&s, .clip = RELOAD, .flags = TRP_PLAY_ONCE);
    for (uint32_t i = 0; i < 200; i++)
        add_character(&s);
    advance(&s, 1.95);
    assert_near(clip_weight(&s, RELOAD), 0.5, 1e-5);
    stage_close(&s);
}

static void assert_changes(const stage *s, uint32_t expected_count, uint32_t expected_first)
{
    uint32_t count;
    const uint32_t *changes = trp_animator_changes(s->animator, &count);
    assert_int_equal(count, expected_count);
    assert_true(count == 0 || changes[0] == expected_first);
    trp_animator_clear_changes(s->animator);
}

TEST(a_mirror_hears_of_each_change_once_and_of_nothing_else)
{
    const stage s = stage_open(0);
    assert_ok(trp_animator_watch(s.animator, 0, NULL, ERR));
    assert_ok(trp_animator_attach_tracker(s.animator, ERR));
    assert_fails(trp_animator_attach_tracker(s.animator, ERR), TRP_ERR_ARGUMENT, "already");
    assert_changes(&s, 4, 0);

    PLAY(&s, .clip = WALK, .layer = 1);
    PLAY(&s, .clip = RELOAD, .layer = 1, .flags = TRP_PLAY_ONCE);
    assert_changes(&s, 1, 1);
    advance(&s, 1.8);
    trp_animator_poll_event(s.animator, 0);
    assert_changes(&s, 0, 0);
    advance(&s, 1);
    assert_changes(&s, 1, 1);
    add_character(&s);
    assert_changes(&s, 2, 4);

    trp_animator_detach_tracker(s.animator);
    PLAY(&s, .clip = WALK);
    assert_changes(&s, 0, 0);
    stage_close(&s);
}

TEST(a_batch_plays_all_or_nothing)
{
    enum {
        COUNT = 40
    };
    const stage s = stage_open(0);
    uint32_t characters[COUNT];
    trp_play_desc descs[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        characters[i] = i % 2;
        descs[i] = *TRP_DESC(trp_play_desc, .clip = i % CLIP_COUNT, .flags = TRP_PLAY_CUT);
    }
    characters[COUNT - 1] = 1000;
    assert_fails(trp_animator_play_many(s.animator, characters, descs, COUNT, ERR), TRP_ERR_ARGUMENT,
                 "play 39: no character 1000");
    descs[COUNT - 1].struct_size *= 2;
    assert_fails(trp_animator_play_many(s.animator, characters, descs, COUNT, ERR), TRP_ERR_ARGUMENT, "struct_size");
    assert_int_equal(layer_status(&s, 0).clip, TRP_NONE);
    assert_ok(trp_animator_play_many(s.animator, characters, descs, COUNT - 1, ERR));
    assert_int_equal(layer_status(&s, 0).clip, (COUNT - 2) % CLIP_COUNT);
    stage_close(&s);
}

TEST(wrong_calls_are_refused_with_the_reason)
{
    const stage s = stage_open(0);
#define REFUSE_PLAY(reason, ...) \
    assert_fails(trp_animator_play(s.animator, 0, TRP_DESC(trp_play_desc, __VA_ARGS__), ERR), TRP_ERR_ARGUMENT, reason)
    REFUSE_PLAY("no clip", .clip = TRP_NONE);
    REFUSE_PLAY("no layer 2", .layer = 2);
    REFUSE_PLAY("mode", .mode = 3);
    REFUSE_PLAY("flags", .flags = 1024);
    REFUSE_PLAY("flags", .flags = TRP_PLAY_CLAMP);
    REFUSE_PLAY("mode", .mode = TRP_PLAY_CUT);
    REFUSE_PLAY("finite", .speed = NAN);
    REFUSE_PLAY("fade_s", .fade_s = -1);
    REFUSE_PLAY("no blend space", .space = 1);
    assert_fails(trp_animator_play(s.animator, 0, &(trp_play_desc){0}, ERR), TRP_ERR_ARGUMENT, "struct_size");
    assert_fails(trp_animator_play(NULL, 0, NULL, ERR), TRP_ERR_ARGUMENT, "NULL");
    assert_fails(trp_animator_advance(s.animator, -1, ERR), TRP_ERR_ARGUMENT, "negative");
    assert_fails(trp_animator_advance(s.animator, INT64_MAX, ERR), TRP_ERR_LIMIT, "clock");
    assert_fails(trp_animator_set_weight(s.animator, 0, 0, 2, 0, ERR), TRP_ERR_ARGUMENT, "weight");
    assert_fails(trp_animator_set_layer(s.animator, 0, TRP_DESC(trp_layer_desc, .mask = 1), ERR), TRP_ERR_ARGUMENT,
                 "mask");
    trp_animator *other;
    assert_fails(trp_animator_create(s.asset, TRP_DESC(trp_animator_desc, .slots_per_layer = 1), &other, ERR),
                 TRP_ERR_LIMIT, "slots_per_layer");
    assert_fails(trp_animator_create(s.asset, TRP_DESC(trp_animator_desc, .character_count = UINT32_MAX), &other, ERR),
                 TRP_ERR_LIMIT, "limit");
    stage_close(&s);
}

TEST(a_character_of_two_layers_takes_what_is_reported_and_under_512_bytes)
{
    enum {
        COUNT = 10000
    };
    trp_asset *asset = stage_asset();
    uint64_t bytes[2];
    size_t reported = 0;
    for (uint32_t i = 0; i < 2; i++) {
        allocation_counts counts = {0};
        const trp_allocator allocator = counting_allocator(&counts);
        trp_animator *animator;
        assert_ok(trp_animator_create(
            asset, TRP_DESC(trp_animator_desc, .character_count = (i + 1) * COUNT, .allocator = &allocator), &animator,
            ERR));
        bytes[i] = counts.bytes;
        reported = trp_animator_character_bytes(animator);
        trp_animator_destroy(animator);
    }
    assert_in_range(reported, (bytes[1] - bytes[0]) / COUNT, (bytes[1] - bytes[0]) / COUNT + 1);
    assert_in_range(reported, 256, 512);
    trp_asset_destroy(asset);
}

static trp_status furnish(trp_animator *animator, trp_error *err)
{
    const trp_blend_point points[] = {{.clip = "walk"}, {.clip = "run", .x = 1}};
    const trp_parameter parameters[] = {{.name = "speed"}};
    const trp_state states[] = {{.name = "move", .space = 1, .x = "speed"}};
    uint32_t handle;
    TRP_TRY(trp_animator_add(animator, &handle, err));
    TRP_TRY(trp_animator_watch(animator, handle, NULL, err));
    TRP_TRY(trp_animator_add_mask(animator, TRP_DESC(trp_mask_desc, .range_count = 2), &handle, err));
    TRP_TRY(
        trp_animator_add_space(animator, TRP_DESC(trp_space_desc, .point_count = 2, .points = points), &handle, err));
    return trp_animator_add_machine(
        animator,
        TRP_DESC(trp_machine_desc, .parameter_count = 1, .parameters = parameters, .state_count = 1, .states = states),
        &handle, err);
}

static trp_status make_everything(const trp_allocator *allocator, void *asset, trp_error *err)
{
    trp_animator *animator;
    TRP_TRY(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .allocator = allocator), &animator, err));
    const trp_status status = furnish(animator, err);
    trp_animator_destroy(animator);
    return status;
}

TEST(running_out_of_memory_leaks_nothing)
{
    trp_asset *asset = stage_asset();
    fail_each_allocation(make_everything, asset);
    trp_asset_destroy(asset);
}

TEST(an_older_programs_shorter_structs_are_understood)
{
    const stage s = stage_open(0);
    const uint32_t size = offsetof(trp_play_desc, mode), characters[] = {0, 0};
    const union {
        uint32_t words[12];
        trp_play_desc first;
    } descs = {{size, 1, 1, size, 2, 0}};
    assert_ok(trp_animator_play_many(s.animator, characters, &descs.first, 2, ERR));
    assert_int_equal(layer_status(&s, 0).clip, 2);

    trp_layer_status status = {offsetof(trp_layer_status, clip) + sizeof status.clip, .speed = 99};
    assert_ok(trp_animator_get_layer(s.animator, 0, 1, &status, ERR));
    assert_true(status.clip == 1 && status.speed == 99);
    stage_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(removed_numbers_are_given_out_again_in_the_rest_pose),
        cmocka_unit_test(growing_keeps_playback_and_timers),
        cmocka_unit_test(a_mirror_hears_of_each_change_once_and_of_nothing_else),
        cmocka_unit_test(a_batch_plays_all_or_nothing),
        cmocka_unit_test(wrong_calls_are_refused_with_the_reason),
        cmocka_unit_test(a_character_of_two_layers_takes_what_is_reported_and_under_512_bytes),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(an_older_programs_shorter_structs_are_understood),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
