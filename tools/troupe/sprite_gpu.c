#include "sprite_gpu.h"

#include <troupe/sprite_batch.h>

#include "headless/headless.h"

static trp_status show(trp_sprite_batch *batch, const sprite_choice *choice, trp_error *err)
{
    if (choice->flipbook.frame_count != 0) {
        const trp_status status = trp_sprite_batch_set_flipbook(batch, 0, 0, &choice->flipbook, err);
        return status == TRP_OK ? trp_sprite_batch_show_flipbook(batch, 0, 0, 0, err) : status;
    }
    return choice->has_player ? trp_sprite_batch_show_player(batch, 0, &choice->player, err)
                              : trp_sprite_batch_show_frame(batch, 0, choice->frame, err);
}

trp_status draw_sprite_pixels(const trp_asset *asset, const sprite_choice *choice, uint8_t *pixels, trp_error *err)
{
    const trp_sprite_frame *frame = trp_asset_sprite_frame(asset, choice->frame);
    const trp_camera camera =
        trp_camera_2d(-frame->pivot_x, -frame->pivot_y, (float)frame->full_width, (float)frame->full_height);
    headless *context = NULL;
    trp_gl *gl = NULL;
    trp_sprite_batch *batch = NULL;
    trp_status status = headless_create(frame->full_width, frame->full_height, &context, err);
    if (status == TRP_OK)
        status = trp_gl_create(TRP_DESC(trp_gl_desc, .get_function = headless_get_function), &gl, err);
    if (status == TRP_OK)
        status = trp_sprite_batch_create(
            gl, asset, TRP_DESC(trp_sprite_batch_desc, .sprite_count = 1, .flipbook_count = 1), &batch, err);
    if (status == TRP_OK)
        status = show(batch, choice, err);
    if (status == TRP_OK) {
        /* A cutout is not blended, so its alpha stays straight. */
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        status = trp_sprite_batch_draw(
            batch, TRP_DESC(trp_sprite_draw_desc, .flags = TRP_SPRITES_CUTOUT, .camera = &camera, .now = choice->now),
            err);
        headless_read(context, pixels);
    }
    trp_sprite_batch_destroy(batch);
    trp_gl_destroy(gl);
    headless_destroy(context);
    return status;
}
