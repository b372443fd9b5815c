/* Gives the result the body's clips and the libraries'. Each borrows its keys, and plays through a map. */
#include "asset/clip/marks.h"
#include "asset/compose/library_fit.h"
#include "base/math3d.h"

/* Lends one source's clips. */
typedef struct lending {
    trp_composer *composer;
    const trp_asset *source;
    const char *label;
    trp_clip_map to_result; /* from the source's joints, in scratch */
    bool is_same_rig;       /* the result has the source's very joints and morphs */
    float leg_ratio;
    const trp_clip_map **maps; /* the result's, for each of the source's and lastly for none; NULL until needed */
} lending;

/* What a joint takes through `inner` and then `outer`. */
static trp_joint_source chain(const trp_joint_source *outer, const trp_joint_source *inner)
{
    return (trp_joint_source){inner->joint,
                              outer->channels & inner->channels,
                              trp_adjust_rotation(outer, inner->turn),
                              trp_adjust_vector(outer, TRP_CHANNEL_TRANSLATION, inner->offset),
                              outer->stretch * inner->stretch,
                              trp_vec3_mul(outer->growth, inner->growth)};
}

/* inner is the map that a clip has already, or NULL. */
static trp_status add_map(const lending *l, const trp_clip_map *inner, const trp_clip_map **added)
{
    trp_asset *result = l->composer->result;
    trp_clip_map *map = &result->clip_maps[result->clip_map_count++];
    *map = (trp_clip_map){.source = inner ? inner->source : l->source,
                          .target = result,
                          .joints =
                              TRP_COPY(&result->arena, trp_joint_source, l->to_result.joints, result->info.joint_count),
                          .morphs = TRP_COPY(&result->arena, uint32_t, l->to_result.morphs, result->info.morph_count)};
    if (!map->joints || !map->morphs)
        return TRP_FAIL_MEMORY(l->composer->err);
    for (uint32_t i = 0; inner && i < result->info.morph_count; i++)
        map->morphs[i] = map->morphs[i] == TRP_NONE ? TRP_NONE : inner->morphs[map->morphs[i]];
    for (trp_joint_source *joint = map->joints; joint != map->joints + result->info.joint_count; joint++) {
        if (inner && joint->channels != 0)
            *joint = chain(joint, &inner->joints[joint->joint]);
        if (!trp_vec3_is_finite(joint->offset) || !isfinite(joint->stretch) || !trp_vec3_is_finite(joint->growth))
            return TRP_FAIL(l->composer->err, TRP_ERR_UNSUPPORTED, "%s: its size is too far from the body's", l->label);
    }
    *added = map;
    return trp_clip_map_finish(map, &result->arena) ? TRP_OK : TRP_FAIL_MEMORY(l->composer->err);
}

static trp_status name_clip(const lending *l, trp_clip *clip)
{
    trp_asset *result = l->composer->result;
    const char *wanted = clip->info.name;
    uint32_t number = 1;
    while (clip->info.name && trp_asset_find_clip(result, clip->info.name) != TRP_NONE)
        clip->info.name = trp_arena_printf(&result->arena, "%s.%u", wanted, ++number);
    if (!clip->info.name)
        return TRP_FAIL_MEMORY(l->composer->err);
    if (number == 1)
        return TRP_OK;
    return trp_compose_warn(l->composer, l->label,
                            trp_arena_printf(&l->composer->scratch,
                                             "there is already a clip named '%s', so this one is '%s'", wanted,
                                             clip->info.name));
}

static trp_status scale_motion(const lending *l, trp_clip *clip)
{
    if (l->leg_ratio == 1 || clip->motion_count == 0)
        return TRP_OK;
    trp_motion_key *motion = TRP_COPY(&l->composer->result->arena, trp_motion_key, clip->motion, clip->motion_count);
    if (!motion)
        return TRP_FAIL_MEMORY(l->composer->err);
    for (trp_motion_key *key = motion; key != motion + clip->motion_count; key++) {
        key->x *= l->leg_ratio;
        key->z *= l->leg_ratio;
        if (!isfinite(key->x) || !isfinite(key->z))
            return TRP_FAIL(l->composer->err, TRP_ERR_UNSUPPORTED, "%s: its size is too far from the body's", l->label);
    }
    clip->motion = motion;
    return TRP_OK;
}

static trp_status lend_clip(const lending *l, uint32_t index, bool is_library)
{
    trp_asset *result = l->composer->result;
    trp_clip clip = l->source->clips[index];
    if (!clip.lender) {
        clip.lender = l->source;
        clip.lender_clip = index;
    }
    if (clip.map || !l->is_same_rig) {
        const trp_clip_map **map =
            &l->maps[clip.map ? (size_t)(clip.map - l->source->clip_maps) : l->source->clip_map_count];
        if (!*map)
            TRP_TRY(add_map(l, clip.map, map));
        clip.map = *map;
    }
    /* Either asset may still be given more events. */
    clip.events = TRP_COPY(&result->arena, trp_clip_event, clip.events, clip.event_count);
    clip.event_capacity = 0;
    if (!clip.events || !trp_list_marks(&clip, &result->arena))
        return TRP_FAIL_MEMORY(l->composer->err);
    TRP_TRY(scale_motion(l, &clip));
    if (is_library) {
        TRP_TRY(name_clip(l, &clip));
        TRP_TRY(trp_fit_contacts(l->composer, l->source, &clip));
    }
    result->clips[result->info.clip_count++] = clip;
    return TRP_OK;
}

/* The body's own clips follow its joints to their new places, and drive a part's morphs by name. */
static void follow_body(const trp_composer *composer, trp_clip_map *map)
{
    const trp_clip_source *body = &composer->sources[0];
    const trp_asset *result = composer->result;
    for (uint32_t i = 0; i < result->info.joint_count; i++)
        map->joints[i] = TRP_UNCHANGED_SOURCE(0, 0);
    for (uint32_t i = 0; i < body->rig.count; i++)
        map->joints[composer->pieces ? composer->pieces[0].joints[i] : i] = TRP_UNCHANGED_SOURCE(i, body->moved[i]);
    for (uint32_t i = 0; i < result->info.morph_count; i++)
        map->morphs[i] = i < body->asset->info.morph_count ? i : trp_find_moved_morph(body, result, i);
}

static trp_status lend_clips(trp_composer *composer, uint32_t index)
{
    const trp_asset_info *info = &composer->result->info;
    const trp_asset *source = composer->sources[index].asset;
    lending l = {composer,
                 source,
                 index == 0 ? "the body" : trp_library_label(composer, index - 1),
                 {.joints = TRP_NEW(&composer->scratch, trp_joint_source, info->joint_count),
                  .morphs = TRP_NEW(&composer->scratch, uint32_t, info->morph_count)},
                 .is_same_rig = index == 0 && !composer->pieces,
                 .leg_ratio = 1,
                 .maps = TRP_NEW(&composer->scratch, const trp_clip_map *, (size_t)source->clip_map_count + 1)};
    if (!l.to_result.joints || !l.to_result.morphs || !l.maps)
        return TRP_FAIL_MEMORY(composer->err);
    if (index == 0)
        follow_body(composer, &l.to_result);
    else
        TRP_TRY(trp_fit_library(composer, index - 1, &l.to_result, &l.leg_ratio));
    for (uint32_t i = 0; i < source->info.clip_count; i++)
        TRP_TRY(lend_clip(&l, i, index != 0));
    return TRP_OK;
}

trp_status trp_join_clips(trp_composer *composer)
{
    trp_asset *result = composer->result;
    uint64_t clip_count = 0, map_count = 0;
    for (uint32_t i = 0; i <= composer->desc.library_count; i++) {
        clip_count += composer->sources[i].asset->info.clip_count;
        map_count += (uint64_t)composer->sources[i].asset->clip_map_count + 1;
    }
    if (clip_count > TRP_MAX_CLIPS)
        return TRP_FAIL(composer->err, TRP_ERR_LIMIT, "an asset holds at most %d clips", TRP_MAX_CLIPS);
    result->clips = TRP_NEW(&result->arena, trp_clip, (size_t)clip_count);
    result->clip_maps = TRP_NEW(&result->arena, trp_clip_map, (size_t)map_count);
    result->info.clip_count = result->clip_map_count = 0;
    if (!result->clips || !result->clip_maps)
        return TRP_FAIL_MEMORY(composer->err);
    for (uint32_t i = 0; i <= composer->desc.library_count; i++) {
        TRP_TRY(lend_clips(composer, i));
        result->info.max_error_m = fmaxf(result->info.max_error_m, composer->sources[i].asset->info.max_error_m);
    }
    return TRP_OK;
}
