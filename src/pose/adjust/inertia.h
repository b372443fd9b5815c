/* Inertialisation: the gap that a cut left between what was playing and what plays now, and its closing.
 *
 * The gap starts with the size and the speed that keep the motion smooth, and closes along a quintic that ends at rest.
 * Joints that the cut did not move have no gap, and so are not disturbed. crowd_ease.comp does the same on the GPU. */
#ifndef TRP_POSE_ADJUST_INERTIA_H
#define TRP_POSE_ADJUST_INERTIA_H

#include "pose/kernel/workspace.h"

enum {
    TRP_GAP_SAMPLES = 3 /* two speeds, so that a step in a clip is not taken for one */
};

/* Working memory. Each array of vectors has three for every joint (a rotation vector, translation and scale) and one
 * for every morph, whose weight is its x. */
typedef struct trp_inertia {
    trp_working_pose before, after;
    float *morphs_before, *morphs_after;
    trp_vec3 *samples[TRP_GAP_SAMPLES];
} trp_inertia;

bool trp_inertia_make(const trp_asset *asset, trp_arena *arena, trp_inertia *inertia);

/* Measures the gap from `after` to `before`, once they are posed. The samples go in order. */
void trp_inertia_sample(const trp_inertia *inertia, const trp_asset *asset, uint32_t sample);

/* Adds what is left of the gap when the ease is this far done, from 0 to 1, and this many sample steps old. */
void trp_inertia_apply(const trp_inertia *inertia, float done, float steps, const trp_locals *locals);

#endif
