/* Finds what each source's clips move. All else keeps the body's own rest pose, and costs nothing to play. */
#include "asset/compose/composer.h"
#include "base/math3d.h"

/* Exporters leave values such as 1e-21 in a rest pose, which a clip holds as 0. */
static bool is_apart(trp_vec3 key, trp_vec3 rest)
{
    return trp_vec3_distance(key, rest) > 1e-6F * trp_vec3_length(rest) + 1e-9F;
}

static uint32_t moved_channels(const trp_clip *clip, uint32_t joint, const trp_transform *rest)
{
    const trp_transform first = trp_clip_joint_key(clip, 0, joint);
    const bool differs[TRP_JOINT_CHANNELS] = {
        [TRP_CHANNEL_ROTATION] = trp_quat_angle(first.rotation, rest->rotation) > 1e-6F,
        [TRP_CHANNEL_TRANSLATION] = is_apart(first.translation, rest->translation),
        [TRP_CHANNEL_SCALE] = is_apart(first.scale, rest->scale)};
    uint32_t channels = 0;
    for (trp_channel channel = 0; channel < TRP_JOINT_CHANNELS; channel++)
        channels |= (uint32_t)(differs[channel] || trp_clip_joint_moves(clip, joint, channel)) << channel;
    return channels;
}

static bool survey(trp_clip_source *source, trp_arena *arena)
{
    const trp_asset *asset = source->asset;
    source->moved = TRP_NEW(arena, uint8_t, asset->info.joint_count);
    source->moved_morphs = TRP_NEW(arena, bool, asset->info.morph_count);
    if (!source->moved || !source->moved_morphs || !trp_rest_rig_make(asset, arena, &source->rig))
        return false;
    for (uint32_t index = 0; index < asset->info.clip_count; index++) {
        const trp_clip *clip = &asset->clips[index];
        for (uint32_t i = 0; i < asset->info.joint_count; i++)
            source->moved[i] |= (uint8_t)moved_channels(clip, i, &asset->joints[i].rest);
        for (uint32_t i = 0; i < asset->info.morph_count; i++)
            source->moved_morphs[i] |=
                trp_clip_morph_moves(clip, i) || trp_clip_morph_key(clip, 0, i) != asset->morphs[i].rest_weight;
    }
    return true;
}

trp_status trp_survey_clips(trp_composer *composer)
{
    for (uint32_t i = 0; i <= composer->desc.library_count; i++) {
        if (!survey(&composer->sources[i], &composer->scratch))
            return TRP_FAIL_MEMORY(composer->err);
    }
    return TRP_OK;
}
