#include "settings.h"

#include <stdlib.h>
#include <string.h>

#include <troupe/sprite.h>

#include "output/report.h"

uint32_t count_clips(const trp_asset *asset)
{
    const trp_asset_info *info = trp_asset_get_info(asset);
    return info->sprite_frame_count != 0 ? info->sprite_clip_count : info->clip_count;
}

const char *name_of_clip(const trp_asset *asset, uint32_t clip)
{
    if (clip >= count_clips(asset))
        return NULL;
    const trp_sprite_clip *of_sprite = trp_asset_sprite_clip(asset, clip);
    return of_sprite ? of_sprite->name : trp_asset_clip(asset, clip)->name;
}

static const char *name_of_joint(const trp_asset *asset, uint32_t joint)
{
    return trp_asset_joint(asset, joint) ? trp_asset_joint(asset, joint)->name : NULL;
}

static const char *name_of_mesh(const trp_asset *asset, uint32_t mesh)
{
    return trp_asset_mesh(asset, mesh) ? trp_asset_mesh(asset, mesh)->name : NULL;
}

const char *name_in_path(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash && slash[1] != '\0' ? slash + 1 : path;
}

/* Parents come before their children, so one pass back sizes every branch and one pass on places it. */
static trp_status list_joints(file_settings *file, uint32_t joint_count, trp_error *err)
{
    struct branch {
        uint32_t size, depth, next_row;
    } *branches = calloc((size_t)joint_count + 1, sizeof *branches);
    if (!branches)
        return out_of_memory(err);
    struct branch *top = &branches[joint_count];
    for (uint32_t i = joint_count; i-- > 0;) {
        const trp_joint *joint = trp_asset_joint(file->asset, i);
        branches[i].size += joint->kind != TRP_JOINT_HELPER;
        (joint->authored_parent == TRP_NONE ? top : &branches[joint->authored_parent])->size += branches[i].size;
    }
    for (uint32_t i = 0; i < joint_count; i++) {
        const trp_joint *joint = trp_asset_joint(file->asset, i);
        struct branch *parent = joint->authored_parent == TRP_NONE ? top : &branches[joint->authored_parent];
        const bool listed = joint->kind != TRP_JOINT_HELPER;
        if (listed)
            file->rows[parent->next_row] = (joint_row){i, parent->depth, branches[i].size - 1};
        branches[i].depth = parent->depth + listed;
        branches[i].next_row = parent->next_row + listed;
        parent->next_row += branches[i].size;
    }
    file->row_count = top->size;
    free(branches);
    return TRP_OK;
}

trp_status settings_create(file_settings *file, const char *path, const trp_asset *asset, trp_error *err)
{
    const trp_asset_info *info = trp_asset_get_info(asset);
    const size_t joints = (size_t)info->joint_count + 1; /* calloc may give NULL for none */
    *file = (file_settings){.name = name_in_path(path),
                            .asset = asset,
                            .mesh_hidden = calloc((size_t)info->mesh_count + 1, sizeof *file->mesh_hidden),
                            .morphs = calloc((size_t)info->morph_count + 1, sizeof *file->morphs),
                            .rows = calloc(joints, sizeof *file->rows),
                            .joint_points = calloc(joints, sizeof *file->joint_points),
                            .masks = calloc(joints * TRP_MAX_LAYERS, sizeof *file->masks)};
    if (!file->mesh_hidden || !file->morphs || !file->rows || !file->joint_points || !file->masks)
        return out_of_memory(err);
    for (uint32_t i = 0; i < TRP_MAX_LAYERS; i++)
        file->layers[i].masked = file->masks + i * joints;
    settings_add_layer(file);
    travel_forget_poses(&file->route);
    if (info->joint_count == 0)
        return TRP_OK;
    trp_status status = trp_pose_create(asset, NULL, &file->pose, err);
    if (status == TRP_OK)
        status = travel_create(&file->route, asset, err);
    return status == TRP_OK ? list_joints(file, info->joint_count, err) : status;
}

void settings_destroy(file_settings *file)
{
    trp_pose_destroy(file->pose);
    travel_destroy(&file->route);
    free(file->mesh_hidden);
    free(file->morphs);
    free(file->rows);
    free(file->joint_points);
    free(file->masks);
    *file = (file_settings){0};
}

/* What `index` of one asset is in the other. Names can repeat, so the same place is tried first. */
static uint32_t match(const char *(*name_of)(const trp_asset *, uint32_t), const trp_asset *from, uint32_t index,
                      const trp_asset *to)
{
    const char *name = name_of(from, index);
    if (!name)
        return TRP_NONE;
    const char *other = name_of(to, index);
    if (other && strcmp(other, name) == 0)
        return index;
    for (uint32_t i = 0; (other = name_of(to, i)) != NULL; i++) {
        if (strcmp(other, name) == 0)
            return i;
    }
    return TRP_NONE;
}

static void inherit_layer(file_settings *file, const file_settings *earlier, uint32_t index)
{
    layer_choice *layer = &file->layers[index];
    const layer_choice *was = &earlier->layers[index];
    const bool rest_was_chosen = was->clip == TRP_NONE && count_clips(earlier->asset) != 0;
    const uint32_t fallback = index == 0 && !rest_was_chosen ? layer->clip : TRP_NONE;
    const uint32_t clip = match(name_of_clip, earlier->asset, was->clip, file->asset);
    bool *masked = layer->masked;
    *layer = *was;
    layer->clip = clip != TRP_NONE ? clip : fallback;
    layer->space = 0;
    layer->masked = masked;
    layer->masked_count = 0;
    for (uint32_t i = 0; i < file->row_count; i++) {
        const uint32_t joint = file->rows[i].joint;
        const uint32_t old = was->masked_count ? match(name_of_joint, file->asset, joint, earlier->asset) : TRP_NONE;
        /* A joint that is new goes with its parent. */
        const uint32_t parent = trp_asset_joint(file->asset, joint)->authored_parent;
        masked[joint] = old != TRP_NONE ? was->masked[old] : parent != TRP_NONE && masked[parent];
        layer->masked_count += masked[joint];
    }
}

void settings_inherit(file_settings *file, const file_settings *earlier)
{
    file->layer_count = earlier->layer_count;
    file->instance = earlier->instance;
    file->instances_differ = earlier->instances_differ;
    file->runs_graph = earlier->runs_graph;
    for (uint32_t i = 0; i < file->layer_count; i++)
        inherit_layer(file, earlier, i);
    for (uint32_t i = 0; name_of_mesh(file->asset, i); i++) {
        const uint32_t old = match(name_of_mesh, file->asset, i, earlier->asset);
        file->mesh_hidden[i] = old != TRP_NONE && earlier->mesh_hidden[old];
    }
    for (uint32_t i = 0; trp_asset_morph(file->asset, i); i++) {
        const char *name = trp_asset_morph(file->asset, i)->name;
        const trp_morph *in_place = trp_asset_morph(earlier->asset, i); /* meshes may share a morph's name */
        const uint32_t old =
            in_place && strcmp(in_place->name, name) == 0 ? i : trp_asset_find_morph(earlier->asset, name);
        if (old != TRP_NONE)
            file->morphs[i] = (morph_choice){earlier->morphs[old].is_set, earlier->morphs[old].weight, 0};
    }
}

uint32_t find_added_clip(const trp_asset *asset, const trp_asset *earlier, const char *path)
{
    const char *name = name_in_path(path), *dot = strrchr(name, '.');
    const size_t length = dot ? (size_t)(dot - name) : strlen(name);
    uint32_t namesake = TRP_NONE;
    const char *clip;
    for (uint32_t i = 0; (clip = name_of_clip(asset, i)) != NULL; i++) {
        if (match(name_of_clip, asset, i, earlier) == TRP_NONE)
            return i;
        if (strncmp(clip, name, length) == 0 && clip[length] == '\0')
            namesake = i;
    }
    return namesake;
}

void settings_add_layer(file_settings *file)
{
    if (file->layer_count == TRP_MAX_LAYERS)
        return;
    layer_choice *layer = &file->layers[file->layer_count++];
    memset(layer->masked, 0, trp_asset_get_info(file->asset)->joint_count * sizeof *layer->masked);
    *layer = (layer_choice){.clip = TRP_NONE, .weight = 1, .speed = 1, .masked = layer->masked};
}

void settings_remove_layer(file_settings *file, uint32_t layer)
{
    if (file->layer_count == 1)
        return;
    bool *spare_mask = file->layers[layer].masked;
    file->layer_count--;
    memmove(&file->layers[layer], &file->layers[layer + 1], (file->layer_count - layer) * sizeof file->layers[0]);
    file->layers[file->layer_count] = (layer_choice){.clip = TRP_NONE, .masked = spare_mask};
}

void settings_mask_rows(file_settings *file, uint32_t layer, uint32_t first, uint32_t count, bool masked)
{
    layer_choice *choice = &file->layers[layer];
    for (uint32_t i = first; i < first + count; i++) {
        bool *in_mask = &choice->masked[file->rows[i].joint];
        choice->masked_count = choice->masked_count - *in_mask + masked;
        *in_mask = masked;
    }
}
