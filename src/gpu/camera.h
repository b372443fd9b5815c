#ifndef TRP_GPU_CAMERA_H
#define TRP_GPU_CAMERA_H

#include "gpu/backend.h"

trp_status trp_camera_check(const trp_camera *camera, trp_error *err);

/* The mix of world_to_clip's rows whose value over w is 1 at the near plane and 0 at the far one, whatever the depth
 * convention. Unlike OpenGL's usual depth, it keeps a float's precision in the distance. */
void trp_camera_reversed_depth_row(const trp_camera *camera, float row[4]);

/* Where the eye is, with w = 1; or for an orthographic camera the direction towards it, with w = 0. */
void trp_camera_eye(const trp_camera *camera, float eye[4]);

/* Whether the picture is a mirror image, in which front faces run clockwise. */
bool trp_camera_mirrors(const trp_camera *camera);

/* The camera as our shaders must use it, to fill the same pixels and depths as the host's own draws do with it. */
trp_camera trp_camera_for_target(const trp_camera *camera, const trp_gpu *gpu, const trp_gpu_target *target);

#endif
