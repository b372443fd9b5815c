/* Runs the shaders on one character, and waits for its joints or vertices. */
#include "base/error.h"
#include "gl/crowd/draw_state.h"
#include "gl/crowd/programs.h"
#include "play/modify/modifiers.h"

/* One read-back, and the buffers that it borrows. */
typedef struct reading {
    trp_crowd *crowd;
    trp_crowd_stats last_draw;
    trp_gl_state state;
    trp_gl_buffer posed, vertices;
} reading;

static void begin_reading(trp_crowd *crowd, reading *read)
{
    *read = (reading){.crowd = crowd, .last_draw = crowd->stats};
    trp_gl_save_state(crowd->gl, &read->state);
}

static void end_reading(reading *read)
{
    trp_gl *gl = read->crowd->gl;
    trp_gl_buffer_destroy(gl, &read->posed);
    trp_gl_buffer_destroy(gl, &read->vertices);
    trp_gl_restore_state(gl, &read->state);
    read->crowd->stats = read->last_draw;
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
    TRP_TRY(trp_gl_buffer_reserve(crowd->gl, &read->posed,
                                  (layout->posed_scratch + layout->scratch_cells) * sizeof(trp_cell), 0, err));
    trp_draw_state_place(&draw);
    const uint32_t in_page = character % crowd->gl->block_alignment;
    trp_draw_state_bind_page(&draw, character - in_page, in_page + 1);
    crowd->gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, BINDING_PALETTES, read->posed.name);
    for (uint32_t run = 0, runs = trp_draw_state_runs(&draw); run < runs; run++) {
        trp_crowd_use(crowd, TRP_PROGRAM_READ_POSE, (trp_cell){{in_page, character - in_page, run, runs}});
        trp_crowd_dispatch(crowd, 1, 1);
        crowd->gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    }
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
    const trp_status status = pose_one(&read, character, &whole, err);
    if (status == TRP_OK)
        trp_gl_buffer_read(crowd->gl, &read.posed, crowd->model->layout.appearance_cells * sizeof(trp_cell),
                           whole.step_count * sizeof *model, model);
    end_reading(&read);
    return status;
}

static trp_status skin_posed(reading *read, uint32_t mesh, trp_vec3 *positions, trp_vec3 *normals, trp_error *err)
{
    trp_crowd *crowd = read->crowd;
    const uint32_t count = crowd->asset->meshes[mesh].vertex_count;
    const uint64_t size = count * sizeof(trp_vec3);
    TRP_TRY(trp_crowd_build(crowd, TRP_PROGRAM_READ_VERTICES, err));
    TRP_TRY(trp_gl_buffer_create(crowd->gl, 2 * size, NULL, GL_STREAM_READ, &read->vertices, err));
    crowd->gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, BINDING_RESULT, read->vertices.name);
    trp_crowd_use(crowd, TRP_PROGRAM_READ_VERTICES, (trp_cell){{crowd->model->first_vertices[mesh], count}});
    trp_crowd_dispatch(crowd, count, LINE_THREADS);
    if (positions)
        trp_gl_buffer_read(crowd->gl, &read->vertices, 0, size, positions);
    if (normals)
        trp_gl_buffer_read(crowd->gl, &read->vertices, size, size, normals);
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
    end_reading(&read);
    return status;
}
