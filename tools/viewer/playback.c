#include "playback.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <troupe/events.h>

#define FRAMES_PER_SECOND 30.0F

/* One layer of one group. */
typedef struct track {
    const file_settings *file;
    const layer_choice *choice;
    trp_animator *animator;
    uint32_t layer;
    uint32_t chosen; /* the character that stands at the layer's time */
} track;

static track track_of(const file_settings *file, const character_group *group, uint32_t layer, uint32_t chosen)
{
    return (track){file, &file->layers[layer], group->animator, layer, chosen};
}

/* Its clip is TRP_NONE for a layer that the animator lacks. */
static trp_layer_status status_of(const character_group *group, uint32_t character, uint32_t layer)
{
    trp_layer_status status = {.struct_size = sizeof status};
    if (trp_animator_get_layer(group->animator, character, layer, &status, NULL) != TRP_OK)
        status.clip = TRP_NONE;
    return status;
}

static void mask_branch(file_settings *file, uint32_t layer, const char *name)
{
    const uint32_t joint = trp_asset_find_joint(file->asset, name);
    for (uint32_t i = 0; i < file->row_count; i++) {
        if (file->rows[i].joint == joint)
            settings_mask_rows(file, layer, i, file->rows[i].rows_below + 1, true);
    }
}

void playback_read_options(file_settings *file, const scene *shown, const scene_options *options, uint32_t index)
{
    const character_group *group = &shown->set.groups[index];
    file->layers[0].clip = status_of(group, 0, 0).clip;
    for (uint32_t i = 0; scene_follows_layers(shown, &options->layers, index) && i < options->layers.count; i++) {
        const layer_option *option = &options->layers.layers[i];
        if (i != 0)
            settings_add_layer(file);
        file->layers[i].clip = status_of(group, 0, i).clip;
        file->layers[i].weight = (float)option->weight;
        file->layers[i].blend = option->blend;
        for (uint32_t j = 0; j < option->mask_joint_count; j++)
            mask_branch(file, i, option->mask_joints[j]);
    }
    for (uint32_t mesh = 0; trp_asset_mesh(file->asset, mesh); mesh++) {
        for (uint32_t i = 0; i < options->hidden_count; i++)
            file->mesh_hidden[mesh] |= mesh_has_name(file->asset, mesh, options->hidden_meshes[i]);
    }
}

static float duration_of(const track *part)
{
    const trp_clip_info *clip = trp_asset_clip(part->file->asset, part->choice->clip);
    return clip ? (float)clip->duration_s : 0;
}

static float time_of(const track *part, uint32_t character)
{
    const float duration_s = duration_of(part);
    if (character == part->chosen || duration_s == 0)
        return fminf(part->choice->time_s, duration_s);
    const float lead = 1 + character_lead(character) - character_lead(part->chosen);
    return fmodf(part->choice->time_s + lead * duration_s, duration_s);
}

static trp_status play(const track *part, float fade_s, trp_error *err)
{
    trp_play_desc desc = {.struct_size = sizeof desc,
                          .clip = part->choice->clip,
                          .layer = part->layer,
                          .mode = part->choice->mode,
                          .flags = fade_s > 0 ? 0 : TRP_PLAY_CUT,
                          .speed = part->choice->speed,
                          .fade_s = fade_s};
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < trp_animator_count(part->animator) && status == TRP_OK; i++) {
        desc.start_s = time_of(part, i);
        status = desc.clip == TRP_NONE ? trp_animator_stop(part->animator, i, part->layer, fade_s, err)
                                       : trp_animator_play(part->animator, i, &desc, err);
        if (status == TRP_OK && desc.speed == 0) /* which playing takes for 1 */
            status = trp_animator_set_speed(part->animator, i, part->layer, 0, err);
    }
    return status;
}

static trp_status tune(const track *part, trp_error *err)
{
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < trp_animator_count(part->animator) && status == TRP_OK; i++) {
        status = trp_animator_set_weight(part->animator, i, part->layer, part->choice->weight, 0, err);
        if (status == TRP_OK)
            status = trp_animator_set_speed(part->animator, i, part->layer, part->choice->speed, err);
    }
    return status;
}

static trp_status make_mask(const track *part, trp_mask *mask, trp_error *err)
{
    const uint32_t joint_count = trp_asset_get_info(part->file->asset)->joint_count;
    float *weights = calloc(joint_count, sizeof *weights);
    if (!weights)
        return out_of_memory(err);
    for (uint32_t i = 0; i < joint_count; i++)
        weights[i] = part->choice->masked[trp_asset_joint(part->file->asset, i)->owner] ? 1 : 0;
    const trp_status status =
        trp_animator_add_mask(part->animator, TRP_DESC(trp_mask_desc, .weights = weights), mask, err);
    free(weights);
    return status;
}

static trp_status lay_over(const track *part, trp_error *err)
{
    trp_layer_desc desc = {.struct_size = sizeof desc, .layer = part->layer, .blend = part->choice->blend};
    trp_status status = part->choice->masked_count != 0 ? make_mask(part, &desc.mask, err) : TRP_OK;
    for (uint32_t i = 0; i < trp_animator_count(part->animator) && status == TRP_OK; i++)
        status = trp_animator_set_layer(part->animator, i, &desc, err);
    return status;
}

/* Layers that are not chosen fall silent. */
static trp_status start_layers(const file_settings *file, const character_group *group, uint32_t chosen, float fade_s,
                               trp_error *err)
{
    const layer_choice silence = {.clip = TRP_NONE, .weight = 1, .speed = 1};
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < group->layer_count && status == TRP_OK; i++) {
        track part = track_of(file, group, i, chosen);
        if (i >= file->layer_count)
            part.choice = &silence;
        else
            status = lay_over(&part, err);
        if (status == TRP_OK)
            status = play(&part, fade_s, err);
        if (status == TRP_OK)
            status = tune(&part, err);
    }
    return status;
}

trp_status playback_apply(const file_settings *file, const character_group *group, uint32_t chosen, trp_error *err)
{
    return start_layers(file, group, chosen, 0, err);
}

trp_status playback_show_meshes(const file_settings *file, const character_group *group, trp_error *err)
{
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < trp_animator_count(group->animator); i++) {
        for (uint32_t mesh = 0; trp_asset_mesh(file->asset, mesh) && status == TRP_OK; mesh++)
            status = trp_crowd_show_mesh(group->crowd, i, mesh, !file->mesh_hidden[mesh], err);
    }
    return status;
}

/* The frame so many after the nearest one, round the clip's ends. */
static float stepped(float time_s, float duration_s, float frames)
{
    const float count = fmaxf(roundf(duration_s * FRAMES_PER_SECOND), 1);
    return fmodf(roundf(time_s * FRAMES_PER_SECOND) + frames + count, count) / FRAMES_PER_SECOND;
}

static void change_settings(viewer_model *model, request asked)
{
    file_settings *file = &model->files[model->chosen_file];
    layer_choice *layer = &file->layers[model->chosen_layer];
    if (asked.kind == ASK_PLAY) {
        layer->clip = asked.index;
        layer->time_s = 0;
    } else if (asked.kind == ASK_SEEK) {
        layer->time_s = asked.amount;
    } else if (asked.kind == ASK_STEP) {
        layer->time_s = stepped(layer->time_s, model->time.duration_s, asked.amount);
    } else if (asked.kind == ASK_ADD_LAYER) {
        settings_add_layer(file);
        model->chosen_layer = file->layer_count - 1;
    } else if (asked.kind == ASK_REMOVE_LAYER) {
        settings_remove_layer(file, model->chosen_layer);
        model->chosen_layer -= model->chosen_layer != 0;
    } else if (asked.kind == ASK_MASK_BRANCH || asked.kind == ASK_MASK_JOINT) {
        const joint_row *row = &file->rows[asked.index];
        settings_mask_rows(file, model->chosen_layer, asked.index,
                           asked.kind == ASK_MASK_BRANCH ? row->rows_below + 1 : 1, !layer->masked[row->joint]);
    } else if (asked.kind == ASK_CLEAR_MASK) {
        settings_mask_rows(file, model->chosen_layer, 0, file->row_count, false);
    }
}

trp_status playback_perform(viewer_model *model, const character_group *group, request asked, trp_error *err)
{
    change_settings(model, asked);
    const file_settings *file = &model->files[model->chosen_file];
    const track part = track_of(file, group, model->chosen_layer, model->instance.character);
    /* No fade would ever end while the clock stands. */
    const float fade_s = asked.kind == ASK_PLAY && !model->paused ? model->fade_s : 0;
    const bool takes_over = model->demo_directs;
    model->demo_directs = false;
    if (takes_over || asked.kind == ASK_ADD_LAYER || asked.kind == ASK_REMOVE_LAYER)
        return start_layers(file, group, part.chosen, fade_s, err);

    switch (asked.kind) {
    case ASK_TUNE_LAYER:
        return tune(&part, err);
    case ASK_BLEND_LAYER:
    case ASK_MASK_BRANCH:
    case ASK_MASK_JOINT:
    case ASK_CLEAR_MASK:
        return lay_over(&part, err);
    default:
        return play(&part, fade_s, err);
    }
}

void playback_observe(viewer_model *model, const scene *shown)
{
    for (uint32_t i = 0; i < model->file_count; i++) {
        file_settings *file = &model->files[i];
        for (uint32_t layer = 0; layer < file->layer_count; layer++) {
            const trp_layer_status status = status_of(&shown->set.groups[i], model->instance.character, layer);
            file->layers[layer].time_s = status.time_s;
            if (model->demo_directs)
                file->layers[layer].clip = status.clip;
        }
    }

    const file_settings *file = &model->files[model->chosen_file];
    const layer_choice *layer = &file->layers[model->chosen_layer];
    const trp_clip_info *clip = trp_asset_clip(file->asset, layer->clip);
    timeline *time = &model->time;
    time->clip_name = clip ? clip->name : NULL;
    time->time_s = clip ? layer->time_s : 0;
    time->duration_s = clip ? (float)clip->duration_s : 0;
    for (time->mark_count = 0; clip && time->mark_count < MOST_MARKS; time->mark_count++) {
        timeline_mark *mark = &time->marks[time->mark_count];
        mark->name = trp_asset_event(file->asset, layer->clip, time->mark_count, &mark->time_s);
        if (!mark->name)
            break;
    }
}
