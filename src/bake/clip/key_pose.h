#ifndef TRP_BAKE_CLIP_KEY_POSE_H
#define TRP_BAKE_CLIP_KEY_POSE_H

#include "asset/asset.h"

typedef struct trp_key_pose {
    const trp_mat34 *model;   /* for every joint */
    const trp_mat34 *palette; /* for as many bindings as the asset has so far */
} trp_key_pose;

/* Poses an unfinished asset at one key of a baked clip, or at rest for no clip. */
trp_status trp_pose_key(const trp_asset *asset, const trp_clip *clip, uint32_t key, trp_arena *arena,
                        trp_key_pose *pose, trp_error *err);

#endif
