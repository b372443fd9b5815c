/* What the sprite batch and its shaders share. It is read both as C and as GLSL. */
#ifndef TRP_SPRITE_LAYOUT_H
#define TRP_SPRITE_LAYOUT_H

#define SPRITE_THREADS 256u
#define SPRITES_PER_INSTANCE 1024u /* an instance of one quad would leave most of a GPU's lanes idle */

/* Storage blocks. */
#define SPRITE_BINDING_QUADS 0
#define SPRITE_BINDING_RECORDS 1
#define SPRITE_BINDING_ORDER 2
#define SPRITE_BINDING_TABLE 3
#define SPRITE_BINDING_PAGES 4
#define SPRITE_BINDING_FLIPBOOKS 5

/* A record's flags: trp_sprite's own, and what it shows. */
#define SPRITE_FLIP_X 1u
#define SPRITE_FLIP_Y 2u
#define SPRITE_ADDITIVE 0x10000u
#define SPRITE_HIDDEN 0x20000u
#define SPRITE_SHOWS_FRAME 0x100u
#define SPRITE_SHOWS_PLAYBACK 0x200u
#define SPRITE_SHOWS_FLIPBOOK 0x400u

/* trp_sprite_draw_flags. */
#define SPRITES_SMOOTH 0x100u
#define SPRITES_CUTOUT 0x400u
#define SPRITES_LINEAR_OUTPUT 0x1000u

#endif
