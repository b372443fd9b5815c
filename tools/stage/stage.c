#include "stage.h"

#include <math.h>
#include <string.h>

#include "failure/failure.h"
#include "headless/headless.h"

enum {
    SHADOW_MAP_SIDE = 2048,
    SOFTWARE_SHADOW_MAP_SIDE = 1024
};

bool renderer_is_software(void)
{
    return strstr(graphics->renderer(), "llvmpipe") != NULL;
}

trp_status stage_create(stage *set, trp_gl_function (*get_function)(const char *name), trp_error *err)
{
    *set = (stage){.view = {.distance = 1}};
    const trp_status status = graphics->create_gpu(TRP_DESC(trp_gl_desc, .get_function = get_function), &set->gl, err);
    if (status != TRP_OK)
        return status;
    set->is_software = renderer_is_software();
    return backdrop_create(&set->scenery, set->is_software ? SOFTWARE_SHADOW_MAP_SIDE : SHADOW_MAP_SIDE, err);
}

void stage_destroy(stage *set)
{
    stage_clear_groups(set);
    if (set->gl)
        backdrop_destroy(&set->scenery);
    graphics->destroy_gpu(set->gl);
    set->gl = NULL;
}

trp_status stage_add_group(stage *set, const trp_asset *asset, uint32_t count, uint32_t layer_count,
                           character_group **added, trp_error *err)
{
    if (set->group_count == MOST_GROUPS)
        return fail_with(err, TRP_ERR_LIMIT, "too many files for one scene");
    *added = &set->groups[set->group_count];
    const trp_status status = character_group_create(set->gl, asset, count, layer_count, 0, *added, err);
    if (status == TRP_OK)
        set->group_count++;
    else
        character_group_destroy(*added);
    return status;
}

void stage_clear_groups(stage *set)
{
    while (set->group_count != 0)
        character_group_destroy(&set->groups[--set->group_count]);
}

/* The lamp and the spot are as bright at the middle of the scene whatever its size. */
static void hang_lights(stage *set)
{
    const trp_vec3 middle = box_centre(set->covered);
    const float size = box_diagonal(set->covered), height = set->covered.high.y - set->covered.low.y;
    const float lift = size * 0.12F + height, power = lift * lift;
    set->light_count = STAGE_LIGHTS;
    set->lights[LIGHT_SUN] =
        (trp_light){TRP_LIGHT_DIRECTIONAL, {0.95F, 0.88F, 0.76F}, .direction = {0.42F, -0.74F, -0.525F}};
    set->lights[LIGHT_LAMP] =
        (trp_light){TRP_LIGHT_POINT,
                    {0.55F * power, 0.24F * power, 0.07F * power},
                    .position = {middle.x + size * 0.3F, middle.y + lift, middle.z + size * 0.1F}};
    set->lights[LIGHT_SPOT] = (trp_light){TRP_LIGHT_SPOT,
                                          {0.2F * power, 0.5F * power, 1.1F * power},
                                          .position = {middle.x - lift, middle.y + lift, middle.z - lift * 0.5F},
                                          .direction = {0.667F, -0.667F, 0.333F},
                                          .inner_angle = 0.35F,
                                          .outer_angle = 0.6F};
}

trp_status stage_arrange(stage *set, trp_error *err)
{
    const trp_status status = arrange_groups(set->groups, set->group_count, &set->covered, err);
    if (set->covered.low.x > set->covered.high.x)
        set->covered = (box){{-1, 0, -1}, {1, 2, 1}};
    const bool crowded = set->group_count != 0 && trp_animator_count(set->groups[0].animator) > 4;
    set->view.yaw = crowded ? 0.3F : 0.5F;
    set->view.pitch = crowded ? 0.36F : 0.25F;
    hang_lights(set);
    return status;
}

trp_status stage_advance(stage *set, trp_ticks step, trp_error *err)
{
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < set->group_count && status == TRP_OK; i++)
        status = trp_animator_advance(set->groups[i].animator, step, err);
    return status;
}

/* A CPU pays for every pixel of the compute rasteriser's passes, which a crowd that it can draw never repays. */
trp_raster stage_raster(const stage *set, trp_raster asked)
{
    return set->is_software && asked == TRP_RASTER_AUTO ? TRP_RASTER_HARDWARE : asked;
}

static trp_status draw_groups(const stage *set, trp_draw_desc draw, trp_error *err)
{
    trp_status status = TRP_OK;
    draw.struct_size = sizeof draw;
    draw.raster = stage_raster(set, draw.raster);
    for (uint32_t i = 0; i < set->group_count && status == TRP_OK; i++)
        status = graphics_draw_crowd(set->groups[i].crowd, &draw, err);
    return status;
}

/* Covers the whole scene, or the part about the view's target when the eye is close. */
static trp_camera sun_camera(const stage *set)
{
    const float whole = box_diagonal(set->covered) * 1.1F, near_view = set->view.distance * 4;
    const float side = fminf(whole, near_view);
    const trp_vec3 aim = whole < near_view ? box_centre(set->covered) : set->view.target;
    const trp_vec3 way = set->lights[LIGHT_SUN].direction;
    const trp_vec3 eye = {aim.x - way.x * side, aim.y - way.y * side, aim.z - way.z * side};
    return trp_camera_orthographic(eye, aim, side, 1, 0, 2 * side);
}

static trp_status draw_shadows(const stage *set, const trp_camera *sun, trp_error *err)
{
    graphics->enter_shadow_map(&set->scenery.shadow_map);
    const trp_draw_flags detail = set->draw.flags & TRP_DRAW_FULL_DETAIL;
    const trp_status status =
        draw_groups(set, (trp_draw_desc){.flags = TRP_DRAW_DEPTH_ONLY | detail, .camera = sun, .max_error_px = 2}, err);
    graphics->enter_shadow_map(NULL);
    return status;
}

trp_status stage_draw(const stage *set, trp_error *err)
{
    uint32_t columns = 0, rows = 0;
    graphics->get_size(&columns, &rows);
    if (columns == 0 || rows == 0)
        return TRP_OK;
    trp_lighting_desc lighting = {.struct_size = sizeof lighting,
                                  .light_count = set->light_count,
                                  .lights = set->lights,
                                  .ambient_sky = {0.30F, 0.35F, 0.44F},
                                  .ambient_ground = {0.14F, 0.14F, 0.13F}};

    const trp_camera sun = sun_camera(set);
    if (!set->shadows_off && set->lights[LIGHT_SUN].kind == TRP_LIGHT_DIRECTIONAL) {
        const trp_status status = draw_shadows(set, &sun, err);
        if (status != TRP_OK)
            return status;
        lighting.shadow_camera = &sun;
        lighting.shadow_texture = set->scenery.shadow_map.name;
        lighting.shadow_light = LIGHT_SUN;
    }

    const trp_camera camera = orbit_camera(&set->view, (float)columns / (float)rows);
    /* A character that leaps, or dips a toe or a shield, keeps its floor at zero. One that was modelled about its
     * middle gets it lower. */
    const float lowest = set->covered.low.y, height = set->covered.high.y - lowest;
    const float floor_height = lowest > -height / 8 && lowest < height ? 0 : lowest;
    backdrop_draw(&set->scenery, &camera, &lighting, floor_height,
                  3 * (set->view.distance + box_diagonal(set->covered)));

    trp_draw_desc draw = set->draw;
    draw.camera = &camera;
    draw.lighting = &lighting;
    return draw_groups(set, draw, err);
}

trp_status stage_get_stats(const stage *set, trp_crowd_stats *total, trp_error *err)
{
    trp_status status = TRP_OK;
    *total = (trp_crowd_stats){.struct_size = sizeof *total};
    for (uint32_t i = 0; i < set->group_count && status == TRP_OK; i++) {
        trp_crowd_stats stats = {.struct_size = sizeof stats};
        status = trp_crowd_get_stats(set->groups[i].crowd, &stats, err);
        total->visible += stats.visible;
        total->triangles += stats.triangles;
        total->draw_calls += stats.draw_calls;
        total->dispatches += stats.dispatches;
        total->uploaded_bytes += stats.uploaded_bytes;
    }
    return status;
}
