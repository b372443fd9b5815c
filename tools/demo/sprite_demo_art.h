/* The pictures of the 2D demo that are painted by arithmetic. */
#ifndef DEMO_SPRITE_DEMO_ART_H
#define DEMO_SPRITE_DEMO_ART_H

#include <troupe/sprite.h>

enum {
    FLAME_COLUMNS = 4,
    FLAME_ROWS = 4,
    FLAME_WIDTH = 64,
    FLAME_HEIGHT = 96,
    SPOT_SIDE = 64
};

/* Each adds one texture. The flame's is a flipbook that loops, and the spot is white and fades to its rim. */
trp_status add_flame_texture(trp_sprite_builder *builder, trp_error *err);
trp_status add_spot_texture(trp_sprite_builder *builder, trp_error *err);

#endif
