#include "battle_scene.h"

#include <math.h>

#include "demo_asset.h"
#include "headless/headless.h"

enum {
    USUAL_COUNT = 400,
    CASCADE_SIDE = 2048,
    SOFTWARE_CASCADE_SIDE = 1024
};

trp_status load_battle_scene(scene *shown, const scene_options *options, trp_error *err)
{
    if (options->file_count > 1 || options->layers.count > 0 || options->hidden_count > 0)
        return fail_with(err, TRP_ERR_ARGUMENT, "the battle takes one file at most, and no --clip or --hide");
    battle_assets assets = {.body = shown->assets[0]};
    const trp_status status = import_battle_gear(&assets, err);
    shown->assets[shown->asset_count++] = assets.crest;
    shown->assets[shown->asset_count++] = assets.banner;
    shown->is_battle = true;
    return status;
}

void close_battle_scene(scene *shown)
{
    battle_view_close(&shown->battlefield);
    battle_close(&shown->fight);
    trp_thread_pool_destroy(shown->threads);
    shown->threads = NULL;
}

trp_status start_battle_scene(scene *shown, const scene_options *options,
                              trp_gl_function (*get_function)(const char *name), trp_error *err)
{
    close_battle_scene(shown);
    const bool is_software = renderer_is_software();
    const battle_assets assets = {shown->assets[0], shown->assets[1], shown->assets[2], .fits_feet = true};
    if (trp_thread_pool_create(NULL, &shown->threads, err) ||
        battle_open(&shown->fight, &assets, options->count ? options->count : USUAL_COUNT,
                    trp_thread_pool_scheduler(shown->threads), err) ||
        battle_view_open(&shown->battlefield, &shown->fight, get_function, NULL,
                         is_software ? SOFTWARE_CASCADE_SIDE : CASCADE_SIDE, err))
        return err->status;
    shown->loop_s = 2;
    shown->set.is_software = is_software;
    /* From the corner where the armies meet, along the line between them. */
    const float height_m = shown->fight.roles.height_m, away_m = fminf(shown->fight.side_m / 3, 7 * height_m);
    shown->set.view = (orbit){{away_m, battle_ground_height(&shown->fight, away_m, away_m) + height_m / 2, away_m},
                              .yaw = -2.356F,
                              .pitch = 0.24F,
                              .distance = 1.5F * away_m + 3 * height_m};
    return battle_step(&shown->fight, 0.5, err);
}

trp_status step_and_draw_battle(scene *shown, double step_s, trp_error *err)
{
    const stage *set = &shown->set;
    battle_view *view = &shown->battlefield;
    uint32_t columns = 0, rows = 0;
    graphics->get_size(&columns, &rows);
    const trp_camera camera = orbit_camera(&set->view, (float)columns / (float)rows);
    view->draw = set->draw;
    view->draw.struct_size = sizeof view->draw;
    view->draw.raster = stage_raster(set, set->draw.raster);
    view->shadows_off = set->shadows_off;
    if (battle_step(&shown->fight, step_s, err) || battle_draw_shadows(view, set->view.target, err))
        return err->status;
    battle_draw_ground(view, &camera);
    return battle_draw_armies(view, &camera, err);
}
