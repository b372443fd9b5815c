#include "play/script.h"
#include "support/counting_allocator.h"

enum {
    SEEDS = 60,
    CALLS = 200
};

static uint32_t slots_for(uint64_t seed)
{
    return 2 + (uint32_t)(seed % 4);
}

static void assert_sane(const trp_recipe *recipe)
{
    for (uint32_t layer = 0; layer < recipe->layer_count; layer++) {
        const trp_recipe_layer *shown = &recipe->layers[layer];
        assert_true(shown->weight > 0 && shown->weight <= 1 && shown->sample_count > 0 && shown->samples[0].mix == 1);
        for (uint32_t i = 0; i < shown->sample_count; i++)
            assert_true(shown->samples[i].mix > 0 && shown->samples[i].mix <= 1 &&
                        shown->samples[i].phase <= TRP_PHASE_END);
    }
}

TEST(no_call_pops_and_nothing_allocates)
{
    trp_asset *asset = script_asset();
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        allocation_counts counts = {0};
        const trp_allocator allocator = counting_allocator(&counts);
        const stage s = script_stage(asset, slots_for(seed), &allocator);
        const uint64_t calls_to_set_up = counts.calls;
        rng r = {seed};
        for (uint32_t call = 0; call < 3 * CALLS; call++) {
            trp_recipe before, after;
            trp_animator_recipe(s.animator, 0, &before);
            smooth_call(&r, &s);
            assert_ok(trp_animator_advance(s.animator, 0, ERR));
            trp_animator_recipe(s.animator, 0, &after);
            assert_same_recipe(&before, &after);
            assert_sane(&after);

            /* Steps from a tick to a second. */
            assert_ok(trp_animator_advance(s.animator,
                                           random_bits(&r) >> 2 >> random_below(&r, 8) * random_below(&r, 5), ERR));
            trp_animator_poll_event(s.animator, 0);
            trp_motion sum = {0};
            add_motion(&s, &sum);
            assert_true(trp_vec3_is_finite(sum.translation) && isfinite(sum.yaw));
        }
        assert_int_equal(counts.calls, calls_to_set_up);
        trp_animator_destroy(s.animator);
        assert_int_equal(counts.live_blocks, 0);
    }
    trp_asset_destroy(asset);
}

/* Timers make calls of their own in the middle of a step, so the weights are watched between calls too. */
TEST(no_weight_jumps_as_time_passes)
{
    trp_asset *asset = script_asset();
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const stage s = script_stage(asset, slots_for(seed), NULL);
        rng r = {seed};
        float before[CLIP_COUNT] = {0};
        for (uint32_t millisecond = 0; millisecond < 4000; millisecond++) {
            if (random_below(&r, 25) == 0)
                smooth_call(&r, &s);
            assert_ok(trp_animator_set_weight(s.animator, 0, 1, 0, 0, ERR));
            advance(&s, 0.001);
            for (uint32_t clip = 0; clip < CLIP_COUNT; clip++) {
                const float weight = clip_weight(&s, clip);
                assert_near(weight, before[clip], 2 * 0.001 / 0.05); /* a fade and the layer's weight, both fastest */
                before[clip] = weight;
            }
        }
        trp_animator_destroy(s.animator);
    }
    trp_asset_destroy(asset);
}

static void advance_in_pieces(rng *r, const stage *s, trp_ticks total, trp_motion *sum)
{
    for (trp_ticks left = total; left > 0;) {
        const trp_ticks most = 1 + random_below(r, (uint32_t)(total / 4 + 1)), step = TRP_MIN(left, most);
        assert_ok(trp_animator_advance(s->animator, step, ERR));
        add_motion(s, sum); /* which gathers the step's events too */
        left -= step;
    }
}

TEST(one_large_step_is_the_same_as_many_small_ones)
{
    trp_asset *asset = script_asset();
    uint32_t event_count = 0;
    double distance_m = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const stage large = script_stage(asset, slots_for(seed), NULL),
                    small = script_stage(asset, slots_for(seed), NULL);
        rng large_calls = {seed}, small_calls = {seed}, steps = {~seed};
        for (uint32_t call = 0; call < CALLS; call++) {
            any_call(&large_calls, &large);
            any_call(&small_calls, &small);
            const trp_ticks total = 1 + (random_bits(&steps) >> random_below(&steps, 9));
            trp_motion at_once = {0}, in_pieces = {0};
            assert_ok(trp_animator_advance(large.animator, total, ERR));
            add_motion(&large, &at_once);
            advance_in_pieces(&steps, &small, total, &in_pieces);

            assert_same_playback(&large, &small);
            event_count += assert_same_events(&large, &small);
            const double length_m = trp_vec3_length(at_once.translation);
            assert_near(trp_vec3_distance(at_once.translation, in_pieces.translation), 0, 1e-5 * (1 + length_m));
            assert_near(at_once.yaw, in_pieces.yaw, 2e-5);
            distance_m += length_m;
        }
        trp_animator_destroy(large.animator);
        trp_animator_destroy(small.animator);
    }
    assert_true(event_count > SEEDS * CALLS && distance_m > SEEDS * CALLS / 10.0);
    trp_asset_destroy(asset);
}

/* A watched character always takes the general route, and another takes a shorter one for plain plays. */
TEST(watching_a_character_changes_nothing_of_its_playback)
{
    trp_asset *asset = script_asset();
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const stage stages[] = {script_stage(asset, slots_for(seed), NULL), script_stage(asset, slots_for(seed), NULL)};
        assert_ok(trp_animator_unwatch(stages[1].animator, 0, ERR));
        rng calls[] = {{seed}, {seed}};
        for (uint32_t call = 0; call < CALLS; call++) {
            uint8_t saved[2][8192] = {0};
            for (uint32_t i = 0; i < 2; i++) {
                any_call(&calls[i], &stages[i]);
                assert_ok(trp_animator_advance(stages[i].animator, random_bits(&calls[i]) >> 4, ERR));
                const trp_play_desc desc = {.struct_size = sizeof desc,
                                            .clip = call % CLIP_COUNT,
                                            .mode = call / 7 % 3,
                                            .speed = (float)(call % 5) - 2,
                                            .start_s = 0.3F * (float)(call % 4)};
                assert_ok(trp_animator_play_many(stages[i].animator, (const uint32_t[]){0}, &desc, 1, ERR));
                assert_ok(trp_animator_save(stages[i].animator, 0, saved[i], sizeof saved[i], ERR));
            }
            assert_memory_equal(saved[0], saved[1], sizeof saved[0]);
        }
        trp_animator_destroy(stages[0].animator);
        trp_animator_destroy(stages[1].animator);
    }
    trp_asset_destroy(asset);
}

TEST(many_timers_fire_each_at_its_own_tick)
{
    enum {
        COUNT = 300
    };
    const stage s = stage_open(0);
    rng r = {7};
    float starts_s[COUNT];
    for (uint32_t i = 0; i < 3 * COUNT; i++) {
        uint32_t character = i < COUNT ? i : random_below(&r, COUNT);
        if (character == trp_animator_count(s.animator))
            assert_ok(trp_animator_add(s.animator, &character, ERR));
        starts_s[character] = random_below(&r, 4) ? random_between(&r, 0, 1) : -1;
        assert_ok(
            trp_animator_play(s.animator, character,
                              TRP_DESC(trp_play_desc, .clip = RELOAD, .start_s = starts_s[character], .fade_out_s = 1,
                                       .flags = TRP_PLAY_CUT | (starts_s[character] < 0 ? 0 : TRP_PLAY_ONCE)),
                              ERR));
    }
    for (uint32_t quarter = 1; quarter <= 8; quarter++) {
        advance(&s, 0.25);
        for (uint32_t character = 0; character < COUNT; character++) {
            trp_layer_status status = {.struct_size = sizeof status};
            assert_ok(trp_animator_get_layer(s.animator, character, 0, &status, ERR));
            const float left_s = starts_s[character] < 0 ? 1 : 2 - starts_s[character] - 0.25F * (float)quarter;
            assert_near(status.weight, trp_clamp(left_s, 0, 1), 1e-5);
        }
    }
    stage_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_call_pops_and_nothing_allocates),
        cmocka_unit_test(no_weight_jumps_as_time_passes),
        cmocka_unit_test(one_large_step_is_the_same_as_many_small_ones),
        cmocka_unit_test(watching_a_character_changes_nothing_of_its_playback),
        cmocka_unit_test(many_timers_fire_each_at_its_own_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
