/* A sprite batch in the stage's picture, and sheets whose pixels say where they came from. */
#ifndef TESTS_GL_SPRITE_RIG_H
#define TESTS_GL_SPRITE_RIG_H

#include <troupe/sprite_batch.h>

#include "gl/support/stage.h"

#define THIRTY_DAYS (TRP_TICKS_PER_SECOND * 60 * 60 * 24 * 30)

typedef struct sprite_rig {
    const headless *context;
    trp_asset *asset;
    trp_gl *gl;
    trp_sprite_batch *batch;
    trp_camera camera; /* one unit to a pixel, from the picture's top left */
    picture seen;
} sprite_rig;

/* Takes over the builder. There are `count` sprites and two flipbook slots. */
sprite_rig *open_rig(const headless *context, trp_sprite_builder *builder, uint32_t count);
void close_rig(sprite_rig *rig);

trp_sprite_builder *new_builder(void);

/* Opaque. Red is x, green is y and blue is `mark`, so a pixel names its texel. */
void add_numbered_texture(trp_sprite_builder *builder, uint32_t width, uint32_t height, uint8_t mark);

trp_sprite sprite_at(float x, float y, float scale);
void put_sprite(const sprite_rig *rig, uint32_t index, trp_sprite sprite);

/* Draws with the rig's camera, and reads back. The first clears the picture to nothing beforehand. */
void draw_sprites(sprite_rig *rig, trp_sprite_draw_desc desc);
void draw_sprites_over(sprite_rig *rig, trp_sprite_draw_desc desc);

const uint8_t *seen_at(const sprite_rig *rig, uint32_t x, uint32_t y);

#define assert_rgba(pixel, red, green, blue, alpha) \
    do {                                            \
        const uint8_t *rgba = (pixel);              \
        assert_near(rgba[0], red, 1.5);             \
        assert_near(rgba[1], green, 1.5);           \
        assert_near(rgba[2], blue, 1.5);            \
        assert_near(rgba[3], alpha, 1.5);           \
    } while (0)

#endif
