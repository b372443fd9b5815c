/* Where a sprite's pixels land, and how they mix with what is there. */
#include "gl/support/sprite_rig.h"
#include "support/random.h"

#define QUARTER_TURN 1.57079633F

enum {
    FULL_WIDTH = 8,
    FULL_HEIGHT = 6,
    PIVOT_X = 3,
    PIVOT_Y = 5,
    TRIMMED_FRAMES = 5
};

/* Trimmed on different sides, some lying turned, and the last empty. All share one full size and pivot. */
static trp_sprite_builder *trimmed_frames(void)
{
    static const trp_sprite_frame_desc FRAMES[TRIMMED_FRAMES] = {
        {.x = 50, .y = 90, .width = 5, .height = 2, .offset_x = 1, .offset_y = 3},
        {.x = 60, .y = 70, .width = 3, .height = 4, .offset_x = 5, .rotated = 1},
        {.x = 70, .y = 80, .width = 6, .height = 3, .offset_y = 3, .rotated = 1},
        {.x = 80, .y = 60, .width = FULL_WIDTH, .height = FULL_HEIGHT},
        {0}};
    trp_sprite_builder *builder = new_builder();
    add_numbered_texture(builder, 100, 100, 200);
    for (uint32_t i = 0; i < TRIMMED_FRAMES; i++) {
        trp_sprite_frame_desc frame = FRAMES[i];
        frame.struct_size = sizeof frame;
        frame.full_width = FULL_WIDTH;
        frame.full_height = FULL_HEIGHT;
        frame.pivot_from_center_x = PIVOT_X - FULL_WIDTH / 2.0F;
        frame.pivot_from_center_y = PIVOT_Y - FULL_HEIGHT / 2.0F;
        assert_ok(trp_sprite_builder_add_frame(builder, &frame, ERR));
    }
    return builder;
}

static void expect_frame(const sprite_rig *rig, uint32_t frame, trp_sprite_flips flips, bool turned)
{
    uint8_t upright[FULL_HEIGHT][FULL_WIDTH][4];
    assert_ok(trp_sprite_frame_pixels(rig->asset, frame, upright[0][0], sizeof upright, ERR));
    for (int y = 0; y < FULL_HEIGHT; y++) {
        for (int x = 0; x < FULL_WIDTH; x++) {
            const int right = flips & TRP_FLIP_X ? PIVOT_X - 1 - x : x - PIVOT_X;
            const int down = flips & TRP_FLIP_Y ? PIVOT_Y - 1 - y : y - PIVOT_Y;
            const int seen_x = 20 + (turned ? -1 - down : right), seen_y = 30 + (turned ? right : down);
            assert_memory_equal(seen_at(rig, (uint32_t)seen_x, (uint32_t)seen_y), upright[y][x], 4);
        }
    }
    const trp_sprite_frame *shown = trp_asset_sprite_frame(rig->asset, frame);
    assert_int_equal(covered_pixels(&rig->seen), shown->width * shown->height);
}

static void trimmed_and_rotated_frames_flip_and_turn_about_one_pivot(void **state)
{
    sprite_rig *rig = open_rig(*state, trimmed_frames(), 1);
    for (uint32_t i = 0; i < TRIMMED_FRAMES * 8; i++) {
        trp_sprite sprite = sprite_at(20, 30, 1);
        sprite.flags = i % 4;
        sprite.rotation = i & 4 ? QUARTER_TURN * 41 : 0;
        put_sprite(rig, 0, sprite);
        assert_ok(trp_sprite_batch_show_frame(rig->batch, 0, i / 8, ERR));
        draw_sprites(rig, (trp_sprite_draw_desc){0});
        expect_frame(rig, i / 8, i % 4, i & 4);
    }
    close_rig(rig);
}

static void smoothing_shows_a_trimmed_frame_as_if_it_were_whole(void **state)
{
    sprite_rig *trimmed = open_rig(*state, trimmed_frames(), 1);
    uint8_t frames[TRIMMED_FRAMES][FULL_HEIGHT * FULL_WIDTH * 4];
    for (uint32_t i = 0; i < TRIMMED_FRAMES; i++)
        assert_ok(trp_sprite_frame_pixels(trimmed->asset, i, frames[i], sizeof frames[i], ERR));
    trp_sprite_builder *builder = new_builder();
    assert_ok(trp_sprite_builder_add_texture(builder,
                                             TRP_DESC(trp_sprite_texture_desc, .width = FULL_WIDTH,
                                                      .height = FULL_HEIGHT * TRIMMED_FRAMES, .pixels = frames[0]),
                                             ERR));
    for (uint32_t i = 0; i < TRIMMED_FRAMES; i++)
        assert_ok(trp_sprite_builder_add_frame(
            builder, TRP_DESC(trp_sprite_frame_desc, .y = i * FULL_HEIGHT, .width = FULL_WIDTH, .height = FULL_HEIGHT),
            ERR));
    sprite_rig *whole = open_rig(*state, builder, 1);

    put_sprite(trimmed, 0, sprite_at(40, 60, 8));
    put_sprite(whole, 0, sprite_at(40 + 8 * (FULL_WIDTH / 2.0F - PIVOT_X), 60 + 8 * (FULL_HEIGHT / 2.0F - PIVOT_Y), 8));
    for (uint32_t i = 0; i < TRIMMED_FRAMES; i++) {
        assert_ok(trp_sprite_batch_show_frame(trimmed->batch, 0, i, ERR));
        assert_ok(trp_sprite_batch_show_frame(whole->batch, 0, i, ERR));
        draw_sprites(trimmed, (trp_sprite_draw_desc){.flags = TRP_SPRITES_SMOOTH});
        draw_sprites(whole, (trp_sprite_draw_desc){.flags = TRP_SPRITES_SMOOTH});
        assert_int_equal(differing_pixels(&trimmed->seen, &whole->seen, 1), 0);
    }
    close_rig(whole);
    close_rig(trimmed);
}

/* The middle cell of a 3x3 grid is red, with one clear pixel that is green. All round it is opaque green. */
static trp_sprite_builder *red_among_green(void)
{
    uint8_t pixels[9][9][4];
    for (size_t i = 0; i < 81; i++) {
        const bool red = i % 9 / 3 == 1 && i / 27 == 1 && i != 40;
        memcpy(pixels[i / 9][i % 9], (const uint8_t[]){red ? 255 : 0, red ? 0 : 255, 0, i == 40 ? 0 : 255}, 4);
    }
    trp_sprite_builder *builder = new_builder();
    assert_ok(trp_sprite_builder_add_texture(
        builder, TRP_DESC(trp_sprite_texture_desc, .width = 9, .height = 9, .pixels = pixels[0][0]), ERR));
    assert_ok(trp_sprite_builder_add_frame(
        builder, TRP_DESC(trp_sprite_frame_desc, .x = 3, .y = 3, .width = 3, .height = 3), ERR));
    return builder;
}

static void filtering_never_shows_a_neighbour_or_a_clear_pixels_colour(void **state)
{
    const uint32_t count = 200;
    sprite_rig *rig = open_rig(*state, red_among_green(), count);
    trp_flipbook book;
    assert_ok(trp_flipbook_init(TRP_DESC(trp_flipbook_desc, .columns = 3, .rows = 3, .first_cell = 4, .frame_count = 1),
                                &book, ERR));
    assert_ok(trp_sprite_batch_set_flipbook(rig->batch, 1, 0, &book, ERR));
    rng r = {3};
    for (uint32_t i = 0; i < count; i++) {
        /* Half pixels put the edges exactly on pixel centres. */
        const trp_vec3 at = random_vec3(&r, 0, 1);
        trp_sprite sprite = sprite_at(roundf(at.x * 320) / 2, roundf(at.y * 192) / 2, i % 3 ? 0.1F + 4 * at.z : 1);
        sprite.rotation = i % 3 == 1 ? random_between(&r, -4, 4) : 0;
        put_sprite(rig, i, sprite);
        assert_ok(i % 2 ? trp_sprite_batch_show_frame(rig->batch, i, 0, ERR)
                        : trp_sprite_batch_show_flipbook(rig->batch, i, 1, 0, ERR));
    }
    for (trp_sprite_draw_flags flags = 0; flags <= TRP_SPRITES_SMOOTH; flags += TRP_SPRITES_SMOOTH) {
        draw_sprites(rig, (trp_sprite_draw_desc){.flags = flags});
        uint32_t partial = 0;
        for (uint32_t i = 0; i < STAGE_PIXELS; i++) {
            const uint8_t *pixel = rig->seen.pixels[i];
            assert_rgba(pixel, pixel[3], 0, 0, pixel[0]);
            partial += pixel[3] != 0 && pixel[3] != 255;
        }
        assert_true(covered_pixels(&rig->seen) > 2000);
        assert_true(flags ? partial > 1000 : partial == 0);
    }
    close_rig(rig);
}

/* Every sprite shows one pixel of this colour. */
static sprite_rig *open_dots(const headless *context, const uint8_t rgba[4], uint32_t count)
{
    trp_sprite_builder *builder = new_builder();
    assert_ok(trp_sprite_builder_add_texture(
        builder, TRP_DESC(trp_sprite_texture_desc, .width = 1, .height = 1, .pixels = rgba), ERR));
    assert_ok(trp_sprite_builder_add_frame(builder, TRP_DESC(trp_sprite_frame_desc, .width = 1, .height = 1), ERR));
    sprite_rig *rig = open_rig(context, builder, count);
    for (uint32_t i = 0; i < count; i++)
        assert_ok(trp_sprite_batch_show_frame(rig->batch, i, 0, ERR));
    return rig;
}

static const uint8_t WHITE[] = {255, 255, 255, 255};

static void alpha_additive_and_tint_mix_in_one_batch(void **state)
{
    sprite_rig *rig = open_dots(*state, (const uint8_t[]){200, 100, 50, 102}, 4);
    trp_sprite sprites[] = {sprite_at(5, 5, 10), sprite_at(15, 5, 10), sprite_at(25, 5, 10), sprite_at(35, 5, 10)};
    sprites[1].flags = TRP_SPRITE_ADDITIVE;
    memcpy(sprites[2].tint, (const uint8_t[]){51, 255, 0, 128}, 4);
    sprites[3].flags = TRP_SPRITE_HIDDEN;
    assert_ok(trp_sprite_batch_place(rig->batch, 0, 4, sprites, ERR));
    for (trp_sprite_draw_flags flags = 0; flags <= TRP_SPRITES_SMOOTH; flags += TRP_SPRITES_SMOOTH) {
        graphics->clear((const float[]){0.2F, 0.4F, 0.6F, 0.8F}, NULL);
        draw_sprites_over(rig, (trp_sprite_draw_desc){.flags = flags});
        assert_rgba(seen_at(rig, 5, 5), 80 + 0.6 * 51, 40 + 0.6 * 102, 20 + 0.6 * 153, 102 + 0.6 * 204);
        assert_rgba(seen_at(rig, 15, 5), 80 + 51, 40 + 102, 20 + 153, 204);
        assert_rgba(seen_at(rig, 25, 5), 8 + 0.8 * 51, 20 + 0.8 * 102, 0.8 * 153, 51 + 0.8 * 204);
        assert_rgba(seen_at(rig, 35, 5), 51, 102, 153, 204);
    }
    draw_sprites(rig, (trp_sprite_draw_desc){.flags = TRP_SPRITES_CUTOUT, .alpha_cutoff = 0.3F});
    assert_rgba(seen_at(rig, 5, 5), 200, 100, 50, 102);
    assert_rgba(seen_at(rig, 25, 5), 0, 0, 0, 0);
    draw_sprites(rig, (trp_sprite_draw_desc){.flags = TRP_SPRITES_LINEAR_OUTPUT});
    assert_rgba(seen_at(rig, 5, 5), 0.5776 * 102, 0.1274 * 102, 0.0319 * 102, 102);
    close_rig(rig);
}

static void the_highest_order_shows_and_then_the_highest_number(void **state)
{
    const uint32_t count = 250;
    sprite_rig *rig = open_dots(*state, WHITE, count);
    rng r = {4};
    for (uint32_t round = 0; round < 6; round++) {
        float top_order[STAGE_WIDTH];
        uint32_t top[STAGE_WIDTH] = {0};
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t column = i % 50;
            trp_sprite sprite = sprite_at((float)column + 0.5F, 0.5F, 1);
            const float order = random_between(&r, -2, 1);
            sprite.order = round == 0 ? 0 : round % 2 ? roundf(order) : order * 1e6F;
            sprite.tint[0] = (uint8_t)i;
            put_sprite(rig, i, sprite);
            if (i == column || sprite.order >= top_order[column]) {
                top_order[column] = sprite.order;
                top[column] = i;
            }
        }
        draw_sprites(rig, (trp_sprite_draw_desc){0});
        for (uint32_t column = 0; column < 50; column++)
            assert_int_equal(seen_at(rig, column, 0)[0], top[column]);
    }
    close_rig(rig);
}

static uint32_t covered_from(sprite_rig *rig, trp_vec3 eye, trp_sprite_facing facing)
{
    rig->camera =
        trp_camera_orthographic(eye, (trp_vec3){0, 0, 0}, STAGE_HEIGHT, (float)STAGE_WIDTH / STAGE_HEIGHT, 0, 400);
    draw_sprites(rig, (trp_sprite_draw_desc){.facing = facing});
    return covered_pixels(&rig->seen);
}

static void billboards_turn_as_their_facing_says(void **state)
{
    sprite_rig *rig = open_rig(*state, trimmed_frames(), 1);
    put_sprite(rig, 0, sprite_at(0, 0, 4));
    assert_ok(trp_sprite_batch_show_frame(rig->batch, 0, 3, ERR));
    const uint32_t whole = 16 * FULL_WIDTH * FULL_HEIGHT;
    const trp_vec3 front = {0, 0, 100}, aside = {86.6025F, 0, 50}, above = {-30, 86.6025F, -40}; /* by 60 degrees */
    for (trp_sprite_facing facing = 0; facing <= TRP_FACING_Z; facing++) {
        assert_int_equal(covered_from(rig, front, facing), whole);
        assert_rgba(seen_at(rig, STAGE_WIDTH / 2 - 4 * PIVOT_X, STAGE_HEIGHT / 2 - 4 * PIVOT_Y), 80, 60, 200, 255);
        assert_int_equal(covered_from(rig, aside, facing), facing == TRP_FACING_Z ? whole / 2 : whole);
    }
    assert_int_equal(covered_from(rig, above, TRP_FACING_SCREEN), whole);
    assert_int_equal(covered_from(rig, above, TRP_FACING_UPRIGHT), whole / 2);

    /* As glOrtho(0, width, height, 0, -1, 1) makes it. */
    rig->camera = (trp_camera){
        .view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
        .projection = {[0] = 2.0F / STAGE_WIDTH, [5] = -2.0F / STAGE_HEIGHT, [10] = -1, [12] = -1, [13] = 1, [15] = 1}};
    put_sprite(rig, 0, sprite_at(20, 30, 1));
    draw_sprites(rig, (trp_sprite_draw_desc){0});
    expect_frame(rig, 3, 0, false);
    close_rig(rig);
}

static void billboards_shrink_sort_and_hide_with_distance(void **state)
{
    sprite_rig *rig = open_dots(*state, WHITE, 2);
    rig->camera = trp_camera_perspective((trp_vec3){6, 0, 0}, (trp_vec3){0, 0, 0}, QUARTER_TURN,
                                         (float)STAGE_WIDTH / STAGE_HEIGHT, 1, 0);
    trp_sprite nearer = sprite_at(3, 0, 1), farther = sprite_at(0, 0, 4);
    nearer.tint[0] = 10;
    farther.tint[0] = 20;
    put_sprite(rig, 0, nearer);
    put_sprite(rig, 1, farther);
    static const struct {
        trp_sprite_draw_flags flags;
        uint8_t middle;
    } CASES[] = {{TRP_SPRITES_FAR_TO_NEAR, 10}, {0, 20}, {TRP_SPRITES_DEPTH_TEST, 20}, {TRP_SPRITES_CUTOUT, 10}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        draw_sprites(rig, (trp_sprite_draw_desc){.flags = CASES[i].flags});
        assert_int_equal(middle_pixel(&rig->seen)[0], CASES[i].middle);
        assert_int_equal(covered_pixels(&rig->seen), 32 * 32);
    }
    /* The cutouts left their depth behind. */
    draw_sprites_over(rig, (trp_sprite_draw_desc){.flags = TRP_SPRITES_DEPTH_TEST});
    assert_int_equal(middle_pixel(&rig->seen)[0], 10);
    draw_sprites_over(rig, (trp_sprite_draw_desc){0});
    assert_int_equal(middle_pixel(&rig->seen)[0], 20);
    close_rig(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trimmed_and_rotated_frames_flip_and_turn_about_one_pivot),
        cmocka_unit_test(smoothing_shows_a_trimmed_frame_as_if_it_were_whole),
        cmocka_unit_test(filtering_never_shows_a_neighbour_or_a_clear_pixels_colour),
        cmocka_unit_test(alpha_additive_and_tint_mix_in_one_batch),
        cmocka_unit_test(the_highest_order_shows_and_then_the_highest_number),
        cmocka_unit_test(billboards_turn_as_their_facing_says),
        cmocka_unit_test(billboards_shrink_sort_and_hide_with_distance),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
