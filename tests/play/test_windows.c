/* Windows, footfalls, curves, warps, and sending a machine to a state. */
#include <troupe/troupe.h>

#include "support/random_asset.h"
#include "support/test.h"

enum {
    CLIPS = 4,
    LAYERS = 2,
    WINDOWS = 5
};

static const char *const CLIP_NAMES[CLIPS] = {"c0", "c1", "c2", "c3"};

/* Every clip lasts a second. */
static trp_asset *make_asset(void)
{
    trp_asset *asset = random_asset(&(rng){1}, &(random_asset_desc){.joint_count = 3, .clip_count = CLIPS});
    for (uint32_t i = 0; i < CLIPS; i++)
        asset->clips[i].info.duration_s = 1;
    return asset;
}

static void edit_clip(trp_asset *asset, trp_clip_edit edit)
{
    assert_ok(trp_asset_edit(asset, TRP_DESC(trp_edit_desc, .clips = &edit, .clip_count = 1), ERR));
}

static trp_animator *watched(const trp_asset *asset, uint32_t kinds)
{
    trp_animator *animator = NULL;
    assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, ERR));
    assert_ok(trp_animator_watch(animator, 0, TRP_DESC(trp_watch_desc, .kinds = kinds, .queue_size = 256), ERR));
    return animator;
}

#define PLAY(...) assert_ok(trp_animator_play(animator, 0, TRP_DESC(trp_play_desc, __VA_ARGS__), ERR))
#define WAIT(seconds) assert_ok(trp_animator_advance(animator, trp_ticks_from_seconds(seconds), ERR))
#define END() (trp_animator_destroy(animator), trp_asset_destroy(asset))

static void expect_event(trp_animator *animator, trp_event_kind kind, double age_s, double value)
{
    const trp_event *event = trp_animator_poll_event(animator, 0);
    require(event && event->kind == kind, "the next event is not of kind %u", kind);
    assert_near((double)event->age / TRP_TICKS_PER_SECOND, age_s, 1e-6);
    assert_near(event->value, value, 0);
}

TEST(a_window_opens_and_closes_on_time_and_when_its_clip_is_interrupted)
{
    trp_asset *asset = make_asset();
    edit_clip(asset, (trp_clip_edit){"c0", .windows = &(trp_window){"hit", 0.25F, 0.5F, 7, 0}, .window_count = 1});
    trp_animator *animator = watched(asset, 1 << TRP_EVENT_OPEN | 1 << TRP_EVENT_CLOSE);
    PLAY(.clip = 0);
    WAIT(1.3);
    expect_event(animator, TRP_EVENT_OPEN, 1.05, 7);
    expect_event(animator, TRP_EVENT_CLOSE, 0.8, 7);
    expect_event(animator, TRP_EVENT_OPEN, 0.05, 7);
    assert_string_equal(trp_animator_open_window(animator, 0, NULL, 0)->name, "hit");
    assert_null(trp_animator_open_window(animator, 0, "cancel", 0));
    PLAY(.clip = 1);
    expect_event(animator, TRP_EVENT_CLOSE, 0, 7);
    assert_null(trp_animator_open_window(animator, 0, NULL, 0));
    END();
}

static void random_order(rng *r, trp_animator *animator, trp_space space)
{
    const uint32_t layer = random_below(r, LAYERS);
    const float time_s = (float)random_below(r, 9) / 8, speed = (float)random_below(r, 9) / 2 - 2;
    static const trp_play_flags FLAGS[] = {
        0, 0, TRP_PLAY_CUT, TRP_PLAY_ONCE, TRP_PLAY_KEEP_PHASE, TRP_PLAY_PAUSED, TRP_PLAY_INERTIAL};
    const trp_play_flags flags = FLAGS[random_below(r, TRP_COUNT_OF(FLAGS))];
    const uint32_t clip = random_below(r, CLIPS), mode = random_below(r, 3);
    switch (random_below(r, 14)) {
    case 0:
    case 1:
        PLAY(.layer = layer, .clip = clip, .mode = mode, .flags = flags, .speed = speed, .start_s = time_s);
        break;
    case 2:
        PLAY(.layer = layer, .space = space, .x = time_s, .speed = speed, .flags = flags & TRP_PLAY_KEEP_PHASE);
        break;
    case 3:
        trp_animator_set_blend_point(animator, 0, layer, time_s, 0, NULL);
        break;
    case 4:
        assert_ok(trp_animator_seek(animator, 0, layer, time_s, ERR));
        break;
    case 5:
        assert_ok(trp_animator_set_speed(animator, 0, layer, speed, ERR));
        break;
    case 6:
        assert_ok(trp_animator_set_paused(animator, 0, layer, mode == 0, ERR));
        break;
    case 7:
        assert_ok(trp_animator_set_active(animator, 0, mode != 0, ERR));
        break;
    case 8:
        assert_ok(trp_animator_stop(animator, 0, layer, time_s / 4, ERR));
        break;
    default:
        WAIT(mode == 0 ? time_s : mode == 1 ? random_between(r, 0, 0.1F) : random_between(r, 0, 2));
    }
}

/* What the events have said is open. A window's value is its number among all the clips'. */
typedef struct ledger {
    bool is_open[LAYERS][CLIPS * WINDOWS];
    uint32_t open_count, opened;
} ledger;

static void enter_event(ledger *book, const trp_event *event)
{
    require(event->kind != TRP_EVENT_LOST, "events were lost");
    bool *is_open = &book->is_open[event->layer][(uint32_t)event->value];
    require(*is_open == (event->kind == TRP_EVENT_CLOSE), "window %g has event %u twice", event->value, event->kind);
    *is_open = !*is_open;
    book->open_count += *is_open ? 1 : UINT32_MAX;
    book->opened += *is_open;
}

TEST(windows_pair_up_under_any_calls_in_both_queues)
{
    for (uint64_t seed = 0; seed < 150; seed++) {
        rng r = {seed};
        trp_asset *asset = make_asset();
        for (uint32_t i = 0; i < CLIPS * WINDOWS; i++) {
            const uint32_t start = random_below(&r, 9), end = start + random_below(&r, 9 - start);
            const trp_window window = {"w", (float)start / 8, (float)end / 8, (float)i, 0};
            edit_clip(asset, (trp_clip_edit){CLIP_NAMES[i % CLIPS], .windows = &window, .window_count = 1});
        }
        assert_ok(trp_asset_set_footfalls(asset, 0, (float[]){0.25F, 0.625F}, 2, ERR));
        assert_ok(trp_asset_set_footfalls(asset, 1, (float[]){0.5F, 0}, 2, ERR));
        assert_ok(trp_asset_add_event(asset, 1, "noise", 0.5F, ERR));
        const uint32_t kinds = 1 << TRP_EVENT_OPEN | 1 << TRP_EVENT_CLOSE;
        trp_animator *animator = watched(asset, kinds);
        assert_ok(trp_animator_listen(animator, TRP_DESC(trp_listen_desc, .kinds = kinds), ERR));
        const trp_blend_point points[] = {{"c0", .x = 0}, {"c1", .x = 0.5F}, {"c2", .x = 1}};
        trp_space space;
        assert_ok(trp_animator_add_space(
            animator, TRP_DESC(trp_space_desc, .points = points, .point_count = 3, .sync = seed % 2), &space, ERR));

        ledger own = {0}, shared = {0};
        for (uint32_t call = 0; call < 200; call++) {
            random_order(&r, animator, space);
            for (const trp_event *event; (event = trp_animator_poll_event(animator, 0));)
                enter_event(&own, event);
            for (const trp_event *event; (event = trp_animator_next_event(animator));)
                enter_event(&shared, event);
            uint32_t count = 0;
            while (trp_animator_open_window(animator, 0, NULL, count))
                count++;
            require(own.open_count == count && shared.open_count == count,
                    "seed %u, call %u: %u are open, and the queues say %u and %u", (uint32_t)seed, call, count,
                    own.open_count, shared.open_count);
        }
        assert_ok(trp_animator_remove(animator, 0, ERR));
        for (const trp_event *event; (event = trp_animator_next_event(animator));)
            enter_event(&shared, event);
        assert_int_equal(shared.open_count, 0);
        assert_true(own.opened > 20 && own.opened == shared.opened);
        END();
    }
}

TEST(footfalls_are_read_back_and_fire_only_for_those_who_ask)
{
    trp_asset *asset = make_asset();
    assert_ok(trp_asset_set_footfalls(asset, 0, (float[]){0.75F, 0.25F}, 2, ERR));
    const trp_clip_info *info = trp_asset_clip(asset, 0);
    assert_true(info->footfall_count == 2 && info->footfalls[0].time_s == 0.25F && info->footfalls[0].leg == 1);
    trp_animator *animator = watched(asset, 0);
    PLAY(.clip = 0);
    WAIT(0.5);
    assert_null(trp_animator_poll_event(animator, 0));
    assert_ok(trp_animator_watch(animator, 0, TRP_DESC(trp_watch_desc, .kinds = 1 << TRP_EVENT_FOOTFALL), ERR));
    WAIT(1);
    expect_event(animator, TRP_EVENT_FOOTFALL, 0.75, 0);
    expect_event(animator, TRP_EVENT_FOOTFALL, 0.25, 1);
    END();
}

static float curve_of(const trp_animator *animator, const char *name)
{
    float value = NAN;
    assert_ok(trp_animator_get_curve(animator, 0, name, &value, ERR));
    return value;
}

TEST(curves_blend_as_the_pose_does_and_masks_can_name_them)
{
    trp_asset *asset = make_asset();
    static const trp_curve_key RISING[] = {{0, 0}, {1, 8}}, HIGH[] = {{0, 20}};
    edit_clip(asset, (trp_clip_edit){"c0", .curves = (trp_clip_curve[]){{"a", RISING, 2, 0}, {"b", RISING, 2, 0}},
                                     .curve_count = 2});
    edit_clip(asset, (trp_clip_edit){"c1", .curves = (trp_clip_curve[]){{"a", HIGH, 1, 0}, {"b", HIGH, 1, 0}},
                                     .curve_count = 2});
    trp_animator *animator = watched(asset, 0);
    PLAY(.clip = 0, .flags = TRP_PLAY_CUT);
    PLAY(.clip = 1, .fade_s = 1);
    PLAY(.layer = 1, .clip = 2, .flags = TRP_PLAY_CUT); /* which has neither */
    WAIT(0.25);
    assert_near(curve_of(animator, "a"), 0.75 * 2 + 0.25 * 20, 1e-4);
    assert_fails(trp_animator_get_curve(animator, 0, "none", &(float){0}, ERR), TRP_ERR_NOT_FOUND, "'none'");
    PLAY(.clip = 1, .flags = TRP_PLAY_INERTIAL);
    assert_near(curve_of(animator, "a"), 6.5, 1e-4);
    WAIT(0.2);
    assert_near(curve_of(animator, "a"), 20, 1e-4);

    trp_mask only_a, all_but_a;
    assert_ok(trp_animator_add_mask(
        animator, TRP_DESC(trp_mask_desc, .curves = (const char *[]){"a"}, .curve_count = 1), &only_a, ERR));
    assert_ok(trp_animator_add_mask(animator, TRP_DESC(trp_mask_desc, .excluded_mask = only_a), &all_but_a, ERR));
    assert_fails(trp_animator_add_mask(animator,
                                       TRP_DESC(trp_mask_desc, .curves = (const char *[]){"z"}, .curve_count = 1),
                                       &only_a, ERR),
                 TRP_ERR_NOT_FOUND, "'z'");
    PLAY(.layer = 1, .clip = 0, .start_s = 0.5F, .flags = TRP_PLAY_CUT);
    assert_ok(trp_animator_set_layer(animator, 0, TRP_DESC(trp_layer_desc, .layer = 1, .mask = only_a), ERR));
    assert_true(fabsf(curve_of(animator, "a") - 4) < 1e-4F && curve_of(animator, "b") == 20);
    assert_ok(trp_animator_set_layer(
        animator, 0, TRP_DESC(trp_layer_desc, .layer = 1, .mask = all_but_a, .blend = TRP_BLEND_ADDITIVE), ERR));
    assert_true(curve_of(animator, "a") == 20 && fabsf(curve_of(animator, "b") - 24) < 1e-4F);
    END();
}

TEST(a_warp_arrives_at_any_frame_rate_through_a_fade)
{
    static const trp_motion_key LEAP[] = {{0, 0, 0}, {0, 0, 0}, {0.2F, 1, 0.3F}, {0.5F, 2, 0.4F}, {0.5F, 2, 0.4F}};
    trp_asset *asset = make_asset();
    asset->clips[0].motion = LEAP;
    asset->clips[0].motion_count = TRP_COUNT_OF(LEAP);
    edit_clip(asset, (trp_clip_edit){"c0", .windows = &(trp_window){"leap", 0.1F, 0.75F, 0, 0}, .window_count = 1});
    trp_motion motion;
    assert_ok(trp_asset_motion(asset, 0, 0, 1, &motion, ERR));
    assert_vec3_near(motion.translation, 0.5, 0, 2, 1e-6);
    assert_ok(trp_asset_motion(asset, 0, 2.5, 0.25, &motion, ERR));
    assert_near(motion.yaw, -1.1, 1e-6);

    for (uint64_t seed = 0; seed < 50; seed++) {
        rng r = {seed};
        trp_animator *animator = watched(asset, 0);
        const trp_placement target = {random_vec3(&r, -4, 4), random_between(&r, -3, 3), 0};
        trp_placement place = {{1, 0, 1}, 1, random_between(&r, 0.5F, 2)};
        const float step_s = random_between(&r, 0.004F, seed % 2 ? 0.02F : 0.6F);
        PLAY(.clip = 0, .mode = TRP_PLAY_CLAMP, .fade_s = 0.5F);
        for (uint32_t frame = 0; (float)frame * step_s < 1.2F; frame++) {
            const trp_vec3 before = place.position;
            WAIT(step_s);
            assert_ok(trp_animator_travel(animator, 0, TRP_DESC(trp_warp_desc, .window = "leap", .target = &target),
                                          &place, ERR));
            assert_true(trp_vec3_distance(before, place.position) <
                        ((float)(frame + 1) * step_s < 0.25F ? 1e-6F : 40 * step_s));
        }
        assert_near(trp_vec3_distance(place.position, target.position), 0, 1e-4);
        assert_near(remainderf(place.heading - target.heading, 2 * (float)TRP_PI), 0, 1e-4);
        trp_animator_destroy(animator);
    }
    trp_asset_destroy(asset);
}

TEST(a_blend_space_travels_at_the_velocity_that_it_is_told)
{
    static const trp_motion_key STRIDES[][2] = {
        {{0, 0, 0}, {0, 2.8F, 0}}, {{0, 0, 0}, {1, 0, 0}}, {{0, 0, 0}, {-1.5F, 0.5F, 0}}};
    trp_asset *asset = make_asset();
    for (uint32_t i = 1; i < CLIPS; i++) {
        asset->clips[i].motion = STRIDES[i - 1];
        asset->clips[i].motion_count = 2;
        asset->clips[i].info.duration_s = 0.4 + 0.3 * i;
    }
    trp_animator *animator = watched(asset, 0);
    const trp_blend_point points[] = {{.clip = "c0"}, {.clip = "c1"}, {.clip = "c2"}, {.clip = "c3"}};
    trp_space space;
    assert_ok(trp_animator_add_space(
        animator, TRP_DESC(trp_space_desc, .points = points, .point_count = 4, .axes = TRP_AXES_VELOCITY), &space,
        ERR));
    static const float WANTED[][2] = {{0.3F, 2}, {-0.4F, 1}, {0.5F, 0}, {0, 6}};
    for (uint32_t i = 0; i < TRP_COUNT_OF(WANTED); i++) {
        trp_motion motion;
        PLAY(.space = space, .x = WANTED[i][0], .y = WANTED[i][1], .flags = TRP_PLAY_CUT);
        WAIT(1);
        assert_ok(trp_animator_take_motion(animator, 0, &motion, ERR));
        assert_vec3_near(motion.translation, WANTED[i][0], 0, WANTED[i][1], 1e-3);
    }
    END();
}

static trp_animator *played_by_speed(const trp_asset *asset)
{
    trp_animator *animator = watched(asset, 0);
    const trp_blend_point points[] = {{.clip = "c0"}, {.clip = "c1"}};
    trp_space space;
    assert_ok(trp_animator_add_space(
        animator, TRP_DESC(trp_space_desc, .points = points, .point_count = 2, .axes = TRP_AXES_SPEED), &space, ERR));
    PLAY(.space = space, .x = 2, .flags = TRP_PLAY_CUT);
    return animator;
}

static void expect_speed(trp_animator *animator, double speed)
{
    trp_motion motion;
    for (uint32_t i = 0; i < 2; i++) { /* the first second lets the blend settle */
        WAIT(1);
        assert_ok(trp_animator_take_motion(animator, 0, &motion, ERR));
    }
    assert_near(motion.translation.z, speed, 1e-3);
}

TEST(a_space_by_speed_survives_a_patch_that_changes_a_stride)
{
    static const trp_motion_key STRIDES[][2] = {{{0, 0, 0}, {0, 3, 0}}, {{0, 0, 0}, {0, 5, 0}}};
    trp_asset *old = make_asset(), *asset = make_asset();
    old->clips[1].motion = STRIDES[0];
    asset->clips[1].motion = STRIDES[1];
    old->clips[1].motion_count = asset->clips[1].motion_count = 2;
    trp_animator *animator = played_by_speed(old);
    expect_speed(animator, 2);
    uint8_t saved[4096];
    assert_ok(trp_animator_save(animator, 0, saved, sizeof saved, ERR));
    assert_ok(trp_animator_set_asset(animator, asset, ERR));
    trp_asset_destroy(old);
    expect_speed(animator, 2);
    trp_animator_destroy(animator);

    animator = played_by_speed(asset);
    assert_ok(trp_animator_restore(animator, 0, saved, sizeof saved, ERR));
    assert_ok(trp_animator_set_blend_point(animator, 0, 0, 2.5F, 0, ERR));
    expect_speed(animator, 2.5);
    END();
}

static trp_layer_status status_of(const trp_animator *animator)
{
    trp_layer_status status = {.struct_size = sizeof status};
    assert_ok(trp_animator_get_layer(animator, 0, 0, &status, ERR));
    return status;
}

TEST(a_machine_can_be_sent_to_a_state_and_says_which_transition_runs)
{
    trp_asset *asset = make_asset();
    trp_animator *animator = watched(asset, 0);
    const trp_state states[] = {{"a", .clip = "c0"}, {"b", .clip = "c1"}, {"c", .clip = "c2"}};
    const trp_transition transitions[] = {
        {"c", "a", .exit_time = 0.5F, .fade_s = 0.2F, .play_flags = TRP_PLAY_INERTIAL},
        {"b", "c", .exit_time = 0.5F, .fade_s = 0.4F}};
    trp_machine machine;
    assert_ok(trp_animator_add_machine(animator,
                                       TRP_DESC(trp_machine_desc, .states = states, .state_count = 3,
                                                .transitions = transitions, .transition_count = 2),
                                       &machine, ERR));
    assert_fails(trp_animator_set_state(animator, 0, 0, "b", 0, ERR), TRP_ERR_ARGUMENT, "no state machine");
    assert_ok(trp_animator_start_machine(animator, 0, 0, machine, 0, ERR));
    assert_fails(trp_animator_set_state(animator, 0, 0, "d", 0, ERR), TRP_ERR_NOT_FOUND, "'d'");
    assert_ok(trp_animator_set_state(animator, 0, 0, "b", 0.2F, ERR));
    assert_true(status_of(animator).state == 1 && status_of(animator).transition == TRP_NONE);
    WAIT(0.6);
    uint8_t saved[4096];
    assert_ok(trp_animator_save(animator, 0, saved, sizeof saved, ERR));
    for (uint32_t round = 0; round < 2; round++) {
        assert_int_equal(status_of(animator).transition, 1);
        assert_near(status_of(animator).transition_progress, 0.25, 1e-4);
        WAIT(0.35);
        assert_int_equal(status_of(animator).transition, TRP_NONE);
        WAIT(0.15);
        assert_int_equal(status_of(animator).transition, 0);
        assert_near(status_of(animator).transition_progress, 0.5, 1e-4);
        assert_ok(trp_animator_restore(animator, 0, saved, sizeof saved, ERR));
    }
    END();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_window_opens_and_closes_on_time_and_when_its_clip_is_interrupted),
        cmocka_unit_test(windows_pair_up_under_any_calls_in_both_queues),
        cmocka_unit_test(footfalls_are_read_back_and_fire_only_for_those_who_ask),
        cmocka_unit_test(curves_blend_as_the_pose_does_and_masks_can_name_them),
        cmocka_unit_test(a_warp_arrives_at_any_frame_rate_through_a_fade),
        cmocka_unit_test(a_blend_space_travels_at_the_velocity_that_it_is_told),
        cmocka_unit_test(a_space_by_speed_survives_a_patch_that_changes_a_stride),
        cmocka_unit_test(a_machine_can_be_sent_to_a_state_and_says_which_transition_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
