#include "sprite_scene.h"

static bool has_sprites(const trp_asset *asset)
{
    return trp_asset_get_info(asset)->sprite_frame_count != 0;
}

trp_status choose_dimensions(scene *shown, const scene_options *options, trp_error *err)
{
    if (options->file_count != 0 && options->demo == DEMO_SPRITES)
        return fail_with(err, TRP_ERR_ARGUMENT, "--demo takes no file; `troupe sheet` makes sprites of a model");
    for (uint32_t i = 1; i < shown->asset_count; i++) {
        if (has_sprites(shown->assets[i]) != has_sprites(shown->assets[0]))
            return fail_with(err, TRP_ERR_ARGUMENT,
                             "%s and %s cannot share a scene: one is sprites and the other a model", options->files[0],
                             options->files[i]);
    }
    shown->is_2d = options->demo == DEMO_SPRITES || has_sprites(shown->assets[0]);
    return TRP_OK;
}

/* A file that lacks the clip plays its own, as long as one file has it. */
static trp_status choose_clips(scene *shown, const scene_options *options, trp_error *err)
{
    const layer_options *layers = &options->layers;
    if (layers->count > 1 || (layers->count == 1 && shown->demo_2d.asset))
        return fail_with(err, TRP_ERR_ARGUMENT,
                         shown->demo_2d.asset ? "the 2D demo takes no --clip" : "a sprite plays one --clip at a time");
    bool found = layers->count == 0;
    for (uint32_t i = 0; layers->count != 0 && i < shown->sprites.group_count; i++) {
        sprite_group *group = &shown->sprites.groups[i];
        group->clip = find_sprite_clip(group->asset, layers->layers[0].clip_name);
        found = found || group->clip != TRP_NONE;
    }
    return found ? TRP_OK
                 : fail_with(err, TRP_ERR_NOT_FOUND, "there is no clip '%s': `troupe info` lists them",
                             layers->layers[0].clip_name);
}

static sprite_settings settings_from(const scene_options *options)
{
    const bool has_clip = options->layers.count != 0;
    const layer_option *layer = &options->layers.layers[0];
    sprite_settings settings = {.start_s = has_clip && layer->time_s > 0 ? layer->time_s : 0,
                                .has_mode = options->import.sprites.has_mode,
                                .grid = options->import.sprites.grid,
                                .flags = options->glow ? TRP_SPRITE_ADDITIVE : 0,
                                .smooth = options->filter != 0 || options->demo == DEMO_SPRITES,
                                .zoom = (float)options->zoom};
    settings.grid.flags |= options->blend_cells ? TRP_FLIPBOOK_BLEND : 0;
    return settings;
}

trp_status start_sprite_scene(scene *shown, const scene_options *options,
                              trp_gl_function (*get_function)(const char *name), float aspect, trp_error *err)
{
    sprite_stage *set = &shown->sprites;
    trp_status status = sprite_stage_create(set, get_function, aspect, err);
    set->settings = settings_from(options);
    if (status == TRP_OK && options->file_count == 0)
        status = sprite_demo_start(&shown->demo_2d, set, shown->assets[0],
                                   options->count ? options->count : SPRITE_DEMO_COUNT, err);
    for (uint32_t i = 0; i < options->file_count && status == TRP_OK; i++)
        status = sprite_stage_add(set, shown->assets[i], options->count ? options->count : 1, err);
    if (status == TRP_OK)
        status = choose_clips(shown, options, err);
    if (status == TRP_OK && options->file_count != 0)
        status = sprite_stage_play(set, err);
    shown->loop_s = set->loop_s;
    const char *name = options->file_count != 0 ? options->files[0] : "the demo";
    return status == TRP_OK ? TRP_OK : fail_with(err, status, "%s: %s", name, err->message);
}

trp_status step_and_draw_sprites(scene *shown, double step_s, trp_error *err)
{
    sprite_stage_advance(&shown->sprites, step_s);
    const trp_status status = shown->demo_2d.asset ? sprite_demo_direct(&shown->demo_2d, &shown->sprites, err) : TRP_OK;
    return status == TRP_OK ? sprite_stage_draw(&shown->sprites, err) : status;
}
