#include <troupe/buffers.h>

#include "base/crc32.h"
#include "play/change_tracking.h"
#include "play/script.h"

enum {
    CHECKSUM_OFFSET = 8,
    CHECKED_FROM = 12
};

typedef struct saved_bytes {
    uint8_t bytes[4096];
    size_t size;
} saved_bytes;

static saved_bytes save(const stage *s, uint32_t character)
{
    saved_bytes saved = {.size = trp_animator_snapshot_size(s->animator)};
    assert_ok(trp_animator_save(s->animator, character, saved.bytes, sizeof saved.bytes, ERR));
    return saved;
}

static void play_at_random(rng *r, const stage *s, uint32_t calls)
{
    for (uint32_t call = 0; call < calls; call++) {
        any_call(r, s);
        assert_ok(trp_animator_advance(s->animator, random_bits(r) >> 3 >> random_below(r, 8), ERR));
    }
}

static void assert_replays(uint64_t seed, const stage *original, const stage *restored)
{
    rng original_calls = {seed}, restored_calls = {seed};
    for (uint32_t call = 0; call < 12; call++) {
        assert_same_playback(original, restored);
        const saved_bytes ours = save(original, 0), theirs = save(restored, 0);
        assert_memory_equal(ours.bytes, theirs.bytes, ours.size);

        play_at_random(&original_calls, original, 1);
        play_at_random(&restored_calls, restored, 1);
        assert_same_events(original, restored);
        trp_motion motions[2] = {0};
        add_motion(original, &motions[0]);
        add_motion(restored, &motions[1]);
        assert_memory_equal(&motions[0], &motions[1], sizeof *motions);
    }
}

TEST(a_snapshot_replays_bit_for_bit_on_another_clock_and_under_a_mirror)
{
    trp_asset *asset = script_asset();
    for (uint64_t seed = 0; seed < 60; seed++) {
        const uint32_t slots = 2 + (uint32_t)(seed % 4);
        const stage hero = script_stage(asset, slots, NULL), crowd = script_stage(asset, slots, NULL);
        trp_feed *feed = NULL;
        assert_ok(trp_feed_create(crowd.animator, TRP_BUFFER_LAYOUT, &feed, ERR));
        advance(seed % 2 ? &hero : &crowd, 30 * 86400.0);
        rng r = {seed};
        for (uint32_t round = 0; round < 10; round++) {
            const stage *from = round % 2 ? &crowd : &hero, *to = round % 2 ? &hero : &crowd;
            play_at_random(&r, from, 5);
            play_at_random(&r, to, 3);
            any_call(&r, from);
            const saved_bytes saved = save(from, 0);
            assert_ok(trp_animator_watch(from->animator, 0, TRP_DESC(trp_watch_desc, .queue_size = 1024), ERR));
            trp_animator_clear_changes(crowd.animator);
            assert_ok(trp_animator_restore(to->animator, 0, saved.bytes, saved.size, ERR));
            uint32_t changes;
            trp_animator_changes(crowd.animator, &changes);
            assert_int_equal(changes, to == &crowd ? 2 : 0);
            assert_replays(random_bits(&r), from, to);
        }
        trp_feed_destroy(feed);
        trp_animator_destroy(hero.animator);
        trp_animator_destroy(crowd.animator);
    }
    trp_asset_destroy(asset);
}

TEST(a_damaged_snapshot_is_refused_and_changes_nothing)
{
    const stage s = script_stage(script_asset(), 3, NULL);
    rng r = {1};
    play_at_random(&r, &s, 20);
    const saved_bytes good = save(&s, 0), before = save(&s, 1);
    for (size_t i = 0; i < good.size; i++) {
        assert_fails(trp_animator_restore(s.animator, 1, good.bytes, i, ERR), TRP_ERR_TRUNCATED, "cut short");
        saved_bytes bad = good;
        bad.bytes[i] ^= (uint8_t)(1 << i % 8);
        assert_int_not_equal(trp_animator_restore(s.animator, 1, bad.bytes, bad.size, NULL), TRP_OK);
    }
    const saved_bytes after = save(&s, 1);
    assert_memory_equal(before.bytes, after.bytes, before.size);
    saved_bytes small;
    assert_fails(trp_animator_save(s.animator, 0, small.bytes, 400, ERR), TRP_ERR_ARGUMENT, "buffer");
    stage_close(&s);
}

TEST(an_edited_snapshot_is_refused_or_plays_safely)
{
    const stage s = script_stage(script_asset(), 3, NULL);
    static const uint8_t ZEROS[64] = {0}; /* runs of them at the end are left out of the checksum */
    rng r = {2};
    uint32_t refused = 0;
    for (uint32_t trial = 0; trial < 6000; trial++) {
        play_at_random(&r, &s, 1);
        const saved_bytes good = save(&s, 0);
        saved_bytes edited = good;
        while (memcmp(edited.bytes + edited.size - sizeof ZEROS, ZEROS, sizeof ZEROS) == 0)
            edited.size -= sizeof ZEROS;
        const uint32_t checked_size = (uint32_t)(edited.size - CHECKED_FROM);
        uint8_t *victim = &edited.bytes[CHECKED_FROM + random_below(&r, checked_size)];
        *victim ^= (uint8_t)(trial % 2 ? random_bits(&r) : 1U << random_below(&r, 8));
        const uint32_t checksum = trp_crc32(edited.bytes + CHECKED_FROM, checked_size);
        memcpy(edited.bytes + CHECKSUM_OFFSET, &checksum, sizeof checksum);

        refused += trp_animator_restore(s.animator, 0, edited.bytes, good.size, NULL) != TRP_OK;
        play_at_random(&r, &s, 2);
        trp_animator_poll_event(s.animator, 0);
        assert_true(isfinite(hips_x(&s)));
        assert_ok(trp_animator_restore(s.animator, 0, good.bytes, good.size, ERR));
    }
    assert_in_range(refused, 500, 5500);
    stage_close(&s);
}

TEST(an_animator_that_means_something_else_refuses_it)
{
    const stage from = stage_open(3), more_slots = stage_open(4), to = stage_open(3);
    assert_ok(trp_animator_set_layer(from.animator, 0, TRP_DESC(trp_layer_desc, .mask = add_upper_body(&from)), ERR));
    const saved_bytes saved = save(&from, 0);
    assert_fails(trp_animator_restore(more_slots.animator, 0, saved.bytes, saved.size, ERR), TRP_ERR_ARGUMENT,
                 "3 slots");
    assert_fails(trp_animator_restore(to.animator, 0, saved.bytes, saved.size, ERR), TRP_ERR_ARGUMENT, "masks");
    trp_mask other;
    assert_ok(trp_animator_add_mask(to.animator, TRP_DESC(trp_mask_desc, .range_count = 1), &other, ERR));
    assert_fails(trp_animator_restore(to.animator, 0, saved.bytes, saved.size, ERR), TRP_ERR_ARGUMENT, "masks");
    stage_close(&from);
    stage_close(&more_slots);
    stage_close(&to);
}

TEST(a_feed_takes_a_character_only_after_its_inertial_transition)
{
    const stage hero = stage_open(0), crowd = stage_open(0);
    trp_feed *feed = NULL;
    assert_ok(trp_feed_create(crowd.animator, TRP_BUFFER_LAYOUT, &feed, ERR));
    PLAY(&hero, .clip = RUN, .flags = TRP_PLAY_INERTIAL);
    saved_bytes saved = save(&hero, 0);
    assert_fails(trp_animator_restore(crowd.animator, 0, saved.bytes, saved.size, ERR), TRP_ERR_UNSUPPORTED,
                 "has a feed");
    advance(&hero, 0.2);
    saved = save(&hero, 0);
    assert_ok(trp_animator_restore(crowd.animator, 0, saved.bytes, saved.size, ERR));
    assert_true(hips_x(&crowd) == hips_x(&hero));
    trp_feed_destroy(feed);
    stage_close(&hero);
    stage_close(&crowd);
}

TEST(a_snapshot_1_of_a_machine_a_blend_space_and_a_mask_restores)
{
    /* What release 0.1 saved after the calls below. */
    /* clang-format off */
    static const uint32_t saved[] = {
        0x53505254, 1, 0x2F4DA279, 0x00000154, 0x00030202, 0x38D3280A, 0, 0, 0, 0, 0x00010000, 0x00100000, 0x3F800000,
        0, 0x3DCCCCCD, 0, 0x40000000, 0, 0, 0, 0, 1, 0x08695211, 0, 0x33982CA3, 0, 0x3F800000, 0x3F800000, 0x02000000,
        0x0088FFFE, 0x1C71C6AA, 0, 0xC367C25E, 6, 0x3F800000, 0x3F4CCCCD, 0x03000001, 0, 0x1C71C6AA, 0, 0xC367C25E, 6,
        0, 0x3E4CCCCD, 0x03000002, 0, 3, 0x00400001, 0x3F800000, 0x3DCCCCCD, 0x3DCCCCCD, 0, 0, 0, 0, 0, 0, 0,
        0x0C9DFB00, 0, 0x32737A9F, 0, 0x3F800000, 0x3F800000, 0x01000001, 0x0042FFFE, 1, 0, 0x0B21E444, 3, 0,
        0x3F800000, 0x02010003, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x40000000, 0x3F800000, 0};
    /* clang-format on */
    const stage s = script_stage(script_asset(), 2, NULL);
    assert_ok(trp_animator_start_machine(s.animator, 0, 0, 1, 0, ERR));
    assert_ok(trp_animator_set_parameter(s.animator, 0, "speed", 2, ERR));
    assert_ok(trp_animator_set_layer(s.animator, 0, TRP_DESC(trp_layer_desc, .layer = 1, .mask = 1), ERR));
    PLAY(&s, .layer = 1, .clip = RELOAD, .flags = TRP_PLAY_ONCE);
    advance(&s, 0.3);
    const float expected_x = hips_x(&s);
    assert_ok(trp_animator_stop(s.animator, 0, 0, 0, ERR));
    assert_ok(trp_animator_restore(s.animator, 0, saved, sizeof saved, ERR));
    assert_near(hips_x(&s), expected_x, 1e-4);
    assert_int_equal(layer_status(&s, 0).state, 0);
    stage_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_snapshot_replays_bit_for_bit_on_another_clock_and_under_a_mirror),
        cmocka_unit_test(a_damaged_snapshot_is_refused_and_changes_nothing),
        cmocka_unit_test(an_edited_snapshot_is_refused_or_plays_safely),
        cmocka_unit_test(an_animator_that_means_something_else_refuses_it),
        cmocka_unit_test(a_feed_takes_a_character_only_after_its_inertial_transition),
        cmocka_unit_test(a_snapshot_1_of_a_machine_a_blend_space_and_a_mask_restores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
