/* Joints that swing. Each has a particle at its bone's tip, which is stepped at one fixed rate whatever the frames',
 * with the animated pose taken to move evenly from each frame to the next.
 *
 * Places are along the world's axes but measured from the character's origin, so they are as fine anywhere. Joints that
 * are equally far down their chains are stepped four at a time, as a pack. */
#ifndef TRP_POSE_BODY_SPRINGS_H
#define TRP_POSE_BODY_SPRINGS_H

#include <troupe/body.h>

#include "pose/locals.h"

enum {
    TRP_PACK_LANES = 4
};

typedef float trp_pack_floats[TRP_PACK_LANES];

typedef struct trp_pack_vec3 {
    trp_pack_floats x, y, z;
} trp_pack_vec3;

typedef struct trp_segment_ends {
    trp_vec3 from, to;
} trp_segment_ends;

typedef struct trp_swinging_joint {
    uint32_t joint;
    uint32_t child; /* at the bone's tip, or TRP_NONE for a bone that ends at `tip` */
    trp_vec3 tip;
} trp_swinging_joint;

typedef struct trp_spring_pack {
    uint32_t count; /* of lanes in use; the others hold bones of no length */
    trp_swinging_joint joints[TRP_PACK_LANES];
    uint32_t above[TRP_PACK_LANES]; /* the swing of the nearest swinging joint that each hangs from, or 0 */
    trp_pack_floats stiffness, radius;
    trp_pack_floats retained;             /* of its speed, in each step */
    trp_pack_floats limit_cos, limit_sin; /* of its max_angle */
    trp_pack_vec3 gravity;

    trp_pack_vec3 from, to; /* the animated bones, within a call */
} trp_spring_pack;

/* How far a joint has swung, within a call: rows that transpose into a pack's lanes. */
typedef struct trp_joint_swing {
    trp_pack_floats turn; /* from the animated pose */
    trp_pack_floats animated_origin, origin;
} trp_joint_swing;

typedef struct trp_placed_collider {
    const trp_collider *collider;
    uint32_t joint;

    /* Within a call: at its end, and at one step. */
    trp_segment_ends animated;
    float radius;
    trp_vec3 from, axis, share_axis; /* a dot product with the last gives a share of the way along */
} trp_placed_collider;

/* What lasts between calls is floats alone, for trp_pose_save. */
typedef struct trp_particles {
    trp_pack_vec3 from, to; /* as animated */
    trp_pack_vec3 place, place_before;
    trp_pack_vec3 direction, direction_before;
} trp_particles;

typedef struct trp_springs_clock {
    trp_mat34 placement;
    float ticks_over; /* since the last step */
    float has_begun;
} trp_springs_clock;

typedef struct trp_springs {
    trp_spring_pack *packs;  /* parents first */
    trp_joint_swing *swings; /* the first is no swing, and then each pack has four */
    trp_placed_collider *colliders;
    trp_pack_floats *meets; /* [pack][collider]: 1 in the lanes that meet it, and otherwise 0 */
    uint32_t pack_count, collider_count;
    trp_springs_clock clock;
    trp_particles *particles; /* by pack */
    trp_segment_ends *colliders_before;
} trp_springs;

#define TRP_SPRING_STEP (TRP_TICKS_PER_SECOND / 120)
#define TRP_SPRING_STEP_S (1.0F / 120)

static inline trp_vec3 trp_pack_lane(const trp_pack_vec3 *pack, uint32_t lane)
{
    return (trp_vec3){pack->x[lane], pack->y[lane], pack->z[lane]};
}

static inline void trp_set_pack_lane(trp_pack_vec3 *pack, uint32_t lane, trp_vec3 v)
{
    pack->x[lane] = v.x;
    pack->y[lane] = v.y;
    pack->z[lane] = v.z;
}

/* False when memory runs out. */
bool trp_springs_make(const trp_asset *asset, trp_arena *arena, trp_springs *springs);

/* Moves all that the particles remember. */
void trp_springs_carry(const trp_springs *springs, const trp_mat34 *move);

/* One step of Verlet's method, at `t` of the way from the last frame to this. */
void trp_springs_step(const trp_springs *springs, float t, float scale, float floor);

/* The turn that takes each of a pack's bones, after its parent's, to its direction at `t` of the way between the last
 * two steps, by a weight. The packs go in order. */
void trp_springs_turns(const trp_springs *springs, uint32_t index, float t, float weight,
                       trp_quat turns[TRP_PACK_LANES]);

#endif
