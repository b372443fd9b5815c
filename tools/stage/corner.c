#include "corner.h"

void hang_corner_lights(corner_lights *rig, float height_m)
{
    const float h = height_m, area = h * h;
    rig->lights[0] = (trp_light){TRP_LIGHT_DIRECTIONAL, {0.95F, 0.88F, 0.75F}, .direction = {0.64F, -0.6F, -0.48F}};
    rig->lights[1] =
        (trp_light){TRP_LIGHT_POINT, {4 * area, 1.6F * area, 0.4F * area}, .position = {8 * h, 2.5F * h, 4 * h}};
    rig->lights[2] = (trp_light){TRP_LIGHT_SPOT,         {10 * area, 25 * area, 70 * area},
                                 {5 * h, 8 * h, 11 * h}, {0, -1, 0},
                                 .inner_angle = 0.25F,   .outer_angle = 0.4F};
    rig->lighting = (trp_lighting_desc){sizeof rig->lighting, CORNER_LIGHTS, rig->lights,
                                        .ambient_sky = {0.24F, 0.28F, 0.36F}, .ambient_ground = {0.1F, 0.09F, 0.08F}};
}

/* It looks 17 degrees down, so that the crowd fills three quarters of the picture. */
trp_camera corner_camera(float height_m, float aspect)
{
    const float h = height_m;
    return trp_camera_perspective((trp_vec3){0, 3 * h, 0}, (trp_vec3){7 * h, 0, 7 * h}, CORNER_FIELD_OF_VIEW, aspect,
                                  h / 2, 0);
}
