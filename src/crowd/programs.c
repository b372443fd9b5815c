#include "crowd/programs.h"

#include "base/error.h"
#include "crowd/frame.h"

enum {
    CLEAR_CELLS_PER_THREAD = 4,
    INDIRECT_DISPATCH_BYTES = 12
};

typedef struct program_kind {
    const char *compute, *vertex, *fragment;
    const char *wide_compute; /* the same with 64-bit atomics */
    bool has_instance_input;
    bool poses_previous; /* so it is built for the extras that were kept */
    bool depth_only, cutout, sparse;
} program_kind;

#define MESH(vertex_file, fragment_file) \
    .vertex = (vertex_file), .fragment = (fragment_file), .has_instance_input = true

static const program_kind KINDS[TRP_PROGRAM_COUNT] = {
    [TRP_PROGRAM_UPLOAD] = {.compute = "crowd_upload.comp"},
    [TRP_PROGRAM_COPY] = {.compute = "crowd_copy.comp"},
    [TRP_PROGRAM_MOVE] = {.compute = "crowd_move.comp"},
    [TRP_PROGRAM_EASE] = {.compute = "crowd_ease.comp"},
    [TRP_PROGRAM_SEAT] = {.compute = "crowd_seat.comp"},
    [TRP_PROGRAM_CULL] = {.compute = "crowd_cull.comp"},
    [TRP_PROGRAM_DEPTH_TILES] = {.compute = "crowd_depth_tiles.comp"},
    [TRP_PROGRAM_SIFT] = {.compute = "crowd_sift.comp"},
    [TRP_PROGRAM_PLAN] = {.compute = "crowd_plan.comp"},
    [TRP_PROGRAM_POSE] = {.compute = "crowd_pose.comp"},
    [TRP_PROGRAM_CLEAR] = {.compute = "crowd_clear.comp"},
    [TRP_PROGRAM_RASTER] = {.compute = "crowd_raster.comp", .wide_compute = "crowd_raster_wide.comp"},
    [TRP_PROGRAM_RASTER_SPARSE] = {.compute = "crowd_raster.comp",
                                   .wide_compute = "crowd_raster_wide.comp",
                                   .sparse = true},
    [TRP_PROGRAM_SHADE] = {.compute = "crowd_shade.comp"},
    [TRP_PROGRAM_SHADE_DEPTH] = {.compute = "crowd_shade.comp", .depth_only = true},
    [TRP_PROGRAM_MERGE] = {.vertex = "crowd_merge.vert", .fragment = "crowd_merge.frag"},
    [TRP_PROGRAM_MERGE_DEPTH] = {.vertex = "crowd_merge.vert", .fragment = "crowd_merge_depth.frag"},
    [TRP_PROGRAM_MESH] = {MESH("crowd_mesh.vert", "crowd_mesh.frag")},
    [TRP_PROGRAM_MESH_DEPTH] = {MESH("crowd_mesh_depth.vert", "crowd_mesh_depth.frag")},
    [TRP_PROGRAM_CUTOUT] = {MESH("crowd_mesh.vert", "crowd_mesh.frag"), .cutout = true},
    [TRP_PROGRAM_CUTOUT_DEPTH] = {MESH("crowd_mesh.vert", "crowd_cutout_depth.frag"), .cutout = true},
    [TRP_PROGRAM_MESH_PIXELS] = {MESH("crowd_mesh.vert", "crowd_mesh_pixels.frag"), .cutout = true},
    [TRP_PROGRAM_MESH_PIXELS_DEPTH] = {MESH("crowd_mesh.vert", "crowd_mesh_pixels.frag"), .depth_only = true,
                                       .cutout = true},
    [TRP_PROGRAM_MESH_SURFACES] = {MESH("crowd_mesh_surfaces.vert", "crowd_mesh_surfaces.frag"), .cutout = true},
    [TRP_PROGRAM_SHADE_SURFACES] = {.compute = "crowd_shade_surfaces.comp"},
    [TRP_PROGRAM_FIND_WINNERS] = {.compute = "crowd_shade_surfaces.comp", .depth_only = true},
    [TRP_PROGRAM_POSE_PREVIOUS] = {.compute = "crowd_pose_previous.comp", .poses_previous = true},
    [TRP_PROGRAM_POSE_PREVIOUS_WINNERS] = {.compute = "crowd_pose_previous.comp",
                                           .poses_previous = true,
                                           .sparse = true},
    [TRP_PROGRAM_KEEP_PLACEMENTS] = {.compute = "crowd_keep_placements.comp"},
    [TRP_PROGRAM_READ_POSE] = {.compute = "crowd_read_pose.comp"},
    [TRP_PROGRAM_READ_VERTICES] = {.compute = "crowd_read_vertices.comp"}};

/* Modifiers take many registers. A larger workgroup makes a compiler use fewer, so that more threads run at once. */
static uint32_t drawn_pose_threads(const trp_crowd *crowd)
{
    const bool has_room = crowd->gpu->limits.max_group_threads >= 2 * POSE_THREADS;
    return has_room && crowd->extras.features & EXTRAS_MODIFIERS ? 2 * POSE_THREADS : POSE_THREADS;
}

static trp_status build(trp_crowd *crowd, trp_crowd_program program, bool wide_atomics, trp_error *err)
{
    const program_kind *kind = &KINDS[program];
    const trp_records records = trp_animator_records(crowd->animator);
    const uint32_t extras = kind->poses_previous ? crowd->surfaces.history.features : crowd->extras.features;
    const trp_program_desc desc = {.compute = wide_atomics ? kind->wide_compute : kind->compute,
                                   .vertex = kind->vertex,
                                   .fragment = kind->fragment,
                                   .has_instance_input = kind->has_instance_input,
                                   .has_wide_atomics = wide_atomics,
                                   .constants = {[TRP_CONSTANT_TRP_LAYERS] = records.layer_count,
                                                 [TRP_CONSTANT_TRP_SLOTS] = records.slot_count,
                                                 [TRP_CONSTANT_VERTEX_EXTRAS] = crowd->model->has_extras,
                                                 [TRP_CONSTANT_CLIP_MAPS] = crowd->asset->clip_map_count != 0,
                                                 [TRP_CONSTANT_EXTRAS] = extras,
                                                 [TRP_CONSTANT_RUNS] = trp_crowd_steps_per_run(crowd) != 0,
                                                 [TRP_CONSTANT_DEPTH_ONLY] = kind->depth_only,
                                                 [TRP_CONSTANT_CUTOUT] = kind->cutout,
                                                 [TRP_CONSTANT_SPARSE] = kind->sparse,
                                                 [TRP_CONSTANT_DRAWN_POSE_THREADS] = drawn_pose_threads(crowd)},
                                   .host_source = crowd->shading_source};
    return trp_gpu_program_build(crowd->gpu, &desc, &crowd->programs[program], err);
}

/* This compares all that the constants above take from the model or its asset, but for RUNS, which only posing reads.
 */
void trp_crowd_forget_programs(trp_crowd *crowd, const trp_crowd_model *old)
{
    if (old->has_extras == crowd->model->has_extras && !old->asset->clip_map_count == !crowd->asset->clip_map_count)
        return;
    for (uint32_t i = 0; i < TRP_PROGRAM_COUNT; i++)
        trp_gpu_program_destroy(crowd->gpu, &crowd->programs[i]);
}

trp_status trp_crowd_build(trp_crowd *crowd, trp_crowd_program program, trp_error *err)
{
    if (crowd->programs[program])
        return TRP_OK;
    /* A driver may list 64-bit atomics and still refuse the shader. Two passes draw the same picture. */
    if (KINDS[program].wide_compute && crowd->gpu->limits.has_wide_atomics) {
        const trp_status status = build(crowd, program, true, err);
        crowd->is_wide[program] = status == TRP_OK;
        if (status != TRP_ERR_GRAPHICS)
            return status;
    }
    return build(crowd, program, false, err);
}

void trp_crowd_drop_posing_programs(trp_crowd *crowd)
{
    const trp_crowd_program posing[] = {TRP_PROGRAM_SEAT,           TRP_PROGRAM_CULL, TRP_PROGRAM_SIFT,
                                        TRP_PROGRAM_PLAN,           TRP_PROGRAM_POSE, TRP_PROGRAM_READ_POSE,
                                        TRP_PROGRAM_KEEP_PLACEMENTS};
    for (size_t i = 0; i < TRP_COUNT_OF(posing); i++)
        trp_gpu_program_destroy(crowd->gpu, &crowd->programs[posing[i]]);
}

void trp_crowd_drop_previous_programs(trp_crowd *crowd)
{
    for (uint32_t i = 0; i < TRP_PROGRAM_COUNT; i++) {
        if (KINDS[i].poses_previous)
            trp_gpu_program_destroy(crowd->gpu, &crowd->programs[i]);
    }
}

void trp_crowd_dispatch(trp_crowd *crowd, trp_crowd_program program, trp_gpu_job job, uint32_t threads,
                        uint32_t threads_per_group)
{
    trp_gpu_run(crowd->gpu, &(trp_gpu_dispatch){crowd->programs[program], job,
                                                .group_count = trp_divide_up(threads, threads_per_group)});
    crowd->stats.dispatches++;
}

void trp_crowd_dispatch_beside(trp_crowd *crowd, trp_crowd_program program, trp_gpu_job job, uint32_t threads,
                               uint32_t threads_per_group)
{
    trp_gpu_run(crowd->gpu,
                &(trp_gpu_dispatch){crowd->programs[program], job,
                                    .group_count = trp_divide_up(threads, threads_per_group), .overlaps = true});
    crowd->stats.dispatches++;
}

void trp_clear_cells(trp_crowd *crowd, uint32_t buffer, uint64_t offset, uint32_t cells)
{
    const uint32_t threads = TRP_MIN(trp_divide_up(cells, CLEAR_CELLS_PER_THREAD), GROUP_LIMIT * LINE_THREADS);
    trp_gpu_bind_range(crowd->gpu, BINDING_PIXELS, buffer, offset, cells * sizeof(trp_cell));
    trp_crowd_dispatch(crowd, TRP_PROGRAM_CLEAR, (trp_gpu_job){{cells}}, threads, LINE_THREADS);
}

void trp_crowd_copy(trp_crowd *crowd, trp_gpu_range from, trp_gpu_range to, bool is_beside)
{
    const uint32_t cells = (uint32_t)(from.size / sizeof(trp_cell));
    if (cells == 0)
        return;
    crowd->gpu->bindings.storage[BINDING_SOURCE] = from;
    crowd->gpu->bindings.storage[BINDING_RESULT] = to;
    (is_beside ? trp_crowd_dispatch_beside : trp_crowd_dispatch)(
        crowd, TRP_PROGRAM_COPY, (trp_gpu_job){{cells}}, TRP_MIN(cells, GROUP_LIMIT * LINE_THREADS), LINE_THREADS);
}

void trp_crowd_dispatch_planned(trp_crowd *crowd, trp_crowd_program program, trp_gpu_job job, uint32_t word)
{
    const trp_gpu_range counts = {crowd->work.name, word * sizeof(uint32_t), INDIRECT_DISPATCH_BYTES};
    trp_gpu_run(crowd->gpu, &(trp_gpu_dispatch){crowd->programs[program], job, .indirect = counts});
    crowd->stats.dispatches++;
}
