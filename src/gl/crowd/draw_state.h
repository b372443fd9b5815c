/* One draw of a crowd. Preparing it does all that can fail, so that the passes cannot. */
#ifndef TRP_GL_CROWD_DRAW_STATE_H
#define TRP_GL_CROWD_DRAW_STATE_H

#include "gl/crowd/crowd_state.h"

typedef struct trp_draw_state {
    trp_crowd *crowd;
    trp_draw_desc desc;
    struct trp_frame_layout frame;
    bool only_culls;
    bool uses_compute;
    uint32_t character_count; /* 0 if there is nothing to draw */
    uint32_t character_bytes; /* of its records */
    uint32_t tile_count;
    uint32_t pixel_cells; /* with the tiles' */

    GLuint placement_buffer;
    uint64_t placement_offset; /* aligned for binding; the frame's placement_start is the remainder */
} trp_draw_state;

/* Given the crowd, desc and only_culls: checks them, uploads what changed, sizes the buffers and builds the programs.
 */
trp_status trp_draw_state_prepare(trp_draw_state *draw, const GLint viewport[4], trp_error *err);

static inline trp_crowd_program trp_draw_state_mesh_program(const trp_draw_state *draw,
                                                            const trp_model_material *material)
{
    const bool depth_only = draw->desc.flags & TRP_DRAW_DEPTH_ONLY;
    if (material->flags & MATERIAL_CUTOUT)
        return depth_only ? TRP_PROGRAM_CUTOUT_DEPTH : TRP_PROGRAM_CUTOUT;
    return depth_only ? TRP_PROGRAM_MESH_DEPTH : TRP_PROGRAM_MESH;
}

static inline trp_crowd_program trp_draw_state_shade_program(const trp_draw_state *draw)
{
    return draw->desc.flags & TRP_DRAW_DEPTH_ONLY ? TRP_PROGRAM_SHADE_DEPTH : TRP_PROGRAM_SHADE;
}

#endif
