#include "gl/support/sprite_rig.h"

sprite_rig *open_rig(const headless *context, trp_sprite_builder *builder, uint32_t count)
{
    sprite_rig *rig = calloc(1, sizeof *rig);
    require(rig, "out of memory");
    rig->context = context;
    rig->asset = trp_sprite_builder_finish(builder);
    rig->camera = trp_camera_2d(0, 0, STAGE_WIDTH, STAGE_HEIGHT);
    assert_ok(graphics->create_gpu(TRP_DESC(trp_gl_desc, .get_function = headless_get_function), &rig->gl, ERR));
    assert_ok(trp_sprite_batch_create(rig->gl, rig->asset,
                                      TRP_DESC(trp_sprite_batch_desc, .sprite_count = count, .flipbook_count = 2),
                                      &rig->batch, ERR));
    return rig;
}

void close_rig(sprite_rig *rig)
{
    trp_sprite_batch_destroy(rig->batch);
    assert_int_equal(trp_gl_memory_bytes(rig->gl), 0);
    assert_no_graphics_error();
    graphics->destroy_gpu(rig->gl);
    trp_asset_destroy(rig->asset);
    free(rig);
}

trp_sprite_builder *new_builder(void)
{
    trp_sprite_builder *builder = NULL;
    assert_ok(trp_sprite_builder_create(NULL, &builder, ERR));
    return builder;
}

void add_numbered_texture(trp_sprite_builder *builder, uint32_t width, uint32_t height, uint8_t mark)
{
    uint8_t *pixels = calloc((size_t)width * height, 4);
    require(pixels, "out of memory");
    for (size_t i = 0; i < (size_t)width * height; i++)
        memcpy(pixels + 4 * i, (const uint8_t[]){(uint8_t)(i % width), (uint8_t)(i / width), mark, 255}, 4);
    assert_ok(trp_sprite_builder_add_texture(
        builder, TRP_DESC(trp_sprite_texture_desc, .width = width, .height = height, .pixels = pixels), ERR));
    free(pixels);
}

trp_sprite sprite_at(float x, float y, float scale)
{
    trp_sprite sprite = TRP_SPRITE_INIT;
    sprite.position = (trp_vec3){x, y, 0};
    sprite.scale_x = sprite.scale_y = scale;
    return sprite;
}

void put_sprite(const sprite_rig *rig, uint32_t index, trp_sprite sprite)
{
    assert_ok(trp_sprite_batch_place(rig->batch, index, 1, &sprite, ERR));
}

void draw_sprites_over(sprite_rig *rig, trp_sprite_draw_desc desc)
{
    desc.struct_size = sizeof desc;
    desc.camera = &rig->camera;
    assert_ok(graphics_draw_sprites(rig->batch, &desc, ERR));
    read_picture(rig->context, &rig->seen);
}

void draw_sprites(sprite_rig *rig, trp_sprite_draw_desc desc)
{
    clear_picture(1);
    draw_sprites_over(rig, desc);
}

const uint8_t *seen_at(const sprite_rig *rig, uint32_t x, uint32_t y)
{
    require(x < STAGE_WIDTH && y < STAGE_HEIGHT, "(%u, %u) is outside the picture", x, y);
    return rig->seen.pixels[y * STAGE_WIDTH + x];
}
