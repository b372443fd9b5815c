/* What crowds and sprite batches need on every graphics API: a trp_gpu, which gl.h or vk.h makes, and a camera.
 *
 * Threads: a trp_gpu and everything made from it belong to one thread at a time. */
#ifndef TROUPE_GPU_H
#define TROUPE_GPU_H

#include <troupe/base.h>

typedef struct trp_gl trp_gpu;

/* After everything made from it. gpu may be NULL. */
TRP_API void trp_gpu_destroy(trp_gpu *gpu);

/* The size of the buffers and textures that everything made from gpu holds now. */
TRP_API uint64_t trp_gpu_memory_bytes(const trp_gpu *gpu);

typedef uint32_t trp_camera_flags;
enum {
    TRP_CAMERA_REVERSED_DEPTH = 1,   /* nearer is greater */
    TRP_CAMERA_DEPTH_ZERO_TO_ONE = 2 /* as in Vulkan, or after glClipControl with GL_ZERO_TO_ONE */
};

/* Matrices are column-major, as GLSL takes them, and either may mirror. The layout is frozen. */
typedef struct trp_camera {
    float view[16];       /* from the world to the eye, which looks along -Z */
    float projection[16]; /* perspective or orthographic */
    trp_camera_flags flags;
} trp_camera;

/* Cameras for hosts that have none. Y is up on screen, or -Z when looking straight up or down.
 * aspect is width over height. A far_m of 0 puts a perspective camera's far plane at infinity. */
TRP_API trp_camera trp_camera_perspective(trp_vec3 eye, trp_vec3 target, float vertical_fov, float aspect, float near_m,
                                          float far_m);
TRP_API trp_camera trp_camera_orthographic(trp_vec3 eye, trp_vec3 target, float height_m, float aspect, float near_m,
                                           float far_m);

/* A camera for 2D that shows this rectangle of the world, with x to the right and y down. It sees z from -1 (near)
 * to 1 (far). */
TRP_API trp_camera trp_camera_2d(float left, float top, float width, float height);

/* Writes projection * view. */
TRP_API void trp_camera_world_to_clip(const trp_camera *camera, float matrix[16]);

#endif
