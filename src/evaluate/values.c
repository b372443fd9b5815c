/* Where poses are values: blended by an animator's masks, and played on its layers. */
#include "base/desc.h"
#include "play/animator.h"
#include "pose/adjust/joints.h"

static trp_status check_blend(const trp_pose *pose, const trp_blend_desc *desc, trp_error *err)
{
    TRP_TRY(trp_check_reserved(desc->reserved, "trp_blend_desc", err));
    if (!pose || !desc->source || desc->blend > TRP_BLEND_MESH_SPACE)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "blending needs a pose, a source and a trp_blend");
    if (desc->source->asset != pose->asset || (desc->reference && desc->reference->asset != pose->asset) ||
        (desc->animator && desc->animator->asset != pose->asset))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the poses and the animator must all be of one asset");
    if (desc->mask != 0 && (!desc->animator || desc->mask >= trp_mask_count(desc->animator)))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "mask %u needs the animator that made it", desc->mask);
    return TRP_OK;
}

/* The pose that is being written is read from its spare copy. */
static const trp_clip *clip_of(const trp_pose *read, const trp_pose *written)
{
    return !read ? NULL : read == written ? &written->spare_clip : &read->clip;
}

static void note_blend(trp_pose *pose, const trp_blend_desc *desc)
{
    const uint32_t joint_count = pose->asset->info.joint_count;
    const float *mask = desc->mask ? trp_mask_weights(desc->animator, desc->mask) : NULL;
    for (uint32_t i = 0; pose->overrides.state.is_evaluated && i < trp_item_count(pose->asset); i++) {
        if (!mask || mask[i < joint_count ? i : trp_morph_column(pose->asset, i - joint_count)] > 0)
            trp_note_override(pose, i, TRP_BY_BLEND);
    }
}

trp_status trp_pose_blend(trp_pose *pose, const trp_blend_desc *desc, float weight, trp_error *err)
{
    trp_blend_desc ours;
    TRP_TRY(TRP_DESC_COPY(trp_blend_desc, &ours, desc, err));
    TRP_TRY(check_blend(pose, &ours, err));
    TRP_TRY(trp_check_weight(weight, err));
    if (weight > 0)
        note_blend(pose, &ours);
    if (weight == 1 && ours.mask == 0 && ours.blend != TRP_BLEND_ADDITIVE) {
        trp_copy_locals(&pose->locals, &ours.source->locals);
        trp_pose_changed(pose);
    } else if (weight > 0) {
        trp_recipe recipe;
        recipe.layer_count = 2;
        recipe.layers[0] =
            (trp_recipe_layer){.weight = 1, .sample_count = 1, .samples = {{.clip = &pose->spare_clip, .mix = 1}}};
        recipe.layers[1] = (trp_recipe_layer){ours.mask ? trp_mask_weights(ours.animator, ours.mask) : NULL,
                                              weight,
                                              ours.blend,
                                              1,
                                              {{clip_of(ours.source, pose), clip_of(ours.reference, pose), .mix = 1}}};
        trp_copy_locals(&pose->spare, &pose->locals);
        trp_pose_follow(pose, &recipe);
    }
    return TRP_OK;
}

trp_status trp_animator_add_pose(trp_animator *animator, const trp_pose *pose, uint32_t *clip, trp_error *err)
{
    if (!animator || !pose || !clip || pose->asset != animator->asset)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT,
                        "this needs an animator, a pose of its asset, and somewhere for the clip to go");
    if (animator->tracked)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "a pose plays on the CPU only, and a crowd or a feed is in use");
    if (animator->clip_count >= TRP_MAX_CLIPS)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "an animator has at most %d clips and poses", TRP_MAX_CLIPS);
    /* The animator's list is the asset's own until the first pose, and then doubles its room for them as it must. */
    const uint32_t poses = animator->clip_count - animator->asset->info.clip_count;
    trp_clip *clips = (trp_clip *)animator->clips;
    if ((poses & (poses - 1)) == 0)
        clips = TRP_LONGER(&animator->arena, trp_clip, clips, animator->clip_count, TRP_MAX(poses, 1));
    const char *name = trp_arena_printf(&animator->arena, "#pose %u", poses);
    if (!clips || !name)
        return TRP_FAIL_MEMORY(err);
    *clip = animator->clip_count++;
    clips[*clip] = pose->clip;
    clips[*clip].info.name = name;
    animator->clips = clips;
    return TRP_OK;
}
