/* The OpenGL back end, which runs each command at once in the host's context. */
#ifndef TRP_GL_CONTEXT_H
#define TRP_GL_CONTEXT_H

#include <troupe/gl.h>

#include "base/memory.h"
#include "gl/functions.h"
#include "gl/state.h"
#include "gpu/backend.h"

enum {
    TRP_STAGING_REGIONS = 4
};

/* Where the driver can keep a buffer mapped, the CPU writes straight into a ring of regions, which spares a copy.
 * Otherwise it writes to its own memory, and that is copied. */
typedef struct trp_gl_staging {
    GLuint buffer;
    uint64_t size;
    uint8_t *bytes; /* NULL until it is made */
    uint32_t region, used;
    GLsync last_reads[TRP_STAGING_REGIONS];
} trp_gl_staging;

/* The host's viewport and framebuffer, while draws go elsewhere. */
typedef struct trp_gl_loan {
    bool is_open;
    GLfloat viewport[4];
    GLint framebuffer;
} trp_gl_loan;

/* For draws with no target. */
typedef struct trp_gl_empty_framebuffer {
    GLuint name;
    uint32_t width, height;
} trp_gl_empty_framebuffer;

typedef struct trp_gl_context {
    trp_gpu gpu;
    trp_gl_api api;
    PFNGLBUFFERSTORAGEPROC BufferStorage; /* NULL without its extension */
    uint32_t max_vertex_blocks;           /* storage blocks in the vertex stage, of which OpenGL promises none */
    bool has_query_buffers;
    bool has_clip_control;

    /* Of the call in hand. */
    trp_gl_state host;
    trp_gl_loan loan;
    trp_gpu_bindings bound;
    GLuint program;
    GLint job_location;
    GLbitfield barriers_due; /* the ways of reading that would not yet see what shaders have done */
    bool last_was_draw;

    /* Made on first use, and deleted when the last crowd or sprite batch goes. */
    trp_gl_staging staging;
    GLuint samplers[TRP_SAMPLER_COUNT];
    GLuint vertex_array, read_back;
    trp_gl_empty_framebuffer empty;
} trp_gl_context;

static inline trp_gl_context *trp_gl_of(trp_gpu *gpu)
{
    return (trp_gl_context *)gpu;
}

/* Before a command that reads or writes in these ways. */
static inline void trp_gl_barrier(trp_gl_context *context, GLbitfield ways)
{
    if (context->barriers_due & ways)
        context->api.MemoryBarrier(context->barriers_due & ways);
    context->barriers_due &= ~ways;
}

#endif
