/* The uniforms that say when it is and where the view is. */
#include <string.h>

#include "base/error.h"
#include "base/math3d.h"
#include "gl/camera.h"
#include "gl/crowd/crowd_state.h"
#include "gl/crowd/frame.h"
#include "play/movement/view.h"

/* How large a character may be on screen and still be rasterised in compute. Beyond the limit its triangles would
 * keep a few threads busy for too long, and llvmpipe cuts a shader's loops short after 65,535 turns. */
static const float COMPUTE_LIMIT_PX = 2048;
static const float SOFTWARE_COMPUTE_LIMIT_PX = 512;
static const float USUAL_COMPUTE_BELOW_PX = 128;

void trp_crowd_start_frame(const trp_crowd *crowd, struct trp_frame_layout *frame)
{
    const trp_records records = trp_animator_records(crowd->animator);
    uint32_t additive_count = 0;
    for (uint32_t layer = 0; layer < records.layer_count; layer++)
        additive_count += records.additive_layers >> layer & 1;

    frame->now_low = (uint32_t)records.now;
    frame->now_high = (uint32_t)((uint64_t)records.now >> 32);
    const trp_ground *ground = trp_animator_movement(crowd->animator).ground;
    memcpy(frame->ground, (const float[]){ground->x, ground->z, ground->cells_per_m, 0}, sizeof frame->ground);
    frame->mask_stride = records.mask_stride;
    frame->model = crowd->model->layout;
    memcpy(frame->bounds, &crowd->model->bounds.center, sizeof(trp_vec3));
    frame->bounds[3] = crowd->model->bounds.radius[additive_count];
}

static void set_planes(struct trp_frame_layout *frame)
{
    for (size_t column = 0; column < 4; column++) {
        const float *clip = &frame->world_to_clip[4 * column];
        frame->planes[0][column] = clip[3] - frame->reversed_depth_row[column];
        frame->planes[1][column] = frame->reversed_depth_row[column];
        for (uint32_t side = 0; side < 4; side++)
            frame->planes[2 + side][column] = clip[3] + (side % 2 ? clip[side / 2] : -clip[side / 2]);
    }
    for (uint32_t i = 0; i < 6; i++) {
        float *plane = frame->planes[i];
        const float length = trp_vec3_length((trp_vec3){plane[0], plane[1], plane[2]});
        for (uint32_t column = 0; column < 4 && length > 0; column++)
            plane[column] /= length;
    }
}

/* Under depth clamping the near and far planes cut nothing off. */
static void drop_depth_planes(struct trp_frame_layout *frame)
{
    const float everywhere[2][4] = {{0, 0, 0, 1}, {0, 0, 0, 1}};
    memcpy(frame->planes, everywhere, sizeof everywhere);
}

/* Whether the host has a setting that the compute rasteriser cannot obey. */
static bool needs_hardware(const trp_gl *gl)
{
    GLint polygon_modes[2] = {GL_FILL, GL_FILL}, clip_origin = GL_LOWER_LEFT;
    gl->GetIntegerv(GL_POLYGON_MODE, polygon_modes);
    if (gl->has_clip_control)
        gl->GetIntegerv(GL_CLIP_ORIGIN, &clip_origin);
    return polygon_modes[0] != GL_FILL || clip_origin != GL_LOWER_LEFT || gl->IsEnabled(GL_POLYGON_OFFSET_FILL) ||
           gl->IsEnabled(GL_DEPTH_CLAMP);
}

static float compute_below_px(const trp_gl *gl, const trp_draw_desc *desc)
{
    if (needs_hardware(gl))
        return 0;
    const float limit = gl->is_software ? SOFTWARE_COMPUTE_LIMIT_PX : COMPUTE_LIMIT_PX;
    if (desc->raster != TRP_RASTER_AUTO)
        return desc->raster == TRP_RASTER_COMPUTE ? limit : 0;
    if (desc->compute_below_px > 0)
        return fminf(desc->compute_below_px, limit);
    return gl->has_little_raster_hardware ? limit : USUAL_COMPUTE_BELOW_PX;
}

static trp_status check_view(const trp_draw_desc *desc, trp_error *err)
{
    const trp_draw_flags known =
        TRP_DRAW_DEPTH_ONLY | TRP_DRAW_LINEAR_OUTPUT | TRP_DRAW_FULL_DETAIL | TRP_DRAW_LEVEL_COLORS | TRP_DRAW_TIMED;
    if (desc->flags & ~known || desc->raster > TRP_RASTER_COMPUTE)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "trp_draw_desc has unknown flags or an unknown raster");
    if (!isfinite(desc->max_error_px) || desc->max_error_px < 0 || !isfinite(desc->compute_below_px) ||
        desc->compute_below_px < 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "max_error_px and compute_below_px must be finite and not negative");
    return trp_camera_check(desc->camera, err);
}

trp_status trp_crowd_set_view(const trp_crowd *crowd, const trp_draw_desc *desc, const GLint viewport[4],
                              struct trp_frame_layout *frame, trp_error *err)
{
    TRP_TRY(check_view(desc, err));
    const trp_camera *camera = desc->camera;
    trp_camera_world_to_clip(camera, frame->world_to_clip);
    trp_camera_reversed_depth_row(camera, frame->reversed_depth_row);
    trp_camera_eye(camera, frame->eye);
    set_planes(frame);
    if (crowd->gl->IsEnabled(GL_DEPTH_CLAMP))
        drop_depth_planes(frame);

    frame->viewport_x = (uint32_t)viewport[0];
    frame->viewport_y = (uint32_t)viewport[1];
    frame->width = (uint32_t)viewport[2];
    frame->height = (uint32_t)viewport[3];
    frame->tile_columns = trp_divide_up(frame->width, TILE_SIDE);

    const float *m = frame->world_to_clip;
    frame->pixels_per_metre = fmaxf(trp_vec3_length((trp_vec3){m[0], m[4], m[8]}) * (float)frame->width,
                                    trp_vec3_length((trp_vec3){m[1], m[5], m[9]}) * (float)frame->height) /
                              2;
    frame->max_error_px = desc->flags & TRP_DRAW_FULL_DETAIL ? 0 : desc->max_error_px > 0 ? desc->max_error_px : 1;
    frame->compute_below_px = compute_below_px(crowd->gl, desc);
    frame->flags = (desc->flags & TRP_DRAW_LINEAR_OUTPUT ? FRAME_LINEAR_OUTPUT : 0) |
                   (desc->flags & TRP_DRAW_LEVEL_COLORS ? FRAME_LEVEL_COLORS : 0) |
                   (camera->flags & TRP_CAMERA_REVERSED_DEPTH ? FRAME_REVERSED_DEPTH : 0) |
                   (trp_camera_mirrors(camera) ? FRAME_MIRRORED : 0);
    return TRP_OK;
}

void trp_crowd_bind_frame(const trp_crowd *crowd, const struct trp_frame_layout *frame)
{
    const trp_gl *gl = crowd->gl;
    /* Uploading may have moved the masks since the frame was started. */
    struct trp_frame_layout sent = *frame;
    sent.masks = 4 * crowd->clips.masks->first_cell;
    sent.clip_table = crowd->clips.tables[crowd->clips.table_count - 1]->first_cell;
    trp_gl_buffer_write(gl, &crowd->frame, 0, sizeof sent, &sent);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, 0, crowd->frame.name);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, BINDING_CLIPS, crowd->clips.pool->buffer.name);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, BINDING_MODEL, crowd->model->buffer.name);
    gl->ActiveTexture(GL_TEXTURE0 + UNIT_GROUND);
    gl->BindTexture(GL_TEXTURE_2D, crowd->movement.ground.name);
    gl->BindSampler(UNIT_GROUND, 0);
}
