/* Troupe inside the host's OpenGL 4.3 context. Link `troupe_gl`, which owns no window and links no OpenGL library.
 *
 * Threads: every call that takes a trp_gl, or anything made from one, needs that context current on its thread.
 * State:   each call puts back the OpenGL state that it changes, which docs/integration.md lists. One that allocates
 *          GPU memory also reads, and so clears, glGetError. */
#ifndef TROUPE_GL_H
#define TROUPE_GL_H

#include <troupe/base.h>

typedef struct trp_gl trp_gl;

typedef void (*trp_gl_function)(void);

typedef uint32_t trp_gl_flags;
enum {
    TRP_GL_NO_EXTENSIONS = 1 /* keep to plain OpenGL 4.3 */
};

typedef struct trp_gl_desc {
    uint32_t struct_size;
    trp_gl_flags flags;
    trp_gl_function (*get_function)(const char *name); /* such as glfwGetProcAddress or eglGetProcAddress */
    const trp_allocator *allocator;                    /* for this and everything made from it */
    uint64_t max_gpu_bytes;   /* for everything made from it together; 0: as much as the driver gives */
    uint64_t max_block_bytes; /* the most that a shader sees of one buffer, from 65,536 up; 0: the driver's limit */
} trp_gl_desc;

/* The caller destroys *gl, after everything made from it.
 * get_function must give OpenGL 1.1's functions too, which wglGetProcAddress alone does not.
 * Errors: TRP_ERR_UNSUPPORTED if no context is current or it is older than 4.3; _MEMORY. */
TRP_API trp_status trp_gl_create(const trp_gl_desc *desc, trp_gl **gl, trp_error *err);
TRP_API void trp_gl_destroy(trp_gl *gl);

/* The size of the buffers and textures that everything made from gl holds now. */
TRP_API uint64_t trp_gl_memory_bytes(const trp_gl *gl);

typedef uint32_t trp_camera_flags;
enum {
    TRP_CAMERA_REVERSED_DEPTH = 1,   /* nearer is greater, so the depth test is GL_GEQUAL */
    TRP_CAMERA_DEPTH_ZERO_TO_ONE = 2 /* the host has set glClipControl to GL_ZERO_TO_ONE */
};

/* Matrices are column-major, as OpenGL takes them, and either may mirror. The layout is frozen. */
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
