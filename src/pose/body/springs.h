/* Joints that swing. Each has a particle at its bone's tip, which is stepped at one fixed rate whatever the frames',
 * with the animated pose taken to move evenly from each frame to the next.
 *
 * Places are along the world's axes but measured from the character's origin, so they are as fine anywhere. */
#ifndef TRP_POSE_BODY_SPRINGS_H
#define TRP_POSE_BODY_SPRINGS_H

#include <troupe/body.h>

#include "pose/locals.h"

typedef struct trp_segment_ends {
    trp_vec3 from, to;
} trp_segment_ends;

typedef struct trp_swinging_joint {
    const trp_spring *spring;
    uint32_t joint;
    uint32_t child; /* at the bone's tip, or TRP_NONE for a bone that ends at `tip` */
    uint32_t above; /* the nearest swinging joint that it hangs from, as an index among them, or TRP_NONE */
    trp_vec3 tip;
    float retained; /* of its speed, in each step */

    /* Within a call. */
    trp_segment_ends animated;
    trp_vec3 animated_origin, origin; /* at one step */
    trp_quat turn;                    /* from the animated pose */
} trp_swinging_joint;

typedef struct trp_placed_collider {
    const trp_collider *collider;
    uint32_t joint;

    /* Within a call: at its end, and at one step. */
    trp_segment_ends animated, now;
    float radius;
} trp_placed_collider;

/* What lasts between calls is floats alone, for trp_pose_save. */
typedef struct trp_particle {
    trp_segment_ends animated;
    trp_vec3 place, place_before;
    trp_vec3 direction, direction_before;
} trp_particle;

typedef struct trp_springs_clock {
    trp_mat34 placement;
    float ticks_over; /* since the last step */
    float has_begun;
} trp_springs_clock;

typedef struct trp_springs {
    trp_swinging_joint *joints; /* parents first */
    trp_placed_collider *colliders;
    uint32_t joint_count, collider_count;
    trp_springs_clock clock;
    trp_particle *particles;
    trp_segment_ends *colliders_before;
} trp_springs;

#define TRP_SPRING_STEP (TRP_TICKS_PER_SECOND / 120)
#define TRP_SPRING_STEP_S (1.0F / 120)

/* False when memory runs out. */
bool trp_springs_make(const trp_asset *asset, trp_arena *arena, trp_springs *springs);

#endif
