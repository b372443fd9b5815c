#include "asset/clip/clip.h"

#include "base/math3d.h"

static float decode(const trp_clip *clip, const trp_track_group *group, uint32_t key, uint32_t lane, uint32_t component)
{
    const float origin = group->origin[component * TRP_GROUP_LANES + lane];
    const uint32_t width = trp_lane_width(group, lane);
    if (width == 0)
        return origin;

    const uint8_t *bytes = clip->keys + trp_key_byte(clip, group, key, lane, component);
    uint32_t integer = 0;
    for (uint32_t i = 0; i < width; i++)
        integer |= (uint32_t)bytes[i] << (8 * i);
    return origin + group->coding->step[lane] * (float)integer;
}

static trp_vec3 decode_vec3(const trp_clip *clip, const trp_track_group *group, uint32_t key, uint32_t lane)
{
    return (trp_vec3){decode(clip, group, key, lane, 0), decode(clip, group, key, lane, 1),
                      decode(clip, group, key, lane, 2)};
}

trp_transform trp_clip_decode_joint(const trp_clip *clip, uint32_t key, uint32_t joint)
{
    const trp_track_group *groups = &clip->joint_groups[joint / TRP_GROUP_LANES * TRP_JOINT_CHANNELS];
    const uint32_t lane = joint % TRP_GROUP_LANES;
    const trp_vec3 axis = decode_vec3(clip, &groups[TRP_CHANNEL_ROTATION], key, lane);
    const float w = decode(clip, &groups[TRP_CHANNEL_ROTATION], key, lane, 3);
    return (trp_transform){decode_vec3(clip, &groups[TRP_CHANNEL_TRANSLATION], key, lane),
                           trp_quat_normalize((trp_quat){axis.x, axis.y, axis.z, w}),
                           decode_vec3(clip, &groups[TRP_CHANNEL_SCALE], key, lane)};
}

float trp_clip_decode_morph(const trp_clip *clip, uint32_t key, uint32_t morph)
{
    return decode(clip, &clip->morph_groups[morph / TRP_GROUP_LANES], key, morph % TRP_GROUP_LANES, 0);
}

bool trp_clip_codes_joint(const trp_clip *clip, uint32_t joint, trp_channel channel)
{
    const trp_track_group *groups = &clip->joint_groups[joint / TRP_GROUP_LANES * TRP_JOINT_CHANNELS];
    return trp_lane_width(&groups[channel], joint % TRP_GROUP_LANES) != 0;
}

bool trp_clip_codes_morph(const trp_clip *clip, uint32_t morph)
{
    return trp_lane_width(&clip->morph_groups[morph / TRP_GROUP_LANES], morph % TRP_GROUP_LANES) != 0;
}
