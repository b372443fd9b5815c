/* Where characters stand and where they go. A steered character moves on by itself, in a crowd or on a server, and
 * costs no CPU time and no upload until it is next touched. The first call that places or steers one allocates. */
#ifndef TROUPE_MOVEMENT_H
#define TROUPE_MOVEMENT_H

#include <troupe/animator.h>

/* The layout is frozen. */
typedef struct trp_placement {
    trp_vec3 position;
    float heading; /* about +Y: 0 faces +Z, and a quarter turn +X */
    float scale;   /* not negative; 0: 1 */
} trp_placement;

/* Puts characters somewhere at once. One that has been steered goes on from there, straight ahead.
 * Errors: TRP_ERR_MEMORY. */
TRP_API trp_status trp_animator_place(trp_animator *animator, trp_characters characters,
                                      const trp_placement *placements, trp_error *err);

typedef uint32_t trp_drive;
enum {
    TRP_DRIVE_ROOT_MOTION = 0, /* what its clips travel, times its scale, and what they turn on top of the steering */
    TRP_DRIVE_VELOCITY = 1
};

/* The layout is frozen. */
typedef struct trp_steering {
    float heading;   /* to turn to, the shorter way */
    float turn_rate; /* in radians a second, and not negative; 0: at once */
    trp_drive drive;
    float velocity_x, velocity_z; /* for TRP_DRIVE_VELOCITY, in the character's own space: +Z is ahead */
} trp_steering;

/* Sets characters moving from where they are, which is the origin for one that was never placed. An inactive character
 * waits. Errors: TRP_ERR_MEMORY. */
TRP_API trp_status trp_animator_steer(trp_animator *animator, trp_characters characters, const trp_steering *steerings,
                                      trp_error *err);

/* Where characters are now, which is where a crowd draws them. It never waits for the GPU. */
TRP_API trp_status trp_animator_get_placements(const trp_animator *animator, trp_characters characters,
                                               trp_placement *placements, trp_error *err);

/* A height map. Heights are interpolated bilinearly, and the edges' go on for ever. */
typedef struct trp_ground_desc {
    uint32_t struct_size;
    uint32_t columns, rows; /* along +X and +Z; from 2 to 16,384 each */
    float spacing_m;
    float x, z;           /* of the first height */
    const float *heights; /* [row][column], borrowed until the ground is next set; set it again if they change */
} trp_ground_desc;

/* Every character that has been placed or steered stands on the ground, whatever y it was given. NULL takes the ground
 * away. */
TRP_API trp_status trp_animator_set_ground(trp_animator *animator, const trp_ground_desc *desc, trp_error *err);

#endif
