/* The shape of a blend space: which clips a point gives, and how much of each. */
#ifndef TRP_PLAY_BLEND_SPACE_BLEND_SPACE_H
#define TRP_PLAY_BLEND_SPACE_BLEND_SPACE_H

#include <troupe/blend_space.h>

#include "play/animator.h"

enum {
    TRP_CELL_CORNERS = 3
};

#define TRP_FAINT_WEIGHT 1e-5 /* less of a clip than this is not worth a slot */

/* Places are scaled so that the points span 0 to 1 along each axis, whatever its unit. */
typedef struct trp_space_place {
    double x, y;
} trp_space_place;

typedef struct trp_space_line {
    double dx, dy;
    double start, length_squared;
} trp_space_line;

static inline trp_space_line trp_space_line_of(trp_space_place a, trp_space_place b)
{
    const double dx = b.x - a.x, dy = b.y - a.y;
    return (trp_space_line){dx, dy, a.x * dx + a.y * dy, dx * dx + dy * dy};
}

/* From 0 to 1. The place's own terms are kept apart from the points', which they would swamp if it is far outside. */
static inline double trp_share_along(trp_space_line line, trp_space_place place)
{
    const double along = (place.x * line.dx + place.y * line.dy) - line.start;
    return along <= 0 ? 0 : along >= line.length_squared ? 1 : along / line.length_squared;
}

typedef struct trp_space_point {
    trp_space_place place;
    float cycle_s; /* the clip's duration at the point's speed */
    uint32_t clip;
} trp_space_point;

/* A triangle of points. A line repeats its last corner. */
typedef struct trp_space_cell {
    uint8_t corners[TRP_CELL_CORNERS];
} trp_space_cell;

typedef struct trp_blend_space {
    trp_space_place origin, scale;
    trp_space_point points[TRP_MAX_BLEND_POINTS];
    trp_space_cell cells[2 * TRP_MAX_BLEND_POINTS];
    uint32_t point_count, cell_count;
    trp_sync sync;
    float smoothing_s;
    uint32_t fingerprint; /* snapshot 1 hashes the bytes above this, so their layout stays */
    float speeds[TRP_MAX_BLEND_POINTS];
    trp_space_place given[TRP_MAX_BLEND_POINTS]; /* as described, before a clip's motion has its say */
    trp_axes axes;
    uint32_t in_step;         /* a bit for each point whose clip keeps step */
    bool by_marked_footfalls; /* so those that the bake found do not count */
} trp_blend_space;

static inline bool trp_keeps_step(const trp_blend_space *space, const trp_clip *clip)
{
    return space->sync == TRP_SYNC_TIME ||
           (clip->footfall_count != 0 && !(clip->footfalls_were_found && space->by_marked_footfalls));
}

typedef struct trp_blend_target {
    uint32_t clip;
    float weight;
    double cycle_s;
} trp_blend_target;

/* Different clips, heaviest first, whose weights add up to 1. */
typedef struct trp_blend_targets {
    trp_blend_target items[TRP_CELL_CORNERS];
    uint32_t count;
} trp_blend_targets;

/* Joins the points into Delaunay triangles, or into lines if they lie on one. Returns whether it made triangles. */
bool trp_space_join_points(trp_blend_space *space);

/* Once the points have their clips and speeds: places and joins them, works out their cycles, and checks the clips'
 * footfalls. */
trp_status trp_space_fit_clips(const trp_asset *asset, uint32_t slot_count, trp_blend_space *space, trp_error *err);

trp_space_place trp_space_place_of(const trp_blend_space *space, float x, float y);
trp_blend_targets trp_space_targets(const trp_blend_space *space, float x, float y);

/* The fade for weights whose aims change by this much. A small move takes little time, so a point that moves on every
 * frame does not put off the end of a fade that is running. */
static inline float trp_steering_rate(const trp_blend_space *space, float change, float running_rate)
{
    const float rate = trp_ramp_rate(space->smoothing_s * change);
    return running_rate != 0 ? TRP_MIN(running_rate, rate) : rate;
}

static inline const trp_blend_space *trp_space_at(const trp_animator *animator, trp_space space)
{
    return &animator->spaces.items[space - 1];
}

#endif
