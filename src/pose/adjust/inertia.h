/* Inertialisation: the gap that a cut left between what was shown and what now plays, and its closing.
 *
 * The gap starts with the size and the speed that keep the motion smooth, and closes along a quintic that ends at rest.
 * Joints that the cut did not move have no gap, and so are not disturbed. */
#ifndef TRP_POSE_ADJUST_INERTIA_H
#define TRP_POSE_ADJUST_INERTIA_H

#include "pose/locals.h"

enum {
    TRP_GAP_SAMPLES = 3 /* two speeds, so that a step in a clip is not taken for one */
};

/* Each array of vectors has three for every joint (a rotation vector, translation and scale) and one for every morph,
 * whose weight is its x. */
typedef struct trp_inertia {
    uint32_t joint_count, morph_count;
    trp_vec3 *gaps, *speeds;
    trp_vec3 *samples[TRP_GAP_SAMPLES];
    trp_locals shown; /* the old motion, while a sample is taken */
    float duration_s; /* 0: there is no gap */
} trp_inertia;

bool trp_inertia_make(const trp_asset *asset, trp_arena *arena, trp_inertia *inertia);

/* Adds what is left of the gap, this long after the cut. */
void trp_inertia_apply(const trp_inertia *inertia, float elapsed_s, const trp_locals *locals);

/* To open a gap: for each sample in turn, give the old motion and then the new, and then begin. */
void trp_inertia_sample_old(const trp_inertia *inertia, const trp_locals *locals);
void trp_inertia_sample_new(const trp_inertia *inertia, uint32_t sample, const trp_locals *locals);

/* The first sample was taken late_s after the cut, and the others at intervals of step_s. */
void trp_inertia_begin(trp_inertia *inertia, float late_s, float step_s, float duration_s);

#endif
