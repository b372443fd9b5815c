#include "lights.h"

#include <math.h>
#include <string.h>

static light_choice choice_of(trp_light light)
{
    return (light_choice){.light = light, .brightness = fmaxf(fmaxf(light.color.x, light.color.y), light.color.z)};
}

void lights_read(viewer_model *model, const stage *set)
{
    model->light_count = set->light_count;
    model->chosen_light = LIGHT_SUN;
    for (uint32_t i = 0; i < set->light_count; i++)
        model->lights[i] = choice_of(set->lights[i]);
}

void lights_pass(const viewer_model *model, stage *set)
{
    set->light_count = model->light_count;
    for (uint32_t i = 0; i < model->light_count; i++) {
        set->lights[i] = model->lights[i].light;
        if (model->lights[i].off)
            set->lights[i].kind = TRP_LIGHT_OFF;
    }
}

void lights_add(viewer_model *model, const orbit *view, trp_light_kind kind)
{
    if (model->light_count == TRP_MAX_LIGHTS)
        return;
    /* Half way to the eye, and to the upper right. */
    orbit nearer = *view;
    nearer.distance /= 2;
    const float across = nearer.distance * cosf(view->pitch);
    nearer.target = point_moved(
        view->target,
        (trp_vec3){across * sinf(view->yaw), nearer.distance * sinf(view->pitch), across * cosf(view->yaw)}, 1);
    orbit_pan(&nearer, 0.25F * fminf(model->view.width / model->view.height, 1), 0.3F);

    const trp_vec3 way = point_moved(view->target, nearer.target, -1);
    const float distance = box_diagonal((box){.high = way}), power = 0.6F * distance * distance;
    model->chosen_light = model->light_count++;
    model->lights[model->chosen_light] =
        choice_of((trp_light){kind,
                              {power, power, power},
                              .position = nearer.target,
                              .direction = point_moved((trp_vec3){0}, way, 1 / distance),
                              .inner_angle = 0.3F,
                              .outer_angle = 0.5F});
}

void lights_remove(viewer_model *model)
{
    if (model->chosen_light == LIGHT_SUN)
        return;
    light_choice *removed = &model->lights[model->chosen_light];
    model->light_count--;
    memmove(removed, removed + 1, (model->light_count - model->chosen_light) * sizeof *removed);
    model->chosen_light--;
}
