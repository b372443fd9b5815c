/* A random rig on the GPU and on the CPU's reference, for tests that compare the two. */
#ifndef TESTS_GL_RIG_H
#define TESTS_GL_RIG_H

#include "gl/support/stage.h"
#include "support/random_asset.h"

enum {
    CHARACTERS = 6,
    LAYERS = 3,
    SLOTS = 4,
    MOST_JOINTS = 4000,
    VERTICES = 45
};

typedef struct rig {
    rng random;
    trp_asset *asset;
    stage gpu;
    trp_pose *cpu;
    random_playback playback;
} rig;

rig open_rig_of(trp_asset *asset, rng random);
rig open_rig(uint64_t seed, random_asset_desc desc);
void close_rig(const rig *self);

/* Relative to the size of the numbers, once that is above 1. */
void assert_same_joints(const rig *self, uint32_t character, float tolerance);
void skin_on_cpu(const rig *self, uint32_t character, trp_vec3 *positions, trp_vec3 *normals);

/* Whether character 0 gets past both its bounds for all poses and those of this one, in a view of 2 mm at a point. */
bool is_drawn_for(const rig *self, trp_vec3 point);

#endif
