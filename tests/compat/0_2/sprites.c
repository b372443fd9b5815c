/* The sprites of projects/sprites.troupe.json. Its sheet has 3 x 3 cells of 2 x 2 pixels, whose red is their column and
 * whose green is their row. The first pixel of each is the colour key. */
#include <troupe/sprite_batch.h>

#include "release.h"

/* Cells count up the columns from the bottom right. */
static void assert_cell(const trp_asset *asset, uint32_t frame, int cell)
{
    const uint8_t color[] = {(uint8_t)(2 - cell / 3), (uint8_t)(2 - cell % 3), 0, 255};
    uint8_t pixels[16];
    assert_ok(trp_sprite_frame_pixels(asset, frame, pixels, sizeof pixels, ERR));
    assert_int_equal(pixels[3], 0);
    assert_memory_equal(pixels + 12, color, 4);
}

static const trp_sprite_clip *sprite_clip(const trp_asset *asset, const char *name)
{
    const trp_sprite_clip *clip = trp_asset_sprite_clip(asset, trp_asset_find_sprite_clip(asset, name));
    require(clip, "no sprite clip is named %s", name);
    return clip;
}

TEST(clips_have_their_frames)
{
    const struct {
        const char *name;
        trp_play_mode mode;
        uint32_t passes;
        int frames_per_second;
        const char *cells;
    } cases[] = {{"all", TRP_PLAY_PING_PONG, 0, 4, "654321"},
                 {"idle_right", TRP_PLAY_LOOP, 0, 4, "54"},
                 {"idle_up", TRP_PLAY_LOOP, 3, 4, "23"},
                 {"attack", TRP_PLAY_CLAMP, 0, 2, "143"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const trp_sprite_clip *clip = sprite_clip(*state, cases[i].name);
        assert_true(clip->mode == cases[i].mode && clip->repeat_count == cases[i].passes);
        assert_int_equal(clip->key_count, strlen(cases[i].cells));
        for (uint32_t key = 0; key < clip->key_count; key++) {
            assert_cell(*state, clip->keys[key].frame, cases[i].cells[key] - '0');
            assert_int_equal(clip->keys[key].duration, TRP_TICKS_PER_SECOND / cases[i].frames_per_second);
        }
    }
}

TEST(events_pivots_and_slices_are_whole)
{
    const trp_asset *asset = *state;
    const trp_sprite_clip *attack = sprite_clip(asset, "attack");
    assert_true(attack->event_count == 2 && attack->events[0].key == 1 && attack->events[1].key == 2);
    assert_string_equal(attack->events[1].name, "done");
    const trp_sprite_frame *own = trp_asset_sprite_frame(asset, attack->keys[0].frame);
    const trp_sprite_frame *other = trp_asset_sprite_frame(asset, sprite_clip(asset, "all")->keys[0].frame);
    assert_true(own->pivot_x == 0.5F && own->pivot_y == 0 && other->pivot_x == 1 && other->pivot_y == 2);
    for (uint32_t key = 0; key < 3; key++) {
        const trp_sprite_slice *hit =
            trp_asset_sprite_slice(asset, trp_asset_find_sprite_slice(asset, "hit", attack->keys[key].frame));
        assert_true(key == 1 ? hit && hit->x == -1 && hit->width == 3 && hit->height == 2 : !hit || hit->width == 0);
    }
}

static void assert_shown(const trp_asset *asset, const trp_animator *animator, double heading, int cell,
                         trp_sprite_flips expected_flips)
{
    uint32_t frame;
    trp_sprite_flips flips;
    assert_ok(trp_animator_get_sprite(animator, 0, 0, (float)heading, &frame, &flips, ERR));
    assert_cell(asset, frame, cell);
    assert_int_equal(flips, expected_flips);
}

TEST(the_machine_plays_with_facings)
{
    const trp_asset *asset = *state;
    trp_animator *animator = make_animator(asset, 0);
    assert_ok(trp_animator_watch(animator, 0, TRP_DESC(trp_watch_desc, .kinds = 1 << TRP_EVENT_NAMED), ERR));
    advance(animator, 0.3);
    assert_shown(asset, animator, 90 * DEGREE, 4, 0);
    assert_shown(asset, animator, -90 * DEGREE, 4, TRP_FLIP_X);
    assert_shown(asset, animator, 180 * DEGREE, 3, 0);
    set(animator, "attack", 1);
    advance(animator, 0.25);
    assert_shown(asset, animator, 0, 1, 0);
    advance(animator, 0.5);
    const trp_event *event = trp_animator_poll_event(animator, 0);
    require(event, "no event");
    assert_string_equal(event->name, "strike");
    trp_animator_destroy(animator);
}

/* At 1 s on the clock it began to play `all` in reverse, at twice the speed. */
TEST(a_saved_player_plays_on)
{
    trp_sprite_player player;
    assert_int_equal(read_file(FOLDER "sprite_player.bin", &player, sizeof player), sizeof player);
    trp_sprite_advance(*state, &player, 1, trp_ticks_from_seconds(1.3));
    assert_cell(*state, player.frame, 3);
}

TEST(a_new_sprite_has_its_defaults)
{
    const trp_sprite sprite = TRP_SPRITE_INIT;
    assert_true(sprite.scale_x == 1 && sprite.scale_y == 1 && sprite.rotation == 0 && sprite.flags == 0);
    assert_memory_equal(sprite.tint, "\xFF\xFF\xFF\xFF", 4);
}

int test_sprites(opener *open)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_have_their_frames),        cmocka_unit_test(events_pivots_and_slices_are_whole),
        cmocka_unit_test(the_machine_plays_with_facings), cmocka_unit_test(a_saved_player_plays_on),
        cmocka_unit_test(a_new_sprite_has_its_defaults),
    };
    return cmocka_run_group_tests(tests, open, unload);
}
