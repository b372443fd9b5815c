#include "play/move/asset_match.h"

#include <string.h>

#include "asset/recipe.h"
#include "base/error.h"

/* A mesh's node often has the name of a bone, and the two may have changed places. */
static uint32_t match_joint(const trp_asset *from, uint32_t joint, const trp_asset *to)
{
    const trp_joint *old = &from->joints[joint];
    const uint32_t found = TRP_FIND_COUNTERPART(from->joints, joint, to->joints, to->info.joint_count);
    if (found == TRP_NONE || to->joints[found].kind == old->kind)
        return found;
    for (uint32_t i = 0; i < to->info.joint_count; i++) {
        if (to->joints[i].kind == old->kind && strcmp(to->joints[i].name, old->name) == 0)
            return i;
    }
    return found;
}

trp_status trp_match_assets(const trp_asset *from, const trp_asset *to, trp_arena *arena, trp_asset_match *match,
                            trp_error *err)
{
    uint32_t *clips = TRP_NEW(arena, uint32_t, from->info.clip_count);
    uint32_t *joints = TRP_NEW(arena, uint32_t, from->info.joint_count);
    if (!clips || !joints)
        return TRP_FAIL_MEMORY(err);
    for (uint32_t i = 0; i < from->info.clip_count; i++)
        clips[i] = TRP_FIND_COUNTERPART(from->clips, i, to->clips, to->info.clip_count);
    for (uint32_t i = 0; i < from->info.joint_count; i++)
        joints[i] = match_joint(from, i, to);
    *match = (trp_asset_match){from, to, clips, joints};
    return TRP_OK;
}

void trp_match_mask(const trp_asset_match *match, const float *old_weights, float *weights)
{
    const float unmatched = -1;
    const trp_joint *joints = match->to->joints;
    const uint32_t count = match->to->info.joint_count;
    for (uint32_t i = 0; i < count; i++)
        weights[i] = unmatched;
    for (uint32_t i = 0; i < match->from->info.joint_count; i++) {
        if (match->joints[i] != TRP_NONE)
            weights[match->joints[i]] = old_weights[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        if (weights[i] == unmatched)
            weights[i] = joints[i].authored_parent == TRP_NONE ? 0 : weights[joints[i].authored_parent];
    }
    for (uint32_t i = 0; i < count; i++)
        weights[i] = weights[joints[i].owner];
    for (uint32_t i = 0; i < match->to->info.morph_count; i++) {
        const uint32_t old =
            TRP_FIND_COUNTERPART(match->to->morphs, i, match->from->morphs, match->from->info.morph_count);
        weights[trp_morph_column(match->to, i)] =
            old != TRP_NONE ? old_weights[trp_morph_column(match->from, old)] : weights[match->to->morphs[i].joint];
    }
}
