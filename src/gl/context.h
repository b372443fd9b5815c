/* The host's context: its functions, its limits, and the GPU memory that we hold in it. */
#ifndef TRP_GL_CONTEXT_H
#define TRP_GL_CONTEXT_H

#include <troupe/asset.h>
#include <troupe/gl.h>

#include "base/memory.h"
#include "gl/functions.h"

struct trp_gl {
#define TRP_GL_FIELD(type, name) type name;
    TRP_GL_FUNCTIONS(TRP_GL_FIELD)
#undef TRP_GL_FIELD
    PFNGLBUFFERSTORAGEPROC BufferStorage; /* NULL without its extension */

    trp_allocator allocator;
    struct trp_crowd_shared *crowds; /* NULL while there are none */
    uint64_t max_gpu_bytes;
    uint64_t gpu_bytes;
    uint64_t max_block_bytes; /* of a storage block */
    uint32_t block_alignment; /* of its start within a buffer */
    uint32_t max_texture_side;
    uint32_t max_vertex_blocks; /* storage blocks in the vertex stage, of which OpenGL promises none */
    bool has_wide_atomics;      /* 64 bits, in storage blocks */
    bool has_query_buffers;
    bool has_clip_control;
    bool has_s3tc; /* BC1 and BC3, in sRGB too */
    bool is_software;
    bool has_little_raster_hardware; /* a data-centre card */
};

/* Zero is no buffer. */
typedef struct trp_gl_buffer {
    GLuint name;
    uint64_t size;
} trp_gl_buffer;

typedef struct trp_gl_texture {
    GLuint name;
    uint64_t size;
} trp_gl_texture;

/* These change bindings, so they are called between trp_gl_save_state and trp_gl_restore_state. Past the driver's
 * memory or the host's budget they fail with TRP_ERR_MEMORY and change nothing. */

/* bytes may be NULL. The buffer is left bound to GL_COPY_WRITE_BUFFER. */
trp_status trp_gl_buffer_create(trp_gl *gl, uint64_t size, const void *bytes, GLenum usage, trp_gl_buffer *buffer,
                                trp_error *err);

/* Needs BufferStorage. The CPU may write *bytes until the buffer is destroyed, and later commands see that. */
trp_status trp_gl_buffer_create_mapped(trp_gl *gl, uint64_t size, trp_gl_buffer *buffer, uint8_t **bytes,
                                       trp_error *err);

/* Makes a buffer at least `size` long, keeping its first kept_size bytes. Its name changes if it grows. Keep nothing
 * that trp_gl_buffer_write is about to replace: on NVIDIA's driver 580 the copy lands after the write. */
trp_status trp_gl_buffer_reserve(trp_gl *gl, trp_gl_buffer *buffer, uint64_t size, uint64_t kept_size, trp_error *err);

void trp_gl_buffer_write(const trp_gl *gl, const trp_gl_buffer *buffer, uint64_t offset, uint64_t size,
                         const void *bytes);

/* To the start of `to`, once the shaders that write `from` have. */
void trp_gl_buffer_copy(const trp_gl *gl, const trp_gl_buffer *from, uint64_t offset, const trp_gl_buffer *to,
                        uint64_t size);

/* Waits for the shaders that write it. A driver may move a buffer that is read into the CPU's memory for good, so read
 * a copy of one that the GPU needs quickly. */
void trp_gl_buffer_read(const trp_gl *gl, const trp_gl_buffer *buffer, uint64_t offset, uint64_t size, void *bytes);

void trp_gl_buffer_destroy(trp_gl *gl, trp_gl_buffer *buffer);

typedef struct trp_gl_image {
    const uint8_t *pixels; /* RGBA; the first row is at v = 0. NULL leaves them undefined. */
    uint32_t width, height;
    GLenum format;                 /* GL_RGBA8, GL_SRGB8_ALPHA8, that of the blocks, or GL_R32F for a float a pixel */
    uint32_t level_limit;          /* of mipmaps, the full size included; 0: all */
    const trp_texture *compressed; /* not NULL: its blocks, in place of pixels */
} trp_gl_image;

/* The texture is left bound to unit 0. One that is too large for the driver is TRP_ERR_LIMIT. */
trp_status trp_gl_texture_create(trp_gl *gl, const trp_gl_image *image, trp_gl_texture *texture, trp_error *err);
void trp_gl_texture_destroy(trp_gl *gl, trp_gl_texture *texture);

#endif
