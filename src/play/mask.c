#include <string.h>

#include "base/desc.h"
#include "base/math3d.h"
#include "play/curves/mask_curves.h"
#include "play/snapshot/fingerprint.h"

enum {
    MAX_MASKS = UINT16_MAX
};

/* In radians, or as a part of a length: a clip this near to the rest pose is at rest. */
static const float ROUNDING = 1e-3F;

typedef struct mask_draft {
    const trp_asset *asset;
    float *weights;
    float *levels; /* scratch: each joint's level within one subtree, from 1; 0 outside it */
} mask_draft;

static trp_status find_joint(const trp_asset *asset, const char *name, uint32_t *joint, trp_error *err)
{
    if (!name)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a joint name in the mask is NULL");
    *joint = trp_asset_find_joint(asset, name);
    return *joint == TRP_NONE ? TRP_FAIL(err, TRP_ERR_NOT_FOUND, "no joint is named '%s'", name) : TRP_OK;
}

static trp_status mark_subtree(const mask_draft *draft, const char *name, trp_error *err)
{
    uint32_t root;
    TRP_TRY(find_joint(draft->asset, name, &root, err));
    for (uint32_t joint = 0; joint < draft->asset->info.joint_count; joint++) {
        const uint32_t parent = draft->asset->joints[joint].authored_parent;
        const bool below = parent != TRP_NONE && draft->levels[parent] > 0;
        draft->levels[joint] = joint == root ? 1 : below ? draft->levels[parent] + 1 : 0;
    }
    return TRP_OK;
}

static void raise_weight(const mask_draft *draft, uint32_t joint, float weight)
{
    draft->weights[joint] = TRP_MAX(draft->weights[joint], weight);
}

/* The bake keeps no track that stays at rest, so a clip that holds a joint there does not count as animating it. */
static bool animates_joint(const trp_asset *asset, const trp_clip *clip, uint32_t joint)
{
    for (trp_channel channel = 0; channel < TRP_JOINT_CHANNELS; channel++) {
        if (trp_clip_joint_moves(clip, joint, channel))
            return true;
    }
    const trp_transform held = trp_clip_joint_key(clip, 0, joint), *rest = &asset->joints[joint].rest;
    return trp_quat_angle(held.rotation, rest->rotation) > ROUNDING ||
           trp_vec3_distance(held.translation, rest->translation) >
               ROUNDING * trp_vec3_length(rest->translation) + asset->info.max_error_m ||
           trp_vec3_distance(held.scale, rest->scale) > ROUNDING * trp_vec3_length(rest->scale);
}

static trp_status include_clip(const mask_draft *draft, const char *name, float weight, trp_error *err)
{
    const trp_asset *asset = draft->asset;
    const uint32_t index = trp_asset_find_clip(asset, name);
    if (index == TRP_NONE)
        return TRP_FAIL(err, TRP_ERR_NOT_FOUND, "no clip is named '%s'", name);
    const trp_clip *clip = &asset->clips[index];
    for (uint32_t joint = 0; joint < asset->info.joint_count; joint++) {
        if (animates_joint(asset, clip, joint))
            raise_weight(draft, asset->joints[joint].owner, weight);
    }
    for (uint32_t morph = 0; morph < asset->info.morph_count; morph++) {
        const float change = trp_clip_morph_key(clip, 0, morph) - asset->morphs[morph].rest_weight;
        if (trp_clip_morph_moves(clip, morph) || fabsf(change) > ROUNDING)
            raise_weight(draft, asset->morphs[morph].joint, weight);
    }
    return TRP_OK;
}

static trp_status include_joints(const mask_draft *draft, const trp_mask_desc *desc, trp_error *err)
{
    const float weight = desc->weight != 0 ? desc->weight : 1;
    for (uint32_t i = 0; i < desc->subtree_count; i++) {
        TRP_TRY(mark_subtree(draft, desc->subtrees[i], err));
        for (uint32_t joint = 0; joint < draft->asset->info.joint_count; joint++)
            raise_weight(draft, joint, weight * fminf(draft->levels[joint] / ((float)desc->feather + 1), 1));
    }
    for (uint32_t i = 0; i < desc->joint_count; i++) {
        uint32_t joint;
        TRP_TRY(find_joint(draft->asset, desc->joints[i], &joint, err));
        raise_weight(draft, joint, weight);
    }
    for (uint32_t i = 0; i < desc->range_count; i++)
        raise_weight(draft, desc->range_first + i, weight);
    return desc->clip ? include_clip(draft, desc->clip, weight, err) : TRP_OK;
}

/* A morph starts with its joint's weight. Several may have one name, as on a face and its lashes. */
static trp_status include_morphs(const mask_draft *draft, const trp_mask_desc *desc, trp_error *err)
{
    const trp_asset *asset = draft->asset;
    for (uint32_t morph = 0; morph < asset->info.morph_count; morph++)
        raise_weight(draft, trp_morph_column(asset, morph),
                     draft->weights[asset->joints[asset->morphs[morph].joint].owner]);
    for (uint32_t i = 0; i < desc->morph_count; i++) {
        const uint32_t first = trp_asset_find_morph(asset, desc->morphs[i]);
        if (first == TRP_NONE)
            return TRP_FAIL(err, TRP_ERR_NOT_FOUND, "no morph is named '%s'", desc->morphs[i] ? desc->morphs[i] : "");
        for (uint32_t morph = first; morph < asset->info.morph_count; morph++) {
            if (strcmp(asset->morphs[morph].name, desc->morphs[i]) == 0)
                raise_weight(draft, trp_morph_column(asset, morph), desc->weight != 0 ? desc->weight : 1);
        }
    }
    return TRP_OK;
}

static trp_status exclude_subtree(const mask_draft *draft, const char *name, trp_error *err)
{
    const trp_asset *asset = draft->asset;
    TRP_TRY(mark_subtree(draft, name, err));
    for (uint32_t joint = 0; joint < asset->info.joint_count; joint++)
        draft->weights[joint] = draft->levels[joint] > 0 ? 0 : draft->weights[joint];
    for (uint32_t morph = 0; morph < asset->info.morph_count; morph++) {
        if (draft->levels[asset->joints[asset->morphs[morph].joint].owner] > 0)
            draft->weights[trp_morph_column(asset, morph)] = 0;
    }
    return TRP_OK;
}

static trp_status fill(const trp_animator *animator, const mask_draft *draft, const trp_mask_desc *desc, trp_error *err)
{
    const uint32_t joint_count = draft->asset->info.joint_count;
    TRP_TRY(include_joints(draft, desc, err));
    for (uint32_t joint = 0; desc->weights && joint < joint_count; joint++)
        raise_weight(draft, joint, desc->weights[joint]);
    TRP_TRY(include_morphs(draft, desc, err));
    for (uint32_t column = 0; column < animator->mask_stride; column++) {
        for (uint32_t i = 0; i < desc->mask_count; i++)
            raise_weight(draft, column, trp_mask_weights(animator, desc->masks[i])[column]);
        if (desc->excluded_mask)
            draft->weights[column] *= 1 - trp_mask_weights(animator, desc->excluded_mask)[column];
    }
    for (uint32_t i = 0; i < desc->excluded_subtree_count; i++)
        TRP_TRY(exclude_subtree(draft, desc->excluded_subtrees[i], err));
    for (uint32_t joint = 0; joint < joint_count; joint++)
        draft->weights[joint] = draft->weights[draft->asset->joints[joint].owner];
    return TRP_OK;
}

static trp_status check_desc(const trp_animator *animator, const trp_mask_desc *desc, trp_error *err)
{
    const uint32_t joint_count = animator->asset->info.joint_count;
    if ((desc->subtree_count && !desc->subtrees) || (desc->joint_count && !desc->joints) ||
        (desc->mask_count && !desc->masks) || (desc->excluded_subtree_count && !desc->excluded_subtrees) ||
        (desc->morph_count && !desc->morphs) || (desc->curve_count && !desc->curves))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a list in the mask is NULL, and its count is not 0");
    if ((uint64_t)desc->range_first + desc->range_count > joint_count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the mask's range passes the asset's %u joints", joint_count);
    if (!(desc->weight >= 0 && desc->weight <= 1))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the mask's weight is %g, and must be from 0 to 1", desc->weight);
    for (uint32_t joint = 0; desc->weights && joint < joint_count; joint++) {
        if (!(desc->weights[joint] >= 0 && desc->weights[joint] <= 1))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "weights[%u] must be from 0 to 1", joint);
    }
    trp_mask highest = desc->excluded_mask;
    for (uint32_t i = 0; i < desc->mask_count; i++)
        highest = TRP_MAX(highest, desc->masks[i]);
    if (highest != 0 && highest >= trp_mask_count(animator))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "no mask %u in this animator", highest);
    if (trp_mask_count(animator) == MAX_MASKS || animator->masks.count > UINT32_MAX / 4)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "the animator is at its limit of %u masks", trp_mask_count(animator));
    return TRP_OK;
}

static trp_status append(trp_animator *animator, const float *weights, trp_error *err)
{
    const uint32_t count_before = animator->masks.count;
    uint32_t *fingerprint = TRP_PUSH(&animator->arena, &animator->mask_fingerprints);
    if (!fingerprint)
        return TRP_FAIL_MEMORY(err);
    *fingerprint = trp_mask_fingerprint(animator->asset, weights);
    for (uint32_t i = 0; i < animator->mask_stride; i++) {
        float *weight = TRP_PUSH(&animator->arena, &animator->masks);
        if (!weight) {
            animator->masks.count = count_before;
            animator->mask_fingerprints.count--;
            return TRP_FAIL_MEMORY(err);
        }
        *weight = weights[i];
    }
    return TRP_OK;
}

trp_status trp_animator_add_mask(trp_animator *animator, const trp_mask_desc *desc, trp_mask *mask, trp_error *err)
{
    if (!animator || !mask)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the animator or mask is NULL");
    trp_mask_desc ours;
    TRP_TRY(TRP_DESC_COPY(trp_mask_desc, &ours, desc, err));
    TRP_TRY(check_desc(animator, &ours, err));

    float *rows = trp_alloc(&animator->arena.allocator, (size_t)animator->mask_stride * 2, sizeof *rows);
    if (!rows)
        return TRP_FAIL_MEMORY(err);
    const mask_draft draft = {animator->asset, rows, rows + animator->mask_stride};
    const uint32_t curves_before = animator->masked_curves.count;
    trp_status status = fill(animator, &draft, &ours, err);
    if (status == TRP_OK)
        status = trp_mask_curves(animator, &ours, err);
    if (status == TRP_OK)
        status = append(animator, draft.weights, err);
    if (status == TRP_OK)
        *mask = trp_mask_count(animator) - 1;
    else
        animator->masked_curves.count = curves_before;
    trp_free(&animator->arena.allocator, rows);
    return status;
}
