#include "playback.h"

#include <math.h>

#include <troupe/events.h>

#include "viewer/controls/track.h"

#define FRAMES_PER_SECOND 30.0F

static track track_of(const file_settings *file, const character_group *group, uint32_t layer, uint32_t chosen,
                      trp_characters told)
{
    return (track){file, &file->layers[layer], group, layer, chosen, told.first, told.first + told.count};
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
    file->layers[0].clip = character_layer(group, 0, 0).clip;
    file->runs_graph = character_runs_machine(group, 0);
    for (uint32_t i = 0; scene_follows_layers(shown, &options->layers, index) && i < options->layers.count; i++) {
        const layer_option *option = &options->layers.layers[i];
        if (i != 0)
            settings_add_layer(file);
        file->layers[i].clip = character_layer(group, 0, i).clip;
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

/* The animator is what remembers each instance's own choices. */
static void read_choice(layer_choice *choice, trp_layer_status status)
{
    const bool plays = status.clip != TRP_NONE;
    choice->clip = status.clip;
    choice->space = 0;
    choice->time_s = status.time_s;
    choice->mode = plays ? status.mode : TRP_PLAY_LOOP;
    choice->speed = plays ? status.speed : 1;
    choice->weight = plays && !status.fading ? status.weight : 1;
}

static trp_status copy_instance(track part, const character_group *old, uint32_t character, trp_error *err)
{
    layer_choice choice = {0};
    part = (track){part.file, &choice, part.group, 0, character, character, character + 1};
    trp_status status = TRP_OK;
    for (; part.layer < part.group->layer_count && status == TRP_OK; part.layer++) {
        read_choice(&choice, character_layer(old, character, part.layer));
        if (choice.clip != TRP_NONE)
            choice.clip = trp_asset_find_clip(part.group->asset, name_of_clip(old->asset, choice.clip));
        status = track_play(&part, 0, err);
        if (status == TRP_OK)
            status = track_tune(&part, err);
    }
    return status;
}

trp_status playback_carry_on(const file_settings *file, const character_group *group, const character_group *old,
                             uint32_t chosen, trp_error *err)
{
    const uint32_t count = trp_animator_count(group->animator);
    const trp_characters told = {NULL, file->instances_differ ? chosen : 0, file->instances_differ ? 1 : count};
    const track part = track_of(file, group, 0, chosen, told);
    trp_status status = TRP_OK;
    for (uint32_t i = 0; file->instances_differ && i < count && i < trp_animator_count(old->animator); i++) {
        if (status == TRP_OK && !(group->has_machines && character_runs_machine(old, i)))
            status = copy_instance(part, old, i, err);
    }
    if (status != TRP_OK)
        return status;
    return file->runs_graph && group->has_machines ? track_lay_over_all(part, err) : track_start_all(part, 0, err);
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
        layer->space = 0;
        layer->time_s = 0;
    } else if (asked.kind == ASK_PLAY_SPACE) {
        layer->space = asked.index;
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
    file_settings *file = &model->files[model->chosen_file];
    const bool renumbers = asked.kind == ASK_REMOVE_LAYER;
    const trp_characters told = renumbers ? (trp_characters){.count = model->count} : affected_characters(model);
    const track part = track_of(file, group, model->chosen_layer, model->instance.character, told);
    /* No fade would ever end while the clock stands. */
    const float fade_s = asked.kind == ASK_PLAY && !model->paused ? model->fade_s : 0;
    const bool takes_over = model->demo_directs || file->runs_graph || (file->instances_differ && told.count > 1);
    model->demo_directs = file->runs_graph = false;
    file->instances_differ = told.count != model->count;
    if (takes_over || renumbers || asked.kind == ASK_ADD_LAYER)
        return track_start_all(part, fade_s, err);

    switch (asked.kind) {
    case ASK_TUNE_LAYER:
        return track_tune(&part, err);
    case ASK_MOVE_POINT:
        return track_move_point(&part, err);
    case ASK_BLEND_LAYER:
    case ASK_MASK_BRANCH:
    case ASK_MASK_JOINT:
    case ASK_CLEAR_MASK:
        return track_lay_over(&part, err);
    default:
        return track_play(&part, fade_s, err);
    }
}

static void observe_file(const viewer_model *model, file_settings *file, const character_group *group)
{
    const uint32_t character = model->instance.character;
    file->runs_graph = character_runs_machine(group, character);
    for (uint32_t i = 0; i < file->layer_count; i++) {
        layer_choice *layer = &file->layers[i];
        const uint32_t shown = file->runs_graph && i == 0 && model->editing.is_open ? model->editing.chosen.layer : i;
        const trp_layer_status status = character_layer(group, character, shown);
        layer->time_s = status.time_s;
        if (file->instances_differ && file->instance != character)
            read_choice(layer, status);
        if (model->demo_directs || file->runs_graph || layer->space)
            layer->clip = status.clip;
    }
    file->instance = character;
}

void playback_observe(viewer_model *model, const scene *shown)
{
    for (uint32_t i = 0; i < model->file_count; i++)
        observe_file(model, &model->files[i], &shown->set.groups[i]);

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
