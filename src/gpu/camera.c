#include "gpu/camera.h"

#include "base/error.h"
#include "base/math3d.h"

static trp_camera look_at(trp_vec3 eye, trp_vec3 target)
{
    const trp_vec3 back = trp_vec3_normalize(trp_vec3_sub(eye, target));
    const trp_vec3 up = back.x == 0 && back.z == 0 ? (trp_vec3){0, 0, -1} : (trp_vec3){0, 1, 0};
    const trp_vec3 right = trp_vec3_normalize(trp_vec3_cross(up, back));
    const trp_vec3 axes[3] = {right, trp_vec3_cross(back, right), back};
    trp_camera camera = {.view = {[15] = 1}};
    for (uint32_t row = 0; row < 3; row++) {
        camera.view[row] = axes[row].x;
        camera.view[4 + row] = axes[row].y;
        camera.view[8 + row] = axes[row].z;
        camera.view[12 + row] = -trp_vec3_dot(axes[row], eye);
    }
    return camera;
}

trp_camera trp_camera_perspective(trp_vec3 eye, trp_vec3 target, float vertical_fov, float aspect, float near_m,
                                  float far_m)
{
    trp_camera camera = look_at(eye, target);
    camera.projection[5] = 1 / tanf(vertical_fov / 2);
    camera.projection[0] = camera.projection[5] / aspect;
    camera.projection[10] = far_m == 0 ? -1 : (far_m + near_m) / (near_m - far_m);
    camera.projection[11] = -1;
    camera.projection[14] = far_m == 0 ? -2 * near_m : 2 * far_m * near_m / (near_m - far_m);
    return camera;
}

trp_camera trp_camera_orthographic(trp_vec3 eye, trp_vec3 target, float height_m, float aspect, float near_m,
                                   float far_m)
{
    trp_camera camera = look_at(eye, target);
    camera.projection[5] = 2 / height_m;
    camera.projection[0] = camera.projection[5] / aspect;
    camera.projection[10] = 2 / (near_m - far_m);
    camera.projection[14] = (far_m + near_m) / (near_m - far_m);
    camera.projection[15] = 1;
    return camera;
}

trp_camera trp_camera_2d(float left, float top, float width, float height)
{
    return (trp_camera){
        .view = {[0] = 1, [5] = -1, [10] = -1, [12] = -left - width / 2, [13] = top + height / 2, [15] = 1},
        .projection = {[0] = 2 / width, [5] = 2 / height, [10] = -1, [15] = 1}};
}

static double world_to_clip_entry(const trp_camera *camera, uint32_t row, uint32_t column)
{
    double sum = 0;
    for (uint32_t i = 0; i < 4; i++)
        sum += (double)camera->projection[4 * i + row] * camera->view[4 * column + i];
    return sum;
}

void trp_camera_world_to_clip(const trp_camera *camera, float matrix[16])
{
    for (uint32_t i = 0; i < 16; i++)
        matrix[i] = (float)world_to_clip_entry(camera, i % 4, i / 4);
}

void trp_camera_reversed_depth_row(const trp_camera *camera, float row[4])
{
    for (uint32_t column = 0; column < 4; column++) {
        const double z = world_to_clip_entry(camera, 2, column), w = world_to_clip_entry(camera, 3, column);
        const double depth = camera->flags & TRP_CAMERA_DEPTH_ZERO_TO_ONE ? z : (z + w) / 2;
        row[column] = (float)(camera->flags & TRP_CAMERA_REVERSED_DEPTH ? depth : w - depth);
    }
}

static trp_mat34 world_to_eye(const trp_camera *camera)
{
    trp_mat34 view;
    for (uint32_t i = 0; i < 12; i++)
        view.m[i / 4][i % 4] = camera->view[4 * (i % 4) + i / 4];
    return view;
}

static bool eye_to_world(const trp_camera *camera, trp_mat34 *inverse)
{
    const trp_mat34 view = world_to_eye(camera);
    return trp_mat34_invert(&view, inverse);
}

bool trp_camera_mirrors(const trp_camera *camera)
{
    const trp_mat34 view = world_to_eye(camera);
    const float *lens = camera->projection;
    return (trp_mat34_determinant(&view) < 0) != (lens[0] * lens[5] < lens[1] * lens[4]);
}

void trp_camera_eye(const trp_camera *camera, float eye[4])
{
    trp_mat34 placement = TRP_MAT34_IDENTITY;
    eye_to_world(camera, &placement);
    const bool perspective = camera->projection[11] != 0;
    for (uint32_t row = 0; row < 3; row++)
        eye[row] = placement.m[row][perspective ? 3 : 2];
    eye[3] = perspective ? 1 : 0;
}

trp_status trp_camera_check(const trp_camera *camera, trp_error *err)
{
    trp_mat34 placement;
    if (!camera)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a draw needs a camera");
    if (camera->flags & ~(trp_camera_flags)(TRP_CAMERA_REVERSED_DEPTH | TRP_CAMERA_DEPTH_ZERO_TO_ONE))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the camera has unknown flags");
    if (!trp_all_finite(camera->view, 16) || !trp_all_finite(camera->projection, 16))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the camera's matrices are not finite");
    if (!eye_to_world(camera, &placement))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the camera's view has no inverse: is its eye at its target?");
    return TRP_OK;
}

trp_camera trp_camera_for_target(const trp_camera *camera, const trp_gpu *gpu, const trp_gpu_target *target)
{
    trp_camera fitted = *camera;
    const bool halves_depth = gpu->limits.has_depth_from_zero && !(camera->flags & TRP_CAMERA_DEPTH_ZERO_TO_ONE);
    for (float *column = fitted.projection; column != fitted.projection + 16; column += 4) {
        column[1] = target->flags & TRP_TARGET_FLIPS_CAMERAS ? -column[1] : column[1];
        column[2] = halves_depth ? (column[2] + column[3]) / 2 : column[2];
    }
    fitted.flags |= halves_depth ? TRP_CAMERA_DEPTH_ZERO_TO_ONE : 0;
    return fitted;
}
