/* Draws the battle page's armies with OpenGL, for webgpu.test.js to match. It runs in the folder of the pages' files.
 * It writes a line of JSON with the cameras and lights, and then the RGBA pixels of each rasteriser's picture. */
#include <stdio.h>

#include "demo/battle/battle_view.h"
#include "headless/headless.h"

enum {
    COUNT = 500,
    WIDTH = 320,
    HEIGHT = 200,
    CASCADE_SIDE = 256
};

static const double STEPS_S[] = {0.9, 0.05}; /* the second changes so few soldiers that they are scattered */

static void print_floats(const char *name, const float *values, size_t count)
{
    printf("\"%s\":[", name);
    for (size_t i = 0; i < count; i++)
        printf("%.9g%s", (double)values[i], i + 1 < count ? "," : "],");
}

static void print_view(const trp_view *view, const char *after)
{
    printf("{");
    print_floats("view", view->camera->view, 16);
    print_floats("projection", view->camera->projection, 16);
    printf("\"x\":%d,\"width\":%u,\"height\":%u}%s", view->x, view->width, view->height, after);
}

static void print_scene(const battle_view *view, const trp_camera *camera)
{
    printf("{\"count\":%d,\"steps\":[%g,%g],\"eye\":", COUNT, STEPS_S[0], STEPS_S[1]);
    print_view(&(trp_view){camera, .width = WIDTH, .height = HEIGHT}, ",\"cascades\":[");
    for (uint32_t i = 0; i < CASCADES; i++)
        print_view(&view->cascades[i], i + 1 < CASCADES ? "," : "],");
    const trp_lighting_desc *lighting = &view->lights.lighting;
    print_floats("ambientSky", &lighting->ambient_sky.x, 3);
    print_floats("ambientGround", &lighting->ambient_ground.x, 3);
    printf("\"lights\":[");
    for (uint32_t i = 0; i < lighting->light_count; i++) {
        const trp_light *light = &lighting->lights[i];
        printf("%s{", i ? "," : "");
        print_floats("color", &light->color.x, 3);
        print_floats("position", &light->position.x, 3);
        print_floats("direction", &light->direction.x, 3);
        printf("\"kind\":%u,\"innerAngle\":%g,\"outerAngle\":%g}", light->kind, (double)light->inner_angle,
               (double)light->outer_angle);
    }
    printf("]}\n");
}

static trp_status draw_pictures(battle *fight, battle_view *view, const headless *context, trp_error *err)
{
    static const trp_raster rasters[] = {TRP_RASTER_HARDWARE, TRP_RASTER_COMPUTE};
    static uint8_t pixels[WIDTH * HEIGHT * 4];
    const float h = fight->roles.height_m;
    const trp_vec3 focus = {4 * h, h / 2, 4 * h};
    const trp_camera camera =
        trp_camera_perspective((trp_vec3){0, 2 * h, 0}, focus, 0.6F, (float)WIDTH / HEIGHT, h / 2, 100 * h);
    for (size_t i = 0; i < 2; i++) {
        view->draw.raster = rasters[i];
        if (battle_step(fight, STEPS_S[i], err) || battle_draw_shadows(view, focus, err))
            return err->status;
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        if (battle_draw_armies(view, &camera, err))
            return err->status;
        if (i == 0)
            print_scene(view, &camera);
        headless_read(context, pixels);
        fwrite(pixels, 1, sizeof pixels, stdout);
    }
    return TRP_OK;
}

int main(void)
{
    static battle fight;
    static battle_view view;
    battle_assets assets = {.fits_feet = true};
    headless *context = NULL;
    trp_error err;
    const bool failed = trp_asset_load("mannequin.troupe", NULL, &assets.body, &err) ||
                        trp_asset_load("crest.troupe", NULL, &assets.crest, &err) ||
                        trp_asset_load("banner.troupe", NULL, &assets.banner, &err) ||
                        headless_create(WIDTH, HEIGHT, &context, &err) ||
                        battle_open(&fight, &assets, COUNT, NULL, &err) ||
                        battle_view_open(&view, &fight, headless_get_function, NULL, CASCADE_SIDE, &err) ||
                        draw_pictures(&fight, &view, context, &err);
    if (failed)
        fprintf(stderr, "%s\n", err.message);
    battle_view_close(&view);
    battle_close(&fight);
    headless_destroy(context);
    trp_asset_destroy(assets.body);
    trp_asset_destroy(assets.crest);
    trp_asset_destroy(assets.banner);
    return failed;
}
