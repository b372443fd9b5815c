/* From a recipe to one character's morph weights, eight to a vector. */
#ifndef TRP_POSE_KERNEL_WIDE_MORPH_WEIGHTS_H
#define TRP_POSE_KERNEL_WIDE_MORPH_WEIGHTS_H

#include "asset/clip/map.h"
#include "pose/kernel/wide/sample.h"

TRP_VECTOR trp_wf sample_morph_tracks(trp_clip_place place, uint32_t group)
{
    const trp_keys *keys = &place.clip->keys;
    const uint32_t moving = keys->moving[keys->joint_group_count + group], first = moving >> TRP_GROUP_LANES;
    const float *constants = keys->constants[keys->joint_group_count + group];
    if ((uint8_t)moving == 0)
        return trp_wf_load(constants);
    const key_pair pair = find_keys(place);
    float room[1 + 2 * TRP_GROUP_LANES] = {0}, *values = room + 1; /* its fields lie in at most two planes */
    for (size_t plane = first / TRP_GROUP_LANES; plane < trp_group_count(trp_moving_track(moving, TRP_GROUP_LANES));
         plane++)
        trp_wf_store(values + (plane - first / TRP_GROUP_LANES) * TRP_GROUP_LANES,
                     trp_wf_lerp(decode_plane(&pair.before.planes[plane], pair.before.bytes, false),
                                 decode_plane(&pair.after.planes[plane], pair.after.bytes, false),
                                 trp_wf_splat(pair.fraction)));
    return spread_values(values + first % TRP_GROUP_LANES, moving, constants);
}

/* Replaces the weights of a group's morphs that the clip's map takes. */
static void sample_mapped_morphs(trp_clip_place place, uint32_t group, float *weights)
{
    const trp_clip_map *map = place.clip->map;
    const uint32_t first = group * TRP_GROUP_LANES;
    float sampled[TRP_GROUP_LANES] = {0};
    uint32_t sampled_group = TRP_NONE;
    for (uint32_t lane = 0; lane < TRP_GROUP_LANES && first + lane < map->target->info.morph_count; lane++) {
        const uint32_t source = map->morphs[first + lane];
        if (source == TRP_NONE)
            continue;
        if (source / TRP_GROUP_LANES != sampled_group) {
            sampled_group = source / TRP_GROUP_LANES;
            trp_wf_store(sampled, sample_morph_tracks(place, sampled_group));
        }
        weights[lane] = sampled[source % TRP_GROUP_LANES];
    }
}

TRP_VECTOR trp_wf sample_morphs(trp_clip_place place, uint32_t group, trp_wf rest)
{
    if (!place.clip)
        return rest;
    if (!place.clip->map)
        return sample_morph_tracks(place, group);
    float weights[TRP_GROUP_LANES];
    trp_wf_store(weights, rest);
    sample_mapped_morphs(place, group, weights);
    return trp_wf_load(weights);
}

TRP_VECTOR trp_wf layer_morphs(const trp_recipe_layer *layer, trp_layer_side side, uint32_t group, trp_wf rest)
{
    trp_wf mixed = sample_morphs(trp_sample_place(&layer->samples[0], side), group, rest);
    for (uint32_t i = 1; i < layer->sample_count; i++) {
        const trp_wf sample = sample_morphs(trp_sample_place(&layer->samples[i], side), group, rest);
        mixed = trp_wf_lerp(mixed, sample, trp_wf_splat(layer->samples[i].mix));
    }
    return mixed;
}

static void blend_morph_group(const trp_asset *asset, uint32_t count, const trp_recipe *recipe, uint32_t group,
                              float *weights)
{
    float lanes[TRP_GROUP_LANES] = {0};
    for (uint32_t lane = 0; lane < count; lane++)
        lanes[lane] = asset->morphs[group * TRP_GROUP_LANES + lane].rest_weight;
    const trp_wf rest = trp_wf_load(lanes);

    trp_wf result = rest;
    for (uint32_t i = 0; i < recipe->layer_count; i++) {
        const trp_recipe_layer *layer = &recipe->layers[i];
        for (uint32_t lane = 0; lane < count; lane++)
            lanes[lane] = trp_layer_weight(layer, trp_morph_column(asset, group * TRP_GROUP_LANES + lane));
        const trp_wf t = trp_wf_load(lanes), pose = layer_morphs(layer, TRP_SIDE_POSE, group, rest);
        if (layer->blend == TRP_BLEND_ADDITIVE)
            result = trp_wf_madd(trp_wf_sub(pose, layer_morphs(layer, TRP_SIDE_REFERENCE, group, rest)), t, result);
        else
            result = trp_wf_lerp(result, pose, t);
    }
    trp_wf_store(lanes, result);
    memcpy(weights, lanes, count * sizeof *weights);
}

static void blend_morphs(const trp_asset *asset, const trp_recipe *recipe, float *weights)
{
    for (uint32_t first = 0; first < asset->info.morph_count; first += TRP_GROUP_LANES) {
        const uint32_t count = TRP_MIN(asset->info.morph_count - first, (uint32_t)TRP_GROUP_LANES);
        blend_morph_group(asset, count, recipe, first / TRP_GROUP_LANES, &weights[first]);
    }
}

#endif
