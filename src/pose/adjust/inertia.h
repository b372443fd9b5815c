/* Inertialisation: the gap that a cut left between what was playing and what plays now, and its closing.
 *
 * The gap starts with the size and the speed that keep the motion smooth, and closes along a quintic that ends at rest.
 * Joints that the cut did not move have no gap, and so are not disturbed. crowd_ease.comp does the same on the GPU. */
#ifndef TRP_POSE_ADJUST_INERTIA_H
#define TRP_POSE_ADJUST_INERTIA_H

#include "pose/kernel/workspace.h"
#include "pose/locals.h"

enum {
    TRP_GAP_PARTS = 3,
    TRP_GAP_SAMPLES = 3 /* two speeds, so that a step in a clip is not taken for one */
};

/* Of one item: a joint, or a morph at joint_count + morph. The parts are a rotation vector, a translation and a scale,
 * and a morph's weight is the translation's x. */
typedef struct trp_gap {
    trp_vec3 parts[TRP_GAP_PARTS];
} trp_gap;

static inline uint32_t trp_item_count(const trp_asset *asset)
{
    return asset->info.joint_count + asset->info.morph_count;
}

/* It turns the short way round, or the way that an earlier gap did. That may be NULL. */
trp_gap trp_gap_between(const trp_locals *shown, const trp_locals *playing, uint32_t item, const trp_gap *earlier);
void trp_gap_add(const trp_locals *locals, uint32_t item, const trp_gap *gap);

/* Working memory. */
typedef struct trp_inertia {
    trp_working_pose before, after;
    float *morphs_before, *morphs_after;
    trp_gap *samples[TRP_GAP_SAMPLES]; /* by item */
} trp_inertia;

bool trp_inertia_make(const trp_asset *asset, trp_arena *arena, trp_inertia *inertia);

/* Measures the gap from `after` to `before`, once they are posed. The samples go in order. */
void trp_inertia_sample(const trp_inertia *inertia, const trp_asset *asset, uint32_t sample);

/* Adds what is left of the gap when the ease is this far done, from 0 to 1, and this many sample steps old. */
void trp_inertia_apply(const trp_inertia *inertia, float done, float steps, const trp_locals *locals);

#endif
