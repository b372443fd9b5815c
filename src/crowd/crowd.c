/* Making a crowd, and what it keeps for each character. */
#include "crowd/crowd_state.h"

#include <string.h>

#include "base/desc.h"
#include "base/math3d.h"
#include "crowd/extras/extras.h"
#include "crowd/extras/riders.h"
#include "crowd/frame.h"
#include "crowd/model/model.h"
#include "crowd/programs.h"
#include "crowd/set_asset.h"
#include "play/change_tracking.h"
#include "play/movement/view.h"

enum {
    DEFAULT_SCRATCH_BYTES = 384 << 20
};

static const trp_cell AT_ORIGIN[3] = {{.floats = {1, 0, 0, 0}}, {.floats = {0, 1, 0, 0}}, {.floats = {0, 0, 1, 0}}};
static const trp_cell UNTINTED = {.floats = {1, 1, 1}};

static void start_afresh(void *tracker, uint32_t character)
{
    trp_crowd *crowd = tracker;
    if (character < crowd->placements.count)
        trp_dirty_array_reset(&crowd->placements, character);
    if (character < crowd->appearances.count) {
        trp_dirty_array_reset(&crowd->appearances, character);
        trp_dirty_array_change(&crowd->appearances, character)->words[3] = crowd->surfaces.history.serial;
    }
    if (character < crowd->values.count)
        trp_dirty_array_reset(&crowd->values, character);
    trp_extras_reset(crowd, character);
}

static trp_status set_up(trp_crowd *crowd, const char *shading_source, trp_error *err)
{
    trp_gpu *gpu = crowd->gpu;
    const trp_records records = trp_animator_records(crowd->animator);
    crowd->asset = records.asset;
    TRP_TRY(trp_model_acquire(gpu, records.asset, records.layer_count, &crowd->model, err));
    TRP_TRY(trp_clips_acquire(gpu, &crowd->shared->clip_pools, records.asset, &crowd->clips, err));
    TRP_TRY(trp_gpu_buffer_create(gpu, TRP_FRAME_BYTES(1), NULL, &crowd->frame, err));
    crowd->placements = (trp_dirty_array){.item_cells = 3, .initial = AT_ORIGIN, .initial_cells = 3};
    crowd->appearances = (trp_dirty_array){
        .item_cells = crowd->model->layout.appearance_cells, .initial = &UNTINTED, .initial_cells = 1};
    crowd->values = (trp_dirty_array){.item_cells = 1, .initial = &UNTINTED, .initial_cells = 0};
    trp_animator_report_reuse(crowd->animator, start_afresh, crowd);
    trp_animator_report_move(crowd->animator, trp_crowd_follow_asset);
    if (!shading_source)
        return TRP_OK;
    if (!gpu->limits.compiles_glsl)
        return TRP_FAIL(
            err, TRP_ERR_UNSUPPORTED,
            "shading_source needs OpenGL, which compiles GLSL as it runs: draw with TRP_DRAW_SURFACES and shade those");

    const size_t size = strlen(shading_source) + 1;
    crowd->shading_source = trp_alloc(&gpu->allocator, size, 1);
    if (!crowd->shading_source)
        return TRP_FAIL_MEMORY(err);
    memcpy(crowd->shading_source, shading_source, size);
    TRP_TRY(trp_crowd_build(crowd, TRP_PROGRAM_MESH, err));
    return trp_crowd_build(crowd, TRP_PROGRAM_SHADE, err);
}

trp_status trp_crowd_create(trp_gpu *gpu, trp_animator *animator, const trp_crowd_desc *desc, trp_crowd **crowd,
                            trp_error *err)
{
    trp_crowd_desc options;
    TRP_TRY(TRP_DESC_COPY(trp_crowd_desc, &options, desc, err));
    if (!gpu || !animator || !crowd)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT,
                        "trp_crowd_create needs a trp_gpu, an animator and a place for its result");
    TRP_TRY(trp_animator_attach_tracker(animator, err));
    trp_crowd *made = trp_alloc(&gpu->allocator, 1, sizeof *made);
    if (made)
        made->shared = trp_shared_acquire(gpu);
    if (!made || !made->shared) {
        trp_free(&gpu->allocator, made);
        trp_animator_detach_tracker(animator);
        return TRP_FAIL_MEMORY(err);
    }
    made->next = made->shared->crowds;
    made->shared->crowds = made;
    made->gpu = gpu;
    made->animator = animator;
    made->trial = TRP_UNTRIED;
    made->scratch_bytes = options.scratch_bytes ? options.scratch_bytes : DEFAULT_SCRATCH_BYTES;

    trp_gpu_begin(gpu);
    const trp_status status = trp_gpu_end(gpu, set_up(made, options.shading_source, err), err);
    if (status == TRP_OK)
        *crowd = made;
    else
        trp_crowd_destroy(made);
    return status;
}

void trp_crowd_destroy(trp_crowd *crowd)
{
    if (!crowd)
        return;
    trp_gpu *gpu = crowd->gpu;
    trp_riders_follow(crowd, NULL);
    trp_crowd **link = &crowd->shared->crowds;
    while (*link != crowd)
        link = &(*link)->next;
    *link = crowd->next;
    trp_crowd_release_buffers(crowd);
    trp_clips_release(gpu, &crowd->shared->clip_pools, &crowd->clips);
    trp_gpu_texture_destroy(gpu, &crowd->movement.ground);
    trp_gpu_buffer_destroy(gpu, &crowd->frame);
    for (uint32_t i = 0; i < TRP_PROGRAM_COUNT; i++)
        trp_gpu_program_destroy(gpu, &crowd->programs[i]);
    trp_timer_destroy(gpu, &crowd->timer);
    trp_trial_destroy(crowd);
    trp_model_release(gpu, crowd->model);
    trp_dirty_array_free(&crowd->placements, &gpu->allocator);
    trp_dirty_array_free(&crowd->appearances, &gpu->allocator);
    trp_dirty_array_free(&crowd->values, &gpu->allocator);
    trp_extras_free(crowd);
    trp_shared_release(gpu);
    trp_free(&gpu->allocator, crowd->shading_source);
    trp_animator_detach_tracker(crowd->animator);
    trp_free(&gpu->allocator, crowd);
}

static trp_status check_placement(const trp_mat34 *placement, trp_error *err)
{
    if (!placement || !trp_mat34_is_finite(placement))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a placement is NULL or not finite");
    if (trp_mat34_determinant(placement) < 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a placement mirrors, which would turn the character inside out");
    return TRP_OK;
}

/* Characters may have been added to the animator behind the crowd's back. */
static trp_status catch_up(const trp_crowd *crowd, trp_dirty_array *array, uint32_t spare, trp_error *err)
{
    return trp_dirty_array_grow(array, &crowd->gpu->allocator, trp_animator_count(crowd->animator) + spare, err);
}

trp_status trp_crowd_add(trp_crowd *crowd, const trp_mat34 *placement, uint32_t *character, trp_error *err)
{
    if (!crowd)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the crowd is NULL");
    TRP_TRY(check_placement(placement, err));
    TRP_TRY(catch_up(crowd, &crowd->placements, 1, err));
    TRP_TRY(trp_animator_add(crowd->animator, character, err));
    memcpy(trp_dirty_array_change(&crowd->placements, *character), placement, sizeof *placement);
    return TRP_OK;
}

static trp_status check_run(const trp_crowd *crowd, uint32_t first, uint32_t count, const void *items, trp_error *err)
{
    if (!crowd || (!items && count > 0))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the crowd or the array for its characters is NULL");
    if ((uint64_t)first + count > trp_animator_count(crowd->animator))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "cannot set %u characters from %u on: the crowd has %u", count, first,
                        trp_animator_count(crowd->animator));
    return TRP_OK;
}

trp_status trp_crowd_place(trp_crowd *crowd, uint32_t first, uint32_t count, const trp_mat34 *placements,
                           trp_error *err)
{
    TRP_TRY(check_run(crowd, first, count, placements, err));
    for (uint32_t i = 0; i < count; i++)
        TRP_TRY(check_placement(&placements[i], err));
    TRP_TRY(catch_up(crowd, &crowd->placements, 0, err));
    for (uint32_t i = 0; i < count; i++)
        memcpy(trp_dirty_array_change(&crowd->placements, first + i), &placements[i], sizeof *placements);
    const bool animator_places = trp_animator_movement(crowd->animator).placements != NULL;
    for (uint32_t i = 0; animator_places && i < count; i++)
        trp_character_unplace(crowd->animator, first + i);
    return TRP_OK;
}

trp_status trp_crowd_get_placement(const trp_crowd *crowd, uint32_t character, trp_mat34 *placement, trp_error *err)
{
    TRP_TRY(trp_crowd_check_character(crowd, character, err));
    if (!placement)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "there is nowhere to put the placement");
    const trp_dirty_array *array = &crowd->placements;
    const trp_placement moved = trp_character_placement(crowd->animator, character);
    if (moved.scale != 0)
        *placement = trp_placement_matrix(moved);
    else
        memcpy(placement, character < array->count ? &array->cells[(size_t)3 * character] : AT_ORIGIN,
               sizeof *placement);
    return TRP_OK;
}

uint32_t trp_crowd_placement_buffer(const trp_crowd *crowd)
{
    return crowd ? crowd->gpu_placements.buffer.name : 0;
}

trp_status trp_crowd_set_tint(trp_crowd *crowd, uint32_t character, trp_vec3 tint, trp_error *err)
{
    TRP_TRY(trp_crowd_check_character(crowd, character, err));
    if (!trp_vec3_is_finite(tint))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the tint is not finite");
    TRP_TRY(catch_up(crowd, &crowd->appearances, 0, err));
    memcpy(trp_dirty_array_change(&crowd->appearances, character), &tint, sizeof tint);
    return TRP_OK;
}

trp_status trp_crowd_set_values(trp_crowd *crowd, uint32_t first, uint32_t count, const float *values, trp_error *err)
{
    TRP_TRY(check_run(crowd, first, count, values, err));
    TRP_TRY(catch_up(crowd, &crowd->values, 0, err));
    for (uint32_t i = 0; i < count; i++)
        memcpy(trp_dirty_array_change(&crowd->values, first + i), &values[(size_t)4 * i], sizeof(trp_cell));
    return TRP_OK;
}

trp_status trp_crowd_show_mesh(trp_crowd *crowd, uint32_t character, uint32_t mesh, bool shown, trp_error *err)
{
    TRP_TRY(trp_crowd_check_character(crowd, character, err));
    TRP_TRY(trp_crowd_check_mesh(crowd, mesh, err));
    TRP_TRY(catch_up(crowd, &crowd->appearances, 0, err));
    crowd->hides_meshes |= !shown;
    uint32_t *hidden = trp_hidden_word(trp_dirty_array_change(&crowd->appearances, character), mesh);
    *hidden = shown ? *hidden & ~(1U << mesh % 32) : *hidden | 1U << mesh % 32;
    return TRP_OK;
}
