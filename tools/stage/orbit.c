#include "orbit.h"

#include <float.h>
#include <math.h>

#define VERTICAL_FOV 0.6F

typedef struct view_axes {
    trp_vec3 right, up, back;
} view_axes;

trp_vec3 point_moved(trp_vec3 point, trp_vec3 direction, float distance)
{
    return (trp_vec3){point.x + direction.x * distance, point.y + direction.y * distance,
                      point.z + direction.z * distance};
}

static float dot(trp_vec3 a, trp_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

box empty_box(void)
{
    return (box){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
}

bool box_is_empty(box bounds)
{
    return bounds.low.x > bounds.high.x;
}

box box_with_point(box bounds, trp_vec3 point)
{
    return (box){{fminf(bounds.low.x, point.x), fminf(bounds.low.y, point.y), fminf(bounds.low.z, point.z)},
                 {fmaxf(bounds.high.x, point.x), fmaxf(bounds.high.y, point.y), fmaxf(bounds.high.z, point.z)}};
}

box box_with_box(box bounds, box other)
{
    return box_is_empty(other) ? bounds : box_with_point(box_with_point(bounds, other.low), other.high);
}

trp_vec3 box_centre(box bounds)
{
    return point_moved(bounds.low, point_moved(bounds.high, bounds.low, -1), 0.5F);
}

float box_diagonal(box bounds)
{
    const trp_vec3 size = point_moved(bounds.high, bounds.low, -1);
    return sqrtf(dot(size, size));
}

trp_vec3 box_corner(box bounds, uint32_t index)
{
    return (trp_vec3){index & 1 ? bounds.high.x : bounds.low.x, index & 2 ? bounds.high.y : bounds.low.y,
                      index & 4 ? bounds.high.z : bounds.low.z};
}

trp_vec3 point_placed(const trp_mat34 *place, trp_vec3 point)
{
    float row[3];
    for (uint32_t i = 0; i < 3; i++)
        row[i] = place->m[i][0] * point.x + place->m[i][1] * point.y + place->m[i][2] * point.z + place->m[i][3];
    return (trp_vec3){row[0], row[1], row[2]};
}

box box_placed(const trp_mat34 *place, box bounds)
{
    if (box_is_empty(bounds))
        return bounds;
    const trp_vec3 size = point_moved(bounds.high, bounds.low, -1), centre = point_placed(place, box_centre(bounds));
    float row[3];
    for (uint32_t i = 0; i < 3; i++)
        row[i] = fabsf(place->m[i][0]) * size.x + fabsf(place->m[i][1]) * size.y + fabsf(place->m[i][2]) * size.z;
    const trp_vec3 placed_size = {row[0], row[1], row[2]};
    return (box){point_moved(centre, placed_size, -0.5F), point_moved(centre, placed_size, 0.5F)};
}

static view_axes axes_of(const orbit *view)
{
    const float sin_yaw = sinf(view->yaw), cos_yaw = cosf(view->yaw), rise = sinf(view->pitch),
                level = cosf(view->pitch);
    return (view_axes){
        {cos_yaw, 0, -sin_yaw}, {-sin_yaw * rise, level, -cos_yaw * rise}, {sin_yaw * level, rise, cos_yaw * level}};
}

/* How far back the eye must be along one screen axis, and where it should aim, to see all eight corners. */
static float fit_axis(box bounds, trp_vec3 across, trp_vec3 back, float half_view, float *aim)
{
    float most = -FLT_MAX, least = FLT_MAX;
    for (uint32_t i = 0; i < 8; i++) {
        const trp_vec3 offset = point_moved(box_corner(bounds, i), box_centre(bounds), -1);
        most = fmaxf(most, dot(offset, across) + dot(offset, back) * half_view);
        least = fminf(least, dot(offset, across) - dot(offset, back) * half_view);
    }
    *aim = (most + least) / 2;
    return (most - least) / 2 / half_view;
}

void orbit_frame(orbit *view, box bounds, float aspect)
{
    const float half_height = tanf(VERTICAL_FOV / 2) * 0.94F;
    const view_axes axes = axes_of(view);
    float right, up;
    const float for_width = fit_axis(bounds, axes.right, axes.back, half_height * aspect, &right);
    const float for_height = fit_axis(bounds, axes.up, axes.back, half_height, &up);
    view->distance = fmaxf(for_width, for_height) > 0 ? fmaxf(for_width, for_height) : 1;
    view->target = point_moved(point_moved(box_centre(bounds), axes.right, right), axes.up, up);
}

void orbit_turn(orbit *view, float yaw, float pitch)
{
    const float steepest = 1.57F;
    view->yaw += yaw;
    view->pitch = fmaxf(-steepest, fminf(view->pitch + pitch, steepest));
}

void orbit_pan(orbit *view, float right, float up)
{
    const view_axes axes = axes_of(view);
    const float view_height = 2 * view->distance * tanf(VERTICAL_FOV / 2);
    view->target = point_moved(point_moved(view->target, axes.right, right * view_height), axes.up, up * view_height);
}

trp_camera orbit_camera(const orbit *view, float aspect)
{
    const trp_vec3 eye = point_moved(view->target, axes_of(view).back, view->distance);
    return trp_camera_perspective(eye, view->target, VERTICAL_FOV, aspect, view->distance / 30, 0);
}
