/* The parts of a clip that follow from the others. The encoder and the loader both derive them here, so a file has no
 * offset, shuffle or bucket that could point astray. */
#ifndef TRP_ASSET_CLIP_LAYOUT_H
#define TRP_ASSET_CLIP_LAYOUT_H

#include "asset/asset.h"

/* A clip's groups as one run, while they can still be written: the joints' groups, then the morphs'. */
typedef struct trp_group_draft {
    uint16_t widths;
    bool at_rest;  /* only a joint group whose widths are all 0 */
    float *origin; /* these two are set by trp_clip_lay_out, and NULL where the group has none of its own */
    float *step;
} trp_group_draft;

static inline uint32_t trp_joint_group_count(const trp_asset *asset)
{
    return trp_group_count(asset->info.joint_count) * TRP_JOINT_CHANNELS;
}

static inline uint32_t trp_clip_group_count(const trp_asset *asset)
{
    return trp_joint_group_count(asset) + trp_group_count(asset->info.morph_count);
}

uint32_t trp_group_components(const trp_asset *asset, uint32_t group);

/* The rest pose in a group's layout. NULL for a group of morphs. */
const float *trp_group_rest(const trp_asset *asset, uint32_t group);

/* Gives the clip its groups and key_stride, with zeroed origins and steps to fill in. False when memory runs out. */
bool trp_clip_lay_out(const trp_asset *asset, trp_group_draft *drafts, trp_arena *arena, trp_clip *clip);

/* Gives a clip with valid key_phases, or none, its buckets. False when memory runs out. */
bool trp_clip_index_phases(trp_clip *clip, trp_arena *arena);

/* Everything that the clip owns, itself included: the value for info.memory_bytes. */
TRP_PRIVATE_API uint64_t trp_clip_memory_bytes(const trp_asset *asset, const trp_clip *clip);

#endif
