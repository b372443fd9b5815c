/* Packs plain keys into a clip. */
#ifndef TRP_ASSET_CLIP_ENCODE_H
#define TRP_ASSET_CLIP_ENCODE_H

#include "asset/asset.h"

enum {
    TRP_MAX_SEGMENT_SHIFT = 7
};

#define TRP_LARGEST_KEY_VALUE 1e30F

/* Zero is a track that stays at rest. Rotations have unit length, and either sign. */
typedef struct trp_track_keys {
    const float *values; /* below TRP_LARGEST_KEY_VALUE; the first key's components */
    uint32_t stride;     /* floats from one key to the next; 0: there is only the one */
    float tolerances[4]; /* how far each component may be rounded; 0: as little as can be */
} trp_track_keys;

typedef struct trp_clip_keys {
    const char *name;
    double duration_s;
    uint32_t key_count;           /* from 2 to TRP_MAX_KEYS */
    const trp_phase *key_phases;  /* as in trp_clip */
    const trp_track_keys *joints; /* [joint * TRP_JOINT_CHANNELS + channel] */
    const trp_track_keys *morphs; /* NULL: all stay at rest */

    const float *segment_scales; /* NULL, or a factor on the tolerances in each segment */
    uint32_t segment_shift;      /* as in trp_keys, up to TRP_MAX_SEGMENT_SHIFT */
    /* Each rotation then also takes out what rounding did to those above it, so that errors do not add up. */
    bool compensate;
} trp_clip_keys;

/* The asset's joints must be finished and its morphs set. The clip borrows their rest pose, and all else that it
 * needs is copied into the arena. A track that never changes takes no bits.
 * Errors: TRP_ERR_MEMORY. */
TRP_PRIVATE_API trp_status trp_clip_encode(const trp_asset *asset, const trp_clip_keys *keys, trp_arena *arena,
                                           trp_clip *clip, trp_error *err);

#endif
