/* A character's clips, drawn from several directions into equal cells of one transparent image. */
#ifndef STAGE_SHEET_H
#define STAGE_SHEET_H

#include <troupe/asset.h>
#include <troupe/gl.h>

enum {
    LONGEST_SHEET_SIDE = 16384
};

typedef struct sheet_request {
    const trp_asset *asset;
    uint32_t clip_count; /* 0: the rest pose */
    const uint32_t *clips;
    uint32_t hidden_count;
    const uint32_t *hidden_meshes;
    uint32_t directions;
    double frames_per_second;
    uint32_t size_px;  /* of the rest pose's longest side */
    float tilt;        /* of the camera, above the horizon */
    bool once;         /* the clips end on their last pose, and do not lead into their first */
    bool lists_events; /* in the JSON */
    void (*progress)(void *user, const char *stage, float done); /* may be NULL */
    void *progress_user;
} sheet_request;

/* One clip from one direction. Direction 0 faces the viewer, and the next ones turn towards the viewer's right. */
typedef struct sheet_strip {
    uint32_t clip; /* TRP_NONE: the rest pose */
    uint32_t direction;
    uint32_t first_frame, frame_count;
    double duration_s;
} sheet_strip;

/* Frames fill the cells along rows. */
typedef struct sheet {
    uint32_t width, height;
    uint8_t *pixels; /* RGBA with straight alpha, top row first */
    uint32_t columns, cell_width, cell_height;
    int32_t pivot_x, pivot_y; /* the character's origin, from a cell's top left */
    float pixels_per_m;
    uint32_t frame_count;
    uint32_t strip_count; /* each clip's directions in turn */
    sheet_strip *strips;
} sheet;

/* Needs gl's context, whose framebuffer and viewport it puts back. Free the sheet whether or not this succeeds. */
trp_status sheet_draw(trp_gl *gl, const sheet_request *request, sheet *made, trp_error *err);
void sheet_free(sheet *made);

#endif
