/* Runs the shaders on one character, and waits for its joints or vertices. */
#include "base/error.h"
#include "crowd/draw_state.h"
#include "crowd/programs.h"
#include "play/modify/modifiers.h"

/* One read-back, and the buffers that it borrows. */
typedef struct reading {
    trp_crowd *crowd;
    trp_crowd_stats last_draw;
    trp_gpu_buffer posed, vertices;
} reading;

static void begin_reading(trp_crowd *crowd, reading *read)
{
    *read = (reading){.crowd = crowd, .last_draw = crowd->stats};
    trp_gpu_begin(crowd->gpu);
}

static trp_status end_reading(reading *read, trp_status status, trp_error *err)
{
    trp_gpu *gpu = read->crowd->gpu;
    trp_gpu_buffer_destroy(gpu, &read->posed);
    trp_gpu_buffer_destroy(gpu, &read->vertices);
    read->crowd->stats = read->last_draw;
    return trp_gpu_end(gpu, trp_crowd_take_failure(read->crowd, status, err), err);
}

static trp_status pose_one(reading *read, uint32_t character, const struct trp_level_layout *level, trp_error *err)
{
    trp_crowd *crowd = read->crowd;
    uint32_t modifier_count = 0;
    trp_animator_modifiers(crowd->animator, &modifier_count);
    trp_draw_state draw = {.crowd = crowd};
    TRP_TRY(trp_draw_state_prepare_poses(&draw, modifier_count > 0, err));
    TRP_TRY(trp_crowd_build(crowd, TRP_PROGRAM_READ_POSE, err));

    /* A matrix for every joint takes more room than a palette. */
    struct trp_model_layout *layout = &draw.frame.model;
    layout->levels[0] = *level;
    layout->posed_scratch += 3 * level->step_count;
    TRP_TRY(trp_gpu_buffer_reserve(crowd->gpu, &read->posed,
                                   (layout->posed_scratch + layout->scratch_cells) * sizeof(trp_cell), 0, err));
    trp_draw_state_place(&draw);
    const uint32_t in_page = character % crowd->gpu->limits.block_alignment;
    trp_draw_state_bind_page(&draw, character - in_page, in_page + 1);
    trp_gpu_bind(crowd->gpu, BINDING_PALETTES, &read->posed);
    for (uint32_t run = 0, runs = trp_draw_state_runs(&draw); run < runs; run++)
        trp_crowd_dispatch(crowd, TRP_PROGRAM_READ_POSE, (trp_gpu_job){{in_page, character - in_page, run, runs}}, 1,
                           1);
    return TRP_OK;
}

trp_status trp_crowd_read_joints(trp_crowd *crowd, uint32_t character, trp_mat34 *model, trp_error *err)
{
    TRP_TRY(trp_crowd_check_character(crowd, character, err));
    if (!model)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "there is nowhere to put the joints");
    const struct trp_level_layout whole = {.walk = crowd->model->whole_walk,
                                           .step_count = crowd->asset->info.joint_count};
    reading read;
    begin_reading(crowd, &read);
    trp_status status = pose_one(&read, character, &whole, err);
    if (status == TRP_OK)
        status = trp_gpu_buffer_read(crowd->gpu, &read.posed, crowd->model->layout.appearance_cells * sizeof(trp_cell),
                                     whole.step_count * sizeof *model, model, err);
    return end_reading(&read, status, err);
}

static trp_status skin_posed(reading *read, uint32_t mesh, trp_vec3 *positions, trp_vec3 *normals, trp_error *err)
{
    trp_crowd *crowd = read->crowd;
    const uint32_t count = crowd->asset->meshes[mesh].vertex_count;
    const uint64_t size = count * sizeof(trp_vec3);
    TRP_TRY(trp_crowd_build(crowd, TRP_PROGRAM_READ_VERTICES, err));
    TRP_TRY(trp_gpu_buffer_create(crowd->gpu, 2 * size, NULL, &read->vertices, err));
    trp_gpu_bind(crowd->gpu, BINDING_RESULT, &read->vertices);
    trp_crowd_dispatch(crowd, TRP_PROGRAM_READ_VERTICES, (trp_gpu_job){{crowd->model->first_vertices[mesh], count}},
                       count, LINE_THREADS);
    if (positions)
        TRP_TRY(trp_gpu_buffer_read(crowd->gpu, &read->vertices, 0, size, positions, err));
    if (normals)
        TRP_TRY(trp_gpu_buffer_read(crowd->gpu, &read->vertices, size, size, normals, err));
    return TRP_OK;
}

trp_status trp_crowd_read_vertices(trp_crowd *crowd, uint32_t character, uint32_t mesh, trp_vec3 *positions,
                                   trp_vec3 *normals, trp_error *err)
{
    TRP_TRY(trp_crowd_check_character(crowd, character, err));
    TRP_TRY(trp_crowd_check_mesh(crowd, mesh, err));
    reading read;
    begin_reading(crowd, &read);
    trp_status status = pose_one(&read, character, &crowd->model->layout.levels[0], err);
    if (status == TRP_OK)
        status = skin_posed(&read, mesh, positions, normals, err);
    return end_reading(&read, status, err);
}
