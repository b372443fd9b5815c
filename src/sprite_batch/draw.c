/* A draw uploads what changed, turns each sprite into a quad in one dispatch, and draws them all in one call. */
#include "base/desc.h"
#include "base/math3d.h"
#include "gpu/camera.h"
#include "sprite_batch/batch.h"
#include "sprite_batch/order.h"

enum {
    FULL_SHADER_FLAGS = TRP_SPRITES_SMOOTH | TRP_SPRITES_CUTOUT | TRP_SPRITES_LINEAR_OUTPUT,
    KNOWN_FLAGS = FULL_SHADER_FLAGS | TRP_SPRITES_DEPTH_TEST | TRP_SPRITES_FAR_TO_NEAR
};

_Static_assert(SPRITES_SMOOTH == TRP_SPRITES_SMOOTH && SPRITES_CUTOUT == TRP_SPRITES_CUTOUT &&
                   SPRITES_LINEAR_OUTPUT == TRP_SPRITES_LINEAR_OUTPUT && sizeof(trp_sprite_view) == 112,
               "as the shaders have them");

static trp_status check_draw(const trp_sprite_draw_desc *desc, trp_error *err)
{
    if (desc->flags & ~(trp_sprite_draw_flags)KNOWN_FLAGS || desc->facing > TRP_FACING_Z)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the draw has an unknown flag or facing");
    if (!(desc->alpha_cutoff >= 0 && desc->alpha_cutoff <= 1))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "alpha_cutoff must be from 0 to 1");
    return trp_camera_check(desc->camera, err);
}

static bool blends_cells(const trp_sprite_batch *batch)
{
    for (uint32_t i = 0; i < batch->flipbook_count; i++) {
        if (batch->flipbooks[i].book.flags & TRP_FLIPBOOK_BLEND)
            return true;
    }
    return false;
}

static trp_status find_programs(trp_sprite_batch *batch, trp_sprite_draw_flags flags, uint32_t *drawing, trp_error *err)
{
    const trp_program_desc prepare = {.compute = "sprite_prepare.comp"};
    TRP_TRY(trp_gpu_program_build(batch->gpu, &prepare, &batch->prepare_program, err));

    const bool plain = !(flags & FULL_SHADER_FLAGS) && !blends_cells(batch);
    const trp_program_desc quads = {
        .vertex = "sprite_quad.vert", .fragment = "sprite_quad.frag", .constants[TRP_CONSTANT_PLAIN] = plain};
    uint32_t *program = plain ? &batch->plain_program : &batch->full_program;
    TRP_TRY(trp_gpu_program_build(batch->gpu, &quads, program, err));
    *drawing = *program;
    return TRP_OK;
}

static void upload_changes(trp_sprite_batch *batch)
{
    const trp_sprite_storage *storage = &batch->storage;
    for (uint32_t first = 0; first < batch->count; first += TRP_SPRITES_PER_UPLOAD) {
        uint32_t end = first;
        for (; end < batch->count && storage->changed[end / TRP_SPRITES_PER_UPLOAD]; end += TRP_SPRITES_PER_UPLOAD)
            storage->changed[end / TRP_SPRITES_PER_UPLOAD] = false;
        if (end != first)
            trp_gpu_buffer_write(batch->gpu, &storage->record_buffer, first * sizeof *storage->records,
                                 (TRP_MIN(end, batch->count) - first) * sizeof *storage->records,
                                 &storage->records[first]);
        first = end;
    }
    if (batch->flipbooks_changed)
        trp_gpu_buffer_write(batch->gpu, &batch->flipbook_buffer, 0, batch->flipbook_buffer.size, batch->flipbooks);
    batch->flipbooks_changed = false;
}

/* The direction in the world that the view turns into one of the eye's axes. */
static trp_vec3 eye_axis(const trp_camera *camera, uint32_t axis)
{
    return trp_vec3_normalize((trp_vec3){camera->view[axis], camera->view[4 + axis], camera->view[8 + axis]});
}

static void upload_order(trp_sprite_batch *batch, const trp_sprite_draw_desc *desc)
{
    const trp_sprite_storage *storage = &batch->storage;
    const bool by_depth = desc->flags & TRP_SPRITES_FAR_TO_NEAR;
    if (!batch->needs_sorting && !by_depth)
        return;
    for (uint32_t i = 0; i < batch->count; i++)
        storage->sorted[i] = i;
    if (by_depth) {
        const trp_vec3 towards_eye = eye_axis(desc->camera, 2);
        for (uint32_t i = 0; i < batch->count; i++)
            storage->depths[i] = trp_vec3_dot(storage->records[i].position, towards_eye);
        trp_sort_by_keys(storage->sorted, storage->spare, storage->depths, batch->count);
    }
    trp_sort_by_keys(storage->sorted, storage->spare, storage->orders, batch->count);
    trp_gpu_buffer_write(batch->gpu, &storage->order_buffer, 0, batch->count * sizeof *storage->sorted,
                         storage->sorted);
    batch->needs_sorting = by_depth;
}

static void upload_view(const trp_sprite_batch *batch, const trp_sprite_draw_desc *desc, const trp_gpu_target *target)
{
    const trp_camera fitted = trp_camera_for_target(desc->camera, batch->gpu, target), *camera = &fitted;
    trp_sprite_view view = {.right = {1, 0, 0},
                            .count = batch->count,
                            .down = {0, -1, 0},
                            .flags = desc->flags,
                            .now = desc->now,
                            .alpha_cutoff = desc->alpha_cutoff};
    trp_camera_world_to_clip(camera, view.world_to_clip);
    const trp_vec3 right = eye_axis(camera, 0);
    if (desc->facing == TRP_FACING_SCREEN) {
        /* 2D games often turn y over in the projection. */
        const bool y_is_down = (camera->projection[5] < 0) != batch->gpu->limits.has_top_row_first;
        view.right = right;
        view.down = trp_vec3_scale(eye_axis(camera, 1), y_is_down ? 1.0F : -1.0F);
    } else if (desc->facing == TRP_FACING_UPRIGHT && (right.x != 0 || right.z != 0)) {
        view.right = trp_vec3_normalize((trp_vec3){right.x, 0, right.z});
    }
    trp_gpu_buffer_write(batch->gpu, &batch->view_buffer, 0, sizeof view, &view);
}

static void prepare_quads(const trp_sprite_batch *batch)
{
    trp_gpu *gpu = batch->gpu;
    gpu->bindings.uniforms = trp_gpu_whole(&batch->view_buffer);
    trp_gpu_bind(gpu, SPRITE_BINDING_QUADS, &batch->storage.quad_buffer);
    trp_gpu_bind(gpu, SPRITE_BINDING_RECORDS, &batch->storage.record_buffer);
    trp_gpu_bind(gpu, SPRITE_BINDING_ORDER, &batch->storage.order_buffer);
    trp_gpu_bind(gpu, SPRITE_BINDING_TABLE, &batch->atlas.table);
    trp_gpu_bind(gpu, SPRITE_BINDING_PAGES, &batch->atlas.page_buffer);
    trp_gpu_bind(gpu, SPRITE_BINDING_FLIPBOOKS, &batch->flipbook_buffer);
    trp_gpu_run(gpu, &(trp_gpu_dispatch){.program = batch->prepare_program,
                                         .group_count = (batch->count + SPRITE_THREADS - 1) / SPRITE_THREADS});
}

static void draw_quads(const trp_sprite_batch *batch, const trp_sprite_draw_desc *desc, uint32_t program)
{
    /* Colours are premultiplied and an additive sprite has no alpha, so one setting blends both kinds. */
    trp_render_state state = TRP_RENDER_COLOR;
    state |= desc->flags & TRP_SPRITES_CUTOUT ? TRP_RENDER_DEPTH_TEST | TRP_RENDER_DEPTH_WRITE : TRP_RENDER_BLEND;
    state |= desc->flags & TRP_SPRITES_DEPTH_TEST ? TRP_RENDER_DEPTH_TEST : 0;
    state |= desc->camera->flags & TRP_CAMERA_REVERSED_DEPTH ? TRP_RENDER_REVERSED_DEPTH : 0;
    const trp_gpu_draw quads = {.program = program,
                                .state = state,
                                .index_buffer = batch->index_buffer.name,
                                .vertex_count = TRP_MIN(batch->count, SPRITES_PER_INSTANCE) * TRP_SPRITE_INDICES,
                                .instance_count = (batch->count + SPRITES_PER_INSTANCE - 1) / SPRITES_PER_INSTANCE};
    trp_gpu_bind_map(batch->gpu, 0, batch->atlas.texture.name, TRP_SAMPLER_TEXELS);
    trp_gpu_render(batch->gpu, &quads);
}

static trp_status draw(trp_sprite_batch *batch, const trp_sprite_draw_desc *desc, trp_error *err)
{
    trp_gpu_target target;
    uint32_t program = 0;
    TRP_TRY(batch->gpu->backend->get_target(batch->gpu, &target, err));
    TRP_TRY(find_programs(batch, desc->flags, &program, err));
    upload_changes(batch);
    upload_order(batch, desc);
    upload_view(batch, desc, &target);
    prepare_quads(batch);
    draw_quads(batch, desc, program);
    return TRP_OK;
}

/* After a failure, which may have dropped uploads. */
static void mark_all_changed(trp_sprite_batch *batch)
{
    for (uint32_t first = 0; first < batch->count; first += TRP_SPRITES_PER_UPLOAD)
        batch->storage.changed[first / TRP_SPRITES_PER_UPLOAD] = true;
    batch->flipbooks_changed = batch->needs_sorting = true;
}

trp_status trp_sprite_batch_draw(trp_sprite_batch *batch, const trp_sprite_draw_desc *desc, trp_error *err)
{
    if (!batch)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "batch is NULL");
    trp_sprite_draw_desc given;
    TRP_TRY(TRP_DESC_COPY(trp_sprite_draw_desc, &given, desc, err));
    TRP_TRY(check_draw(&given, err));
    if (batch->count == 0)
        return TRP_OK;
    TRP_TRY(trp_gpu_check_round(batch->gpu, batch->drawn_round, "sprite batch", err));

    trp_gpu_begin(batch->gpu);
    const trp_status status = trp_gpu_end(batch->gpu, draw(batch, &given, err), err);
    if (status == TRP_OK)
        batch->drawn_round = batch->gpu->round;
    else
        mark_all_changed(batch);
    return status;
}
