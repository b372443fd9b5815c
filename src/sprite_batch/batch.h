#ifndef TRP_SPRITE_BATCH_BATCH_H
#define TRP_SPRITE_BATCH_BATCH_H

#include <troupe/sprite_batch.h>

#include "sprite_batch/atlas.h"
#include "sprites/sprite_layout.h"

enum {
    TRP_SPRITE_QUAD_BYTES = 64,
    TRP_SPRITE_INDICES = 6,
    TRP_SPRITES_PER_UPLOAD = 64 /* changes are noted for this many together */
};

/* These three are laid out as in the shaders. */
typedef struct trp_sprite_record {
    trp_vec3 position;
    float rotation;
    float scale_x, scale_y;
    uint8_t tint[4];
    uint32_t flags;
    union {
        uint32_t frame;
        trp_sprite_playback playback;
        struct {
            trp_ticks delay;
            uint32_t slot;
        } flipbook;
    } shows;
} trp_sprite_record;

typedef struct trp_flipbook_slot {
    trp_flipbook book;
    trp_atlas_page page;
} trp_flipbook_slot;

typedef struct trp_sprite_view {
    float world_to_clip[16];
    trp_vec3 right;
    uint32_t count;
    trp_vec3 down;
    uint32_t flags;
    trp_ticks now;
    float alpha_cutoff;
    uint32_t padding;
} trp_sprite_view;

/* Everything whose size follows the number of sprites. */
typedef struct trp_sprite_storage {
    trp_arena arena;
    uint32_t capacity;
    trp_sprite_record *records;
    float *orders, *depths;
    uint32_t *sorted, *spare;
    bool *changed; /* for each TRP_SPRITES_PER_UPLOAD */
    trp_gpu_buffer record_buffer, order_buffer, quad_buffer;
} trp_sprite_storage;

struct trp_sprite_batch {
    trp_gpu *gpu;
    const trp_asset *asset;
    trp_atlas atlas;

    uint32_t count;
    trp_sprite_storage storage;
    bool needs_sorting;

    uint32_t flipbook_count;
    trp_flipbook_slot *flipbooks;
    bool flipbooks_changed;

    trp_gpu_buffer flipbook_buffer, view_buffer, index_buffer;
    uint64_t drawn_round;
    uint32_t prepare_program, plain_program, full_program; /* 0 until first used */
};

#endif
