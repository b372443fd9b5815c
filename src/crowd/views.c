/* The uniforms that say where each view is. */
#include "crowd/views.h"

#include <stdlib.h>
#include <string.h>

#include "base/desc.h"
#include "base/math3d.h"
#include "gpu/camera.h"

_Static_assert(VIEW_LIMIT == TRP_MAX_VIEWS && POSED_COMPUTE << VIEW_LIMIT == 1 << POSED_LEVEL_SHIFT,
               "the shaders have room for every view");

/* How large a character may be on screen and still be rasterised in compute. Beyond the limit its triangles would
 * keep a few threads busy for too long, and llvmpipe cuts a shader's loops short after 65,535 turns. */
static const float COMPUTE_LIMIT_PX = 2048;
static const float SOFTWARE_COMPUTE_LIMIT_PX = 512;

static void set_planes(struct trp_view_layout *view)
{
    for (size_t column = 0; column < 4; column++) {
        const float *clip = &view->world_to_clip[4 * column];
        view->planes[0][column] = clip[3] - view->reversed_depth_row[column];
        view->planes[1][column] = view->reversed_depth_row[column];
        for (uint32_t side = 0; side < 4; side++)
            view->planes[2 + side][column] = clip[3] + (side % 2 ? clip[side / 2] : -clip[side / 2]);
    }
    for (uint32_t i = 0; i < 6; i++) {
        float *plane = view->planes[i];
        const float length = trp_vec3_length((trp_vec3){plane[0], plane[1], plane[2]});
        for (uint32_t column = 0; column < 4 && length > 0; column++)
            plane[column] /= length;
    }
}

/* Under depth clamping the near and far planes cut nothing off. */
static void drop_depth_planes(struct trp_view_layout *view)
{
    const float everywhere[2][4] = {{0, 0, 0, 1}, {0, 0, 0, 1}};
    memcpy(view->planes, everywhere, sizeof everywhere);
}

static float compute_below_px(const trp_crowd *crowd, const trp_gpu_target *target, const trp_draw_desc *desc)
{
    if (target->flags & TRP_TARGET_NEEDS_HARDWARE)
        return 0;
    const float limit = crowd->gpu->limits.is_software ? SOFTWARE_COMPUTE_LIMIT_PX : COMPUTE_LIMIT_PX;
    if (desc->raster != TRP_RASTER_AUTO)
        return desc->raster == TRP_RASTER_COMPUTE ? limit : 0;
    return fminf(desc->compute_below_px > 0 ? desc->compute_below_px : crowd->trial.compute_below_px, limit);
}

static trp_status check_options(const trp_draw_desc *desc, trp_error *err)
{
    const trp_draw_flags known = TRP_DRAW_DEPTH_ONLY | TRP_DRAW_LINEAR_OUTPUT | TRP_DRAW_FULL_DETAIL |
                                 TRP_DRAW_LEVEL_COLORS | TRP_DRAW_TIMED | TRP_DRAW_SURFACES | TRP_DRAW_NO_SKIPPING;
    if (desc->flags & ~known || desc->raster > TRP_RASTER_COMPUTE)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "trp_draw_desc has unknown flags or an unknown raster");
    if (!isfinite(desc->max_error_px) || desc->max_error_px < 0 || !isfinite(desc->compute_below_px) ||
        desc->compute_below_px < 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "max_error_px and compute_below_px must be finite and not negative");
    if (!trp_all_finite(desc->jitter_px, 2))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "jitter_px is not finite");
    if (desc->flags & TRP_DRAW_SURFACES && desc->flags & TRP_DRAW_DEPTH_ONLY)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a draw is TRP_DRAW_SURFACES or TRP_DRAW_DEPTH_ONLY, not both");
    if (!(desc->flags & TRP_DRAW_SURFACES) && (desc->previous_cameras || desc->surface_owner))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "previous_cameras and surface_owner need TRP_DRAW_SURFACES");
    if (desc->camera && desc->view_count > 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a draw takes a camera or views, not both");
    return TRP_OK;
}

trp_status trp_check_views(const trp_view *views, uint32_t count, trp_error *err)
{
    if (count > TRP_MAX_VIEWS)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "there are %u views, and TRP_MAX_VIEWS is %d", count, TRP_MAX_VIEWS);
    if (!views)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "there are %u views, but their array is NULL", count);
    for (uint32_t i = 0; i < count; i++) {
        TRP_TRY(trp_check_reserved(views[i].reserved, "trp_view", err));
        TRP_TRY(trp_camera_check(views[i].camera, err));
    }
    return TRP_OK;
}

static trp_status check_target(trp_gpu *gpu, const trp_view *view, uint32_t number, trp_error *err)
{
    const uint32_t largest = gpu->limits.max_viewport_side;
    if (view->width == 0 || view->height == 0 || view->width > largest || view->height > largest)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "view %u is %u by %u, and must be from 1 by 1 to %u by %u", number,
                        view->width, view->height, largest, largest);
    /* Both APIs' viewports may reach twice as far, and no further. */
    if (llabs(view->x) >= largest || llabs(view->y) >= largest)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "view %u starts at %d, %d, and must be under %u pixels from the origin",
                        number, view->x, view->y, largest);
    if (view->framebuffer != 0 && !gpu->backend->host_has(gpu, TRP_GPU_FRAMEBUFFER, view->framebuffer))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "view %u's framebuffer %u is not one", number, view->framebuffer);
    return TRP_OK;
}

static void add_jitter(struct trp_view_layout *view, const float jitter_px[2], const trp_gpu_target *target)
{
    const float across = 2 * jitter_px[0] / (float)TRP_MAX(view->width, 1);
    const float up =
        (target->flags & TRP_TARGET_FLIPS_ITSELF ? -2.0F : 2.0F) * jitter_px[1] / (float)TRP_MAX(view->height, 1);
    for (float *column = view->world_to_clip; column != view->world_to_clip + 16; column += 4) {
        column[0] += across * column[3];
        column[1] += up * column[3];
    }
}

void trp_view_set_camera(struct trp_view_layout *view, const trp_camera *given, const float jitter_px[2],
                         const trp_gpu *gpu, const trp_gpu_target *target)
{
    const trp_camera fitted = trp_camera_for_target(given, gpu, target), *camera = &fitted;
    trp_camera_world_to_clip(camera, view->world_to_clip);
    /* Measured before the jitter, which would have a character at the border of two levels flicker between them. */
    const float *m = view->world_to_clip;
    view->pixels_per_metre = fmaxf(trp_vec3_length((trp_vec3){m[0], m[4], m[8]}) * (float)view->width,
                                   trp_vec3_length((trp_vec3){m[1], m[5], m[9]}) * (float)view->height) /
                             2;
    add_jitter(view, jitter_px, target);
    trp_camera_reversed_depth_row(camera, view->reversed_depth_row);
    trp_camera_eye(camera, view->eye);
    set_planes(view);
    if (target->flags & TRP_TARGET_CLAMPS_DEPTH)
        drop_depth_planes(view);
    view->flags = (camera->flags & TRP_CAMERA_REVERSED_DEPTH ? VIEW_REVERSED_DEPTH : 0) |
                  (trp_camera_mirrors(camera) ? VIEW_MIRRORED : 0);
}

static void set_rectangle(const trp_gpu_target *target, const trp_view *given, struct trp_view_layout *view)
{
    view->viewport_x = (uint32_t)given->x;
    view->viewport_y = (uint32_t)given->y;
    view->width = given->width;
    view->height = given->height;
    view->depth_near = target->depth_range[0];
    view->depth_span = target->depth_range[1] - target->depth_range[0];
    view->tile_columns = trp_divide_up(view->width, TILE_SIDE);
}

trp_status trp_crowd_set_views(const trp_crowd *crowd, const trp_draw_desc *desc, const trp_gpu_target *target,
                               struct trp_frame_layout *frame, trp_error *err)
{
    TRP_TRY(check_options(desc, err));
    const trp_gpu_rectangle whole = target->viewport;
    const trp_view only = {desc->camera, whole.x, whole.y, whole.width, whole.height, .framebuffer = 0};
    const trp_view *views = desc->view_count > 0 ? desc->views : &only;
    const uint32_t count = frame->view_count = desc->view_count > 0 ? desc->view_count : 1;
    TRP_TRY(trp_check_views(views, count, err));
    for (uint32_t i = 0; i < count && views != &only; i++)
        TRP_TRY(check_target(crowd->gpu, &views[i], i, err));

    for (uint32_t i = 0; i < count; i++) {
        frame->views[i] =
            (struct trp_view_layout){.compute_below_px = compute_below_px(crowd, target, desc), .number = i};
        set_rectangle(target, &views[i], &frame->views[i]);
        trp_view_set_camera(&frame->views[i], views[i].camera, desc->jitter_px, crowd->gpu, target);
    }
    frame->max_error_px = desc->flags & TRP_DRAW_FULL_DETAIL ? 0 : desc->max_error_px > 0 ? desc->max_error_px : 1;
    frame->flags = (desc->flags & TRP_DRAW_LINEAR_OUTPUT ? FRAME_LINEAR_OUTPUT : 0) |
                   (desc->flags & TRP_DRAW_LEVEL_COLORS ? FRAME_LEVEL_COLORS : 0);
    return TRP_OK;
}
