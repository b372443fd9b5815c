/* An animator's first character, posed by the shaders and read back, for `troupe pose --gpu`. */
#ifndef TOOL_POSE_GPU_H
#define TOOL_POSE_GPU_H

#include "headless/graphics.h"

typedef struct gpu_poser gpu_poser;

/* Destroy *poser whether or not this succeeds. */
trp_status gpu_poser_create(graphics_backend backend, trp_animator *animator, gpu_poser **poser, trp_error *err);
void gpu_poser_destroy(gpu_poser *poser);

trp_status gpu_poser_joints(gpu_poser *poser, trp_mat34 *model, trp_error *err);
trp_status gpu_poser_vertices(gpu_poser *poser, uint32_t mesh, trp_vec3 *positions, trp_error *err);

#endif
