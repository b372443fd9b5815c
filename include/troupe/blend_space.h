/* A blend space mixes clips by where a point lies among them, such as idle, walk and run along a line of speeds, and
 * keeps them in step. Play one with trp_play_desc's `space`, or from a state machine. */
#ifndef TROUPE_BLEND_SPACE_H
#define TROUPE_BLEND_SPACE_H

#include <troupe/animator.h>

enum {
    TRP_MAX_BLEND_POINTS = 32
};

/* The layout is frozen. */
typedef struct trp_blend_point {
    const char *clip;
    float x, y;  /* leave y at 0 for a 1D space */
    float speed; /* not negative; 0: 1 */
    uint32_t reserved;
} trp_blend_point;

typedef uint32_t trp_sync;
enum {
    TRP_SYNC_TIME = 0,     /* the clips start and end together; a single pose does not change their pace */
    TRP_SYNC_FOOTFALLS = 1 /* their footfalls (events.h) land together, and a clip with none keeps its own time.
                            * Those that the bake found count only if no clip here has any marked. */
};

/* Along the last two, a clip with root motion is placed by that, and any other is taken to travel as its point says.
 * The blend then really travels as the played point does, and beyond the points it plays faster or slower to match. */
typedef uint32_t trp_axes;
enum {
    TRP_AXES_FREE = 0,    /* they mean what the game likes */
    TRP_AXES_SPEED = 1,   /* x is the speed over the ground, in m/s */
    TRP_AXES_VELOCITY = 2 /* x and y are the velocity along the character's own X and Z */
};

typedef struct trp_space_desc {
    uint32_t struct_size;
    uint32_t point_count;
    const trp_blend_point *points;
    trp_sync sync;
    float smoothing_s; /* how long a jump from one clip to another takes; 0: 0.1 */
    trp_axes axes;
    uint32_t reserved;
} trp_space_desc;

/* Points on one line blend two clips at a time. Others are joined into triangles, which blend three.
 * Errors: TRP_ERR_NOT_FOUND names an unknown clip; TRP_ERR_LIMIT if triangles need more than slots_per_layer;
 *         TRP_ERR_MEMORY. */
TRP_API trp_status trp_animator_add_space(trp_animator *animator, const trp_space_desc *desc, trp_space *space,
                                          trp_error *err);

/* Moves the point of the blend space that a layer plays, without a pop. Outside the space, the nearest place counts.
 * Errors: TRP_ERR_ARGUMENT if the layer plays no blend space. */
TRP_API trp_status trp_animator_set_blend_point(trp_animator *animator, uint32_t character, uint32_t layer, float x,
                                                float y, trp_error *err);

#endif
