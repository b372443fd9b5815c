/* A batch draws any number of sprites from one asset in a single draw call. Each shows a still frame, a player's clip
 * or a flipbook, and the GPU chooses its frame from the clock: a sprite that nobody touches costs the CPU nothing.
 *
 * The rules in gl.h or vk.h apply to every call here. */
#ifndef TROUPE_SPRITE_BATCH_H
#define TROUPE_SPRITE_BATCH_H

#include <troupe/gl.h>
#include <troupe/sprite.h>

typedef struct trp_sprite_batch trp_sprite_batch;

typedef struct trp_sprite_batch_desc {
    uint32_t struct_size;
    uint32_t sprite_count;
    uint32_t flipbook_count; /* slots for trp_sprite_batch_set_flipbook; at most 512 */
    uint32_t reserved;
} trp_sprite_batch_desc;

/* gpu and the asset must outlive *batch, which the caller destroys. Sprites are numbered from 0. Each starts as
 * TRP_SPRITE_INIT and shows nothing. desc may be NULL.
 * Errors: TRP_ERR_ARGUMENT if the asset has no texture; _LIMIT if the driver cannot hold its textures side by side in
 *         one, or that many sprites; _MEMORY; _GRAPHICS. */
TRP_API trp_status trp_sprite_batch_create(trp_gpu *gpu, const trp_asset *asset, const trp_sprite_batch_desc *desc,
                                           trp_sprite_batch **batch, trp_error *err);
TRP_API void trp_sprite_batch_destroy(trp_sprite_batch *batch);

/* Adds sprites at the end, or removes them. Errors: TRP_ERR_LIMIT, _MEMORY. */
TRP_API trp_status trp_sprite_batch_resize(trp_sprite_batch *batch, uint32_t sprite_count, trp_error *err);

/* TRP_FLIP_X, TRP_FLIP_Y and these. */
typedef uint32_t trp_sprite_flags;
enum {
    TRP_SPRITE_ADDITIVE = 0x10000, /* adds its light to what lies behind, and covers nothing */
    TRP_SPRITE_HIDDEN = 0x20000
};

/* Where and how one sprite is drawn. The layout is frozen. */
typedef struct trp_sprite {
    trp_vec3 position;      /* of the pivot, in the world; a flipbook's pivot is the middle of its cell */
    float rotation;         /* about the pivot, clockwise as seen */
    float scale_x, scale_y; /* the size of one of its pixels in the world */
    uint8_t tint[4];        /* multiplies its sRGB colour and its alpha; 255 leaves them alone */
    trp_sprite_flags flags;
    float order; /* lower is drawn first, and so behind; equals are drawn by their number */
} trp_sprite;

/* clang-format off */
#define TRP_SPRITE_INIT {{0, 0, 0}, 0, 1, 1, {255, 255, 255, 255}, 0, 0}
/* clang-format on */

/* Sets `count` sprites from `first` on. What they show stays as it is. */
TRP_API trp_status trp_sprite_batch_place(trp_sprite_batch *batch, uint32_t first, uint32_t count,
                                          const trp_sprite *sprites, trp_error *err);

/* Shows one of the asset's frames, or nothing for TRP_NONE. */
TRP_API trp_status trp_sprite_batch_show_frame(trp_sprite_batch *batch, uint32_t sprite, uint32_t frame,
                                               trp_error *err);

/* Shows what a player of this asset plays, from a copy. Call it again after playing, seeking, pausing or changing
 * speed; the player need never be advanced. */
TRP_API trp_status trp_sprite_batch_show_player(trp_sprite_batch *batch, uint32_t sprite,
                                                const trp_sprite_player *player, trp_error *err);

/* Lays a flipbook over one of the asset's textures. The sprites that show this slot change with it. */
TRP_API trp_status trp_sprite_batch_set_flipbook(trp_sprite_batch *batch, uint32_t slot, uint32_t texture,
                                                 const trp_flipbook *flipbook, trp_error *err);

/* Shows a slot's flipbook as it is at the clock's reading less `delay`. A slot that is not yet set shows nothing. */
TRP_API trp_status trp_sprite_batch_show_flipbook(trp_sprite_batch *batch, uint32_t sprite, uint32_t slot,
                                                  trp_ticks delay, trp_error *err);

typedef uint32_t trp_sprite_facing;
enum {
    TRP_FACING_SCREEN = 0,  /* flat on the screen: for 2D, and for billboards such as sparks */
    TRP_FACING_UPRIGHT = 1, /* billboards that stand along Y and turn about it */
    TRP_FACING_Z = 2        /* fixed in the world, facing +Z with Y up */
};

/* These share no bit with a sprite's flags or a crowd's, so that one given in the wrong place is refused. */
typedef uint32_t trp_sprite_draw_flags;
enum {
    TRP_SPRITES_SMOOTH = 0x100,        /* linear filtering, and not the nearest pixel */
    TRP_SPRITES_DEPTH_TEST = 0x200,    /* hidden by what is nearer in the depth buffer */
    TRP_SPRITES_CUTOUT = 0x400,        /* no blending: pixels past alpha_cutoff are written, with their depth */
    TRP_SPRITES_FAR_TO_NEAR = 0x800,   /* within each order; it sorts on the CPU at every draw */
    TRP_SPRITES_LINEAR_OUTPUT = 0x1000 /* decodes sRGB: for an HDR target, or under GL_FRAMEBUFFER_SRGB */
};

typedef struct trp_sprite_draw_desc {
    uint32_t struct_size;
    trp_sprite_draw_flags flags;
    const trp_camera *camera;
    trp_ticks now; /* the clock that the players and flipbooks were started by */
    trp_sprite_facing facing;
    float alpha_cutoff; /* from 0 to 1: a cutout keeps the pixels whose alpha is greater */
} trp_sprite_draw_desc;

/* Draws into the bound framebuffer and viewport, or on Vulkan the target, whose colours are taken to be opaque or
 * premultiplied. It does not wait for the GPU, and allocates only to build a shader on first use. Errors:
 * TRP_ERR_GRAPHICS, _MEMORY. */
TRP_API trp_status trp_sprite_batch_draw(trp_sprite_batch *batch, const trp_sprite_draw_desc *desc, trp_error *err);

#endif
