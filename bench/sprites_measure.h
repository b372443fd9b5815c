/* The timings of `troupe bench sprites`. */
#ifndef BENCH_SPRITES_MEASURE_H
#define BENCH_SPRITES_MEASURE_H

#include <troupe/sprite.h>

typedef struct sprite_bench_settings {
    uint32_t players, sprites;
    uint32_t width, height;
    uint32_t frames; /* timed, of each kind */
    bool smooth;
} sprite_bench_settings;

typedef enum sprite_kind {
    STILL_SPRITES,
    CLIP_SPRITES,
    FLIPBOOK_SPRITES,
    SPRITE_KINDS
} sprite_kind;

typedef struct sprite_draw_results {
    char renderer[128];
    double frame_ms[SPRITE_KINDS]; /* medians; 0 for a kind that the asset does not have */
} sprite_draw_results;

/* Sixteen see-through frames of 8x8 in a 4x4 grid, and four clips over them in different modes. */
trp_status make_bench_sprites(trp_asset **asset, trp_error *err);

/* The median, over steps of 1/60 s. The asset has a clip. */
trp_status measure_players(const trp_asset *asset, uint32_t count, double *ns_per_player, trp_error *err);

/* `grid` is laid over texture 0, unless it has no columns. */
trp_status measure_sprite_draws(const trp_asset *asset, trp_flipbook_desc grid, const sprite_bench_settings *settings,
                                sprite_draw_results *results, trp_error *err);

#endif
