#include "crowd/set_asset.h"

#include "base/error.h"
#include "crowd/extras/extras.h"
#include "crowd/extras/riders.h"
#include "crowd/model/model.h"
#include "crowd/programs.h"

/* All that a crowd holds which depends on its asset. */
typedef struct asset_state {
    trp_crowd_model *model;
    trp_crowd_clips clips;
    trp_dirty_array appearances;
} asset_state;

/* A mesh that has gained a material is now one more of its name, and goes with the first. */
static uint32_t old_mesh_of(const trp_asset *from, const trp_asset *to, uint32_t mesh)
{
    const uint32_t found = TRP_FIND_COUNTERPART(to->meshes, mesh, from->meshes, from->info.mesh_count);
    return found != TRP_NONE ? found : TRP_FIND_NAMED(from->meshes, from->info.mesh_count, to->meshes[mesh].name);
}

static trp_status carry_appearances(const trp_crowd *crowd, const trp_asset *asset, asset_state *next, trp_error *err)
{
    const trp_dirty_array *from = &crowd->appearances;
    trp_dirty_array *to = &next->appearances;
    *to = (trp_dirty_array){.item_cells = next->model->layout.appearance_cells,
                            .initial = from->initial,
                            .initial_cells = from->initial_cells};
    uint32_t *old_meshes = trp_alloc(&crowd->gpu->allocator, asset->info.mesh_count, sizeof *old_meshes);
    const trp_status status =
        old_meshes ? trp_dirty_array_grow(to, &crowd->gpu->allocator, from->count, err) : TRP_FAIL_MEMORY(err);
    for (uint32_t mesh = 0; status == TRP_OK && mesh < asset->info.mesh_count; mesh++)
        old_meshes[mesh] = old_mesh_of(crowd->asset, asset, mesh);
    for (size_t character = 0; status == TRP_OK && character < from->count; character++) {
        trp_cell *old = &from->cells[character * from->item_cells], *cells = &to->cells[character * to->item_cells];
        cells[0] = old[0];
        for (uint32_t mesh = 0; mesh < asset->info.mesh_count; mesh++) {
            if (old_meshes[mesh] != TRP_NONE && (*trp_hidden_word(old, old_meshes[mesh]) >> old_meshes[mesh] % 32 & 1))
                *trp_hidden_word(cells, mesh) |= 1U << mesh % 32;
        }
    }
    trp_free(&crowd->gpu->allocator, old_meshes);
    return status;
}

static trp_status prepare(const trp_crowd *crowd, const trp_asset *asset, asset_state *next, trp_error *err)
{
    TRP_TRY(trp_model_acquire(crowd->gpu, asset, crowd->model->layer_count, &next->model, err));
    TRP_TRY(trp_clips_acquire(crowd->gpu, &crowd->shared->clip_pools, asset, &next->clips, err));
    return carry_appearances(crowd, asset, next, err);
}

/* Leaves what the crowd held in `next`. The next draw uploads the masks, appearances and root motion. */
static void swap(trp_crowd *crowd, const trp_asset *asset, asset_state *next)
{
    const asset_state old = {crowd->model, crowd->clips, crowd->appearances};
    trp_riders_follow(crowd, asset);
    crowd->asset = asset;
    crowd->model = next->model;
    crowd->clips = next->clips;
    crowd->appearances = next->appearances;
    crowd->mask_count = crowd->gpu_appearances.count = 0;
    trp_gpu_buffer_destroy(crowd->gpu, &crowd->movement.keys);
    trp_extras_forget_asset(crowd);
    trp_history_forget(&crowd->surfaces.history);
    trp_crowd_drop_previous_programs(crowd);
    trp_crowd_drop_posing_programs(crowd);
    trp_crowd_forget_programs(crowd, old.model);
    *next = old;
}

trp_status trp_crowd_follow_asset(void *tracker, const trp_asset *asset, trp_error *err)
{
    trp_crowd *crowd = tracker;
    trp_gpu *gpu = crowd->gpu;
    asset_state next = {0};
    trp_gpu_begin(gpu);
    const trp_status status = trp_gpu_end(gpu, prepare(crowd, asset, &next, err), err);
    if (status == TRP_OK)
        swap(crowd, asset, &next);
    trp_clips_release(gpu, &crowd->shared->clip_pools, &next.clips);
    trp_model_release(gpu, next.model);
    trp_dirty_array_free(&next.appearances, &gpu->allocator);
    return status;
}
