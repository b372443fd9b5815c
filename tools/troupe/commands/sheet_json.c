#include "sheet_json.h"

#include <math.h>

#include <troupe/events.h>

#include "json_output.h"

static json_t *tag_name(const sheet_request *request, const sheet_strip *strip)
{
    const char *clip = strip->clip != TRP_NONE ? trp_asset_clip(request->asset, strip->clip)->name : "rest";
    if (request->directions == 1)
        return json_string(clip);
    return json_sprintf("%s_%ld", clip, lround(360.0 * strip->direction / request->directions));
}

static json_t *rectangle_json(const sheet *drawn, uint32_t column, uint32_t row)
{
    return json_pack("{s:i, s:i, s:i, s:i}", "x", (int)(column * drawn->cell_width), "y",
                     (int)(row * drawn->cell_height), "w", (int)drawn->cell_width, "h", (int)drawn->cell_height);
}

/* The format has whole milliseconds. Rounding each frame's end, and not its length, keeps the clip's length. */
static json_int_t duration_ms(const sheet_strip *strip, uint32_t frame)
{
    const double step_ms = 1000 * strip->duration_s / strip->frame_count;
    return llround(step_ms * (frame + 1)) - llround(step_ms * frame);
}

/* Frames are named by their number alone, as Aseprite's `{frame}` does, which is what Phaser looks tags up by. */
static json_t *frames_json(const sheet *drawn)
{
    json_t *frames = json_array();
    for (const sheet_strip *strip = drawn->strips; strip < drawn->strips + drawn->strip_count; strip++) {
        for (uint32_t i = 0; i < strip->frame_count; i++) {
            const uint32_t frame = strip->first_frame + i;
            frames = with_item(frames, json_pack("{s:o, s:o, s:b, s:b, s:o, s:{s:i, s:i}, s:I}", "filename",
                                                 json_sprintf("%u", frame), "frame",
                                                 rectangle_json(drawn, frame % drawn->columns, frame / drawn->columns),
                                                 "rotated", false, "trimmed", false, "spriteSourceSize",
                                                 rectangle_json(drawn, 0, 0), "sourceSize", "w", (int)drawn->cell_width,
                                                 "h", (int)drawn->cell_height, "duration", duration_ms(strip, i)));
        }
    }
    return frames;
}

/* Each is on the frame that shows at its time. */
static json_t *events_json(const sheet_request *request, const sheet_strip *strip)
{
    json_t *events = json_array();
    float time_s = 0;
    const char *name;
    for (uint32_t i = 0;
         request->lists_events && (name = trp_asset_event(request->asset, strip->clip, i, &time_s)) != NULL; i++) {
        uint32_t frame = 0;
        for (json_int_t end_ms = duration_ms(strip, 0);
             frame + 1 < strip->frame_count && end_ms <= llround(time_s * 1000.0);)
            end_ms += duration_ms(strip, ++frame);
        events = with_item(events, json_pack("{s:s, s:i, s:f}", "name", name, "frame",
                                             (int)(strip->first_frame + frame), "time", (double)time_s));
    }
    return events;
}

static json_t *tags_json(const sheet_request *request, const sheet *drawn)
{
    json_t *tags = json_array();
    for (const sheet_strip *strip = drawn->strips; strip < drawn->strips + drawn->strip_count; strip++) {
        tags = with_item(tags,
                         json_pack("{s:o, s:i, s:i, s:s, s:s*, s:o}", "name", tag_name(request, strip), "from",
                                   (int)strip->first_frame, "to", (int)(strip->first_frame + strip->frame_count - 1),
                                   "direction", strip->mode == TRP_PLAY_PING_PONG ? "pingpong" : "forward", "repeat",
                                   strip->mode == TRP_PLAY_CLAMP ? "1" : NULL, "events", events_json(request, strip)));
    }
    return tags;
}

char *sheet_json(const sheet_request *request, const sheet *drawn, const char *image_name)
{
    json_t *slices = json_pack("[{s:s, s:s, s:[{s:i, s:o, s:{s:i, s:i}}]}]", "name", "pivot", "color", "#0000ffff",
                               "keys", "frame", 0, "bounds", rectangle_json(drawn, 0, 0), "pivot", "x",
                               (int)drawn->pivot_x, "y", (int)drawn->pivot_y);
    /* A name that is not UTF-8 is left out, and readers then take the PNG beside the file. */
    json_t *meta = json_pack("{s:s, s:o*, s:s, s:{s:i, s:i}, s:s, s:f, s:o, s:o}", "app", "troupe", "image",
                             json_string(image_name), "format", "RGBA8888", "size", "w", (int)drawn->width, "h",
                             (int)drawn->height, "scale", "1", "pixelsPerMetre", (double)drawn->pixels_per_m,
                             "frameTags", tags_json(request, drawn), "slices", slices);
    json_t *root = json_pack("{s:o, s:o}", "frames", frames_json(drawn), "meta", meta);
    char *text = root ? json_dumps(root, JSON_INDENT(1) | JSON_REAL_PRECISION(7)) : NULL;
    json_decref(root);
    return text;
}
