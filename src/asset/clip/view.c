#include "asset/clip/view.h"

#include "asset/clip/encode.h"
#include "asset/clip/layout.h"

bool trp_clip_view(const trp_asset *asset, trp_transform_lanes *joints, const float *morphs, trp_arena *arena,
                   trp_clip *clip)
{
    const trp_clip_keys at_rest = {
        .key_count = 2, .joints = TRP_NEW(arena, trp_track_keys, (size_t)asset->info.joint_count * TRP_JOINT_CHANNELS)};
    if (!at_rest.joints || trp_clip_encode(asset, &at_rest, arena, clip, NULL) != TRP_OK)
        return false;
    const float **constants = (const float **)clip->keys.constants;
    const uint32_t joint_groups = trp_joint_group_count(asset);
    for (uint32_t i = 0; i < trp_clip_group_count(asset); i++)
        constants[i] = i < joint_groups ? trp_lanes_channel(&joints[i / TRP_JOINT_CHANNELS], i % TRP_JOINT_CHANNELS)
                                        : morphs + (size_t)(i - joint_groups) * TRP_GROUP_LANES;
    return true;
}
