#include <troupe/troupe.h>

#include "support/random_asset.h"
#include "support/test.h"

enum {
    MOST_CHARACTERS = 100,
    RECORD_BYTES = 128
};

static trp_feed_update take(trp_feed *feed)
{
    trp_feed_update update = {.struct_size = sizeof update};
    assert_ok(trp_feed_take(feed, &update, ERR));
    return update;
}

static random_playback open_playback(rng *random)
{
    random_playback playback = {.asset = random_asset(random, NULL), .layer_count = 2};
    assert_ok(trp_animator_create(playback.asset, TRP_DESC(trp_animator_desc, .character_count = 3), &playback.animator,
                                  ERR));
    return playback;
}

static void close_playback(const random_playback *playback)
{
    trp_animator_destroy(playback->animator);
    trp_asset_destroy((trp_asset *)playback->asset);
}

/* Records may differ in the slots that are not in use. */
static void expect_same_record(const uint8_t *copy, const uint8_t *record)
{
    const uint8_t slots_in_use = record[27];
    assert_memory_equal(copy, record, 32 * (1 + (size_t)slots_in_use));
}

TEST(a_copy_kept_by_changes_alone_stays_whole)
{
    static uint8_t copy[2 * MOST_CHARACTERS][RECORD_BYTES];
    rng random = {1};
    const random_playback playback = open_playback(&random);
    random_calls(&random, &playback);
    trp_feed *feed;
    assert_ok(trp_feed_create(playback.animator, TRP_BUFFER_LAYOUT, &feed, ERR));
    for (uint32_t round = 3; round < MOST_CHARACTERS; round++) {
        uint32_t added;
        random_call(&random, &playback, random_below(&random, round));
        if (round % 4 == 0) {
            assert_ok(trp_animator_remove(playback.animator, 1, ERR));
            assert_ok(trp_animator_add(playback.animator, &added, ERR));
        }
        assert_ok(trp_animator_add(playback.animator, &added, ERR));
        assert_ok(trp_animator_play(playback.animator, added, TRP_DESC(trp_play_desc, .flags = TRP_PLAY_ONCE), ERR));
        assert_ok(trp_animator_advance(playback.animator, TRP_TICKS_PER_SECOND / 3, ERR));

        const trp_feed_update update = take(feed);
        const uint8_t *records = update.records;
        assert_int_equal(update.record_count, 2 * (round + 1));
        assert_int_equal(update.record_bytes, RECORD_BYTES);
        assert_in_range(update.change_count, 2, 16);
        for (uint32_t i = 0; i < update.change_count; i++)
            memcpy(copy[update.changes[i]], records + update.changes[i] * RECORD_BYTES, RECORD_BYTES);
        for (uint32_t i = 0; i < update.record_count; i++)
            expect_same_record(copy[i], records + i * RECORD_BYTES);
    }
    trp_feed_destroy(feed);
    close_playback(&playback);
}

TEST(time_passing_changes_only_the_clock)
{
    const random_playback playback = open_playback(&(rng){2});
    trp_feed *feed;
    assert_ok(trp_feed_create(playback.animator, TRP_BUFFER_LAYOUT, &feed, ERR));
    assert_int_equal(take(feed).change_count, 6);
    assert_ok(trp_animator_play(playback.animator, 2, TRP_DESC(trp_play_desc, .layer = 1), ERR));
    const trp_feed_update played = take(feed);
    assert_int_equal(played.change_count, 1);
    assert_int_equal(played.changes[0], 5);

    assert_ok(trp_animator_advance(playback.animator, 9 * TRP_TICKS_PER_SECOND, ERR));
    const trp_feed_update later = take(feed);
    assert_int_equal(later.change_count, 0);
    assert_true(later.now == played.now + 9 * TRP_TICKS_PER_SECOND);
    trp_feed_destroy(feed);
    close_playback(&playback);
}

TEST(wrong_calls_are_refused)
{
    const random_playback playback = open_playback(&(rng){3});
    const trp_play_desc *inertial = TRP_DESC(trp_play_desc, .flags = TRP_PLAY_INERTIAL);
    trp_feed *feed, *second;
    assert_fails(trp_feed_create(playback.animator, 3, &feed, ERR), TRP_ERR_UNSUPPORTED, "layout 3");
    assert_ok(trp_feed_create(playback.animator, TRP_BUFFER_LAYOUT, &feed, ERR));
    assert_fails(trp_feed_create(playback.animator, TRP_BUFFER_LAYOUT, &second, ERR), TRP_ERR_ARGUMENT, "already");
    assert_fails(trp_feed_take(feed, &(trp_feed_update){0}, ERR), TRP_ERR_ARGUMENT, "struct_size");
    assert_fails(trp_animator_play(playback.animator, 0, inertial, ERR), TRP_ERR_UNSUPPORTED, "has a feed");
    trp_feed_destroy(feed);
    assert_ok(trp_animator_play(playback.animator, 0, inertial, ERR));

    uint32_t table[5] = {0};
    size_t size = 0;
    assert_fails(trp_clip_table(playback.asset, 0, NULL, 0, &size, ERR), TRP_ERR_UNSUPPORTED, "layout 0");
    assert_fails(trp_clip_table(playback.asset, 1, table, sizeof table, &size, ERR), TRP_ERR_ARGUMENT, "capacity");
    assert_fails(trp_sprite_table(playback.asset, 1, (char *)table + 1, 16, &size, ERR), TRP_ERR_ARGUMENT, "aligned");
    assert_fails(trp_sprite_table(NULL, 1, NULL, 0, &size, ERR), TRP_ERR_ARGUMENT, "NULL");
    assert_true(size == 0 && table[0] == 0);
    close_playback(&playback);
}

/* Programs hold their own copies of the shader includes, so layout 1 can never change. These read it as documented. */
TEST(the_clip_table_is_laid_out_as_the_manual_says)
{
    trp_asset *asset =
        random_asset(&(rng){4}, &(random_asset_desc){.joint_count = 5, .undrawn_count = 2, .morph_count = 1});
    size_t size;
    assert_ok(trp_clip_table(asset, 1, NULL, 0, &size, ERR));
    uint32_t(*cells)[4] = malloc(size);
    require(cells, "out of memory");
    assert_ok(trp_clip_table(asset, 1, cells, size, &size, ERR));
    assert_memory_equal(cells[0], ((uint32_t[]){7, 1, 4}), 12);
    for (uint32_t clip = 0; clip < 4; clip++)
        assert_int_equal(cells[1 + 4 * clip][0], trp_asset_clip(asset, clip)->key_count);

    const uint32_t rest = 1 + 4 * (4 + 1), rig = rest + 3 * 7;
    assert_int_equal(cells[rig][0], 5);
    assert_int_equal(cells[rig][1], trp_asset_get_info(asset)->palette_count);
    for (uint32_t i = 0; i < 5; i++) {
        const trp_joint *joint = trp_asset_joint(asset, i);
        const uint32_t *links = cells[rig + 1 + i];
        assert_memory_equal(cells[rest + 3 * i], &joint->rest.rotation, 16);
        assert_memory_equal(cells[rest + 3 * i + 1], &joint->rest.translation, 12);
        assert_int_equal(links[0], joint->parent);
        assert_true(links[1] < cells[rig][3]);
        for (uint32_t matrix = links[2]; matrix < links[2] + links[3]; matrix++) {
            assert_int_equal(trp_asset_binding(asset, matrix)->joint, i);
            assert_memory_equal(cells[cells[rig][2] + 3 * matrix], &trp_asset_binding(asset, matrix)->inverse_bind, 48);
        }
    }
    free(cells);
    trp_asset_destroy(asset);
}

TEST(a_record_is_laid_out_as_the_manual_says)
{
    const random_playback playback = open_playback(&(rng){5});
    trp_animator *animator = playback.animator;
    trp_feed *feed;
    trp_mask mask;
    assert_ok(trp_feed_create(animator, 1, &feed, ERR));
    assert_ok(trp_animator_advance(animator, 1234, ERR));
    assert_ok(trp_animator_add_mask(animator, TRP_DESC(trp_mask_desc, .range_count = 1, .weight = 0.25F), &mask, ERR));
    assert_ok(
        trp_animator_set_layer(animator, 0, TRP_DESC(trp_layer_desc, .mask = mask, .blend = TRP_BLEND_ADDITIVE), ERR));
    assert_ok(trp_animator_set_weight(animator, 0, 0, 0.5F, 0, ERR));
    assert_ok(trp_animator_play(animator, 0, TRP_DESC(trp_play_desc, .clip = 3, .mode = TRP_PLAY_PING_PONG), ERR));

    const trp_feed_update update = take(feed);
    const uint32_t *words = update.records, half = 0x3F000000, one = 0x3F800000;
    assert_true(words[0] == 1234 && words[1] == 0 && words[5] == half);
    assert_int_equal(words[6], mask | TRP_BLEND_ADDITIVE << 16 | 1U << 24);
    assert_int_equal(words[7] & 0xFFFF, 0xFFFE);
    assert_true(words[8] >> 1 == 0 && words[9] == 0 && words[12] == 0 && words[13] == one);
    assert_int_equal(words[14] & 0x01FFFFFF, 3 | TRP_PLAY_PING_PONG << 16);
    assert_near(update.masks[mask * update.mask_stride], 0.25, 0);
    trp_feed_destroy(feed);
    close_playback(&playback);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_kept_by_changes_alone_stays_whole),
        cmocka_unit_test(time_passing_changes_only_the_clock),
        cmocka_unit_test(wrong_calls_are_refused),
        cmocka_unit_test(the_clip_table_is_laid_out_as_the_manual_says),
        cmocka_unit_test(a_record_is_laid_out_as_the_manual_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
