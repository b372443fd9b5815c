#include <stdio.h>

#include <troupe/sprite.h>

#include "support/counting_allocator.h"
#include "support/test.h"

#define FRAME(...) TRP_DESC(trp_sprite_frame_desc, __VA_ARGS__)
#define CLIP(...) TRP_DESC(trp_sprite_clip_desc, __VA_ARGS__)

enum {
    SIDE = 8,
    WIDE = 0,
    NARROW = 1,
    TURNED = 2
};

/* The red of each pixel is 10 * y + x. */
static trp_status add_texture(trp_sprite_builder *builder, trp_error *err)
{
    uint8_t pixels[SIDE][SIDE][4];
    for (size_t y = 0; y < SIDE; y++) {
        for (size_t x = 0; x < SIDE; x++)
            memcpy(pixels[y][x], (const uint8_t[4]){(uint8_t)(10 * y + x), 0, 0, 255}, 4);
    }
    return trp_sprite_builder_add_texture(
        builder,
        TRP_DESC(trp_sprite_texture_desc, .name = "sheet", .width = SIDE, .height = SIDE, .pixels = &pixels[0][0][0]),
        err);
}

static trp_status build(const trp_allocator *allocator, trp_asset **asset, trp_error *err)
{
    const trp_sprite_frame_desc *frames[] = {
        FRAME(.name = "wide", .width = 5, .height = 2, .full_width = 8, .full_height = 4, .offset_x = 2, .offset_y = 1,
              .pivot_from_center_x = -1, .duration_s = 0.25),
        FRAME(.name = "narrow", .y = 2, .width = 1, .height = 2, .full_width = 8, .full_height = 4, .offset_x = 2,
              .offset_y = 1, .pivot_from_center_x = -1),
        FRAME(.x = 4, .y = 4, .width = 3, .height = 2, .rotated = 1, .full_width = 4, .offset_x = 1)};
    trp_sprite_builder *builder = NULL;
    trp_status status = trp_sprite_builder_create(allocator, &builder, err);
    if (status == TRP_OK)
        status = add_texture(builder, err);
    for (size_t i = 0; i < TRP_COUNT_OF(frames) && status == TRP_OK; i++)
        status = trp_sprite_builder_add_frame(builder, frames[i], err);
    if (status == TRP_OK)
        status = trp_sprite_builder_add_clip(builder,
                                             CLIP(.name = "wave", .mode = TRP_PLAY_PING_PONG, .repeat_count = 3,
                                                  .frame_count = 3, .frames = (const uint32_t[]){2, 0, 1}),
                                             err);
    *asset = trp_sprite_builder_finish(builder);
    return status;
}

static trp_asset *built(void)
{
    trp_asset *asset = NULL;
    assert_ok(build(NULL, &asset, ERR));
    return asset;
}

static void assert_reads_back(const trp_asset *asset)
{
    const trp_sprite_clip *clip = trp_asset_sprite_clip(asset, trp_asset_find_sprite_clip(asset, "wave"));
    require(clip, "the clip is missing");
    assert_int_equal(clip->mode, TRP_PLAY_PING_PONG);
    assert_int_equal(clip->repeat_count, 3);
    assert_int_equal(clip->duration, trp_ticks_from_seconds(0.45));
    assert_int_equal(clip->keys[2].start, trp_ticks_from_seconds(0.35));
    assert_int_equal(clip->keys[2].frame, trp_asset_find_sprite_frame(asset, "narrow"));
    assert_int_equal(trp_asset_texture(asset, clip->texture)->width, SIDE);

    const trp_sprite_frame *turned = trp_asset_sprite_frame(asset, TURNED);
    assert_string_equal(turned->name, "#2");
    assert_near(turned->uv_offset[0], 0.5, 0);
    assert_near(turned->uv_scale[0], 2.0 / SIDE, 0);
    assert_near(turned->uv_scale[1], 3.0 / SIDE, 0);
    assert_near(trp_asset_sprite_frame(asset, WIDE)->pivot_x, 3, 0);
    assert_null(trp_asset_sprite_frame(asset, 3));
    assert_int_equal(trp_asset_find_sprite_clip(asset, "wav"), TRP_NONE);
}

TEST(sprites_built_in_code_are_saved_and_loaded)
{
    trp_asset *asset = built(), *loaded = NULL;
    assert_reads_back(asset);
    assert_ok(trp_asset_save(asset, "test_sprite_asset.troupe", ERR));
    assert_ok(trp_asset_load("test_sprite_asset.troupe", NULL, &loaded, ERR));
    remove("test_sprite_asset.troupe");
    assert_reads_back(loaded);
    trp_asset_destroy(loaded);
    trp_asset_destroy(asset);
}

TEST(pixels_come_out_upright_and_untrimmed)
{
    trp_asset *asset = built();
    uint8_t pixels[2][4][4];
    assert_ok(trp_sprite_frame_pixels(asset, TURNED, &pixels[0][0][0], sizeof pixels, ERR));
    /* Turned clockwise, the top row became the right column. */
    static const uint8_t reds[2][4] = {{0, 45, 55, 65}, {0, 44, 54, 64}};
    for (size_t i = 0; i < 8; i++) {
        assert_int_equal(pixels[i / 4][i % 4][0], reds[i / 4][i % 4]);
        assert_int_equal(pixels[i / 4][i % 4][3], i % 4 ? 255 : 0);
    }
    assert_fails(trp_sprite_frame_pixels(asset, WIDE, &pixels[0][0][0], sizeof pixels, ERR), TRP_ERR_ARGUMENT, "8x4");
    trp_asset_destroy(asset);
}

TEST(a_quad_undoes_the_rotation)
{
    trp_asset *asset = built();
    trp_sprite_corner corners[4];
    trp_sprite_frame_quad(trp_asset_sprite_frame(asset, TURNED), 0, corners);
    static const float expected[4][4] = {{-1, -1, 6, 4}, {2, -1, 6, 7}, {2, 1, 4, 7}, {-1, 1, 4, 4}};
    for (size_t i = 0; i < 4; i++) {
        assert_near(corners[i].x, expected[i][0], 0);
        assert_near(corners[i].y, expected[i][1], 0);
        assert_near(corners[i].u * SIDE, expected[i][2], 0);
        assert_near(corners[i].v * SIDE, expected[i][3], 0);
    }
    trp_asset_destroy(asset);
}

TEST(trimmed_frames_of_different_widths_flip_about_one_pivot)
{
    trp_asset *asset = built();
    for (uint32_t frame = WIDE; frame <= NARROW; frame++) {
        /* Both pictures begin one pixel left of the pivot, so flipped they both end one pixel right of it. */
        trp_sprite_corner plain[4], flipped[4];
        trp_sprite_frame_quad(trp_asset_sprite_frame(asset, frame), 0, plain);
        trp_sprite_frame_quad(trp_asset_sprite_frame(asset, frame), TRP_FLIP_X, flipped);
        assert_near(plain[0].x, -1, 0);
        assert_near(flipped[1].x, 1, 0);
        assert_near(flipped[1].u, plain[0].u, 0);
        trp_sprite_frame_quad(trp_asset_sprite_frame(asset, frame), TRP_FLIP_Y, flipped);
        assert_near(flipped[3].y, -plain[0].y, 0);
        assert_near(flipped[3].v, plain[0].v, 0);
    }
    trp_asset_destroy(asset);
}

TEST(a_builder_refuses_what_cannot_be_and_carries_on)
{
    trp_sprite_builder *builder = NULL;
    assert_ok(trp_sprite_builder_create(NULL, &builder, ERR));
    assert_fails(trp_sprite_builder_add_texture(builder, NULL, ERR), TRP_ERR_ARGUMENT, "0x0");
    assert_fails(trp_sprite_builder_add_frame(builder, FRAME(.width = 1, .height = 1), ERR), TRP_ERR_ARGUMENT,
                 "texture");
    assert_ok(add_texture(builder, ERR));
    assert_fails(trp_sprite_builder_add_clip(builder, CLIP(.name = "idle"), ERR), TRP_ERR_ARGUMENT, "0 frames");
    assert_fails(trp_sprite_builder_add_frame(builder, FRAME(.name = "far", .x = 7, .width = 2, .height = 1), ERR),
                 TRP_ERR_ARGUMENT, "frame 'far' (2x1 at 7, 0) lies outside its image 'sheet' (8x8)");
    assert_fails(trp_sprite_builder_add_frame(builder, FRAME(.x = UINT32_MAX, .width = 2, .height = 1), ERR),
                 TRP_ERR_ARGUMENT, "outside");
    assert_fails(trp_sprite_builder_add_frame(builder, FRAME(.width = 1, .height = 1, .duration_s = -1), ERR),
                 TRP_ERR_ARGUMENT, "duration");
    assert_fails(trp_sprite_builder_add_frame(builder, FRAME(.name = "\xFF", .width = 1, .height = 1), ERR),
                 TRP_ERR_ARGUMENT, "UTF-8");
    assert_ok(trp_sprite_builder_add_frame(builder, FRAME(.width = 1, .height = 1), ERR));
    assert_fails(trp_sprite_builder_add_clip(builder, CLIP(.frame_count = 2), ERR), TRP_ERR_ARGUMENT, "shows frame 1");
    assert_fails(trp_sprite_builder_add_clip(builder, CLIP(.frame_count = UINT32_MAX), ERR), TRP_ERR_ARGUMENT, "65535");
    assert_fails(trp_sprite_builder_add_clip(builder, CLIP(.frame_count = 1, .durations_s = (const double[]){0}), ERR),
                 TRP_ERR_ARGUMENT, "no time");

    trp_asset *asset = trp_sprite_builder_finish(builder);
    assert_int_equal(trp_asset_get_info(asset)->sprite_frame_count, 1);
    assert_int_equal(trp_asset_get_info(asset)->sprite_clip_count, 0);
    trp_asset_destroy(asset);
}

static trp_status build_and_destroy(const trp_allocator *allocator, void *context, trp_error *err)
{
    (void)context;
    trp_asset *asset = NULL;
    const trp_status status = build(allocator, &asset, err);
    trp_asset_destroy(asset);
    return status;
}

TEST(building_survives_running_out_of_memory)
{
    fail_each_allocation(build_and_destroy, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_built_in_code_are_saved_and_loaded),
        cmocka_unit_test(pixels_come_out_upright_and_untrimmed),
        cmocka_unit_test(a_quad_undoes_the_rotation),
        cmocka_unit_test(trimmed_frames_of_different_widths_flip_about_one_pivot),
        cmocka_unit_test(a_builder_refuses_what_cannot_be_and_carries_on),
        cmocka_unit_test(building_survives_running_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
