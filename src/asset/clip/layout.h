/* The parts of a clip that follow from the others. The encoder and the loader both derive them here, so a file has no
 * offset, mask or bucket that could point astray. */
#ifndef TRP_ASSET_CLIP_LAYOUT_H
#define TRP_ASSET_CLIP_LAYOUT_H

#include "asset/asset.h"

/* A clip's groups as one run, while they can still be written: the joints' groups, then the morphs'. */
typedef struct trp_group_draft {
    uint8_t moving;                        /* a bit for each lane */
    trp_track_form forms[TRP_GROUP_LANES]; /* of rotations that move */
    bool at_rest;                          /* its constants are the rest pose's, which only a group of joints can be */
    float *constants;                      /* otherwise trp_keys_lay_out gives it zeroed room for its own */
} trp_group_draft;

/* A field within one segment. Its value is origin + step * an integer of `width` bits. */
typedef struct trp_field {
    float origin;
    uint16_t step;
    uint8_t width;
} trp_field;

static inline uint32_t trp_joint_group_count(const trp_asset *asset)
{
    return trp_group_count(asset->info.joint_count) * TRP_JOINT_CHANNELS;
}

static inline uint32_t trp_clip_group_count(const trp_asset *asset)
{
    return trp_joint_group_count(asset) + trp_group_count(asset->info.morph_count);
}

static inline uint32_t trp_lane_joint(uint32_t group, uint32_t lane)
{
    return group / TRP_JOINT_CHANNELS * TRP_GROUP_LANES + lane;
}

uint32_t trp_group_components(const trp_asset *asset, uint32_t group);

/* The rest pose in a group's layout. NULL for a group of morphs. */
const float *trp_group_rest(const trp_asset *asset, uint32_t group);

/* Gives the keys all but their segments. False when memory runs out. */
bool trp_keys_lay_out(const trp_asset *asset, trp_group_draft *drafts, trp_arena *arena, trp_keys *keys);

/* The group as it was given to trp_keys_lay_out. */
trp_group_draft trp_group_draft_of(const trp_asset *asset, const trp_keys *keys, uint32_t group);

/* A last segment of under half the length would not repay its ranges, so it joins the one before. */
static inline uint32_t trp_segment_count(uint32_t key_count, uint32_t segment_shift)
{
    return TRP_MAX((key_count + (UINT32_C(1) << segment_shift) / 2) >> segment_shift, 1);
}

static inline uint32_t trp_segment_length(uint32_t key_count, uint32_t segment_shift, uint32_t segment)
{
    const bool last = segment + 1 == trp_segment_count(key_count, segment_shift);
    return last ? key_count - (segment << segment_shift) : UINT32_C(1) << segment_shift;
}

/* Gives the keys their segments, with only key_count set. NULL when memory runs out. */
trp_segment *trp_cut_segments(trp_keys *keys, uint32_t key_count, uint32_t segment_shift, trp_arena *arena);

/* Gives a segment its planes and key_bytes. False when memory runs out. */
bool trp_segment_lay_out(trp_segment *segment, const trp_field *fields, uint32_t plane_count, trp_arena *arena);

/* The field as it was given to trp_segment_lay_out. */
trp_field trp_segment_field(const trp_segment *segment, uint32_t index);

/* Gives a clip with valid key_phases, or none, its buckets. False when memory runs out. */
bool trp_clip_index_phases(trp_clip *clip, trp_arena *arena);

/* Everything that the clip owns, itself included: the value for info.memory_bytes. */
TRP_PRIVATE_API uint64_t trp_clip_memory_bytes(const trp_asset *asset, const trp_clip *clip);

#endif
