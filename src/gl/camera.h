#ifndef TRP_GL_CAMERA_H
#define TRP_GL_CAMERA_H

#include <troupe/gl.h>

#include "gl/functions.h"

trp_status trp_camera_check(const trp_camera *camera, trp_error *err);

/* The mix of world_to_clip's rows whose value over w is 1 at the near plane and 0 at the far one, whatever the depth
 * convention. Unlike OpenGL's usual depth, it keeps a float's precision in the distance. */
void trp_camera_reversed_depth_row(const trp_camera *camera, float row[4]);

/* Where the eye is, with w = 1; or for an orthographic camera the direction towards it, with w = 0. */
void trp_camera_eye(const trp_camera *camera, float eye[4]);

/* Whether the picture is a mirror image, in which front faces run clockwise. */
bool trp_camera_mirrors(const trp_camera *camera);

static inline GLenum trp_camera_depth_function(const trp_camera *camera)
{
    return camera->flags & TRP_CAMERA_REVERSED_DEPTH ? GL_GEQUAL : GL_LEQUAL;
}

#endif
