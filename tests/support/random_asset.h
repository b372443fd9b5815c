/* Seeded random characters and playback for property tests, built on the runtime alone. */
#ifndef TESTS_SUPPORT_RANDOM_ASSET_H
#define TESTS_SUPPORT_RANDOM_ASSET_H

#include <troupe/animator.h>

#include "asset/asset.h"
#include "support/random.h"

/* Zero is the default. Joint i is named "jI", clip i "cI" and morph i "mI". Bones are a few decimetres long. */
typedef struct random_asset_desc {
    uint32_t joint_count;    /* 0: from 1 to 70 */
    uint32_t undrawn_count;  /* further joints, that move no mesh */
    uint32_t clip_count;     /* 0: 4 */
    uint32_t morph_count;    /* 0: none */
    uint32_t vertex_count;   /* of the one mesh; 0: 45 */
    uint32_t influence_sets; /* 0: 1 */
    float largest_turn;      /* from the rest pose, in radians; 0: any rotation */
    bool scaled;             /* joints stretch, at rest and in clips */
    bool uneven_keys;        /* every other clip has a table of key times */
    bool steps;              /* and such a table has steps in it, so the pose jumps */
    bool dual_quaternions;
    const trp_allocator *allocator;
} random_asset_desc;

/* The caller destroys it. desc may be NULL. */
trp_asset *random_asset(rng *r, const random_asset_desc *desc);

/* Adds masks of random subtrees to an animator that has none. Gives how many there are now, counting mask 0. */
uint32_t add_random_masks(rng *r, const trp_asset *asset, trp_animator *animator);

typedef struct random_playback {
    const trp_asset *asset;
    trp_animator *animator;
    uint32_t layer_count;
    uint32_t mask_count; /* 0: only the whole body */
    bool override_only;  /* no additive or mesh-space layers */
} random_playback;

/* One random call on a character: plays a clip, or changes a layer's weight, mask or blend. It may pop. */
void random_call(rng *r, const random_playback *playback, uint32_t character);

/* A few calls on every character with short steps of time between them, which leaves many fades under way. */
void random_calls(rng *r, const random_playback *playback);

#endif
