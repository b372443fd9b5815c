#include "requests.h"

#include "camera.h"
#include "controls/graph_playback.h"
#include "controls/instance.h"
#include "controls/lights.h"
#include "controls/morphs.h"
#include "controls/playback.h"
#include "controls/sprite_playback.h"
#include "editor/commands.h"

static trp_status perform_on_sprites(sprite_stage *set, viewer_model *model, request asked, trp_error *err)
{
    if (asked.kind == ASK_FRAME_ALL || asked.kind == ASK_FRAME_INSTANCE) {
        model->sprites.zoom = 1;
        model->sprites.pan_x = model->sprites.pan_y = 0;
        return TRP_OK;
    }
    return model->is_demo ? TRP_OK : sprite_playback_perform(model, set, asked, err);
}

/* An animator's layers are fixed, and each costs every character memory, so more are made only when wanted. */
static trp_status add_layer_with_room(document *open, viewer_model *model, trp_error *err)
{
    file_settings *file = &model->files[model->chosen_file];
    const uint32_t added = file->layer_count;
    if (added == TRP_MAX_LAYERS)
        return TRP_OK;
    settings_add_layer(file);
    const trp_status status = document_restart(open, model, err);
    if (status == TRP_OK)
        model->chosen_layer = added;
    else
        settings_remove_layer(file, added);
    return status;
}

static trp_status change_playback(viewer_model *model, stage *set, request asked, trp_error *err)
{
    const bool same_clips = asked.kind == ASK_SEEK || asked.kind == ASK_STEP || asked.kind == ASK_TUNE_LAYER ||
                            asked.kind == ASK_MOVE_POINT;
    model->editing.previews_page &= asked.kind == ASK_PLAY_SPACE || asked.kind == ASK_MOVE_POINT;
    trp_status status = playback_perform(model, &set->groups[model->chosen_file], asked, err);
    if (status == TRP_OK && !same_clips)
        status = camera_survey(model, set, err);
    if (status == TRP_OK && asked.kind == ASK_PLAY)
        status = camera_keep_in_view(model, set, err);
    return status;
}

static trp_status run_graph(document *open, viewer_model *model, trp_error *err)
{
    file_settings *file = &model->files[model->chosen_file];
    file->runs_graph = true;
    file->instances_differ = false;
    file->layer_count = 0;
    settings_add_layer(file);
    model->chosen_layer = 0;
    model->paused = false;
    return document_restart(open, model, err);
}

static trp_status move_instance(const viewer_model *model, stage *set, trp_error *err)
{
    const trp_status status = instance_move(model, set, err);
    return status == TRP_OK ? camera_cover_instance(model, set, err) : status;
}

static trp_status perform_on_characters(document *open, viewer_model *model, request asked, trp_error *err)
{
    stage *set = &open->shown.set;
    const character_group *group = &set->groups[model->chosen_file];
    const file_settings *file = &model->files[model->chosen_file];
    if (asked.kind == ASK_ADD_LAYER && file->layer_count == group->layer_count)
        return add_layer_with_room(open, model, err);

    switch (asked.kind) {
    case ASK_FRAME_ALL:
        return camera_frame_all(model, set, err);
    case ASK_FRAME_INSTANCE:
        return camera_frame_instance(model, set, err);
    case ASK_FOLLOW:
        model->aimed_by_user = false;
        return camera_keep_in_view(model, set, err);
    case ASK_MOVE_INSTANCE:
        return move_instance(model, set, err);
    case ASK_RUN_GRAPH:
        return run_graph(open, model, err);
    case ASK_SET_PARAMETER:
        return graph_set_parameter(model, group, asked.index, asked.amount, err);
    case ASK_ADD_LIGHT:
        lights_add(model, &set->view, asked.index);
        return TRP_OK;
    case ASK_REMOVE_LIGHT:
        lights_remove(model);
        return TRP_OK;
    case ASK_SET_MORPHS:
        return morphs_apply(file, group, err);
    case ASK_SHOW_MESHES:
        return playback_show_meshes(file, group, err);
    default:
        return change_playback(model, set, asked, err);
    }
}

trp_status perform_request(editor *edits, document *open, viewer_model *model, request asked, trp_error *err)
{
    if (asked.kind >= ASK_OPEN)
        return editor_perform(edits, open, model, asked, err);
    if (asked.kind == ASK_RELOAD) {
        document_reload(open, model);
        return TRP_OK;
    }
    if (asked.kind == ASK_NOTHING || model->kind == SHOWS_NOTHING)
        return TRP_OK;
    if (asked.kind == ASK_CHOOSE_FILE) {
        model->chosen_file = asked.index;
        return TRP_OK;
    }
    if (asked.kind == ASK_RESTART) {
        if (model->demo_directs) {
            model->files[0].layer_count = 1;
            model->chosen_layer = 0;
        }
        return document_restart(open, model, err);
    }
    model->paused = model->paused || asked.kind == ASK_SEEK || asked.kind == ASK_STEP;
    return model->kind == SHOWS_SPRITES ? perform_on_sprites(&open->shown.sprites, model, asked, err)
                                        : perform_on_characters(open, model, asked, err);
}
