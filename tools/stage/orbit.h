/* A camera that circles a point. */
#ifndef STAGE_ORBIT_H
#define STAGE_ORBIT_H

#include <troupe/gl.h>

#define RADIANS_PER_DEGREE 0.017453292519943295

typedef struct box {
    trp_vec3 low, high;
} box;

typedef struct orbit {
    trp_vec3 target;
    float yaw;   /* 0 looks at a character's face, from +Z */
    float pitch; /* above the horizon */
    float distance;
} orbit;

/* Holds nothing, until a point is added. */
box empty_box(void);
bool box_is_empty(box bounds);
box box_with_point(box bounds, trp_vec3 point);
box box_with_box(box bounds, box other);
trp_vec3 box_centre(box bounds);
float box_diagonal(box bounds);
trp_vec3 box_corner(box bounds, uint32_t index); /* of 8 */

trp_vec3 point_moved(trp_vec3 point, trp_vec3 direction, float distance);
trp_vec3 point_placed(const trp_mat34 *place, trp_vec3 point);

/* The upright box about the placed one. An empty box stays empty. */
box box_placed(const trp_mat34 *place, box bounds);

/* Keeps the angles, and comes as close as it can with the whole box in view. aspect is width over height. */
void orbit_frame(orbit *view, box bounds, float aspect);

/* Adds to the angles, but stops short of straight up or down. */
void orbit_turn(orbit *view, float yaw, float pitch);

/* Moves the target across the view, by fractions of the view's height. */
void orbit_pan(orbit *view, float right, float up);

trp_camera orbit_camera(const orbit *view, float aspect);

#endif
