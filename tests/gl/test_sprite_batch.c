/* The batch as a guest in the host's context: its state, its memory and wrong calls. */
#include "gl/support/host_state.h"
#include "gl/support/sprite_rig.h"
#include "support/counting_allocator.h"

static trp_sprite_builder *two_dots(void)
{
    trp_sprite_builder *builder = new_builder();
    add_numbered_texture(builder, 2, 1, 77);
    for (uint32_t i = 0; i < 2; i++)
        assert_ok(trp_sprite_builder_add_frame(builder,
                                               TRP_DESC(trp_sprite_frame_desc, .x = i, .width = 1, .height = 1), ERR));
    return builder;
}

static void the_hosts_state_neither_matters_nor_changes(void **state)
{
    clear_picture(1);
    set_awkward_state();
    const host_state before = read_host_state();
    sprite_rig *rig = open_rig(*state, two_dots(), 1);
    expect_host_state(&before);
    assert_ok(trp_sprite_batch_resize(rig->batch, 100, ERR));
    expect_host_state(&before);
    assert_ok(trp_sprite_batch_show_frame(rig->batch, 0, 1, ERR));
    for (uint32_t i = 0; i < 2; i++) {
        put_sprite(rig, 0, sprite_at(5 + 10 * (float)i, 5, 10));
        draw_sprites_over(rig, (trp_sprite_draw_desc){.flags = i ? TRP_SPRITES_CUTOUT : 0});
        expect_host_state(&before);
        assert_rgba(seen_at(rig, 5 + 10 * i, 5), 1, 0, 77, 255);
        assert_int_equal(covered_pixels(&rig->seen), 100 * (i + 1));
    }
    close_rig(rig);
    expect_host_state(&before);
}

static void resizing_keeps_old_sprites_and_starts_new_ones_afresh(void **state)
{
    sprite_rig *rig = open_rig(*state, two_dots(), 0);
    draw_sprites(rig, (trp_sprite_draw_desc){0});
    for (uint32_t i = 0; i < STAGE_WIDTH; i++) {
        assert_ok(trp_sprite_batch_resize(rig->batch, i + 1, ERR));
        put_sprite(rig, i, sprite_at((float)i + 0.5F, 0.5F, 1));
        assert_ok(trp_sprite_batch_show_frame(rig->batch, i, i % 2, ERR));
        draw_sprites(rig, (trp_sprite_draw_desc){0});
        assert_int_equal(covered_pixels(&rig->seen), i + 1);
        assert_int_equal(seen_at(rig, i / 2, 0)[0], i / 2 % 2);
    }
    assert_ok(trp_sprite_batch_resize(rig->batch, 70, ERR));
    assert_ok(trp_sprite_batch_show_frame(rig->batch, 3, TRP_NONE, ERR));
    for (uint32_t count = 70; count < 3000; count += 2000) {
        assert_ok(trp_sprite_batch_resize(rig->batch, count, ERR));
        draw_sprites(rig, (trp_sprite_draw_desc){0});
        assert_int_equal(covered_pixels(&rig->seen), 69);
    }
    close_rig(rig);
}

static void textures_too_tall_for_one_column_lie_side_by_side(void **state)
{
    const uint8_t count = 9;
    trp_sprite_builder *builder = new_builder();
    for (uint8_t i = 0; i < count; i++) {
        add_numbered_texture(builder, 3, 8000, i);
        assert_ok(trp_sprite_builder_add_frame(
            builder, TRP_DESC(trp_sprite_frame_desc, .texture = i, .x = 2, .y = 7999, .width = 1, .height = 1), ERR));
    }
    sprite_rig *rig = open_rig(*state, builder, count);
    for (uint8_t i = 0; i < count; i++) {
        put_sprite(rig, i, sprite_at((float)i + 0.5F, 0.5F, 1));
        assert_ok(trp_sprite_batch_show_frame(rig->batch, i, i, ERR));
    }
    draw_sprites(rig, (trp_sprite_draw_desc){0});
    for (uint8_t i = 0; i < count; i++)
        assert_memory_equal(seen_at(rig, i, 0), ((const uint8_t[]){2, 7999 % 256, i, 255}), 4);
    close_rig(rig);
}

static void wrong_calls_say_what_is_wrong_and_change_nothing(void **state)
{
    sprite_rig *rig = open_rig(*state, two_dots(), 2);
    trp_sprite_batch *batch = rig->batch;
    assert_ok(trp_sprite_batch_show_frame(batch, 0, 0, ERR));
    put_sprite(rig, 0, sprite_at(5, 5, 2));
    const trp_sprite sprites[] = {sprite_at(5, 5, 8), sprite_at(NAN, 0, 1)};
    assert_fails(trp_sprite_batch_place(batch, 0, 2, sprites, ERR), TRP_ERR_ARGUMENT, "sprite 1 has a number");
    assert_fails(trp_sprite_batch_place(batch, 0, 1, &(trp_sprite){.flags = TRP_SPRITE_PAUSED}, ERR), TRP_ERR_ARGUMENT,
                 "unknown flags");
    assert_fails(trp_sprite_batch_place(batch, 1, UINT32_MAX, sprites, ERR), TRP_ERR_ARGUMENT, "no sprite 2");
    assert_fails(trp_sprite_batch_show_frame(batch, 0, 2, ERR), TRP_ERR_ARGUMENT, "no sprite frame 2");
    assert_fails(trp_sprite_batch_show_player(batch, 0, &(trp_sprite_player){0}, ERR), TRP_ERR_ARGUMENT,
                 "no sprite clip");
    assert_fails(trp_sprite_batch_show_flipbook(batch, 0, 2, 0, ERR), TRP_ERR_ARGUMENT, "slot 2");
    assert_fails(trp_sprite_batch_set_flipbook(batch, 0, 1, &(trp_flipbook){0}, ERR), TRP_ERR_ARGUMENT, "texture 1");
    assert_fails(trp_sprite_batch_set_flipbook(batch, 0, 0, &(trp_flipbook){0}, ERR), TRP_ERR_ARGUMENT, "no cells");
    assert_fails(trp_sprite_batch_resize(batch, UINT32_MAX, ERR), TRP_ERR_LIMIT, "limit");
    assert_fails(trp_sprite_batch_draw(batch, NULL, ERR), TRP_ERR_ARGUMENT, "camera");
    assert_fails(trp_sprite_batch_draw(batch, TRP_DESC(trp_sprite_draw_desc, .flags = TRP_DRAW_LINEAR_OUTPUT), ERR),
                 TRP_ERR_ARGUMENT, "unknown flag");
    draw_sprites(rig, (trp_sprite_draw_desc){0});
    assert_int_equal(covered_pixels(&rig->seen), 4);
    close_rig(rig);
}

static trp_status make_and_draw(const trp_gl_desc *desc, const trp_asset *asset, trp_error *err)
{
    const trp_camera camera = trp_camera_2d(0, 0, 1, 1);
    trp_gl *gl = NULL;
    trp_sprite_batch *batch = NULL;
    trp_status status = trp_gl_create(desc, &gl, err);
    if (status == TRP_OK)
        status = trp_sprite_batch_create(gl, asset, TRP_DESC(trp_sprite_batch_desc, .sprite_count = 10), &batch, err);
    if (status == TRP_OK)
        status = trp_sprite_batch_resize(batch, 100, err);
    if (status == TRP_OK)
        status = trp_sprite_batch_draw(batch, TRP_DESC(trp_sprite_draw_desc, .camera = &camera), err);
    trp_sprite_batch_destroy(batch);
    assert_true(!gl || trp_gl_memory_bytes(gl) == 0);
    trp_gl_destroy(gl);
    return status;
}

static trp_status with_allocator(const trp_allocator *allocator, void *asset, trp_error *err)
{
    return make_and_draw(TRP_DESC(trp_gl_desc, .get_function = headless_get_function, .allocator = allocator), asset,
                         err);
}

TEST(running_out_of_either_memory_is_an_error_and_leaks_nothing)
{
    trp_asset *asset = trp_sprite_builder_finish(two_dots());
    fail_each_allocation(with_allocator, asset);
    trp_gl_desc desc = {.struct_size = sizeof desc, .get_function = headless_get_function, .max_gpu_bytes = 1};
    for (; desc.max_gpu_bytes < 25000; desc.max_gpu_bytes += desc.max_gpu_bytes / 20 + 1)
        assert_fails(make_and_draw(&desc, asset, ERR), TRP_ERR_MEMORY, "max_gpu_bytes");
    desc.max_gpu_bytes = 30000;
    assert_ok(make_and_draw(&desc, asset, ERR));
    trp_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resizing_keeps_old_sprites_and_starts_new_ones_afresh),
        cmocka_unit_test(textures_too_tall_for_one_column_lie_side_by_side),
        cmocka_unit_test(wrong_calls_say_what_is_wrong_and_change_nothing),
        cmocka_unit_test(running_out_of_either_memory_is_an_error_and_leaks_nothing),
        cmocka_unit_test(the_hosts_state_neither_matters_nor_changes),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
