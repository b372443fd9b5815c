#include "bake/edit/asset_source.h"

#include <string.h>

#include "asset/clip/footfalls.h"
#include "bake/clip/curve.h"

trp_status trp_source_rig_from_asset(trp_reader *reader, const trp_asset *asset)
{
    trp_source *source = reader->source;
    *source =
        (trp_source){.format = "Troupe", .unit_m = 1, .axes = {TRP_AXIS_X, TRP_AXIS_Y, TRP_AXIS_Z}, .baked = asset};
    for (uint32_t i = 0; i < asset->info.joint_count; i++) {
        const trp_joint *joint = &asset->joints[i];
        trp_source_node *node = TRP_PUSH(reader->arena, &source->nodes);
        if (!node)
            return TRP_FAIL_MEMORY(reader->err);
        *node = (trp_source_node){joint->name, joint->parent, joint->owner, joint->kind, joint->rest, joint->part};
    }
    for (uint32_t i = 0; i < asset->info.morph_count; i++) {
        trp_source_morph *morph = TRP_PUSH(reader->arena, &source->morphs);
        if (!morph)
            return TRP_FAIL_MEMORY(reader->err);
        *morph = (trp_source_morph){asset->morphs[i].name, asset->morphs[i].joint, asset->morphs[i].rest_weight};
    }
    return TRP_OK;
}

static trp_value decode(const trp_clip *clip, uint32_t key, uint32_t target, trp_source_path path)
{
    if (path == TRP_PATH_MORPH)
        return (trp_value){{trp_clip_morph_key(clip, key, target)}};
    const trp_transform local = trp_clip_joint_key(clip, key, target);
    trp_value channels[TRP_JOINT_CHANNELS];
    trp_set_joint_in(channels, 0, &local);
    return channels[path];
}

/* Rotations are always given, since another file's rest pose may differ. */
static bool stays_at_rest(const trp_asset *asset, const trp_clip *clip, const trp_source_track *track)
{
    if (track->key_count > 1 || track->path == TRP_PATH_ROTATION)
        return false;
    const trp_value value = decode(clip, 0, track->target, track->path);
    if (track->path == TRP_PATH_MORPH)
        return value.c[0] == asset->morphs[track->target].rest_weight;
    const trp_transform *rest = &asset->joints[track->target].rest;
    const trp_vec3 at_rest = track->path == TRP_PATH_SCALE ? rest->scale : rest->translation;
    return trp_flush_tiny(trp_vec3_distance(value.vector, at_rest) / 2) == 0; /* a clip holds 1e-21 as 0 */
}

static trp_status add_track(trp_reader *reader, const trp_asset *asset, const trp_clip *clip, trp_source_track track,
                            trp_source_clip *to)
{
    const bool moves = track.path == TRP_PATH_MORPH ? trp_clip_morph_moves(clip, track.target)
                                                    : trp_clip_joint_moves(clip, track.target, (trp_channel)track.path);
    track.key_count = moves ? clip->info.key_count : 1;
    if (stays_at_rest(asset, clip, &track))
        return TRP_OK;

    const size_t components = trp_path_components(track.path);
    track.values = TRP_NEW(reader->arena, float, track.key_count *components);
    trp_source_track *added = track.values ? TRP_PUSH(reader->arena, &to->tracks) : NULL;
    if (!added)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t key = 0; key < track.key_count; key++) {
        const trp_value value = decode(clip, key, track.target, track.path);
        memcpy(&track.values[key * components], value.c, components * sizeof(float));
    }
    *added = track;
    return TRP_OK;
}

static trp_status add_clip(trp_reader *reader, const trp_asset *asset, const trp_clip *clip)
{
    const trp_clip_info *info = &clip->info;
    TRP_TRY(TRP_CHECK_LIMIT(reader, max_clip_seconds, (uint64_t)info->duration_s, "seconds in a clip"));
    TRP_TRY(trp_reserve_decompressed(
        reader, (uint64_t)info->key_count *
                    (sizeof(double) + sizeof(float[TRP_GROUP_LANES]) * 4 / 3 * clip->keys.plane_count)));
    double *times = TRP_NEW(reader->arena, double, info->key_count);
    trp_source_clip *to = times ? TRP_PUSH(reader->arena, &reader->source->clips) : NULL;
    if (!to)
        return TRP_FAIL_MEMORY(reader->err);
    *to = (trp_source_clip){.name = info->name, .duration_s = info->duration_s};
    for (uint32_t key = 0; key < info->key_count; key++) {
        const double place =
            clip->key_phases ? (double)clip->key_phases[key] / TRP_PHASE_END : key / (info->key_count - 1.0);
        times[key] = place * info->duration_s;
    }

    const trp_pose_shape shape = {asset->info.joint_count, asset->info.morph_count};
    for (uint32_t track_index = 0; track_index < trp_track_count(shape); track_index++) {
        const trp_source_path path = trp_track_path(shape, track_index);
        const uint32_t target =
            path == TRP_PATH_MORPH ? track_index - trp_morph_track(shape, 0) : track_index / TRP_JOINT_CHANNELS;
        TRP_TRY(add_track(reader, asset, clip, (trp_source_track){.target = target, .path = path, .times = times}, to));
    }
    if (info->mode != TRP_PLAY_LOOP)
        TRP_TRY(trp_warn(reader, "the mode of clip '%s' is left behind, so it loops", info->name));
    if (clip->event_count == 0 && !trp_has_marked_footfalls(clip) && clip->motion_count == 0)
        return (info->window_count | info->curve_count) == 0
                   ? TRP_OK
                   : trp_warn(reader, "the windows and curves of clip '%s' are left behind", info->name);
    return trp_warn(reader, "the events, footfalls and root motion of clip '%s' are left behind", info->name);
}

trp_status trp_source_clips_from_asset(trp_reader *reader, const trp_asset *asset)
{
    for (uint32_t i = 0; i < asset->info.clip_count; i++)
        TRP_TRY(add_clip(reader, asset, &asset->clips[i]));
    return TRP_OK;
}
