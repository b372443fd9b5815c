/* Reading a clip between two keys, eight tracks at a time. */
#ifndef TRP_POSE_KERNEL_WIDE_SAMPLE_H
#define TRP_POSE_KERNEL_WIDE_SAMPLE_H

#include "pose/kernel/wide/algebra.h"
#include "pose/kernel/workspace.h"
#include "pose/layer.h"

typedef struct group_list {
    const trp_plan_group *groups;
    uint32_t count;
} group_list;

/* Two neighbouring keys, and how far to go from one to the other. */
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

/* One component's integers, in one key. low_bytes is the tracks' own, passed apart so that it can be a constant. */
TRP_VECTOR trp_wf unpack_plane(const trp_track_group *tracks, const uint8_t *key, size_t component, size_t low_bytes)
{
    return trp_wf_unpack(key + tracks->key_offset + component * tracks->plane_bytes, low_bytes,
                         tracks->coding->shuffle);
}

TRP_VECTOR trp_wf sample_plane(const trp_track_group *tracks, key_pair keys, uint32_t component, size_t low_bytes)
{
    const trp_wf steps =
        trp_wf_lerp(unpack_plane(tracks, keys.before, component, low_bytes),
                    unpack_plane(tracks, keys.after, component, low_bytes), trp_wf_splat(keys.fraction));
    return trp_wf_madd(steps, trp_wf_load(tracks->coding->step), load_plane(tracks->origin, component));
}

TRP_VECTOR wide_vec3 sample_vectors(const trp_track_group *tracks, key_pair keys, size_t low_bytes)
{
    return (wide_vec3){sample_plane(tracks, keys, 0, low_bytes), sample_plane(tracks, keys, 1, low_bytes),
                       sample_plane(tracks, keys, 2, low_bytes)};
}

/* Slerp between two keys a and b, as a lerp at a corrected fraction:
 *     t + by_square * |b - a|^2 + by_fourth * |b - a|^4 + by_lean * (a . (b - a)).
 * It is slerp.h's method with fewer terms: keys are at most 90 degrees apart, where two come within 6e-6 radians. */
typedef struct key_pace {
    trp_wf t, by_square, by_fourth;
    trp_wf by_lean;
} key_pace;

TRP_VECTOR key_pace pace_between_keys(float t)
{
    const float s = 2 * t - 1, spread = t * (1 - t), envelope = -2 * s * spread;
    /* Rounding leaves one key a little longer than the other, and the longer would pull the result its way. The
     * difference is a . chord + gap, and taking it back out is the term in `spread`. */
    return (key_pace){trp_wf_splat(t), trp_wf_splat((envelope * 0.1657668F - spread) / 2),
                      trp_wf_splat(envelope * (0.039065F / 4 + 0.0392744F / 4 * s * s)), trp_wf_splat(-spread)};
}

TRP_VECTOR wide_quat unpack_rotations(const trp_track_group *tracks, const uint8_t *key, size_t low_bytes)
{
    const wide_quat steps = {unpack_plane(tracks, key, 0, low_bytes), unpack_plane(tracks, key, 1, low_bytes),
                             unpack_plane(tracks, key, 2, low_bytes), unpack_plane(tracks, key, 3, low_bytes)};
    return quat_madd(steps, trp_wf_load(tracks->coding->step), quat_load(tracks->origin));
}

/* Neighbouring keys share a hemisphere and are of nearly unit length, so this needs no sign and no square root. */
TRP_VECTOR wide_quat sample_rotations(const trp_track_group *tracks, key_pair keys, const key_pace *pace,
                                      size_t low_bytes)
{
    const wide_quat a = unpack_rotations(tracks, keys.before, low_bytes),
                    b = unpack_rotations(tracks, keys.after, low_bytes);
    const wide_quat chord = {trp_wf_sub(b.x, a.x), trp_wf_sub(b.y, a.y), trp_wf_sub(b.z, a.z), trp_wf_sub(b.w, a.w)};
    const trp_wf square = quat_dot(chord, chord);
    const trp_wf t = trp_wf_madd(trp_wf_madd(square, pace->by_fourth, pace->by_square), square,
                                 trp_wf_madd(quat_dot(a, chord), pace->by_lean, pace->t));
    return quat_madd(chord, t, a);
}

/* Planes of over 16 bytes are rare, and are kept out of the loop so that it has the registers to itself. */
static TRP_NO_INLINE void sample_long_planes(const trp_track_group *tracks, const key_pair *keys, trp_channel kind,
                                             float *own)
{
    const key_pace pace = pace_between_keys(keys->fraction);
    if (kind == TRP_CHANNEL_ROTATION)
        quat_store(own, sample_rotations(tracks, *keys, &pace, tracks->low_bytes));
    else
        vec3_store(own, sample_vectors(tracks, *keys, tracks->low_bytes));
}

/* Gives where the result is: in `own`, unless the tracks are constant. */
TRP_VECTOR const float *sample_channel(const trp_track_group *tracks, const key_pair *keys, const key_pace *pace,
                                       trp_channel kind, trp_transform_lanes *all_own, size_t group)
{
    if (!tracks->coding)
        return tracks->origin;
    float *own = trp_lanes_channel(&all_own[group], kind);
    if (tracks->low_bytes != 0) {
        const key_pair copy = *keys;
        sample_long_planes(tracks, &copy, kind, own);
    } else if (kind == TRP_CHANNEL_ROTATION)
        quat_store(own, sample_rotations(tracks, *keys, pace, 0));
    else
        vec3_store(own, sample_vectors(tracks, *keys, 0));
    return own;
}

static void sample_rest(const trp_asset *asset, group_list list, const trp_working_pose *working)
{
    for (uint32_t i = 0; i < list.count; i++) {
        const size_t group = list.groups[i].index;
        const float **channels = &working->channels[group * TRP_JOINT_CHANNELS];
        channels[TRP_CHANNEL_ROTATION] = asset->rest_lanes[group].rotation[0];
        channels[TRP_CHANNEL_TRANSLATION] = asset->rest_lanes[group].translation[0];
        channels[TRP_CHANNEL_SCALE] = asset->rest_lanes[group].scale[0];
    }
}

static void sample_joints(const trp_asset *asset, trp_clip_place place, group_list list, trp_working_pose working)
{
    if (!place.clip) {
        sample_rest(asset, list, &working);
        return;
    }
    const key_pair keys = find_keys(place);
    const key_pace pace = pace_between_keys(keys.fraction);
    const trp_track_group *all_tracks = place.clip->joint_groups;
    for (const trp_plan_group *next = list.groups, *end = next + list.count; next != end; next++) {
        const size_t group = next->index;
        TRP_UNROLLED
        for (trp_channel kind = 0; kind < TRP_JOINT_CHANNELS; kind++) {
            const size_t channel = group * TRP_JOINT_CHANNELS + kind;
            working.channels[channel] = sample_channel(&all_tracks[channel], &keys, &pace, kind, working.own, group);
        }
    }
}

#endif
