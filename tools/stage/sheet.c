#include "sheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "failure/failure.h"
#include "headless/graphics.h"
#include "headless/headless.h"
#include "sprite_capture.h"

#define FULL_TURN 6.2831853F
#define MOST_PICTURE_BYTES 4e9

enum {
    MOST_FRAMES = 65535
};

/* The pictures as they were taken, before the clear border that they all share is cut away. */
typedef struct sitting {
    const sheet_request *request;
    character_group actor;
    sprite_capture camera;
    uint8_t *pictures;
} sitting;

typedef struct rectangle {
    uint32_t left, top, right, bottom;
} rectangle;

static trp_status plan_strips(const sheet_request *request, sheet *made, trp_error *err)
{
    made->strip_count = (request->clip_count != 0 ? request->clip_count : 1) * request->directions;
    made->strips = calloc(made->strip_count, sizeof *made->strips);
    if (!made->strips)
        return out_of_memory(err);
    for (uint32_t i = 0; i < made->strip_count; i++) {
        const uint32_t clip = request->clip_count != 0 ? request->clips[i / request->directions] : TRP_NONE;
        const double length_s = clip != TRP_NONE ? trp_asset_clip(request->asset, clip)->duration_s : 0;
        const double frames = fmax(round(length_s * request->frames_per_second), 1);
        if (frames + made->frame_count > MOST_FRAMES)
            return fail_with(err, TRP_ERR_LIMIT,
                             "the sheet would have over 65535 frames: take fewer clips, directions or frames a second");
        made->strips[i] = (sheet_strip){clip,
                                        i % request->directions,
                                        made->frame_count,
                                        (uint32_t)frames,
                                        length_s >= 0.001 ? length_s : 1 / request->frames_per_second,
                                        request->modes ? request->modes[i / request->directions] : TRP_PLAY_LOOP};
        made->frame_count += (uint32_t)frames;
    }
    return TRP_OK;
}

static trp_status hold_pose(const sitting *session, const sheet_strip *strip, uint32_t frame, trp_error *err)
{
    if (strip->clip == TRP_NONE)
        return TRP_OK;
    const uint32_t steps = strip->frame_count - (strip->mode != TRP_PLAY_LOOP && strip->frame_count > 1);
    const double time_s = trp_asset_clip(session->actor.asset, strip->clip)->duration_s * frame / steps;
    if (session->request->pose)
        return session->request->pose(session->request->pose_user, session->actor.animator, strip->clip, time_s, err);
    return trp_animator_play(session->actor.animator, 0,
                             TRP_DESC(trp_play_desc, .clip = strip->clip, .mode = TRP_PLAY_CLAMP,
                                      .flags = TRP_PLAY_CUT | TRP_PLAY_PAUSED, .start_s = (float)time_s),
                             err);
}

static trp_status measure(sitting *session, const sheet *made, trp_error *err)
{
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < made->strip_count; i += session->request->directions) {
        for (uint32_t frame = 0; frame < made->strips[i].frame_count && status == TRP_OK; frame++) {
            status = hold_pose(session, &made->strips[i], frame, err);
            if (status == TRP_OK)
                status = character_group_measure(&session->actor, i != 0 || frame != 0, err);
        }
    }
    return status;
}

static uint8_t *picture_of(const sitting *session, uint32_t frame)
{
    return session->pictures + (size_t)frame * session->camera.width * session->camera.height * 4;
}

static trp_status take_pictures(sitting *session, const sheet *made, trp_error *err)
{
    const sheet_request *request = session->request;
    const size_t picture_bytes = (size_t)session->camera.width * session->camera.height * 4;
    if ((double)picture_bytes * made->frame_count > MOST_PICTURE_BYTES)
        return fail_with(err, TRP_ERR_LIMIT, "the frames would take over 4 GB: take fewer, or a smaller size");
    session->pictures = calloc(made->frame_count != 0 ? made->frame_count : 1, picture_bytes);
    trp_status status = session->pictures ? TRP_OK : out_of_memory(err);
    for (const sheet_strip *strip = made->strips; strip < made->strips + made->strip_count; strip++) {
        const float turn = FULL_TURN * (float)strip->direction / (float)request->directions;
        for (uint32_t i = 0; i < strip->frame_count && status == TRP_OK; i++) {
            const uint32_t frame = strip->first_frame + i;
            if (request->progress)
                request->progress(request->progress_user, "drawing", (float)frame / (float)made->frame_count);
            status = hold_pose(session, strip, i, err);
            if (status == TRP_OK)
                status =
                    sprite_capture_take(&session->camera, session->actor.crowd, turn, picture_of(session, frame), err);
        }
    }
    return status;
}

/* What any frame covers, and the pivot, with one clear pixel round it for engines that filter across cells. */
static rectangle find_cell(const sitting *session, uint32_t frame_count)
{
    const sprite_capture *camera = &session->camera;
    rectangle cell = {camera->pivot_x - 1, camera->pivot_y - 1, camera->pivot_x + 1, camera->pivot_y + 1};
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        const uint8_t *pixels = picture_of(session, frame);
        for (uint32_t y = 1; y + 1 < camera->height; y++) {
            for (uint32_t x = 1; x + 1 < camera->width; x++) {
                if (pixels[((size_t)y * camera->width + x) * 4 + 3] != 0)
                    cell =
                        (rectangle){x - 1 < cell.left ? x - 1 : cell.left, y - 1 < cell.top ? y - 1 : cell.top,
                                    x + 2 > cell.right ? x + 2 : cell.right, y + 2 > cell.bottom ? y + 2 : cell.bottom};
            }
        }
    }
    return cell;
}

static trp_status assemble(const sitting *session, sheet *made, trp_error *err)
{
    const rectangle cell = find_cell(session, made->frame_count);
    made->cell_width = cell.right - cell.left;
    made->cell_height = cell.bottom - cell.top;
    made->pivot_x = (int32_t)(session->camera.pivot_x - cell.left);
    made->pivot_y = (int32_t)(session->camera.pivot_y - cell.top);

    /* A single clip gets a row for each direction. Several are packed into a square. */
    const uint32_t row_frames = made->strips[0].frame_count;
    const bool by_rows = made->strip_count == session->request->directions &&
                         (uint64_t)row_frames * made->cell_width <= LONGEST_SHEET_SIDE;
    const double square = ceil(sqrt((double)made->frame_count * made->cell_height / made->cell_width));
    made->columns = by_rows ? row_frames : (uint32_t)fmin(square, made->frame_count);
    const double width = (double)made->columns * made->cell_width;
    const double height = ceil((double)made->frame_count / made->columns) * made->cell_height;
    if (fmax(width, height) > LONGEST_SHEET_SIDE)
        return fail_with(err, TRP_ERR_LIMIT,
                         "the sheet would be over 16384 pixels across: take fewer frames, or a smaller size");
    made->width = (uint32_t)width;
    made->height = (uint32_t)height;
    made->pixels = calloc((size_t)made->width * made->height, 4);
    if (!made->pixels)
        return out_of_memory(err);

    for (uint32_t frame = 0; frame < made->frame_count; frame++) {
        const size_t left = frame % made->columns * made->cell_width, top = frame / made->columns * made->cell_height;
        for (size_t y = 0; y < made->cell_height; y++)
            memcpy(made->pixels + ((top + y) * made->width + left) * 4,
                   picture_of(session, frame) + ((cell.top + y) * session->camera.width + cell.left) * 4,
                   (size_t)made->cell_width * 4);
    }
    return TRP_OK;
}

static trp_status draw_in_context(trp_gl *gl, const sheet_request *request, sheet *made, trp_error *err)
{
    const trp_asset_info *info = trp_asset_get_info(request->asset);
    const trp_vec3 low = info->rest_min, high = info->rest_max;
    const float longest_m = fmaxf(high.x - low.x, fmaxf(high.y - low.y, high.z - low.z));
    *made = (sheet){.pixels_per_m = (float)request->size_px / (longest_m > 0 ? longest_m : 1)};
    if (request->pixels_per_m > 0)
        made->pixels_per_m = request->pixels_per_m;

    sitting session = {.request = request};
    trp_status status = plan_strips(request, made, err);
    if (status == TRP_OK)
        status = character_group_create(gl, request->asset, 1, request->layer_count, TRP_ANIMATOR_NO_GRAPH,
                                        &session.actor, err);
    for (uint32_t i = 0; i < request->hidden_count && status == TRP_OK; i++)
        status = trp_crowd_show_mesh(session.actor.crowd, 0, request->hidden_meshes[i], false, err);
    if (status == TRP_OK)
        status = measure(&session, made, err);
    if (status == TRP_OK)
        status = sprite_capture_open(&session.camera, session.actor.reach, made->pixels_per_m, request->tilt, err);
    if (status == TRP_OK)
        status = take_pictures(&session, made, err);
    if (status == TRP_OK)
        status = assemble(&session, made, err);
    free(session.pictures);
    sprite_capture_close(&session.camera);
    character_group_destroy(&session.actor);
    return status;
}

trp_status sheet_draw(trp_gl *host, const sheet_request *request, sheet *drawn, trp_error *err)
{
    if (host && graphics->backend == BACKEND_GL)
        return draw_in_context(host, request, drawn, err);
    headless *context = NULL;
    trp_gl *gl = NULL;
    *drawn = (sheet){0};
    trp_status status = headless_create(1, 1, &context, err);
    if (status == TRP_OK)
        status = trp_gl_create(TRP_DESC(trp_gl_desc, .get_function = headless_get_function), &gl, err);
    if (status == TRP_OK)
        status = draw_in_context(gl, request, drawn, err);
    trp_gl_destroy(gl);
    headless_destroy(context);
    return status;
}

void sheet_free(sheet *made)
{
    free(made->pixels);
    free(made->strips);
    *made = (sheet){0};
}
