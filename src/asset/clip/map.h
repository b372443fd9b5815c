/* How clips that were baked for one rig play on another, with no copy of their keys. An evaluator samples a clip in its
 * own order of tracks, and then takes each joint's value from there. */
#ifndef TRP_ASSET_CLIP_MAP_H
#define TRP_ASSET_CLIP_MAP_H

#include "asset/asset.h"

/* Where a joint's values come from. With r, t and s from the clip, it gets
 *     rotation = turn * r,   translation = offset + stretch * (turn * t),   scale = growth * s.
 * Files hold it as it lies in memory. */
typedef struct trp_joint_source {
    uint32_t joint;    /* of the source rig */
    uint32_t channels; /* a bit for each trp_channel that is taken; the others stay at rest */
    trp_quat turn;
    trp_vec3 offset;
    float stretch;
    trp_vec3 growth;
} trp_joint_source;

#define TRP_ALL_CHANNELS 7U
#define TRP_UNCHANGED_SOURCE(joint, channels) \
    ((trp_joint_source){joint, channels, {0, 0, 0, 1}, {0, 0, 0}, 1, {1, 1, 1}})

/* The same for one channel of one lane, as the vector kernels want it. */
typedef struct trp_lane_source {
    uint16_t group;
    uint8_t from_lane, to_lane;
} trp_lane_source;

/* The lanes of a group of joints that one channel takes from the clip. */
typedef struct trp_channel_sources {
    trp_lane_source lanes[TRP_GROUP_LANES];
    uint8_t lane_count;
    uint8_t adjusted_lanes; /* a bit for each to_lane whose value is not taken as it is */
} trp_channel_sources;

typedef struct trp_group_sources {
    trp_channel_sources channels[TRP_JOINT_CHANNELS];
    uint16_t groups[TRP_GROUP_LANES]; /* those of the source rig that it reads */
    uint16_t group_count;
} trp_group_sources;

typedef struct trp_clip_map {
    const trp_asset *source; /* only its joints and morphs count */
    const trp_asset *target;
    trp_joint_source *joints; /* for each of the target's */
    uint32_t *morphs;         /* likewise; TRP_NONE stays at rest */
    const trp_group_sources *groups;
} trp_clip_map;

/* The rig that a clip's tracks are laid out for. */
static inline const trp_asset *trp_clip_rig(const trp_asset *asset, const trp_clip *clip)
{
    return clip->map ? clip->map->source : asset;
}

/* Whether the channel is taken, and changed on the way. */
bool trp_source_adjusts(const trp_joint_source *source, trp_channel channel);
trp_quat trp_adjust_rotation(const trp_joint_source *source, trp_quat rotation);
trp_vec3 trp_adjust_vector(const trp_joint_source *source, trp_channel channel, trp_vec3 value);

/* Works out map->groups from its joints. False when memory runs out. */
bool trp_clip_map_finish(trp_clip_map *map, trp_arena *arena);

#endif
