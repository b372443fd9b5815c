/* Clips made from whole poses. */
#ifndef TESTS_SUPPORT_POSE_CLIP_H
#define TESTS_SUPPORT_POSE_CLIP_H

#include "asset/clip/encode.h"

typedef struct pose_keys {
    const char *name;
    double duration_s;
    uint32_t key_count;
    const trp_phase *key_phases; /* NULL: evenly spaced */
    const trp_transform *joints; /* [key * joint_count + joint]; NULL: at rest */
    const float *morphs;         /* [key * morph_count + morph]; NULL: at rest */
    const float *tolerances;     /* [joint * TRP_JOINT_CHANNELS + channel], then the morphs'; NULL: the finest */
} pose_keys;

/* The clip lives in the asset's arena. The asset's joints must be finished. */
trp_clip encode_poses(trp_asset *asset, const pose_keys *poses);

#endif
