#include "battle_view.h"

#include <math.h>

#include "stage/orbit.h"

DECLARE_PAINTER_SHADERS(battle_ground);

/* As the ground's shaders have them. */
typedef struct ground_uniforms {
    float world_to_clip[16], world_to_shadow[CASCADES][16], haze[4];
    struct {
        trp_vec3 xyz;
        float padding;
    } grid, sun_way, sunlight, ambient;
} ground_uniforms;

static const trp_vec3 TINTS[ARMIES] = {{1, 0.3F, 0.2F}, {0.25F, 0.5F, 1}};
static const float FINE_CASCADE_SIDE = 50; /* in body heights */

static trp_status make_scenery(battle_view *view, uint32_t cascade_side, trp_error *err)
{
    const trp_ground_desc *ground = &view->fight->ground;
    const painter_desc desc = {PAINTER_SHADERS(battle_ground), .textures = {&view->heights, &view->shadow_map},
                               .compares = {false, true}, .uses_depth = true, .uniform_bytes = sizeof(ground_uniforms)};
    for (uint32_t i = 0; i < CASCADES; i++)
        view->cascades[i] =
            (trp_view){&view->suns[i], .x = (int32_t)(i * cascade_side), .width = cascade_side, .height = cascade_side};
    const bool failed = graphics->make_texture(ground->columns, ground->rows, ground->heights, &view->heights, err) ||
                        graphics->make_texture(CASCADES * cascade_side, cascade_side, NULL, &view->shadow_map, err) ||
                        graphics->make_painter(&desc, &view->ground, err);
    return failed ? err->status : TRP_OK;
}

trp_status battle_view_open(battle_view *view, const battle *fight, trp_gl_function (*get_function)(const char *name),
                            const trp_allocator *allocator, uint32_t cascade_side, trp_error *err)
{
    *view = (battle_view){.fight = fight, .draw.struct_size = sizeof view->draw};
    if (graphics->create_gpu(TRP_DESC(trp_gl_desc, .get_function = get_function, .allocator = allocator), &view->gl,
                             err))
        return err->status;
    hang_corner_lights(&view->lights, fight->roles.height_m);
    bool failed = make_scenery(view, cascade_side, err) ||
                  trp_crowd_create(view->gl, fight->troops.animator, NULL, &view->crowd, err);
    /* Each army hides the other's part. */
    const uint32_t last_mesh = trp_asset_get_info(fight->troops.asset)->mesh_count - 1;
    for (uint32_t soldier = 0; soldier < fight->troops.count && !failed; soldier++)
        failed = trp_crowd_set_tint(view->crowd, soldier, TINTS[army_of(soldier)], err) ||
                 trp_crowd_show_mesh(view->crowd, soldier, last_mesh - army_of(soldier), false, err);
    return failed ? err->status : TRP_OK;
}

void battle_view_close(battle_view *view)
{
    if (!view->gl)
        return;
    trp_crowd_destroy(view->crowd);
    graphics->free_painter(view->ground);
    graphics->free_texture(&view->shadow_map);
    graphics->free_texture(&view->heights);
    graphics->destroy_gpu(view->gl);
    view->gl = NULL;
}

static trp_camera sun_camera(const battle_view *view, trp_vec3 middle, float side_m)
{
    const trp_vec3 eye = point_moved(middle, view->lights.lights[0].direction, -side_m);
    return trp_camera_orthographic(eye, middle, side_m, 1, 0, 2 * side_m);
}

trp_status battle_draw_shadows(battle_view *view, trp_vec3 focus, trp_error *err)
{
    const battle *fight = view->fight;
    const float half_m = fight->side_m / 2, fine_m = FINE_CASCADE_SIDE * fight->roles.height_m;
    view->suns[0] = sun_camera(view, focus, fminf(fine_m, fight->side_m));
    view->suns[1] = sun_camera(view, (trp_vec3){half_m, battle_ground_height(fight, half_m, half_m), half_m},
                               1.42F * fight->side_m + fine_m);
    view->lights.lighting.shadow_texture = view->shadow_map.name;
    view->lights.lighting.shadow_views = view->cascades;
    view->lights.lighting.shadow_view_count = CASCADES;

    const trp_draw_desc *draw = TRP_DESC(trp_draw_desc, .flags = view->draw.flags | TRP_DRAW_DEPTH_ONLY,
                                         .raster = view->draw.raster, .views = view->cascades, .view_count = CASCADES);
    graphics->enter_shadow_map(&view->shadow_map);
    const trp_status status = view->shadows_off ? TRP_OK : graphics_draw_crowd(view->crowd, draw, err);
    graphics->enter_shadow_map(NULL);
    return status;
}

void battle_draw_ground(const battle_view *view, const trp_camera *camera)
{
    const trp_ground_desc *ground = &view->fight->ground;
    const trp_light *sun = &view->lights.lights[0];
    const float sky[4] = {0.62F, 0.7F, 0.8F, 1};
    ground_uniforms uniforms = {.haze = {sky[0], sky[1], sky[2], 2 * (float)ground->columns * ground->spacing_m},
                                .grid.xyz = {ground->x, ground->z, ground->spacing_m},
                                .sun_way.xyz = sun->direction,
                                .sunlight.xyz = sun->color,
                                .ambient.xyz = view->lights.lighting.ambient_sky};
    trp_camera_world_to_clip(camera, uniforms.world_to_clip);
    for (uint32_t i = 0; i < CASCADES; i++)
        graphics_world_to_shadow(&view->suns[i], uniforms.world_to_shadow[i]);
    graphics->clear(sky, &(const float){1});
    graphics->paint(view->ground, &uniforms, 2 * ground->columns, ground->rows - 1);
}

trp_status battle_draw_armies(const battle_view *view, const trp_camera *camera, trp_error *err)
{
    trp_draw_desc draw = view->draw;
    draw.camera = camera;
    draw.lighting = &view->lights.lighting;
    return graphics_draw_crowd(view->crowd, &draw, err);
}
