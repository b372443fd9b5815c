/* What a crowd keeps for draws that leave surfaces. One that makes none has none of these buffers. */
#ifndef TRP_CROWD_SURFACES_SURFACES_STATE_H
#define TRP_CROWD_SURFACES_SURFACES_STATE_H

#include "crowd/model/model_state.h"
#include "crowd/upload/dirty_array.h"
#include "crowd/upload/journal.h"

enum {
    TRP_SURFACE_HEADER_CELLS = 16
};

/* The start of the surface buffer for one view, as trp_surfaces.glsl reads it. */
typedef struct trp_surface_header {
    uint32_t x, y, width, height;
    uint32_t first_cell, is_reversed;
    float depth_near, depth_span;
    float eye[4];
    float pixel_to_world[4][4], previous_pixel_to_world[4][4];
    uint32_t first_tile_cell, tile_columns;
    uint32_t unused[18];
} trp_surface_header;

/* All that the characters were posed from in the last draw with motion. A pose is a function of these alone, so any
 * character can be posed again as it was, at whichever level of detail it has now. */
typedef struct trp_crowd_history {
    uint32_t count;    /* of characters; 0 if nothing is kept */
    uint32_t serial;   /* of that draw. A character whose number is given out after it has this in its appearance. */
    uint32_t features; /* of its extras */
    struct trp_frame_layout frame;
    trp_gpu_buffer records, placements, extras;
    trp_gpu_buffer winners; /* a word for each of a batch, which is 1 if it won a pixel, and between batches 0 */
    trp_journal journal;    /* of the layers that have been uploaded since */
} trp_crowd_history;

typedef struct trp_crowd_surfaces {
    trp_gpu_buffer buffer;
    trp_surface_header headers[VIEW_LIMIT]; /* as the buffer has them */
    trp_crowd_history history;
} trp_crowd_surfaces;

static inline void trp_history_forget(trp_crowd_history *history)
{
    history->count = 0;
    history->journal.is_whole = false;
}

#endif
