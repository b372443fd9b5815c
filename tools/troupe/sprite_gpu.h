/* One sprite drawn by the shaders and read back, for `troupe sprite --gpu`. */
#ifndef TOOL_SPRITE_GPU_H
#define TOOL_SPRITE_GPU_H

#include <troupe/sprite.h>

/* The GPU shows the flipbook if it has cells, or else the player if there is one, or else the frame. */
typedef struct sprite_choice {
    uint32_t frame; /* as the CPU finds it, which sizes the picture */
    bool has_player;
    trp_sprite_player player;
    trp_flipbook flipbook;
    trp_ticks now;
} sprite_choice;

/* Writes what trp_sprite_frame_pixels would, except that clear pixels lose their colour. */
trp_status draw_sprite_pixels(const trp_asset *asset, const sprite_choice *choice, uint8_t *pixels, trp_error *err);

#endif
