/* Morphing by the few morphs that are in use, without a look at the others' deltas. */
#ifndef TRP_POSE_ACTIVE_MORPHS_H
#define TRP_POSE_ACTIVE_MORPHS_H

#include "pose/skin.h"

enum {
    TRP_MAX_ACTIVE_MORPHS = 128
};

typedef struct trp_active_morph {
    const trp_delta_place *next, *end; /* its deltas that are still to be added */
    float weight;
} trp_active_morph;

typedef struct trp_active_morphs {
    bool too_many; /* then each vertex goes through its own deltas, which lie together */
    uint32_t count;
    trp_active_morph morphs[TRP_MAX_ACTIVE_MORPHS];
} trp_active_morphs;

void trp_find_active_morphs(const trp_skin_job *job, trp_active_morphs *active);

/* These two take runs of vertices in order. The second writes their morphed positions and normals. */
bool trp_run_is_morphed(const trp_skin_job *job, const trp_active_morphs *active, uint32_t first, uint32_t count);
void trp_morph_run(const trp_skin_job *job, trp_active_morphs *active, uint32_t first, uint32_t count,
                   trp_vec3 *positions, trp_vec3 *normals);

#endif
