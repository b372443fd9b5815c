#include "gl/crowd/crowd_state.h"

#include "base/error.h"

void trp_crowd_release_buffers(trp_crowd *crowd)
{
    trp_gpu_array *const gpu_arrays[] = {&crowd->gpu_records, &crowd->gpu_placements, &crowd->gpu_appearances,
                                         &crowd->movement.anchors, &crowd->movement.courses};
    for (size_t i = 0; i < TRP_COUNT_OF(gpu_arrays); i++) {
        trp_gl_buffer_destroy(crowd->gl, &gpu_arrays[i]->buffer);
        gpu_arrays[i]->count = 0;
    }
    trp_gl_buffer_destroy(crowd->gl, &crowd->movement.keys);
    trp_gl_buffer_destroy(crowd->gl, &crowd->extras.buffer);
    trp_gl_buffer_destroy(crowd->gl, &crowd->work);
    trp_gl_buffer_destroy(crowd->gl, &crowd->shared->palettes);
    trp_gl_buffer_destroy(crowd->gl, &crowd->shared->pixels);
}

trp_status trp_crowd_check_character(const trp_crowd *crowd, uint32_t character, trp_error *err)
{
    if (!crowd)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the crowd is NULL");
    if (!trp_animator_has(crowd->animator, character))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the crowd has no character %u", character);
    return TRP_OK;
}

trp_status trp_crowd_check_mesh(const trp_crowd *crowd, uint32_t mesh, trp_error *err)
{
    if (mesh >= crowd->asset->info.mesh_count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "there is no mesh %u: the asset has %u", mesh,
                        crowd->asset->info.mesh_count);
    return TRP_OK;
}
