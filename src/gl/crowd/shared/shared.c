#include "gl/crowd/shared/shared.h"

trp_crowd_shared *trp_shared_acquire(trp_gl *gl)
{
    if (!gl->crowds)
        gl->crowds = trp_alloc(&gl->allocator, 1, sizeof *gl->crowds);
    if (gl->crowds)
        gl->crowds->crowd_count++;
    return gl->crowds;
}

void trp_shared_release(trp_gl *gl)
{
    trp_crowd_shared *shared = gl->crowds;
    if (--shared->crowd_count != 0)
        return;
    trp_staging_destroy(gl, &shared->staging);
    trp_gl_buffer_destroy(gl, &shared->palettes);
    trp_gl_buffer_destroy(gl, &shared->pixels);
    trp_free(&gl->allocator, shared);
    gl->crowds = NULL;
}
