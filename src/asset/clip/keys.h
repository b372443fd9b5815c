/* How a clip's keys are coded. Every part is laid out eight to a vector, so that it plays with no unpacking first.
 *
 * A track is either a constant, or moves. The joints' moving tracks are taken eight at a time, in *blocks*. Each of
 * their components is a *field*: an integer of 0 to 24 bits in every key. Eight fields are a *plane*. The keys are cut
 * into *segments*, and in each a field has its own range and width.
 *
 * Block b has planes 3b to 3b + 2. After all those come the planes of the moving morphs, and then any fourth planes. */
#ifndef TRP_ASSET_CLIP_KEYS_H
#define TRP_ASSET_CLIP_KEYS_H

#include <string.h>

#include "base/compiler.h"

enum {
    TRP_GROUP_LANES = 8,
    TRP_BLOCK_PLANES = 3,
    TRP_MAX_FIELD_BITS = 24,
    TRP_START_BITS = 28,
    TRP_KEY_PADDING = 20 /* readable bytes after a segment's last key, for whole-vector loads */
};

/* A quaternion's length is free, so it is scaled to hold one component at 1, and needs only three fields. If that is
 * not w, then w has its field. Only a rotation that turns so far that all four come near zero needs a fourth. */
typedef uint8_t trp_track_form;
enum {
    TRP_FORM_HOLDS_X = 0x80,   /* shifted right, these are y and z */
    TRP_FORM_HOLDS_XYZ = 0xE0, /* all those bits */
    TRP_FORM_VECTOR = 0x10,    /* a translation or a scale */
    TRP_FORM_FOUR_FIELDS = 0x08,
    TRP_FORM_HOLDS_W = 0
};

typedef struct trp_track_block {
    trp_track_form forms[TRP_GROUP_LANES];
    uint32_t fourth_plane; /* 0 if no lane needs one. In it, the other lanes are 1. */
} trp_track_block;

/* A field's value is origin + step * (the three bytes that it lies in, masked but not shifted). */
typedef struct trp_plane {
    uint32_t picks[TRP_GROUP_LANES]; /* the mask, and in the top byte how far those bytes are from the start */
    float origins[TRP_GROUP_LANES];
    uint16_t steps[TRP_GROUP_LANES]; /* the upper halves of floats */
    uint32_t start;                  /* bytes into a key; from bit TRP_START_BITS up, how many more for lanes 4 to 7 */
} trp_plane;

typedef struct trp_segment {
    const trp_plane *planes;
    const uint8_t *keys;
    uint32_t key_bytes;
    uint32_t key_count : 31;
    uint32_t short_planes : 1; /* each lies within 16 bytes, and has one start for all its lanes */
} trp_segment;

/* A *group* is one channel of eight neighbouring joints, or eight morphs. The joints' come first, numbered
 * joint / 8 * TRP_JOINT_CHANNELS + channel. */
typedef struct trp_keys {
    /* For each group: [component * 8 + lane]. They are the asset's own rest_lanes if none differs from those. */
    const float *const *constants;
    /* For each group: a bit for each lane that moves, and from bit 8 up, how many tracks of joints move in the groups
     * before it. For morphs, that is the number of the first one's field. */
    const uint32_t *moving;
    const trp_track_block *blocks;
    const trp_segment *segments;
    uint32_t joint_group_count, block_count, plane_count;
    uint32_t segment_count;
    uint32_t segment_shift; /* a segment has 1 << this many keys, and the last has all that are left */
} trp_keys;

/* One key, and how to read it. */
typedef struct trp_coded_key {
    const trp_plane *planes;
    const uint8_t *bytes;
} trp_coded_key;

static inline uint32_t trp_group_count(uint32_t track_count)
{
    return (track_count + TRP_GROUP_LANES - 1) / TRP_GROUP_LANES;
}

static inline uint32_t trp_count_bits(uint32_t bits)
{
    bits -= bits >> 1 & 0x55555555U;
    bits = (bits & 0x33333333U) + (bits >> 2 & 0x33333333U);
    return ((bits + (bits >> 4)) & 0x0F0F0F0FU) * 0x01010101U >> 24;
}

/* The number of a lane's moving track, from its group's word. Lane 8 gives the number after the group's last. */
static inline uint32_t trp_moving_track(uint32_t moving, uint32_t lane)
{
    return (moving >> TRP_GROUP_LANES) + trp_count_bits(moving & ((UINT32_C(1) << lane) - 1));
}

/* The number of one of the four fields of a joint's moving track. The fourth is only there if its block has one. */
static inline uint32_t trp_track_field(const trp_keys *keys, uint32_t track, uint32_t index)
{
    const uint32_t block = track / TRP_GROUP_LANES;
    const uint32_t plane =
        index < TRP_BLOCK_PLANES ? block * TRP_BLOCK_PLANES + index : keys->blocks[block].fourth_plane;
    return plane * TRP_GROUP_LANES + track % TRP_GROUP_LANES;
}

/* Turns a rotation's components into its fields, or back. */
static inline void trp_swap_held(trp_track_form form, float value[4])
{
    for (uint32_t c = 0; c < 3; c++) {
        if (form == TRP_FORM_HOLDS_X >> c) {
            const float held = value[c];
            value[c] = value[3];
            value[3] = held;
        }
    }
}

static inline uint32_t trp_segment_of(const trp_keys *keys, uint32_t key)
{
    return TRP_MIN(key >> keys->segment_shift, keys->segment_count - 1);
}

static inline trp_coded_key trp_coded_key_at(const trp_keys *keys, uint32_t key)
{
    const uint32_t index = trp_segment_of(keys, key);
    const trp_segment *segment = &keys->segments[index];
    const size_t keys_before = key - (index << keys->segment_shift);
    return (trp_coded_key){segment->planes, segment->keys + keys_before * segment->key_bytes};
}

static inline uint32_t trp_lane_start(const trp_plane *plane, uint32_t lane)
{
    return (plane->start & ((UINT32_C(1) << TRP_START_BITS) - 1)) + lane / 4 * (plane->start >> TRP_START_BITS);
}

/* Where in a key the three bytes of a plane's field begin. */
static inline uint32_t trp_field_byte(const trp_plane *plane, uint32_t lane)
{
    return trp_lane_start(plane, lane) + (plane->picks[lane] >> TRP_MAX_FIELD_BITS);
}

static inline uint32_t trp_field_mask(const trp_plane *plane, uint32_t lane)
{
    return plane->picks[lane] & ((UINT32_C(1) << TRP_MAX_FIELD_BITS) - 1);
}

/* The field's integer in a key, where it lies within its three bytes. */
static inline uint32_t trp_field_bits(const trp_plane *plane, uint32_t lane, const uint8_t *key)
{
    const uint8_t *bytes = key + trp_field_byte(plane, lane);
    return (bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16) & plane->picks[lane];
}

/* What an integer of 1 is within those bytes: the mask's lowest bit. */
static inline uint32_t trp_field_unit(const trp_plane *plane, uint32_t lane)
{
    return trp_field_mask(plane, lane) & (0U - trp_field_mask(plane, lane));
}

static inline float trp_step_value(uint16_t step)
{
    const uint32_t bits = (uint32_t)step << 16;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The least step that is no smaller than the value. */
static inline uint16_t trp_step_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (uint16_t)((bits + 0xFFFF) >> 16);
}

#endif
