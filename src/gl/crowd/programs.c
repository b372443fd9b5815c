#include <stdio.h>

#include "base/error.h"
#include "gl/crowd/crowd_state.h"
#include "gl/crowd/frame.h"
#include "gl/crowd/programs.h"
#include "gl/program.h"

typedef struct program_kind {
    const char *compute, *vertex, *fragment;
    bool depth_only, cutout, sparse;
} program_kind;

static const program_kind KINDS[TRP_PROGRAM_COUNT] = {
    [TRP_PROGRAM_UPLOAD] = {.compute = "crowd_upload.comp"},
    [TRP_PROGRAM_MOVE] = {.compute = "crowd_move.comp"},
    [TRP_PROGRAM_EASE] = {.compute = "crowd_ease.comp"},
    [TRP_PROGRAM_SEAT] = {.compute = "crowd_seat.comp"},
    [TRP_PROGRAM_CULL] = {.compute = "crowd_cull.comp"},
    [TRP_PROGRAM_PLAN] = {.compute = "crowd_plan.comp"},
    [TRP_PROGRAM_POSE] = {.compute = "crowd_pose.comp"},
    [TRP_PROGRAM_CLEAR] = {.compute = "crowd_clear.comp"},
    [TRP_PROGRAM_RASTER] = {.compute = "crowd_raster.comp"},
    [TRP_PROGRAM_RASTER_SPARSE] = {.compute = "crowd_raster.comp", .sparse = true},
    [TRP_PROGRAM_SHADE] = {.compute = "crowd_shade.comp"},
    [TRP_PROGRAM_SHADE_DEPTH] = {.compute = "crowd_shade.comp", .depth_only = true},
    [TRP_PROGRAM_MERGE] = {.vertex = "crowd_merge.vert", .fragment = "crowd_merge.frag"},
    [TRP_PROGRAM_MESH] = {.vertex = "crowd_mesh.vert", .fragment = "crowd_mesh.frag"},
    [TRP_PROGRAM_MESH_DEPTH] = {.vertex = "crowd_mesh.vert", .fragment = "crowd_mesh.frag", .depth_only = true},
    [TRP_PROGRAM_CUTOUT] = {.vertex = "crowd_mesh.vert", .fragment = "crowd_mesh.frag", .cutout = true},
    [TRP_PROGRAM_CUTOUT_DEPTH] = {.vertex = "crowd_mesh.vert",
                                  .fragment = "crowd_mesh.frag",
                                  .depth_only = true,
                                  .cutout = true},
    [TRP_PROGRAM_READ_POSE] = {.compute = "crowd_read_pose.comp"},
    [TRP_PROGRAM_READ_VERTICES] = {.compute = "crowd_read_vertices.comp"}};

static const char BUILT_IN_SHADING[] = "vec3 trp_shade(trp_surface surface) { return trp_lit(surface); }\n";

static trp_status build(trp_crowd *crowd, trp_crowd_program program, bool wide_atomics, trp_error *err)
{
    const program_kind *kind = &KINDS[program];
    const trp_records records = trp_animator_records(crowd->animator);
    char defines[256];
    snprintf(defines, sizeof defines,
             "#define TRP_LAYERS %uu\n#define TRP_SLOTS %uu\n#define VERTEX_EXTRAS %d\n#define CLIP_MAPS %d\n"
             "#define WIDE_ATOMICS %d\n#define DEPTH_ONLY %d\n#define CUTOUT %d\n#define SPARSE %d\n"
             "#define EXTRAS %u\n#define RUNS %d\n",
             records.layer_count, records.slot_count, crowd->model->has_extras, crowd->asset->clip_map_count != 0,
             wide_atomics, kind->depth_only, kind->cutout, kind->sparse, crowd->extras.features,
             trp_crowd_steps_per_run(crowd) != 0);
    const trp_program_source source = {kind->compute,
                                       kind->vertex,
                                       kind->fragment,
                                       defines,
                                       crowd->shading_source ? crowd->shading_source : BUILT_IN_SHADING,
                                       wide_atomics};
    TRP_TRY(trp_gl_build_program(crowd->gl, &source, &crowd->programs[program], err));
    crowd->job_locations[program] = crowd->gl->GetUniformLocation(crowd->programs[program], "job");
    return TRP_OK;
}

/* This compares all that the defines above take from the model or its asset, but for RUNS, which only posing reads. */
void trp_crowd_forget_programs(trp_crowd *crowd, const trp_crowd_model *old)
{
    if (old->has_extras == crowd->model->has_extras && !old->asset->clip_map_count == !crowd->asset->clip_map_count)
        return;
    for (uint32_t i = 0; i < TRP_PROGRAM_COUNT; i++) {
        crowd->gl->DeleteProgram(crowd->programs[i]);
        crowd->programs[i] = 0;
    }
}

trp_status trp_crowd_build(trp_crowd *crowd, trp_crowd_program program, trp_error *err)
{
    if (crowd->programs[program])
        return TRP_OK;
    /* A driver may list 64-bit atomics and still refuse the shader. Two passes draw the same picture. */
    if ((program == TRP_PROGRAM_RASTER || program == TRP_PROGRAM_RASTER_SPARSE) && crowd->gl->has_wide_atomics) {
        const trp_status status = build(crowd, program, true, err);
        crowd->is_wide[program] = status == TRP_OK;
        if (status != TRP_ERR_GRAPHICS)
            return status;
    }
    return build(crowd, program, false, err);
}

void trp_crowd_drop_posing_programs(trp_crowd *crowd)
{
    const trp_crowd_program posing[] = {TRP_PROGRAM_SEAT, TRP_PROGRAM_CULL, TRP_PROGRAM_POSE, TRP_PROGRAM_READ_POSE};
    for (size_t i = 0; i < TRP_COUNT_OF(posing); i++) {
        crowd->gl->DeleteProgram(crowd->programs[posing[i]]);
        crowd->programs[posing[i]] = 0;
    }
}

void trp_crowd_use(const trp_crowd *crowd, trp_crowd_program program, trp_cell job)
{
    crowd->gl->UseProgram(crowd->programs[program]);
    crowd->gl->Uniform4uiv(crowd->job_locations[program], 1, job.words);
}

void trp_crowd_dispatch(trp_crowd *crowd, uint32_t threads, uint32_t threads_per_group)
{
    crowd->gl->DispatchCompute(trp_divide_up(threads, threads_per_group), 1, 1);
    crowd->stats.dispatches++;
}
