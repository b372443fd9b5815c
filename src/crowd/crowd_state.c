#include "crowd/crowd_state.h"

#include "base/error.h"

void trp_crowd_release_buffers(trp_crowd *crowd)
{
    trp_gpu_array *const gpu_arrays[] = {&crowd->gpu_records, &crowd->gpu_placements,   &crowd->gpu_appearances,
                                         &crowd->gpu_values,  &crowd->movement.anchors, &crowd->movement.courses};
    for (size_t i = 0; i < TRP_COUNT_OF(gpu_arrays); i++) {
        trp_gpu_buffer_destroy(crowd->gpu, &gpu_arrays[i]->buffer);
        gpu_arrays[i]->count = 0;
    }
    trp_gpu_buffer_destroy(crowd->gpu, &crowd->movement.keys);
    trp_gpu_buffer_destroy(crowd->gpu, &crowd->extras.buffer);
    trp_gpu_buffer_destroy(crowd->gpu, &crowd->work);
    trp_gpu_buffer_destroy(crowd->gpu, &crowd->own_palettes);
    trp_gpu_buffer_destroy(crowd->gpu, &crowd->own_pixels);
    trp_gpu_buffer_destroy(crowd->gpu, &crowd->surfaces.buffer);
    trp_crowd_history *history = &crowd->surfaces.history;
    trp_gpu_buffer *const kept[] = {&history->records, &history->placements, &history->extras, &history->winners,
                                    &history->journal.buffer};
    for (size_t i = 0; i < TRP_COUNT_OF(kept); i++)
        trp_gpu_buffer_destroy(crowd->gpu, kept[i]);
    trp_history_forget(history);
    crowd->has_gpu_stats = false;
    trp_gpu_buffer_destroy(crowd->gpu, &crowd->shared->palettes);
    trp_gpu_buffer_destroy(crowd->gpu, &crowd->shared->pixels);
}

static bool has_scratch(const trp_crowd *crowd)
{
    return crowd->own_palettes.name != 0 || crowd->own_pixels.name != 0;
}

void trp_crowd_take_idle_scratch(trp_crowd *crowd)
{
    for (trp_crowd *other = crowd->shared->crowds; other && !has_scratch(crowd); other = other->next) {
        if (other->drawn_round == crowd->gpu->round || !has_scratch(other))
            continue;
        crowd->own_palettes = other->own_palettes;
        crowd->own_pixels = other->own_pixels;
        other->own_palettes = other->own_pixels = (trp_gpu_buffer){0};
    }
}

trp_status trp_crowd_take_failure(trp_crowd *crowd, trp_status status, trp_error *err)
{
    const trp_status failure = trp_gpu_take_failure(crowd->gpu, err);
    if (failure == TRP_OK)
        return status;
    /* Drawing riders uploads for their mounts too. */
    for (trp_crowd *each = crowd->shared->crowds; each; each = each->next) {
        trp_crowd_release_buffers(each);
        each->mask_count = 0;
    }
    return failure;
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
