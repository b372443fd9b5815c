/* A flat place for sprites, which `render` and `view` both draw. It needs a current OpenGL context. */
#ifndef STAGE_SPRITE_STAGE_H
#define STAGE_SPRITE_STAGE_H

#include <troupe/sprite_batch.h>

#include "stage.h"

/* Zero is the default. Any of it may change between draws. */
typedef struct sprite_settings {
    /* These count from the next sprite_stage_play. */
    double start_s;
    bool has_mode;
    trp_flipbook_desc grid; /* with columns, it plays in place of clips; its mode and reverse flag count for both */
    trp_sprite_flags flags;

    /* These count from the next step or draw. */
    float speed; /* 0: 1 */
    bool smooth;
    float zoom;         /* 0: 1, which fits everything in */
    float pan_x, pan_y; /* in the sprites' pixels */
} sprite_settings;

typedef struct sprite_group {
    const trp_asset *asset;
    trp_sprite_batch *batch;
    uint32_t count;
    uint32_t clip; /* from the next sprite_stage_play; TRP_NONE: the sprites take the asset's clips in turn */
    trp_sprite_player first_player; /* of its first sprite, if that plays a clip */
    trp_vec3 first_position;
} sprite_group;

typedef struct sprite_stage {
    trp_gl *gl;
    uint32_t group_count;
    sprite_group groups[MOST_GROUPS];
    sprite_settings settings;
    box covered;         /* in x and y */
    float aspect;        /* of the picture that the sprites are arranged for */
    uint32_t pixel_size; /* drawn pixels along the side of one that is seen */
    float background[3];
    trp_ticks now;
    double loop_s; /* the longest cycle that is playing */
} sprite_stage;

/* Destroy it whether or not this succeeds. */
trp_status sprite_stage_create(sprite_stage *set, trp_gl_function (*get_function)(const char *name), float aspect,
                               trp_error *err);
void sprite_stage_destroy(sprite_stage *set);

/* There is room for MOST_GROUPS groups, each with one flipbook slot. The asset has frames, and outlives the stage. */
trp_status sprite_stage_add(sprite_stage *set, const trp_asset *asset, uint32_t count, trp_error *err);

/* The chosen clip or, for sprites that take the clips in turn, the one named idle or else the first. */
uint32_t clip_of_first_sprite(const trp_asset *asset, uint32_t chosen);

/* Lays every group's sprites out in a grid and starts them as the settings say, each at its own phase. */
trp_status sprite_stage_play(sprite_stage *set, trp_error *err);

void sprite_stage_advance(sprite_stage *set, double step_s);

/* Drawn pixels for each of a sprite's, in a viewport of this size. */
float sprite_stage_scale(const sprite_stage *set, float width, float height);

/* Where the stage's origin is drawn, from the top left of a viewport of this size. */
trp_vec3 sprite_stage_origin(const sprite_stage *set, float width, float height);

/* Fills the bound framebuffer's viewport. */
trp_status sprite_stage_draw(const sprite_stage *set, trp_error *err);

/* By its name or as #INDEX. TRP_NONE if there is none. */
uint32_t find_sprite_clip(const trp_asset *asset, const char *name);

#endif
