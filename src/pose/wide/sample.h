/* Reading a clip between two keys, eight tracks at a time. */
#ifndef TRP_POSE_WIDE_SAMPLE_H
#define TRP_POSE_WIDE_SAMPLE_H

#include "pose/layer.h"
#include "pose/wide/slerp.h"
#include "pose/workspace.h"

typedef struct group_list {
    const trp_plan_group *groups;
    uint32_t count;
} group_list;

typedef struct key_pair {
    const uint8_t *before, *after;
    float fraction;
} key_pair;

TRP_VECTOR key_pair find_keys(trp_clip_place place)
{
    const trp_key_span span = trp_clip_seek(place.clip, place.phase);
    const uint8_t *before = place.clip->keys + (size_t)span.key * place.clip->key_stride;
    return (key_pair){before, before + place.clip->key_stride, span.fraction};
}

/* One component's integers, in one key. */
TRP_VECTOR trp_wf unpack_plane(const trp_track_group *tracks, const uint8_t *key, size_t component)
{
    const uint8_t *plane = key + tracks->key_offset + component * tracks->plane_bytes;
    return trp_wf_unpack(plane, plane + tracks->low_bytes, tracks->coding->shuffle);
}

TRP_VECTOR trp_wf sample_plane(const trp_track_group *tracks, const key_pair *keys, uint32_t component)
{
    const trp_wf steps = trp_wf_lerp(unpack_plane(tracks, keys->before, component),
                                     unpack_plane(tracks, keys->after, component), trp_wf_splat(keys->fraction));
    return trp_wf_madd(steps, trp_wf_load(tracks->coding->step), load_plane(tracks->origin, component));
}

/* Gives where the result is: in `own`, unless the tracks are constant. */
TRP_VECTOR const float *sample_vectors(const trp_track_group *tracks, const key_pair *keys, float *own)
{
    if (!tracks->coding)
        return tracks->origin;
    const trp_track_group local = *tracks; /* so that the stores cannot be thought to change it */
    TRP_UNROLLED
    for (uint32_t component = 0; component < 3; component++)
        store_plane(own, component, sample_plane(&local, keys, component));
    return own;
}

TRP_VECTOR wide_quat unpack_rotations(const trp_track_group *tracks, const uint8_t *key)
{
    const wide_quat steps = {unpack_plane(tracks, key, 0), unpack_plane(tracks, key, 1), unpack_plane(tracks, key, 2),
                             unpack_plane(tracks, key, 3)};
    return quat_madd(steps, trp_wf_load(tracks->coding->step), quat_load(tracks->origin));
}

/* Neighbouring keys share a hemisphere and are of nearly unit length, so this needs no sign and no square root. */
TRP_VECTOR const float *sample_rotations(const trp_track_group *tracks, const key_pair *keys, const slerp_pace *pace,
                                         float *own)
{
    if (!tracks->coding)
        return tracks->origin;
    const wide_quat a = unpack_rotations(tracks, keys->before), b = unpack_rotations(tracks, keys->after);
    const wide_quat chord = {trp_wf_sub(b.x, a.x), trp_wf_sub(b.y, a.y), trp_wf_sub(b.z, a.z), trp_wf_sub(b.w, a.w)};
    const trp_wf gap = trp_wf_mul(quat_dot(chord, chord), trp_wf_splat(0.5F));

    /* Rounding leaves one key a little longer than the other, and the longer would pull the result its way. */
    const trp_wf longer_by = trp_wf_add(quat_dot(a, chord), gap);
    const trp_wf pull = trp_wf_splat(keys->fraction * (1 - keys->fraction));
    quat_store(own, quat_madd(chord, trp_wf_nmadd(longer_by, pull, paced(pace, gap)), a));
    return own;
}

static void sample_rest(const trp_asset *asset, group_list list, const trp_draft *draft)
{
    for (uint32_t i = 0; i < list.count; i++) {
        const size_t group = list.groups[i].index;
        const float **channels = &draft->channels[group * TRP_JOINT_CHANNELS];
        channels[TRP_CHANNEL_ROTATION] = asset->rest_lanes[group].rotation[0];
        channels[TRP_CHANNEL_TRANSLATION] = asset->rest_lanes[group].translation[0];
        channels[TRP_CHANNEL_SCALE] = asset->rest_lanes[group].scale[0];
    }
}

static void sample_joints(const trp_asset *asset, trp_clip_place place, group_list list, trp_draft draft)
{
    if (!place.clip) {
        sample_rest(asset, list, &draft);
        return;
    }
    const key_pair keys = find_keys(place);
    const slerp_pace pace = pace_at(trp_wf_splat(keys.fraction));
    const trp_track_group *all_tracks = place.clip->joint_groups;
    for (uint32_t i = 0; i < list.count; i++) {
        const size_t group = list.groups[i].index;
        const trp_track_group *tracks = &all_tracks[group * TRP_JOINT_CHANNELS];
        const float **channels = &draft.channels[group * TRP_JOINT_CHANNELS];
        trp_transform_lanes *own = &draft.own[group];
        channels[TRP_CHANNEL_ROTATION] =
            sample_rotations(&tracks[TRP_CHANNEL_ROTATION], &keys, &pace, own->rotation[0]);
        channels[TRP_CHANNEL_TRANSLATION] =
            sample_vectors(&tracks[TRP_CHANNEL_TRANSLATION], &keys, own->translation[0]);
        channels[TRP_CHANNEL_SCALE] = sample_vectors(&tracks[TRP_CHANNEL_SCALE], &keys, own->scale[0]);
    }
}

#endif
