#include "backdrop.h"

#include <math.h>
#include <string.h>

DECLARE_PAINTER_SHADERS(backdrop);

/* As backdrop.frag has them. */
typedef struct backdrop_uniforms {
    float view[16], projection[16], world_to_shadow[16];
    trp_vec3 ambient;
    float floor_height;
    trp_vec3 sunlight;
    float haze_distance, grid_spacing;
    uint32_t shadows, padding[2];
} backdrop_uniforms;

trp_status backdrop_create(backdrop *scenery, uint32_t shadow_side, trp_error *err)
{
    *scenery = (backdrop){0};
    const trp_status status = graphics->make_texture(shadow_side, shadow_side, NULL, &scenery->shadow_map, err);
    const painter_desc desc = {PAINTER_SHADERS(backdrop), .textures = {&scenery->shadow_map},
                               .uniform_bytes = sizeof(backdrop_uniforms)};
    return status == TRP_OK ? graphics->make_painter(&desc, &scenery->painter, err) : status;
}

void backdrop_destroy(backdrop *scenery)
{
    graphics->free_painter(scenery->painter);
    graphics->free_texture(&scenery->shadow_map);
    scenery->painter = NULL;
}

void backdrop_draw(const backdrop *scenery, const trp_camera *camera, const trp_lighting_desc *lighting,
                   float floor_height, float haze_distance)
{
    const trp_light *sun = &lighting->lights[0];
    const float falling = sun->kind == TRP_LIGHT_DIRECTIONAL ? fmaxf(-sun->direction.y, 0) : 0;
    backdrop_uniforms uniforms = {.ambient = lighting->ambient_sky,
                                  .floor_height = floor_height,
                                  .sunlight = {sun->color.x * falling, sun->color.y * falling, sun->color.z * falling},
                                  .haze_distance = haze_distance,
                                  .grid_spacing = scenery->grid_spacing_m,
                                  .shadows = lighting->shadow_camera != NULL};
    memcpy(uniforms.view, camera->view, sizeof uniforms.view);
    memcpy(uniforms.projection, camera->projection, sizeof uniforms.projection);
    if (lighting->shadow_camera)
        graphics_world_to_shadow(lighting->shadow_camera, uniforms.world_to_shadow);
    graphics->paint(scenery->painter, &uniforms, 3, 1);
    graphics->clear(NULL, &(const float){1});
}
