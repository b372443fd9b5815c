/* The usual way to draw an animated crowd, to measure Troupe against. Every clip's palettes are baked into a texture,
 * and each vertex fetches and blends its matrices for two frames of each of two clips.
 *
 * Where it cannot match Troupe's work it does less: it has no upper-body layer, no map but the base colour's, and its
 * characters' fades run by the clock, so it uploads nothing. */
#ifndef BENCH_BONE_TEXTURE_H
#define BENCH_BONE_TEXTURE_H

#include <troupe/crowd.h>

enum {
    BONE_TEXTURE_CLIPS = 3
};

typedef struct bone_texture bone_texture;

/* Each character has its own phase and speed, and fades between two of the clips. The caller destroys *method, even
 * after a failure. Errors: TRP_ERR_MEMORY, _GRAPHICS. */
trp_status bone_texture_create(const trp_asset *asset, const uint32_t clips[BONE_TEXTURE_CLIPS],
                               const trp_mat34 *placements, uint32_t count, bone_texture **method, trp_error *err);
void bone_texture_destroy(bone_texture *method);

/* With no lists, draws every character at full detail. The lighting is a directional, a point and a spot light. */
void bone_texture_draw(const bone_texture *method, const trp_camera *camera, const trp_lighting_desc *lighting,
                       float time_s, const trp_visible_lists *lists);

#endif
