/* The GPU benchmark's horde. Characters stand on a jittered square grid, one body height apart. Each has its own phase
 * and speed and an upper-body layer, and is always cross-fading: 1% of them start a fade each frame, which lasts 100.
 */
#ifndef BENCH_GPU_SCENE_H
#define BENCH_GPU_SCENE_H

#include <troupe/crowd.h>

#include "bone_texture/bone_texture.h"
#include "headless/gbuffer/gbuffer.h"
#include "stage/corner.h"

enum {
    FRAME_RATE = 60
};

typedef enum gpu_view {
    VIEW_CORNER, /* from three body heights above one corner, along the diagonal */
    VIEW_ABOVE,  /* with everyone on screen */
    VIEW_COUNT
} gpu_view;

typedef struct gpu_scene {
    const trp_asset *asset;
    uint32_t count;
    uint32_t side; /* of the grid, in characters */
    float height_m;
    uint32_t clips[BONE_TEXTURE_CLIPS];
    trp_mat34 *placements;
    corner_lights lights;

    trp_gl *gl;
    trp_animator *animator;
    trp_crowd *crowd;
    gbuffer *gbuffer; /* while frames fill one, in place of a forward draw */

    uint64_t random;
    uint32_t frame;
    uint32_t change_count; /* what the next frame plays */
    uint32_t *changing;
    trp_play_desc *changes;
} gpu_scene;

/* The asset needs a mesh and a clip, and a context must be current. The scene must not move, and is to be closed even
 * after a failure. */
trp_status open_gpu_scene(const trp_asset *asset, uint32_t count, gpu_scene *scene, trp_error *err);
void close_gpu_scene(const gpu_scene *scene);

/* The game's part of a frame, which is not timed: deciding who plays what. */
void choose_changes(gpu_scene *scene);

/* Advances the clock by a frame, and plays those. */
trp_status step_gpu_scene(gpu_scene *scene, trp_error *err);

trp_camera gpu_scene_camera(const gpu_scene *scene, gpu_view view, float aspect);

#endif
