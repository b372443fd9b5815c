/* A character's joints, each relative to its parent, and its morph weights. */
#ifndef TRP_POSE_LOCALS_H
#define TRP_POSE_LOCALS_H

#include "asset/asset.h"

typedef struct trp_locals {
    const trp_asset *asset;
    trp_transform_lanes *joints; /* rotations have unit length */
    float *morphs;
} trp_locals;

#endif
