#include "document.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "camera.h"
#include "controls/graph_playback.h"
#include "controls/instance.h"
#include "controls/lights.h"
#include "controls/morphs.h"
#include "controls/playback.h"
#include "controls/sprite_playback.h"
#include "demo_asset.h"
#include "window.h"

/* Options only point to their text, so every path that was ever dropped is kept. */
typedef struct dropped_path {
    struct dropped_path *next;
    char text[];
} dropped_path;

void document_init(document *open, const scene_options *options)
{
    memset(open, 0, sizeof *open);
    open->wanted = *options;
    open->wants_other_files = open->load_due = true;
}

static void destroy_settings(viewer_model *model)
{
    while (model->file_count != 0)
        settings_destroy(&model->files[--model->file_count]);
}

void document_abandon_load(document *open)
{
    if (!open->job.thread)
        return;
    scene unwanted;
    trp_error ignored;
    loader_cancel(&open->job);
    loader_finish(&open->job, &unwanted, &open->files, &ignored);
    scene_close(&unwanted);
}

void document_close(document *open, viewer_model *model)
{
    document_abandon_load(open);
    destroy_settings(model);
    scene_close(&open->shown);
    file_watch_clear(&open->files);
    while (open->dropped) {
        dropped_path *next = open->dropped->next;
        free(open->dropped);
        open->dropped = next;
    }
}

void document_reload(document *open, viewer_model *model)
{
    open->load_due = true;
    model->error.status = TRP_OK;
}

static trp_status append_path(document *open, const char *path, const char **list, uint32_t *count, uint32_t capacity,
                              trp_error *err)
{
    if (*count == capacity)
        return fail_with(err, TRP_ERR_LIMIT, "%s: no more than %u files can be open", path, capacity);
    const size_t size = strlen(path) + 1;
    dropped_path *kept = malloc(sizeof *kept + size);
    if (!kept)
        return out_of_memory(err);
    kept->next = open->dropped;
    open->dropped = kept;
    list[(*count)++] = memcpy(kept->text, path, size);
    return TRP_OK;
}

trp_status document_want_file(document *open, const char *path, bool replace, trp_error *err)
{
    scene_options *wanted = &open->wanted;
    if (replace) {
        /* The other options were about the other files. */
        const trp_import_limits limits = wanted->import.limits;
        const trp_raster raster = wanted->raster;
        memset(wanted, 0, sizeof *wanted);
        wanted->import.limits = limits;
        wanted->raster = raster;
    }
    open->wants_other_files = open->load_due = true;
    open->added_clips = NULL;
    return append_path(open, path, wanted->files, &wanted->file_count, MOST_GROUPS, err);
}

void document_want_what_is_shown(document *open)
{
    open->wanted = open->showing;
    open->wants_other_files = false;
}

trp_status document_want_clips(document *open, const char *path, trp_error *err)
{
    if (open->wants_other_files)
        document_want_what_is_shown(open);
    import_options *import = &open->wanted.import;
    uint32_t *count = &import->desc.clip_file_count, index = 0;
    while (index < *count && strcmp(import->lists.files[index], path) != 0)
        index++;
    const trp_status status =
        index < *count ? TRP_OK : append_path(open, path, import->lists.files, count, MOST_CLIP_FILES, err);
    open->load_due = true;
    if (status == TRP_OK && !open->added_clips)
        open->added_clips = import->lists.files[index];
    return status;
}

trp_status document_rename(document *open, const char *path, const import_options *import, trp_error *err)
{
    uint32_t count = 0;
    const trp_status status = append_path(open, path, open->showing.files, &count, 1, err);
    open->showing.import = *import;
    if (!open->wants_other_files)
        document_want_what_is_shown(open);
    return status;
}

/* The settings for a scene that has just started, as its options set them. */
static trp_status describe(viewer_model *next, const scene *fresh, const scene_options *options, trp_error *err)
{
    next->kind = fresh->is_2d ? SHOWS_SPRITES : SHOWS_CHARACTERS;
    next->is_demo = fresh->demo.animator || fresh->demo_2d.asset;
    if (!fresh->is_2d)
        next->count = trp_animator_count(fresh->set.groups[0].animator);
    else
        next->count = next->is_demo ? fresh->demo_2d.count : fresh->sprites.groups[0].count;
    next->wanted_count = next->count;
    const float size_m = trp_asset_get_info(fresh->assets[0])->size_m;
    next->grid_spacing_m = size_m > 0 ? powf(10, floorf(log10f(size_m))) : 1;

    for (next->file_count = 0; next->file_count < fresh->asset_count;) {
        const uint32_t index = next->file_count++;
        file_settings *file = &next->files[index];
        const char *path = options->file_count != 0 ? options->files[index] : DEMO_ASSET_NAME;
        const trp_status status = settings_create(file, path, fresh->assets[index], err);
        if (status != TRP_OK)
            return status;
        if (fresh->is_2d)
            file->layers[0].clip = fresh->sprites.groups[index].clip;
        else
            playback_read_options(file, fresh, options, index);
    }
    return TRP_OK;
}

static void start_afresh(viewer_model *next, const scene *fresh)
{
    next->chosen_file = next->chosen_layer = next->instance.character = 0;
    next->demo_directs = fresh->demo.animator != NULL;
    next->sprites = fresh->sprites.settings;
    next->paused = false;
}

/* After an export at another scale, the old places and camera would show nothing. */
static bool is_same_size(const scene *fresh, const scene *old)
{
    for (uint32_t i = 0; i < fresh->asset_count; i++) {
        const float now_m = trp_asset_get_info(fresh->assets[i])->size_m;
        const float before_m = trp_asset_get_info(old->assets[i])->size_m;
        if (now_m > 2 * before_m || before_m > 2 * now_m)
            return false;
    }
    return true;
}

/* On the chosen layer, as a click on the clip would. */
static void play_added_clips(viewer_model *next, const viewer_model *model, const char *path)
{
    for (uint32_t i = 0; i < next->file_count; i++) {
        file_settings *file = &next->files[i];
        layer_choice *layer = &file->layers[i == next->chosen_file ? next->chosen_layer : 0];
        const uint32_t clip = find_added_clip(file->asset, model->files[i].asset, path);
        if (clip == TRP_NONE)
            continue;
        layer->clip = clip;
        layer->time_s = 0;
        file->runs_graph = false;
        next->paused = false;
    }
}

static trp_status carry_on(viewer_model *next, scene *fresh, const viewer_model *model, const scene *old,
                           const char *added_clips, trp_error *err)
{
    for (uint32_t i = 0; i < next->file_count; i++)
        settings_inherit(&next->files[i], &model->files[i]);
    if (added_clips)
        play_added_clips(next, model, added_clips);
    if (fresh->is_2d)
        return next->is_demo ? TRP_OK : sprite_playback_apply(next, &fresh->sprites, err);

    trp_status status = TRP_OK;
    if (next->instance.character >= next->count)
        next->instance.character = 0;
    for (uint32_t i = 0; i < next->file_count && status == TRP_OK; i++) {
        if (!next->demo_directs)
            status = playback_carry_on(&next->files[i], &fresh->set.groups[i], &old->set.groups[i],
                                       next->instance.character, err);
        if (status == TRP_OK)
            status = graph_copy_parameters(next, &fresh->set.groups[i], &old->set.groups[i], err);
        if (status == TRP_OK)
            status = morphs_apply(&next->files[i], &fresh->set.groups[i], err);
        if (status == TRP_OK)
            status = playback_show_meshes(&next->files[i], &fresh->set.groups[i], err);
    }
    return status;
}

static trp_status set_camera(viewer_model *next, scene *fresh, const scene *old, bool carries_on, double zoom,
                             trp_error *err)
{
    const bool stays =
        carries_on && next->count == trp_animator_count(old->set.groups[0].animator) && is_same_size(fresh, old);
    trp_status status = TRP_OK;
    if (stays) {
        fresh->set.view = old->set.view;
        status = copy_instances(&fresh->set, &old->set, err);
    }
    if (status == TRP_OK)
        status = camera_survey(next, &fresh->set, err);
    if (status != TRP_OK || stays)
        return status;
    lights_read(next, &fresh->set);
    status = camera_start(next, &fresh->set, zoom != 0 ? (float)zoom : 1, err);
    /* The stage was framed for the clips that it started with, and not for those that were carried on. */
    return status == TRP_OK && carries_on ? camera_keep_in_view(next, &fresh->set, err) : status;
}

/* Starts a loaded scene and swaps it with the one that is shown. On failure nothing changes. */
static trp_status swap_in(document *open, viewer_model *model, scene *fresh, scene_options *options, bool same_files,
                          const char *added_clips, trp_error *err)
{
    options->least_layers = 2;
    for (uint32_t i = 0; same_files && i < model->file_count; i++)
        options->least_layers = SDL_max(options->least_layers, model->files[i].layer_count);
    if (same_files)
        options->count = model->wanted_count;

    viewer_model next = *model;
    next.file_count = 0;
    trp_status status =
        scene_start(fresh, options, window_get_function, model->view.width / model->view.height, true, err);
    if (status == TRP_OK)
        status = describe(&next, fresh, options, err);
    const bool carries_on = same_files && next.kind == model->kind;
    if (status == TRP_OK && carries_on)
        status = carry_on(&next, fresh, model, &open->shown, added_clips, err);
    else if (status == TRP_OK)
        start_afresh(&next, fresh);
    if (status == TRP_OK && !fresh->is_2d)
        status = set_camera(&next, fresh, &open->shown, carries_on, options->zoom, err);
    if (status == TRP_OK && !fresh->is_2d && added_clips)
        status = camera_keep_in_view(&next, &fresh->set, err);
    destroy_settings(status == TRP_OK ? model : &next);
    if (status != TRP_OK)
        return status;

    *model = next;
    const scene old = open->shown;
    open->shown = *fresh;
    *fresh = old;
    return TRP_OK;
}

static trp_status finish_load(document *open, viewer_model *model, trp_error *err)
{
    scene fresh;
    trp_status status = loader_finish(&open->job, &fresh, &open->files, err);
    if (status == TRP_OK)
        status = swap_in(open, model, &fresh, &open->wanted, !open->wants_other_files, open->added_clips, err);
    scene_close(&fresh);
    open->added_clips = NULL;
    open->load_count += status == TRP_OK;
    if (status == TRP_OK)
        open->showing = open->wanted;
    /* The model holds these by now, and a later version of the file may lack what they name. */
    if (open->showing.file_count != 0)
        open->showing.layers.count = open->showing.hidden_count = 0;
    /* Dropped clips that do not fit must not spoil every later load. */
    if (status == TRP_OK || !open->wants_other_files)
        document_want_what_is_shown(open);
    return status;
}

static bool is_numbered_image(const char *path)
{
    static const char *const endings[] = {".png", ".jpg", ".jpeg", ".tga", ".bmp", ".webp"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && dot != path && SDL_isdigit(dot[-1]) && i < SDL_arraysize(endings); i++) {
        if (SDL_strcasecmp(dot, endings[i]) == 0)
            return true;
    }
    return false;
}

/* run_1.png and run_2.png are frames of one clip, and not two files to show side by side. */
static void join_numbered_images(scene_options *wanted)
{
    import_options *import = &wanted->import;
    for (uint32_t i = 0; i < wanted->file_count; i++) {
        if (!is_numbered_image(wanted->files[i]) || import->sprites.grid.columns != 0)
            return;
    }
    if (wanted->file_count < 2 || wanted->file_count > MOST_CLIP_FILES - import->desc.clip_file_count)
        return;
    for (uint32_t i = 1; i < wanted->file_count; i++)
        import->lists.files[import->desc.clip_file_count++] = wanted->files[i];
    wanted->file_count = 1;
}

trp_status document_update(document *open, viewer_model *model, trp_error *err)
{
    trp_status status = TRP_OK;
    if (loader_is_working(&open->job)) {
        if (open->load_due)
            loader_cancel(&open->job);
    } else if (open->load_due) {
        document_abandon_load(open);
        file_watch_clear(&open->files);
        open->load_due = false;
        join_numbered_images(&open->wanted);
        open->wanted.import.text = open->text;
        status = loader_start(&open->job, &open->wanted, err);
        open->wanted.import.text = NULL;
    } else if (open->job.thread) {
        status = finish_load(open, model, err);
    }
    model->loading = open->job.thread != NULL;
    return status;
}

trp_status document_show_asset(document *open, viewer_model *model, trp_asset *asset, trp_error *err)
{
    scene fresh = {.asset_count = 1, .assets = {asset}};
    const trp_status status = swap_in(open, model, &fresh, &open->showing, true, NULL, err);
    scene_close(&fresh);
    return status;
}

trp_status document_restart(document *open, viewer_model *model, trp_error *err)
{
    scene fresh = {.asset_count = open->shown.asset_count, .is_2d = open->shown.is_2d};
    memcpy(fresh.assets, open->shown.assets, sizeof fresh.assets);
    const trp_status status = swap_in(open, model, &fresh, &open->showing, true, NULL, err);
    model->wanted_count = model->count;
    fresh.asset_count = 0; /* the scene that is shown keeps them */
    scene_close(&fresh);
    return status;
}
