/* Bulk calls do what single calls do, on any number of threads. */
#include "base/crc32.h"
#include "play/script.h"
#include "support/counting_allocator.h"

enum {
    COUNT = 3 * 4096 + 100,
    ORDERS = 2000
};

typedef struct counted_scheduler {
    const trp_scheduler *pool;
    uint32_t rounds;
} counted_scheduler;

static void run_counted(void *user, void (*task)(void *context, uint32_t index), void *context, uint32_t task_count)
{
    counted_scheduler *counted = user;
    counted->rounds++;
    counted->pool->run(counted->pool->user, task, context, task_count);
}

static uint32_t mix(uint32_t hash, const void *bytes, size_t size)
{
    return hash * 31 + trp_crc32(bytes, size);
}

static void give_orders(rng *r, trp_animator *animator, bool in_bulk)
{
    static uint32_t who[ORDERS];
    static float values[ORDERS];
    static trp_steering steerings[ORDERS];
    const char *const name = (const char *[]){"speed", "speed", "pace", "go"}[random_below(r, 4)];
    const bool listed = random_below(r, 2);
    const uint32_t first = random_below(r, COUNT - ORDERS);
    for (uint32_t i = 0; i < ORDERS; i++) {
        who[i] = listed ? random_below(r, COUNT) : first + i;
        values[i] = random_between(r, -0.2F, 4);
        steerings[i] = (trp_steering){random_between(r, -3, 3), .turn_rate = 2};
    }
    const trp_characters all = {listed ? who : NULL, listed ? 0 : first, ORDERS};
    if (in_bulk) {
        assert_ok(trp_animator_set_parameters(animator, all, trp_animator_find_parameter(animator, name), values, ERR));
        assert_ok(trp_animator_steer(animator, all, steerings, ERR));
    }
    for (uint32_t i = 0; !in_bulk && i < ORDERS; i++)
        assert_ok(trp_animator_set_parameter(animator, who[i], name, values[i], ERR));
    for (uint32_t i = 0; !in_bulk && i < ORDERS; i++)
        assert_ok(trp_animator_steer(animator, (trp_characters){.first = who[i], .count = 1}, &steerings[i], ERR));
}

static uint32_t hash_events(trp_animator *animator, uint32_t *count)
{
    uint32_t hash = 0;
    for (const trp_event *e; (e = trp_animator_next_event(animator)); ++*count) {
        require(e->kind != TRP_EVENT_LOST, "the queue overflowed");
        hash = mix(hash, (const int64_t[]){e->age, e->character, e->kind, e->clip, e->state, e->name[0]},
                   6 * sizeof(int64_t));
    }
    return hash;
}

/* Hashes all that a game or a renderer can see of a second of it. */
static uint32_t hash_battle(const trp_scheduler *scheduler, bool in_bulk)
{
    static trp_placement placements[COUNT];
    static float speeds[COUNT];
    allocation_counts counts = {0};
    const trp_allocator allocator = counting_allocator(&counts);
    const stage s = script_stage_with(
        travelling_asset(TRAVELS_EVENLY),
        (trp_animator_desc){.character_count = COUNT, .allocator = &allocator, .scheduler = scheduler});
    const trp_characters everyone = {.count = COUNT};
    trp_feed *feed;
    assert_ok(trp_feed_create(s.animator, TRP_BUFFER_LAYOUT, &feed, ERR));
    assert_ok(trp_animator_listen(s.animator, TRP_DESC(trp_listen_desc, .room_per_character = 4), ERR));
    for (uint32_t i = 0; i < COUNT; i++)
        assert_ok(trp_animator_start_machine(s.animator, i, 0, 1, 0, ERR));
    rng r = {1};
    give_orders(&r, s.animator, in_bulk);
    const uint64_t set_up_bytes = counts.bytes;
    uint32_t hash = 0, event_count = 0;
    for (uint32_t frame = 0; frame < 12; frame++) {
        give_orders(&r, s.animator, in_bulk);
        advance(&s, 0.09);
        hash = hash * 31 + hash_events(s.animator, &event_count);
        trp_feed_update update = {.struct_size = sizeof update};
        assert_ok(trp_feed_take(feed, &update, ERR));
        hash = mix(hash, update.changes, update.change_count * sizeof *update.changes);
    }
    assert_true(event_count > 2 * COUNT && counts.bytes == set_up_bytes);
    assert_ok(trp_animator_get_placements(s.animator, everyone, placements, ERR));
    assert_ok(trp_animator_get_parameters(s.animator, everyone, 0, speeds, ERR));
    trp_feed_destroy(feed);
    stage_close(&s);
    return mix(mix(hash, placements, sizeof placements), speeds, sizeof speeds);
}

TEST(results_are_those_of_single_calls_on_any_number_of_threads)
{
    const uint32_t expected = hash_battle(NULL, false);
    assert_int_equal(hash_battle(NULL, true), expected);
    skip_without_threads();
    trp_thread_pool *pool;
    assert_ok(trp_thread_pool_create(TRP_DESC(trp_thread_pool_desc, .thread_count = 3), &pool, ERR));
    counted_scheduler counted = {trp_thread_pool_scheduler(pool), 0};
    assert_int_equal(hash_battle(&(trp_scheduler){run_counted, &counted, 3, 0}, true), expected);
    assert_true(counted.rounds > 24);
    trp_thread_pool_destroy(pool);
}

/* Unlike the script's, it has no transition that tests the speed. */
static void add_plain_machine(const stage *s)
{
    const trp_parameter parameters[] = {{.name = "speed"}, {.name = "go", .kind = TRP_PARAMETER_TRIGGER}};
    const trp_state states[] = {{.name = "move", .space = 1, .x = "speed"}, {.name = "reload", .clip = "reload"}};
    const trp_transition transitions[] = {
        {.from = "move", .to = "reload", .when = {{.parameter = "go"}}, .exit_time = 0.9F},
        {.from = "reload", .to = "move", .exit_time = 0.2F}};
    assert_ok(trp_animator_add_machine(s->animator,
                                       TRP_DESC(trp_machine_desc, .parameters = parameters, .parameter_count = 2,
                                                .states = states, .state_count = 2, .transitions = transitions,
                                                .transition_count = 2),
                                       &(trp_machine){0}, ERR));
}

/* Wandering speeds mostly stay between the same two clips, which bulk calls have a fast path for. */
TEST(a_parameter_set_in_bulk_leaves_the_snapshot_and_events_that_a_single_call_does)
{
    const trp_characters first = {.count = 1};
    for (uint32_t seed = 0; seed < 36; seed++) {
        rng r = {seed};
        trp_asset *asset = travelling_asset(seed % 4 ? TRAVELS_EVENLY : TRAVELS_UNEVENLY);
        const stage twins[2] = {script_stage(asset, 2 + seed % 3, NULL), script_stage(asset, 2 + seed % 3, NULL)};
        for (const stage *s = twins; s != twins + 2; s++) {
            add_plain_machine(s);
            assert_ok(trp_animator_unwatch(s->animator, 0, ERR));
            assert_ok(trp_animator_listen(s->animator, NULL, ERR));
            assert_ok(trp_animator_set_layer(s->animator, 0,
                                             TRP_DESC(trp_layer_desc, .layer = 1, .mask = seed % 5 != 0), ERR));
        }
        float speed = 2;
        for (uint32_t frame = 0; frame < 300; frame++) {
            const double step_s = random_between(&r, 0, 0.2F);
            speed = trp_clamp(speed + random_between(&r, -0.5F, 0.5F), 0.1F, 4.2F);
            uint8_t bytes[2][8192];
            for (const stage *s = twins; s != twins + 2; s++) {
                rng same = r;
                if (frame % 40 == 0) {
                    assert_ok(trp_animator_start_machine(s->animator, 0, 0, 1 + frame / 40 % 2, 0.1F, ERR));
                    assert_ok(trp_animator_steer(s->animator, first, &(trp_steering){speed, .turn_rate = 2}, ERR));
                } else if (frame % 40 == 25) {
                    assert_ok(trp_animator_set_parameter(s->animator, 0, "go", 1, ERR));
                } else if (frame % 10 == 0) {
                    any_call(&same, s);
                }
                advance(s, step_s);
                assert_ok(s == twins ? trp_animator_set_parameter(s->animator, 0, "speed", speed, ERR)
                                     : trp_animator_set_parameters(s->animator, first, 0, &speed, ERR));
                assert_ok(trp_animator_save(s->animator, 0, bytes[s - twins], sizeof *bytes, ERR));
            }
            assert_memory_equal(bytes[0], bytes[1], trp_animator_snapshot_size(twins->animator));
            assert_int_equal(hash_events(twins[0].animator, &(uint32_t){0}),
                             hash_events(twins[1].animator, &(uint32_t){0}));
        }
        trp_animator_destroy(twins[1].animator);
        stage_close(twins);
    }
}

TEST(parameters_are_read_back_and_a_wrong_batch_sets_none)
{
    const stage s = script_stage(script_asset(), 0, NULL);
    const uint32_t pace = trp_animator_find_parameter(s.animator, "pace");
    const trp_characters swapped = {(const uint32_t[]){1, 0}, 0, 2};
    assert_int_equal(trp_animator_find_parameter(s.animator, "race"), TRP_NONE);
    assert_ok(trp_animator_set_parameters(s.animator, swapped, pace, (const float[]){5, 6}, ERR));
    assert_fails(trp_animator_set_parameters(s.animator, swapped, pace, (const float[]){7, NAN}, ERR), TRP_ERR_ARGUMENT,
                 "value 1");
    assert_fails(trp_animator_set_parameters(s.animator, swapped, TRP_NONE, (const float[]){7, 7}, ERR),
                 TRP_ERR_ARGUMENT, "no state machine has the name");
    float values[2];
    assert_ok(trp_animator_get_parameters(s.animator, (trp_characters){.count = 2}, pace, values, ERR));
    assert_true(values[0] == 6 && values[1] == 5);
    stage_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_are_those_of_single_calls_on_any_number_of_threads),
        cmocka_unit_test(a_parameter_set_in_bulk_leaves_the_snapshot_and_events_that_a_single_call_does),
        cmocka_unit_test(parameters_are_read_back_and_a_wrong_batch_sets_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
