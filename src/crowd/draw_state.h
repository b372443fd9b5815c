/* One draw of a crowd. Preparing it does all that can fail, so that the passes cannot. */
#ifndef TRP_CROWD_DRAW_STATE_H
#define TRP_CROWD_DRAW_STATE_H

#include "crowd/crowd_state.h"

/* A view's share of the compute rasteriser's buffer. */
typedef struct trp_view_pixels {
    uint64_t offset, size; /* in bytes; the size is 0 if the hardware draws the whole view into the target */
    uint32_t tile_count;
    uint32_t cleared_cells; /* the pixels' and the tiles' */
} trp_view_pixels;

/* When the hardware draws its share of the characters, and into what. */
typedef enum trp_hardware_route {
    TRP_ROUTE_BY_BATCH,   /* into the target, while each batch's palettes exist */
    TRP_ROUTE_AT_END,     /* into the target after all else, since one batch holds everyone */
    TRP_ROUTE_INTO_PIXELS /* by batch, into the compute rasteriser's buffer */
} trp_hardware_route;

typedef struct trp_draw_state {
    trp_crowd *crowd;
    trp_draw_desc desc;
    struct trp_frame_layout frame;
    trp_gpu_target target;
    bool is_trial; /* of the rasterisers, which brings its own target and placement_buffer */
    bool only_culls;
    uint32_t character_count; /* 0 if there is nothing to draw */
    uint32_t character_bytes; /* of its records */
    trp_view_pixels pixels[VIEW_LIMIT];
    trp_gpu_buffer *palette_buffer, *pixel_buffer;
    trp_hardware_route route;

    uint32_t placement_buffer;
    uint64_t placement_offset; /* aligned for binding; the frame's placement_start is the remainder */
} trp_draw_state;

/* Given the crowd, desc and only_culls: checks them, uploads what changed, sizes the buffers and builds the programs.
 */
trp_status trp_draw_state_prepare(trp_draw_state *draw, trp_error *err);

/* All the passes but those into the host's target at the end. */
void trp_draw_state_run(const trp_draw_state *draw);

/* Given the crowd: only what posing needs, with placements from where the latest draw had them if they are wanted. */
trp_status trp_draw_state_prepare_poses(trp_draw_state *draw, bool with_placements, trp_error *err);

/* Sets the page size, and the batch size for this many threads with this much scratch each. */
trp_status trp_draw_state_size_batches(trp_draw_state *draw, uint32_t thread_count, uint32_t cells_each,
                                       trp_error *err);

/* Sends the frame, and works out the placements if it has them. */
void trp_draw_state_place(const trp_draw_state *draw);
void trp_draw_state_bind_page(const trp_draw_state *draw, uint32_t first, uint32_t count);

static inline void trp_draw_state_end_pass(const trp_draw_state *draw, trp_pass pass)
{
    trp_timer_end_pass(draw->crowd->gpu, &draw->crowd->timer, pass);
}

/* How many dispatches pose a character. Where there are several, the first is for the modifiers. */
static inline uint32_t trp_draw_state_runs(const trp_draw_state *draw)
{
    const trp_asset_info *info = &draw->crowd->asset->info;
    const uint32_t per_run = draw->frame.steps_per_run;
    return per_run ? 1 + trp_divide_up(TRP_MAX(info->joint_count, info->morph_count), per_run) : 1;
}

static inline trp_crowd_program trp_draw_state_mesh_program(const trp_draw_state *draw,
                                                            const trp_model_material *material)
{
    const bool depth_only = draw->desc.flags & TRP_DRAW_DEPTH_ONLY;
    if (draw->desc.flags & TRP_DRAW_SURFACES)
        return TRP_PROGRAM_MESH_SURFACES;
    if (draw->route == TRP_ROUTE_INTO_PIXELS)
        return depth_only ? TRP_PROGRAM_MESH_PIXELS_DEPTH : TRP_PROGRAM_MESH_PIXELS;
    if (material->flags & MATERIAL_CUTOUT)
        return depth_only ? TRP_PROGRAM_CUTOUT_DEPTH : TRP_PROGRAM_CUTOUT;
    return depth_only ? TRP_PROGRAM_MESH_DEPTH : TRP_PROGRAM_MESH;
}

static inline trp_crowd_program trp_draw_state_raster_program(const trp_draw_state *draw)
{
    return draw->frame.view_count > 1 || draw->crowd->hides_meshes ? TRP_PROGRAM_RASTER_SPARSE : TRP_PROGRAM_RASTER;
}

static inline trp_crowd_program trp_draw_state_shade_program(const trp_draw_state *draw)
{
    if (draw->desc.flags & TRP_DRAW_SURFACES)
        return TRP_PROGRAM_SHADE_SURFACES;
    return draw->desc.flags & TRP_DRAW_DEPTH_ONLY ? TRP_PROGRAM_SHADE_DEPTH : TRP_PROGRAM_SHADE;
}

static inline trp_crowd_program trp_draw_state_merge_program(const trp_draw_state *draw)
{
    return draw->desc.flags & TRP_DRAW_DEPTH_ONLY ? TRP_PROGRAM_MERGE_DEPTH : TRP_PROGRAM_MERGE;
}

#endif
