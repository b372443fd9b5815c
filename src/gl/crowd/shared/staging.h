/* Memory that the CPU fills and a shader then reads once.
 *
 * Where the driver can keep a buffer mapped, the CPU writes straight into a ring of regions, which spares a copy.
 * Otherwise it writes to its own memory, and that is copied. */
#ifndef TRP_GL_CROWD_SHARED_STAGING_H
#define TRP_GL_CROWD_SHARED_STAGING_H

#include "gl/context.h"

enum {
    TRP_STAGING_REGIONS = 4
};

typedef struct trp_staging {
    trp_gl_buffer buffer;
    uint8_t *bytes;
    bool is_mapped;
    uint32_t capacity; /* the most that can be staged at once, and the size of a region */
    uint32_t region, used;
    GLsync last_reads[TRP_STAGING_REGIONS];
} trp_staging;

/* Does nothing if it has been made. */
trp_status trp_staging_make(trp_gl *gl, trp_staging *staging, trp_error *err);
void trp_staging_destroy(trp_gl *gl, trp_staging *staging);

/* Gives `size` bytes that start a cache line, to write and never read. Waits only if the GPU is a whole ring behind. */
void *trp_staging_begin(const trp_gl *gl, trp_staging *staging, uint32_t size);

/* Binds those bytes as a storage block. */
void trp_staging_end(const trp_gl *gl, trp_staging *staging, uint32_t size, GLuint binding);

#endif
