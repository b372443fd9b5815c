/* A character's clips, drawn from several directions into equal cells of one transparent image. */
#ifndef STAGE_SHEET_H
#define STAGE_SHEET_H

#include <troupe/animator.h>
#include <troupe/gl.h>

enum {
    LONGEST_SHEET_SIDE = 16384
};

typedef struct sheet_request {
    const trp_asset *asset;
    uint32_t clip_count; /* 0: the rest pose */
    const uint32_t *clips;
    /* One for each clip, or NULL for loops. A loop leaves out its last pose, which leads into its first. */
    const trp_play_mode *modes;
    uint32_t hidden_count;
    const uint32_t *hidden_meshes;
    uint32_t directions;
    double frames_per_second;
    uint32_t size_px;   /* of the rest pose's longest side */
    float pixels_per_m; /* 0: as size_px says */
    float tilt;         /* of the camera, above the horizon */
    bool lists_events;  /* in the JSON */
    /* Holds character 0 at a time in a clip, with layer_count layers. NULL: the clip alone. */
    trp_status (*pose)(void *user, trp_animator *animator, uint32_t clip, double time_s, trp_error *err);
    void *pose_user;
    uint32_t layer_count;
    void (*progress)(void *user, const char *stage, float done); /* may be NULL */
    void *progress_user;
} sheet_request;

/* One clip from one direction. Direction 0 faces the viewer, and the next ones turn towards the viewer's right. */
typedef struct sheet_strip {
    uint32_t clip; /* TRP_NONE: the rest pose */
    uint32_t direction;
    uint32_t first_frame, frame_count;
    double duration_s;
    trp_play_mode mode;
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

/* Draws with OpenGL: in the host's context, whose framebuffer and viewport it puts back, or else in one of its own.
 * `host` may be NULL. Free the sheet whether or not this succeeds. */
trp_status sheet_draw(trp_gl *host, const sheet_request *request, sheet *drawn, trp_error *err);
void sheet_free(sheet *made);

#endif
