/* A character's joints, each relative to its parent, and its morph weights. */
#ifndef TRP_POSE_LOCALS_H
#define TRP_POSE_LOCALS_H

#include <string.h>

#include "asset/asset.h"

typedef struct trp_locals {
    const trp_asset *asset;
    trp_transform_lanes *joints; /* rotations have unit length */
    float *morphs;
} trp_locals;

static inline void trp_copy_locals(const trp_locals *to, const trp_locals *from)
{
    const trp_asset_info *info = &to->asset->info;
    memmove(to->joints, from->joints, trp_group_count(info->joint_count) * sizeof *to->joints);
    memmove(to->morphs, from->morphs, info->morph_count * sizeof *to->morphs);
}

#endif
