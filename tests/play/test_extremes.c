/* Random calls with the numbers that games pass by accident. Each either fails and changes nothing, or leaves a state
 * that still plays, saves and restores. */
#include <float.h>

#include "play/script.h"

enum {
    SEEDS = 24,
    CALLS = 600,
    MOST_POLLS = 50
};

static float extreme(rng *r)
{
    const float values[] = {0, -0.0F, 1,     -1,       0.5F,    0.03F,    2,   1e-9F,
                            3, 1e4F,  -1e4F, -FLT_MAX, FLT_MAX, INFINITY, NAN, FLT_TRUE_MIN};
    return random_below(r, 2) ? values[random_below(r, TRP_COUNT_OF(values))] : random_between(r, 0, 1);
}

static trp_status extreme_play(rng *r, trp_animator *animator, uint32_t layer)
{
    const trp_play_flags flags[] = {TRP_PLAY_CUT, TRP_PLAY_PAUSED, TRP_PLAY_ONCE, TRP_PLAY_KEEP_PHASE,
                                    TRP_PLAY_INERTIAL};
    trp_play_desc desc = {.struct_size = sizeof desc, .layer = layer};
    desc.clip = random_below(r, CLIP_COUNT + 1);
    desc.mode = random_below(r, 3);
    desc.space = random_below(r, 2) ? random_below(r, 4) : 0;
    for (uint32_t i = 0; i < TRP_COUNT_OF(flags); i++)
        desc.flags |= random_below(r, 4) ? 0 : flags[i];
    float *const numbers[] = {&desc.speed, &desc.fade_s, &desc.start_s, &desc.fade_out_s, &desc.x, &desc.y};
    for (uint32_t i = 0; i < TRP_COUNT_OF(numbers); i++)
        *numbers[i] = extreme(r);
    return trp_animator_play(animator, 0, &desc, NULL);
}

static trp_status extreme_call(rng *r, trp_animator *animator)
{
    const char *const parameters[] = {"speed", "pace", "go", "unknown", NULL};
    const uint32_t layer = random_below(r, 21) / 10, choice = random_below(r, 5);
    const float a = extreme(r), b = extreme(r);
    switch (random_below(r, 14)) {
    case 0:
        return trp_animator_stop(animator, 0, layer, a, NULL);
    case 1:
        return trp_animator_set_speed(animator, 0, layer, a, NULL);
    case 2:
        return trp_animator_set_paused(animator, 0, layer, choice == 0, NULL);
    case 3:
        return trp_animator_seek(animator, 0, layer, a, NULL);
    case 4:
        return trp_animator_set_weight(animator, 0, layer, a, b, NULL);
    case 5:
        return trp_animator_set_blend_point(animator, 0, layer, a, b, NULL);
    case 6:
        return trp_animator_start_machine(animator, 0, layer, choice / 2, a, NULL);
    case 7:
        return trp_animator_set_parameter(animator, 0, parameters[choice], a, NULL);
    case 8:
        return trp_animator_set_active(animator, 0, choice != 0, NULL);
    case 9:
        return trp_animator_set_layer(
            animator, 0, TRP_DESC(trp_layer_desc, .layer = layer, .blend = choice, .reference_s = a), NULL);
    default:
        return extreme_play(r, animator, layer);
    }
}

typedef struct saved_character {
    uint8_t bytes[8192];
} saved_character;

static saved_character save(const stage *s)
{
    saved_character saved = {0};
    assert_ok(trp_animator_save(s->animator, 0, saved.bytes, sizeof saved.bytes, ERR));
    return saved;
}

static void assert_events_in_order(const stage *s)
{
    trp_ticks age = INT64_MAX;
    const trp_event *event;
    for (uint32_t i = 0; i < MOST_POLLS && (event = trp_animator_poll_event(s->animator, 0)); i++) {
        assert_true(event->age >= 0 && event->age <= age);
        age = event->kind == TRP_EVENT_LOST ? age : event->age;
    }
}

TEST(extreme_numbers_are_refused_without_effect_or_played_soundly)
{
    const trp_ticks steps[] = {0, 1, TRP_TICKS_PER_SECOND / 144, TRP_TICKS_PER_SECOND / 30, TRP_TICKS_PER_SECOND / 2};
    trp_asset *asset = script_asset();
    uint32_t failures = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const uint32_t slots = 2 + (uint32_t)(seed % 3);
        const stage s = script_stage(asset, slots, NULL), twin = script_stage(asset, slots, NULL);
        advance(&s, (double)(seed % 2) * 30 * 86400);
        rng r = {seed};
        for (uint32_t call = 0; call < CALLS; call++) {
            const saved_character before = save(&s);
            const bool failed = extreme_call(&r, s.animator) != TRP_OK;
            const saved_character after = save(&s);
            if (failed)
                assert_memory_equal(before.bytes, after.bytes, sizeof after.bytes);
            failures += failed;

            assert_ok(trp_animator_restore(twin.animator, 0, after.bytes, sizeof after.bytes, ERR));
            const trp_ticks step = steps[random_below(&r, TRP_COUNT_OF(steps))];
            assert_ok(trp_animator_advance(s.animator, step, ERR));
            assert_ok(trp_animator_advance(twin.animator, step, ERR));
            assert_same_playback(&s, &twin);
            assert_events_in_order(&s);
            trp_motion sum = {0};
            add_motion(&s, &sum);
            assert_true(trp_vec3_is_finite(sum.translation) && isfinite(sum.yaw));
            assert_true(layer_status(&s, 0).weight >= 0 && layer_status(&s, 0).weight <= 1);
        }
        trp_animator_destroy(s.animator);
        trp_animator_destroy(twin.animator);
    }
    assert_in_range(failures, SEEDS * CALLS / 10, SEEDS * CALLS * 2 / 3);
    trp_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(extreme_numbers_are_refused_without_effect_or_played_soundly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
