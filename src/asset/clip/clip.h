/* A baked clip. All its tracks share one set of key times, so a seek needs no search and no per-character state. */
#ifndef TRP_ASSET_CLIP_CLIP_H
#define TRP_ASSET_CLIP_CLIP_H

#include <troupe/asset.h>

#include "asset/clip/keys.h"

/* A place in a clip: 0 is its first frame and TRP_PHASE_END its last. */
typedef uint32_t trp_phase;
#define TRP_PHASE_BITS 31
#define TRP_PHASE_END (UINT32_C(1) << TRP_PHASE_BITS)

enum {
    TRP_MAX_FOOTFALLS = 8,
    TRP_MAX_KEYS = 1 << 24,
    TRP_MAX_CLIP_SECONDS = 1 << 24
};

typedef enum trp_channel {
    TRP_CHANNEL_ROTATION,    /* 4 components, of any length; neighbouring keys share a hemisphere */
    TRP_CHANNEL_TRANSLATION, /* 3 */
    TRP_CHANNEL_SCALE,       /* 3 */
    TRP_JOINT_CHANNELS
} trp_channel;

typedef struct trp_clip_event {
    const char *name;
    trp_phase phase;
    uint16_t kind;  /* a trp_event_kind; only the marks of marks.h have any but TRP_EVENT_NAMED */
    uint16_t index; /* of the window, or the footfall's leg */
} trp_clip_event;

/* How far the character has come since the clip's start, in the space that it started in. */
typedef struct trp_motion_key {
    float x, z;
    float yaw; /* about +Y, not wrapped */
} trp_motion_key;

typedef struct trp_clip {
    trp_clip_info info; /* key_count is at least 2, even if duration_s is 0 */

    /* NULL if the keys are evenly spaced. Otherwise they rise from 0 to TRP_PHASE_END, and a step is two keys at one
     * phase, where the later one counts. buckets[phase >> bucket_shift] is a span at or shortly before that phase. */
    const trp_phase *key_phases;
    const uint32_t *buckets;
    uint32_t bucket_shift;

    trp_keys keys;

    const trp_clip_event *events; /* in order of phase */
    uint32_t event_count;
    uint32_t event_capacity; /* of a table that trp_asset_add_event made; otherwise 0 */

    const trp_clip_event *marks; /* see marks.h; NULL if they are just the events */
    uint32_t mark_count, mark_capacity;

    uint32_t footfall_count;
    trp_phase footfalls[TRP_MAX_FOOTFALLS]; /* in the order of the gait, so they may wrap past the end once */
    bool footfalls_were_found;              /* see footfalls.h */

    const trp_clip_curve *contacts; /* for each leg: 1 while its foot is planted, and otherwise 0 */
    uint32_t contact_count;

    uint32_t motion_count;        /* 0, or at least 2 if the bake took root motion out of the clip */
    const trp_motion_key *motion; /* evenly spaced */

    const struct trp_clip_map *map; /* NULL if the tracks are the asset's own joints and morphs, in their order */
    const trp_asset *lender;        /* the asset that owns the keys, if it is another, */
    uint32_t lender_clip;           /* and the clip's index there */
} trp_clip;

/* The keys `key` and `key + 1`, and the way from one to the other. */
typedef struct trp_key_span {
    uint32_t key;
    float fraction;
} trp_key_span;

static inline trp_key_span trp_clip_seek(const trp_clip *clip, trp_phase phase)
{
    const uint32_t last_span = clip->info.key_count - 2;
    if (phase >= TRP_PHASE_END)
        return (trp_key_span){last_span, 1};
    if (!clip->key_phases) {
        const uint64_t place = (uint64_t)phase * (last_span + 1);
        return (trp_key_span){(uint32_t)(place >> TRP_PHASE_BITS), (float)(place & (TRP_PHASE_END - 1)) * 0x1p-31F};
    }
    uint32_t key = clip->buckets[phase >> clip->bucket_shift];
    while (clip->key_phases[key + 1] <= phase)
        key++;
    const trp_phase start = clip->key_phases[key];
    return (trp_key_span){key, (float)(phase - start) / (float)(clip->key_phases[key + 1] - start)};
}

/* Clamped to the clip. Whatever turns seconds into a phase does it here, so that steps fall where they were baked. */
static inline trp_phase trp_phase_at(double time_s, double duration_s)
{
    if (!(time_s > 0))
        return 0;
    return time_s < duration_s ? (trp_phase)(time_s / duration_s * TRP_PHASE_END + 0.5) : TRP_PHASE_END;
}

static inline uint32_t trp_clip_bucket_count(const trp_clip *clip)
{
    return clip->key_phases ? TRP_PHASE_END >> clip->bucket_shift : 0;
}

/* Plain decoding of one key, in the clip's own order of tracks. */
trp_transform trp_clip_decode_joint(const trp_clip *clip, uint32_t key, uint32_t joint);
float trp_clip_decode_morph(const trp_clip *clip, uint32_t key, uint32_t morph);
bool trp_clip_codes_joint(const trp_clip *clip, uint32_t joint, trp_channel channel); /* false: it is constant */
bool trp_clip_codes_morph(const trp_clip *clip, uint32_t morph);

/* The same for the joints and morphs of the asset that plays it, through any map. The rotation is normalised. Between
 * keys, the pose is their lerp and slerp. */
TRP_PRIVATE_API bool trp_clip_joint_moves(const trp_clip *clip, uint32_t joint, trp_channel channel);
TRP_PRIVATE_API bool trp_clip_morph_moves(const trp_clip *clip, uint32_t morph);
TRP_PRIVATE_API trp_transform trp_clip_joint_key(const trp_clip *clip, uint32_t key, uint32_t joint);
TRP_PRIVATE_API float trp_clip_morph_key(const trp_clip *clip, uint32_t key, uint32_t morph);

#endif
