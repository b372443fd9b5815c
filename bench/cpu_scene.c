#include "cpu_scene.h"

#include <stdlib.h>

#include "output/report.h"
#include "random.h"

static const float LAYER_WEIGHT = 0.8F;
static const float FADE_SO_FAR_S = 1e6F; /* a lone character gets through hours of frames in a run */

static uint32_t usual_layer_clip(const trp_asset *asset)
{
    uint32_t clip = trp_asset_find_clip(asset, "crossarms");
    clip = clip != TRP_NONE ? clip : trp_asset_find_clip(asset, "reload");
    return clip != TRP_NONE ? clip : trp_asset_get_info(asset)->clip_count - 1;
}

/* A spine if there is one by a usual name, and otherwise the smallest subtree that holds over half of the joints. */
static uint32_t usual_mask_joint(const cpu_scene *scene, const uint32_t *subtree_sizes)
{
    static const char *const spines[] = {"Spine1", "spine_01", "spine"};
    for (size_t i = 0; i < sizeof spines / sizeof spines[0]; i++) {
        const uint32_t joint = trp_asset_find_joint(scene->asset, spines[i]);
        if (joint != TRP_NONE)
            return joint;
    }
    uint32_t joint = trp_asset_get_info(scene->asset)->joint_count - 1;
    while (joint > 0 && 2 * subtree_sizes[joint] <= scene->joint_count)
        joint--;
    return trp_asset_joint(scene->asset, joint)->owner;
}

trp_status describe_cpu_scene(const trp_asset *asset, uint32_t layer_clip, uint32_t mask_joint, cpu_scene *scene,
                              trp_error *err)
{
    const trp_asset_info *info = trp_asset_get_info(asset);
    uint32_t *subtree_sizes = calloc(info->joint_count, sizeof *subtree_sizes);
    if (!subtree_sizes)
        return out_of_memory(err);
    *scene = (cpu_scene){.asset = asset};
    for (uint32_t i = 0; i < info->palette_count; i++)
        subtree_sizes[trp_asset_binding(asset, i)->joint] = 1;
    for (uint32_t joint = info->joint_count; joint-- > 0;) {
        const uint32_t parent = trp_asset_joint(asset, joint)->parent;
        if (subtree_sizes[joint] == 0)
            continue;
        scene->joint_count++;
        if (parent != TRP_NONE)
            subtree_sizes[parent] += subtree_sizes[joint] + (subtree_sizes[parent] == 0);
    }
    scene->layer_clip = layer_clip != TRP_NONE ? layer_clip : usual_layer_clip(asset);
    scene->mask_joint = mask_joint != TRP_NONE ? mask_joint : usual_mask_joint(scene, subtree_sizes);
    free(subtree_sizes);
    return TRP_OK;
}

static uint32_t base_clip(const cpu_scene *scene, uint32_t number)
{
    const uint32_t others = trp_asset_get_info(scene->asset)->clip_count - 1;
    return others == 0 ? 0 : number % others + (number % others >= scene->layer_clip);
}

static trp_status start_character(const cpu_scene *scene, bool full, trp_mask mask, uint64_t *random,
                                  trp_animator *animator, uint32_t character, trp_error *err)
{
    const uint32_t number = (uint32_t)(next_random(random) * 0x1p24F);
    const float fade_progress = 0.2F + 0.6F * next_random(random);
    trp_play_desc plays[] = {
        {.clip = base_clip(scene, number), .flags = TRP_PLAY_CUT},
        {.clip = base_clip(scene, number + 1), .fade_s = FADE_SO_FAR_S / fade_progress},
        {.clip = scene->layer_clip, .layer = 1, .flags = TRP_PLAY_CUT},
    };
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < (full ? 3U : 1U) && status == TRP_OK; i++) {
        plays[i].struct_size = sizeof plays[i];
        plays[i].start_s = next_random(random) * (float)trp_asset_clip(scene->asset, plays[i].clip)->duration_s;
        status = trp_animator_play(animator, character, &plays[i], err);
    }
    if (full && status == TRP_OK)
        status = trp_animator_set_layer(animator, character, TRP_DESC(trp_layer_desc, .layer = 1, .mask = mask), err);
    if (full && status == TRP_OK)
        status = trp_animator_set_weight(animator, character, 1, LAYER_WEIGHT, 0, err);
    return status;
}

trp_status start_cpu_scene(const cpu_scene *scene, bool full, uint32_t count, trp_animator **animator, trp_error *err)
{
    const char *subtree = trp_asset_joint(scene->asset, scene->mask_joint)->name;
    trp_mask mask = 0;
    uint64_t random = 1;
    trp_status status = trp_animator_create(
        scene->asset, TRP_DESC(trp_animator_desc, .flags = TRP_ANIMATOR_NO_GRAPH, .character_count = count), animator,
        err);
    if (status == TRP_OK)
        status = trp_animator_add_mask(*animator, TRP_DESC(trp_mask_desc, .subtree_count = 1, .subtrees = &subtree),
                                       &mask, err);
    for (uint32_t character = 0; character < count && status == TRP_OK; character++)
        status = start_character(scene, full, mask, &random, *animator, character, err);
    return status == TRP_OK ? trp_animator_advance(*animator, trp_ticks_from_seconds(FADE_SO_FAR_S), err) : status;
}
