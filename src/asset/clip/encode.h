/* Packs plain keys into a clip. */
#ifndef TRP_ASSET_CLIP_ENCODE_H
#define TRP_ASSET_CLIP_ENCODE_H

#include "asset/asset.h"

enum {
    TRP_MAX_KEY_WIDTH = 3
};

/* Zero is a track that stays at rest. Rotations have unit length, and either sign. */
typedef struct trp_track_keys {
    const float *values; /* finite; the first key's components */
    uint32_t stride;     /* floats from one key to the next; 0: there is only the one */
    uint32_t width;      /* bytes per component and key; 0 holds the middle of the track's range */
} trp_track_keys;

typedef struct trp_clip_keys {
    const char *name;
    double duration_s;
    uint32_t key_count;           /* from 2 to TRP_MAX_KEYS */
    const trp_phase *key_phases;  /* as in trp_clip */
    const trp_track_keys *joints; /* [joint * TRP_JOINT_CHANNELS + channel] */
    const trp_track_keys *morphs; /* NULL: all stay at rest */
} trp_clip_keys;

/* The box that a track's keys are stored within, once each rotation has the sign nearest to the one before. */
typedef struct trp_track_range {
    float low[4], high[4];
    float extent; /* its longest side */
} trp_track_range;

TRP_PRIVATE_API trp_track_range trp_track_range_of(const trp_track_keys *track, uint32_t components,
                                                   uint32_t key_count);

/* The distance between the values that a track of that width, from 1 up, can hold. */
static inline float trp_track_step(const trp_track_range *range, uint32_t width)
{
    return range->extent / (float)((UINT32_C(1) << (8 * width)) - 1);
}

/* The asset's joints must be finished and its morphs set. The clip borrows their rest pose, and all else that it
 * needs is copied into the arena. A track that never changes takes no bytes, whatever its width.
 * Errors: TRP_ERR_MEMORY. */
TRP_PRIVATE_API trp_status trp_clip_encode(const trp_asset *asset, const trp_clip_keys *keys, trp_arena *arena,
                                           trp_clip *clip, trp_error *err);

#endif
