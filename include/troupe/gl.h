/* Troupe inside the host's OpenGL 4.3 context. Link `troupe_gl`, which owns no window and links no OpenGL library.
 *
 * Threads: every call that takes a trp_gl, or anything made from one, needs that context current on its thread.
 * State:   each call puts back the OpenGL state that it changes, which docs/integration.md lists. One that allocates
 *          GPU memory also reads, and so clears, glGetError. */
#ifndef TROUPE_GL_H
#define TROUPE_GL_H

#include <troupe/gpu.h>

typedef trp_gpu trp_gl;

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

/* The same as trp_gpu_destroy and trp_gpu_memory_bytes. */
TRP_API void trp_gl_destroy(trp_gl *gl);
TRP_API uint64_t trp_gl_memory_bytes(const trp_gl *gl);

#endif
