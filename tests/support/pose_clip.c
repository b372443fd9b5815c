#include "pose_clip.h"

#include "test.h"

trp_clip encode_poses(trp_asset *asset, const pose_keys *poses)
{
    const uint32_t joint_count = asset->info.joint_count, morph_count = asset->info.morph_count;
    const uint32_t joint_tracks = joint_count * TRP_JOINT_CHANNELS;
    const uint32_t pose_floats = joint_count * (uint32_t)(sizeof(trp_transform) / sizeof(float));
    trp_track_keys *tracks = TRP_NEW(&asset->arena, trp_track_keys, joint_tracks + morph_count);
    require(tracks, "out of memory");

    for (uint32_t joint = 0; poses->joints && joint < joint_count; joint++) {
        trp_track_keys *channels = &tracks[joint * TRP_JOINT_CHANNELS];
        channels[TRP_CHANNEL_ROTATION].values = (const float *)&poses->joints[joint].rotation;
        channels[TRP_CHANNEL_TRANSLATION].values = (const float *)&poses->joints[joint].translation;
        channels[TRP_CHANNEL_SCALE].values = (const float *)&poses->joints[joint].scale;
    }
    for (uint32_t morph = 0; poses->morphs && morph < morph_count; morph++)
        tracks[joint_tracks + morph].values = &poses->morphs[morph];
    for (uint32_t i = 0; i < joint_tracks + morph_count; i++) {
        tracks[i].stride = i < joint_tracks ? pose_floats : morph_count;
        for (uint32_t c = 0; poses->tolerances && c < 4; c++)
            tracks[i].tolerances[c] = poses->tolerances[i];
    }

    const trp_clip_keys keys = {poses->name,
                                poses->duration_s,
                                poses->key_count,
                                poses->key_phases,
                                tracks,
                                .morphs = tracks + joint_tracks,
                                .segment_shift = 2};
    trp_clip clip;
    assert_ok(trp_clip_encode(asset, &keys, &asset->arena, &clip, ERR));
    return clip;
}
