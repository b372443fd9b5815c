#include "play/script.h"

static bool is_wanted(const trp_listen_desc *desc, const trp_event *event)
{
    bool named = desc->name_count == 0;
    for (uint32_t i = 0; i < desc->name_count; i++)
        named = named || strcmp(desc->names[i], event->name) == 0;
    return named && (desc->kinds == 0 || (desc->kinds >> event->kind & 1));
}

static const trp_event *poll_wanted(const stage *s, uint32_t character, const trp_listen_desc *desc)
{
    const trp_event *event;
    while ((event = trp_animator_poll_event(s->animator, character)) && !is_wanted(desc, event))
        require(event->kind != TRP_EVENT_LOST, "the watch overflowed");
    return event;
}

/* Takes up to `most` events from the queue, each of which must be its character's next. Gives how many. */
static uint32_t compare(const stage *s, const trp_listen_desc *desc, uint32_t most)
{
    trp_ticks age = INT64_MAX;
    for (uint32_t count = 0; count < most; count++) {
        const trp_event *heard = trp_animator_next_event(s->animator);
        if (!heard) {
            require(!poll_wanted(s, 0, desc) && !poll_wanted(s, 1, desc), "the queue missed an event");
            return count;
        }
        require(heard->kind != TRP_EVENT_LOST && heard->age <= age, "the queue overflowed, or is out of order");
        age = heard->age;
        const trp_event *seen = poll_wanted(s, heard->character, desc);
        require(seen && strcmp(seen->name, heard->name) == 0 && seen->kind == heard->kind && seen->age == heard->age &&
                    seen->layer == heard->layer && seen->clip == heard->clip && seen->state == heard->state &&
                    seen->character == heard->character && seen->value == heard->value,
                "event '%s' differs", heard->name);
    }
    return most;
}

/* Scripts act on character 0, so character 1 takes over what it plays now and then. */
static void hand_over(const stage *s, const trp_listen_desc *desc)
{
    uint8_t bytes[8192];
    compare(s, desc, UINT32_MAX);
    assert_ok(trp_animator_save(s->animator, 0, bytes, sizeof bytes, ERR));
    assert_ok(trp_animator_restore(s->animator, 1, bytes, trp_animator_snapshot_size(s->animator), ERR));
}

TEST(the_queue_gives_what_watching_each_character_gives_at_any_step)
{
    const char *const names[] = {"middle", "start", "turn"};
    const trp_ticks longest_steps[] = {3, TRP_TICKS_PER_SECOND / 30, TRP_TICKS_PER_SECOND, 8 * TRP_TICKS_PER_SECOND};
    uint32_t total = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        rng r = {seed};
        const stage s = script_stage(script_asset(), 2 + (uint32_t)seed % 3, NULL);
        const trp_listen_desc desc = {sizeof desc, seed % 4 == 1 ? random_below(&r, 16) : 0, names,
                                      seed % 4 == 2 ? 1 + random_below(&r, 3) : 0, 8192};
        assert_ok(trp_animator_watch(s.animator, 1, TRP_DESC(trp_watch_desc, .queue_size = 1024), ERR));
        assert_ok(trp_animator_listen(s.animator, &desc, ERR));
        for (uint32_t i = 0; i < 200; i++) {
            for (uint32_t calls = random_below(&r, 3); calls > 0; calls--)
                any_call(&r, &s);
            if (random_below(&r, 30) == 0)
                hand_over(&s, &desc);
            /* Whole tenths of a second land on the events' own ticks. */
            const trp_ticks any = (trp_ticks)(random_between(&r, 0, 1) * (double)longest_steps[random_below(&r, 4)]);
            assert_ok(trp_animator_advance(s.animator, seed % 5 ? any : TRP_TICKS_PER_SECOND / 10, ERR));
            total += compare(&s, &desc, random_below(&r, 3) ? UINT32_MAX : random_below(&r, 4));
        }
        total += compare(&s, &desc, UINT32_MAX);
        stage_close(&s);
    }
    assert_true(total > 50000);
}

TEST(a_full_queue_says_so_and_goes_on)
{
    const stage s = stage_open(0);
    assert_null(trp_animator_next_event(s.animator));
    assert_fails(trp_animator_listen(s.animator, TRP_DESC(trp_listen_desc, .kinds = 1U << 31), ERR), TRP_ERR_ARGUMENT,
                 "kinds");
    assert_ok(trp_animator_listen(s.animator, NULL, ERR));
    PLAY(&s, .clip = WALK);
    advance(&s, 86400 * 365.0 + 0.5);
    assert_int_equal(trp_animator_next_event(s.animator)->kind, TRP_EVENT_LOST);
    uint32_t kept = 0;
    while (trp_animator_next_event(s.animator))
        kept++;
    assert_int_equal(kept, 1024);
    advance(&s, 1);
    assert_int_equal(trp_animator_next_event(s.animator)->kind, TRP_EVENT_LOOP);
    assert_null(trp_animator_next_event(s.animator));
    stage_close(&s);
}

TEST(on_another_asset_the_new_clips_events_are_heard)
{
    const stage s = stage_open(0);
    trp_asset *marked = stage_asset();
    assert_ok(trp_asset_add_event(marked, WALK, "step", 0.6F, ERR));
    assert_ok(trp_animator_listen(s.animator, NULL, ERR));
    PLAY(&s, .clip = WALK);
    advance(&s, 1.5);
    assert_ok(trp_animator_set_asset(s.animator, marked, ERR));
    advance(&s, 0.2);
    assert_int_equal(trp_animator_next_event(s.animator)->kind, TRP_EVENT_LOST);
    assert_string_equal(trp_animator_next_event(s.animator)->name, "step");
    assert_null(trp_animator_next_event(s.animator));
    stage_close(&s);
    trp_asset_destroy(marked);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_queue_gives_what_watching_each_character_gives_at_any_step),
        cmocka_unit_test(a_full_queue_says_so_and_goes_on),
        cmocka_unit_test(on_another_asset_the_new_clips_events_are_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
