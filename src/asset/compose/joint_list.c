#include "asset/compose/joint_list.h"

static void mark_upwards(const trp_joint_list *list, uint32_t joint)
{
    for (; joint != TRP_NONE && !list->items[joint].is_drawn; joint = list->items[joint].joint.parent)
        list->items[joint].is_drawn = true;
}

void trp_mark_drawn(const trp_joint_list *list, uint32_t joint)
{
    mark_upwards(list, joint);
    /* A node stays beside its helpers, as in a bake. */
    for (; joint != TRP_NONE; joint = list->items[joint].joint.parent)
        mark_upwards(list, list->items[joint].joint.owner);
}

/* Drawn joints go depth first, each after the subtrees of its elder siblings. Gives how many are drawn.
 * `next` has a zero for each joint and one more, which stands for the parent of the roots. */
static uint32_t order_joints(const trp_joint_list *list, uint32_t *next, uint32_t *places)
{
    for (uint32_t i = list->count; i-- > 0;) {
        const uint32_t parent = list->items[i].joint.parent;
        places[i] = next[i] + list->items[i].is_drawn; /* for now, the size of its subtree */
        next[parent == TRP_NONE ? list->count : parent] += places[i];
    }
    const uint32_t drawn_count = next[list->count];
    next[list->count] = 0;
    for (uint32_t i = 0, next_other = drawn_count; i < list->count; i++) {
        const uint32_t parent = list->items[i].joint.parent, subtree_size = places[i];
        uint32_t *next_sibling = &next[parent == TRP_NONE ? list->count : parent];
        places[i] = list->items[i].is_drawn ? *next_sibling : next_other++;
        *next_sibling += subtree_size;
        next[i] = places[i] + 1;
    }
    return drawn_count;
}

static void renumber(trp_piece *piece, const uint32_t *places)
{
    const trp_asset_info *info = &piece->asset->info;
    for (uint32_t i = 0; i < info->joint_count; i++)
        piece->joints[i] = places[piece->joints[i]];
    for (uint32_t i = 0; i < info->palette_count; i++)
        piece->bindings[i].joint = places[piece->bindings[i].joint];
    for (uint32_t i = 0; i < info->morph_count; i++)
        piece->morph_joints[i] = places[piece->morph_joints[i]];
}

static trp_status store_morphs(const trp_composer *composer)
{
    trp_asset *result = composer->result;
    uint64_t count = 0;
    for (uint32_t i = 0; i <= composer->desc.part_count; i++)
        count += composer->pieces[i].asset->info.morph_count;
    result->morphs = count < TRP_NONE ? TRP_NEW(&result->arena, trp_morph, (size_t)count) : NULL;
    if (!result->morphs)
        return TRP_FAIL_MEMORY(composer->err);
    result->info.morph_count = 0;
    for (trp_piece *piece = composer->pieces; piece <= composer->pieces + composer->desc.part_count; piece++) {
        piece->first_morph = result->info.morph_count;
        for (uint32_t i = 0; i < piece->asset->info.morph_count; i++) {
            trp_morph *morph = &result->morphs[result->info.morph_count++];
            *morph = piece->asset->morphs[i];
            morph->joint = piece->morph_joints[i];
        }
    }
    return TRP_OK;
}

trp_status trp_store_joints(trp_composer *composer, const trp_joint_list *list)
{
    trp_asset *result = composer->result;
    if (list->count > TRP_MAX_JOINTS)
        return TRP_FAIL(composer->err, TRP_ERR_LIMIT, "an asset holds at most %d joints", TRP_MAX_JOINTS);
    uint32_t *next = TRP_NEW(&composer->scratch, uint32_t, list->count + 1);
    uint32_t *places = TRP_NEW(&composer->scratch, uint32_t, list->count);
    result->joints = TRP_NEW(&result->arena, trp_joint, list->count);
    result->skeletons = TRP_COPY(&result->arena, trp_skeleton, result->skeletons, result->info.skeleton_count);
    if (!next || !places || !result->joints || !result->skeletons)
        return TRP_FAIL_MEMORY(composer->err);

    result->info.joint_count = list->count;
    result->drawn_joint_count = order_joints(list, next, places);
    for (uint32_t i = 0; i < list->count; i++) {
        trp_joint joint = list->items[i].joint;
        joint.parent = joint.parent == TRP_NONE ? TRP_NONE : places[joint.parent];
        joint.owner = places[joint.owner];
        result->joints[places[i]] = joint;
    }
    for (uint32_t i = 0; i < result->info.skeleton_count; i++)
        result->skeletons[i].root_joint = places[result->skeletons[i].root_joint];
    for (uint32_t i = 0; i <= composer->desc.part_count; i++)
        renumber(&composer->pieces[i], places);
    TRP_TRY(store_morphs(composer));
    return trp_asset_finish_joints(result, composer->err);
}
