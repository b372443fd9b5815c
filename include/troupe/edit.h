/* What a game adds to an artist's asset: windows, curves, mirrored clips, springs and legs. All is given by name, so
 * the same description serves an import (import.h). trp_asset_save and trp_asset_compose keep it all. */
#ifndef TROUPE_EDIT_H
#define TROUPE_EDIT_H

#include <troupe/asset.h>

enum {
    TRP_MAX_WINDOWS = 64, /* in one clip */
    TRP_MAX_LEGS = 8
};

/* The layouts of the four kinds of list item here are frozen. */
typedef struct trp_clip_edit {
    const char *clip;
    const char *mirror_of; /* NULL, or `clip` is a new one: this clip, with left and right changed over */
    const trp_window *windows;
    const trp_clip_curve *curves; /* each replaces any of its name */
    uint32_t window_count, curve_count;
} trp_clip_edit;

/* Makes a joint, and those below it, swing (trp_pose_swing). Where two springs claim a joint, the later one has it. */
typedef struct trp_spring {
    const char *joint;
    uint64_t groups;  /* it meets the colliders that share one of these bits; 0: all */
    float stiffness;  /* the pull back towards the animated pose, in m/s^2: 20 for a cape, 60 for hair */
    float drag;       /* how quickly it loses speed, per second: 9 for a cape, 30 for hair */
    trp_vec3 gravity; /* in the world, in m/s^2 */
    float radius;     /* that it keeps from colliders */
    uint32_t depth;   /* how many levels of joints swing, from this one down; 0: all */
    float max_angle;  /* that any of its bones swings from its animated direction, in radians; 0: no limit */
} trp_spring;

/* A capsule, or a sphere if its ends are one point. The ends and the radius are in the joint's space. */
typedef struct trp_collider {
    const char *joint;
    uint64_t groups; /* 0: all */
    trp_vec3 from, to;
    float radius;
    uint32_t reserved;
} trp_collider;

/* Each joint is anywhere below the one before. */
typedef struct trp_leg {
    const char *hip, *knee, *ankle;
    const char *toe; /* may be NULL */
} trp_leg;

typedef struct trp_edit_desc {
    uint32_t struct_size;
    uint32_t clip_count, spring_count, collider_count, leg_count;
    uint32_t reserved;
    const trp_clip_edit *clips; /* a mirror takes the windows and curves that are given here for its original */
    const trp_spring *springs;
    const trp_collider *colliders;
    const trp_leg *legs; /* replace the two that a bake finds in a humanoid; contacts and footfalls are found anew */
} trp_edit_desc;

/* Copies all that it is given. Call it before anything is made from the asset.
 * Errors: TRP_ERR_NOT_FOUND for an unknown name; TRP_ERR_UNSUPPORTED for a mirror of a rig that has no left and right;
 *         TRP_ERR_LIMIT; TRP_ERR_MEMORY. The message says which item. */
TRP_API trp_status trp_asset_edit(trp_asset *asset, const trp_edit_desc *desc, trp_error *err);

/* Fits a capsule to the skin of each of these colliders' joints, for a ragdoll or for springs to meet. Each takes in
 * the joints below it that have none of their own. Only `from`, `to` and `radius` are written.
 * Errors: TRP_ERR_NOT_FOUND for an unknown joint, or one that moves no skin; TRP_ERR_MEMORY. */
TRP_API trp_status trp_asset_fit_colliders(const trp_asset *asset, trp_collider *colliders, uint32_t count,
                                           trp_error *err);

#endif
