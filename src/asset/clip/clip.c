#include "asset/clip/clip.h"

#include "base/math3d.h"

static inline float decode_field(trp_coded_key key, uint32_t field)
{
    const trp_plane *plane = &key.planes[field / TRP_GROUP_LANES];
    const uint32_t lane = field % TRP_GROUP_LANES;
    return plane->origins[lane] + trp_step_value(plane->steps[lane]) * (float)trp_field_bits(plane, lane, key.bytes);
}

/* For a vector, w means nothing. */
static inline trp_quat decode_track(const trp_keys *keys, uint32_t key, uint32_t joint, trp_channel channel)
{
    const uint32_t group = joint / TRP_GROUP_LANES * TRP_JOINT_CHANNELS + channel, lane = joint % TRP_GROUP_LANES;
    if (!(keys->moving[group] >> lane & 1)) {
        const float *constants = keys->constants[group] + lane;
        return (trp_quat){constants[0], constants[TRP_GROUP_LANES], constants[2 * TRP_GROUP_LANES],
                          channel == TRP_CHANNEL_ROTATION ? constants[3 * TRP_GROUP_LANES] : 1};
    }
    const uint32_t track = trp_moving_track(keys->moving[group], lane);
    const trp_track_form form = keys->blocks[track / TRP_GROUP_LANES].forms[track % TRP_GROUP_LANES];
    const trp_coded_key coded = trp_coded_key_at(keys, key);
    float value[4] = {0, 0, 0, form == TRP_FORM_FOUR_FIELDS ? decode_field(coded, trp_track_field(keys, track, 3)) : 1};
    for (uint32_t i = 0; i < TRP_BLOCK_PLANES; i++)
        value[i] = decode_field(coded, trp_track_field(keys, track, i));
    trp_swap_held(form, value);
    return (trp_quat){value[0], value[1], value[2], value[3]};
}

trp_transform trp_clip_decode_joint(const trp_clip *clip, uint32_t key, uint32_t joint)
{
    const trp_quat t = decode_track(&clip->keys, key, joint, TRP_CHANNEL_TRANSLATION);
    const trp_quat s = decode_track(&clip->keys, key, joint, TRP_CHANNEL_SCALE);
    return (trp_transform){{t.x, t.y, t.z},
                           trp_quat_normalize(decode_track(&clip->keys, key, joint, TRP_CHANNEL_ROTATION)),
                           {s.x, s.y, s.z}};
}

float trp_clip_decode_morph(const trp_clip *clip, uint32_t key, uint32_t morph)
{
    const trp_keys *keys = &clip->keys;
    const uint32_t group = keys->joint_group_count + morph / TRP_GROUP_LANES, lane = morph % TRP_GROUP_LANES;
    if (!trp_clip_codes_morph(clip, morph))
        return keys->constants[group][lane];
    return decode_field(trp_coded_key_at(keys, key), trp_moving_track(keys->moving[group], lane));
}

bool trp_clip_codes_joint(const trp_clip *clip, uint32_t joint, trp_channel channel)
{
    const trp_keys *keys = &clip->keys;
    const uint32_t moving = keys->moving[joint / TRP_GROUP_LANES * TRP_JOINT_CHANNELS + channel],
                   lane = joint % TRP_GROUP_LANES;
    if (!(moving >> lane & 1))
        return false;
    /* A constant may lie in a spare lane, as fields with no bits. */
    const uint32_t track = trp_moving_track(moving, lane);
    bool moves = keys->segment_count > 1 ||
                 keys->blocks[track / TRP_GROUP_LANES].forms[track % TRP_GROUP_LANES] == TRP_FORM_FOUR_FIELDS;
    for (uint32_t i = 0; i < TRP_BLOCK_PLANES && !moves; i++)
        moves = trp_field_mask(&keys->segments->planes[trp_track_field(keys, track, i) / TRP_GROUP_LANES],
                               track % TRP_GROUP_LANES) != 0;
    return moves;
}

bool trp_clip_codes_morph(const trp_clip *clip, uint32_t morph)
{
    return clip->keys.moving[clip->keys.joint_group_count + morph / TRP_GROUP_LANES] >> morph % TRP_GROUP_LANES & 1;
}
