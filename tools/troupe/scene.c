#include "scene.h"

#include <math.h>
#include <string.h>

#include "battle_scene.h"
#include "demo_asset.h"
#include "graph_scene.h"
#include "sprite_scene.h"

const char scene_options_help[] =
    "Scene options:\n"
    "  --count N             characters of each file, each at its own phase (default 1; the demo has 400)\n"
    "  --hide MESH           leave a mesh out; may repeat\n"
    "  --raster auto|hardware|compute\n"
    "  --full-detail         use no levels of detail\n"
    "  --level-colors        paint each level of detail in its own colour\n"
    "  --no-shadows\n"
    "  --turn DEGREES        move the camera round the scene\n"
    "  --tilt DEGREES        raise the camera\n"
    "  --zoom FACTOR         come closer\n"
    "  --demo parade|sprites|battle    which to show when there is no file; the battle can also be of one file\n"
    "  --filter nearest|linear    for sprites, whose crowd takes all clips in turn unless given a --clip\n"
    "  --glow                sprites add their light to the background\n"
    "  --blend-cells         each cell of a --grid fades into the next\n";

bool take_scene_option(arguments *args, scene_options *options)
{
    if (options->file_count < MOST_GROUPS && take_operand(args, &options->files[options->file_count])) {
        options->file_count++;
        return true;
    }
    if (options->hidden_count < MOST_HIDDEN_MESHES &&
        take_text(args, "--hide", &options->hidden_meshes[options->hidden_count])) {
        options->hidden_count++;
        return true;
    }
    return take_count(args, "--count", 1, MOST_CHARACTERS, &options->count) ||
           take_choice(args, "--raster", "auto|hardware|compute", &options->raster) ||
           take_choice(args, "--demo", "parade|sprites|battle", &options->demo) ||
           take_choice(args, "--filter", "nearest|linear", &options->filter) ||
           take_flag(args, "--glow", &options->glow) || take_flag(args, "--blend-cells", &options->blend_cells) ||
           take_flag(args, "--full-detail", &options->full_detail) ||
           take_flag(args, "--level-colors", &options->level_colors) ||
           take_flag(args, "--no-shadows", &options->no_shadows) ||
           take_number(args, "--turn", -360, 360, &options->turn_degrees) ||
           take_number(args, "--tilt", -180, 180, &options->tilt_degrees) ||
           take_number(args, "--zoom", 0.01, 1e4, &options->zoom) || take_layer_option(args, &options->layers) ||
           take_import_option(args, &options->import);
}

static const char *file_name(const scene_options *options, uint32_t index)
{
    return options->file_count != 0 ? options->files[index] : DEMO_ASSET_NAME;
}

trp_status scene_load(scene *shown, const scene_options *options, trp_error *err)
{
    *shown = (scene){0};
    do {
        const uint32_t next = shown->asset_count;
        const trp_status status =
            import_asset_or_demo(options->files[next], &options->import, &shown->assets[next], err);
        if (status != TRP_OK)
            return status;
    } while (++shown->asset_count < options->file_count);
    return options->demo == DEMO_BATTLE ? load_battle_scene(shown, options, err)
                                        : choose_dimensions(shown, options, err);
}

void scene_close(scene *shown)
{
    close_battle_scene(shown);
    stage_destroy(&shown->set);
    sprite_stage_destroy(&shown->sprites);
    sprite_demo_close(&shown->demo_2d);
    while (shown->asset_count != 0)
        trp_asset_destroy(shown->assets[--shown->asset_count]);
}

bool scene_follows_layers(const scene *shown, const layer_options *layers, uint32_t index)
{
    if (layers->count == 0)
        return false;
    bool any_has_it = false;
    for (uint32_t i = 0; i < shown->asset_count; i++)
        any_has_it = any_has_it || trp_asset_find_clip(shown->assets[i], layers->layers[0].clip_name) != TRP_NONE;
    return !any_has_it || trp_asset_find_clip(shown->assets[index], layers->layers[0].clip_name) != TRP_NONE;
}

static trp_status play_layers(const character_group *group, const layer_options *layers, trp_error *err)
{
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < trp_animator_count(group->animator) && status == TRP_OK; i++)
        status = loop_layers(layers, group->asset, group->animator, i, character_lead(i), err);
    return status;
}

/* The first character acts out the clips, and then everyone starts afresh. */
static trp_status measure_and_play(character_group *group, const layer_options *layers, bool moving, trp_error *err)
{
    trp_status status = play_layers(group, layers, err);
    if (status == TRP_OK)
        status = character_group_measure(group, false, err);
    for (uint32_t i = 1; moving && i <= MEASURED_MOMENTS && status == TRP_OK; i++) {
        status = loop_layers(layers, group->asset, group->animator, 0,
                             (double)(i % MEASURED_MOMENTS) / MEASURED_MOMENTS, err);
        if (status == TRP_OK)
            status = character_group_measure(group, true, err);
    }
    return status;
}

static trp_status add_file(scene *shown, const scene_options *options, uint32_t index, bool moving, trp_error *err)
{
    const trp_asset *asset = shown->assets[index];
    const bool as_asked = scene_follows_layers(shown, &options->layers, index);
    layer_options layers = options->layers;
    if (!as_asked)
        layers = (layer_options){default_clip(asset) != TRP_NONE, {{.clip = default_clip(asset), .weight = 1}}};

    character_group *group = NULL;
    const uint32_t layer_count = layers.count > options->least_layers ? layers.count : options->least_layers;
    trp_status status =
        stage_add_group(&shown->set, asset, options->count ? options->count : 1, layer_count, &group, err);
    if (status == TRP_OK && !as_asked && group->has_machines)
        return start_graph(group, moving, &shown->loop_s, err);
    if (status == TRP_OK)
        status = stop_graph(group, err);
    if (status == TRP_OK && as_asked)
        status = bind_layers(&layers, asset, group->animator, err);
    if (status == TRP_OK)
        status = measure_and_play(group, &layers, moving, err);
    for (uint32_t i = 0; i < layers.count && status == TRP_OK; i++)
        shown->loop_s = fmax(shown->loop_s, trp_asset_clip(asset, layers.layers[i].clip)->duration_s);
    return status;
}

static trp_status hide_mesh(const stage *set, const char *name, trp_error *err)
{
    trp_status status = fail_with(err, TRP_ERR_NOT_FOUND, "there is no mesh '%s' to hide", name);
    for (const character_group *group = set->groups; group < set->groups + set->group_count; group++) {
        for (uint32_t mesh = 0; trp_asset_mesh(group->asset, mesh); mesh++) {
            if (!mesh_has_name(group->asset, mesh, name))
                continue;
            for (uint32_t i = 0; i < trp_animator_count(group->animator); i++) {
                status = trp_crowd_show_mesh(group->crowd, i, mesh, false, err);
                if (status != TRP_OK)
                    return status;
            }
        }
    }
    return status;
}

static trp_status apply_options(scene *shown, const scene_options *options, float aspect, trp_error *err)
{
    stage *set = &shown->set;
    orbit_turn(&set->view, (float)(options->turn_degrees * RADIANS_PER_DEGREE),
               (float)(options->tilt_degrees * RADIANS_PER_DEGREE));
    if (!shown->demo.animator && !shown->is_battle)
        orbit_frame(&set->view, set->covered, aspect);
    set->view.distance /= options->zoom != 0 ? (float)options->zoom : 1;
    set->shadows_off = options->no_shadows;
    set->draw.raster = options->raster;
    set->draw.flags =
        (options->full_detail ? TRP_DRAW_FULL_DETAIL : 0) | (options->level_colors ? TRP_DRAW_LEVEL_COLORS : 0);

    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < options->hidden_count && status == TRP_OK; i++)
        status = hide_mesh(set, options->hidden_meshes[i], err);
    return status;
}

trp_status scene_start(scene *shown, const scene_options *options, trp_gl_function (*get_function)(const char *name),
                       float aspect, bool moving, trp_error *err)
{
    if (shown->is_2d)
        return start_sprite_scene(shown, options, get_function, aspect, err);
    if (shown->is_battle) {
        const trp_status status = start_battle_scene(shown, options, get_function, err);
        return status == TRP_OK ? apply_options(shown, options, aspect, err) : status;
    }
    trp_status status = stage_create(&shown->set, get_function, err);
    if (status == TRP_OK && options->file_count == 0 && options->layers.count == 0) {
        status = crowd_demo_start(&shown->demo, &shown->set, shown->assets[0],
                                  options->count ? options->count : CROWD_DEMO_COUNT, options->least_layers, err);
        shown->loop_s = 2;
    } else if (status == TRP_OK) {
        for (uint32_t i = 0; i < shown->asset_count; i++) {
            status = add_file(shown, options, i, moving, err);
            if (status != TRP_OK)
                return fail_with(err, status, "%s: %s", file_name(options, i), err->message);
        }
        status = stage_arrange(&shown->set, err);
    }
    if (status == TRP_OK)
        status = apply_options(shown, options, aspect, err);
    return status == TRP_OK ? TRP_OK : fail_with(err, status, "%s: %s", file_name(options, 0), err->message);
}

trp_status scene_step_characters(scene *shown, double step_s, trp_error *err)
{
    const trp_status status = shown->demo.animator ? crowd_demo_direct(&shown->demo, step_s, err) : TRP_OK;
    return status == TRP_OK ? stage_advance(&shown->set, trp_ticks_from_seconds(step_s), err) : status;
}

trp_status scene_get_stats(const scene *shown, trp_crowd_stats *stats, trp_error *err)
{
    stats->struct_size = sizeof *stats;
    return shown->is_battle ? trp_crowd_get_stats(shown->battlefield.crowd, stats, err)
                            : stage_get_stats(&shown->set, stats, err);
}

trp_status scene_step_and_draw(void *shown, double step_s, trp_error *err)
{
    scene *self = shown;
    if (self->is_2d)
        return step_and_draw_sprites(self, step_s, err);
    if (self->is_battle)
        return step_and_draw_battle(self, step_s, err);
    const trp_status status = scene_step_characters(self, step_s, err);
    return status == TRP_OK ? stage_draw(&self->set, err) : status;
}
