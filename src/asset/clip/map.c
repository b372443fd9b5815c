#include "asset/clip/map.h"

#include "base/math3d.h"

static bool takes(const trp_joint_source *source, trp_channel channel)
{
    return source->channels >> channel & 1;
}

static bool is_all(trp_vec3 v, float value)
{
    return v.x == value && v.y == value && v.z == value;
}

bool trp_source_adjusts(const trp_joint_source *source, trp_channel channel)
{
    const bool turns = !is_all((trp_vec3){source->turn.x, source->turn.y, source->turn.z}, 0);
    const bool changes[TRP_JOINT_CHANNELS] = {[TRP_CHANNEL_ROTATION] = turns,
                                              [TRP_CHANNEL_TRANSLATION] =
                                                  turns || source->stretch != 1 || !is_all(source->offset, 0),
                                              [TRP_CHANNEL_SCALE] = !is_all(source->growth, 1)};
    return takes(source, channel) && changes[channel];
}

trp_quat trp_adjust_rotation(const trp_joint_source *source, trp_quat rotation)
{
    return trp_quat_mul(source->turn, rotation);
}

trp_vec3 trp_adjust_vector(const trp_joint_source *source, trp_channel channel, trp_vec3 value)
{
    if (channel == TRP_CHANNEL_SCALE)
        return trp_vec3_mul(value, source->growth);
    return trp_vec3_add(source->offset, trp_vec3_scale(trp_quat_rotate(source->turn, value), source->stretch));
}

trp_transform trp_clip_joint_key(const trp_clip *clip, uint32_t key, uint32_t joint)
{
    if (!clip->map)
        return trp_clip_decode_joint(clip, key, joint);
    const trp_joint_source *source = &clip->map->joints[joint];
    trp_transform local = clip->map->target->joints[joint].rest;
    if (source->channels == 0)
        return local;
    const trp_transform taken = trp_clip_decode_joint(clip, key, source->joint);
    if (takes(source, TRP_CHANNEL_ROTATION))
        local.rotation = trp_adjust_rotation(source, taken.rotation);
    if (takes(source, TRP_CHANNEL_TRANSLATION))
        local.translation = trp_adjust_vector(source, TRP_CHANNEL_TRANSLATION, taken.translation);
    if (takes(source, TRP_CHANNEL_SCALE))
        local.scale = trp_adjust_vector(source, TRP_CHANNEL_SCALE, taken.scale);
    return local;
}

float trp_clip_morph_key(const trp_clip *clip, uint32_t key, uint32_t morph)
{
    const uint32_t source = clip->map ? clip->map->morphs[morph] : morph;
    if (clip->map && source == TRP_NONE)
        return clip->map->target->morphs[morph].rest_weight;
    return trp_clip_decode_morph(clip, key, source);
}

bool trp_clip_joint_moves(const trp_clip *clip, uint32_t joint, trp_channel channel)
{
    if (!clip->map)
        return trp_clip_codes_joint(clip, joint, channel);
    const trp_joint_source *source = &clip->map->joints[joint];
    return takes(source, channel) && trp_clip_codes_joint(clip, source->joint, channel);
}

bool trp_clip_morph_moves(const trp_clip *clip, uint32_t morph)
{
    const uint32_t source = clip->map ? clip->map->morphs[morph] : morph;
    return source != TRP_NONE && trp_clip_codes_morph(clip, source);
}

static void add_lane(trp_group_sources *group, uint8_t lane, const trp_joint_source *source)
{
    const uint16_t from_group = (uint16_t)(source->joint / TRP_GROUP_LANES);
    uint32_t place = 0;
    while (place < group->group_count && group->groups[place] != from_group)
        place++;
    if (place == group->group_count)
        group->groups[group->group_count++] = from_group;

    for (trp_channel kind = 0; kind < TRP_JOINT_CHANNELS; kind++) {
        trp_channel_sources *channel = &group->channels[kind];
        if (takes(source, kind))
            channel->lanes[channel->lane_count++] =
                (trp_lane_source){from_group, (uint8_t)(source->joint % TRP_GROUP_LANES), lane};
        channel->adjusted_lanes |= (uint8_t)(trp_source_adjusts(source, kind) << lane);
    }
}

bool trp_clip_map_finish(trp_clip_map *map, trp_arena *arena)
{
    const uint32_t joint_count = map->target->info.joint_count;
    trp_group_sources *groups = TRP_NEW(arena, trp_group_sources, trp_group_count(joint_count));
    for (uint32_t joint = 0; groups && joint < joint_count; joint++) {
        if (map->joints[joint].channels != 0)
            add_lane(&groups[joint / TRP_GROUP_LANES], (uint8_t)(joint % TRP_GROUP_LANES), &map->joints[joint]);
    }
    map->groups = groups;
    return groups != NULL;
}
