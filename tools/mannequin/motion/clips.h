/* The mannequin's clips, sampled into keys. */
#ifndef MANNEQUIN_CLIPS_H
#define MANNEQUIN_CLIPS_H

#include "rig.h"

enum {
    CLIP_COUNT = 9,
    CLIP_KEYS_PER_SECOND = 60,
    CLIP_MAX_KEYS = 4 * CLIP_KEYS_PER_SECOND + 1
};

typedef struct clip {
    const char *name;
    uint32_t key_count;
    float travel_m; /* that the root moves along +Z, at an even pace, on top of the keys */
    float times[CLIP_MAX_KEYS];
    trp_vec3 translations[JOINT_COUNT][CLIP_MAX_KEYS];
    trp_quat rotations[JOINT_COUNT][CLIP_MAX_KEYS];
} clip;

/* Returns NULL when out of memory. Release the clip with free(). */
clip *clip_create(uint32_t index);
clip *clip_sample(const char *name, float seconds, pose (*pose_at)(uint32_t index, float seconds), uint32_t index);

#endif
