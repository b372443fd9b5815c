/* Checks a draw's lights, and turns them into uniforms. */
#include <string.h>

#include "base/desc.h"
#include "base/math3d.h"
#include "crowd/crowd_state.h"
#include "crowd/lighting.h"
#include "crowd/views.h"
#include "gpu/camera.h"

_Static_assert(LIGHT_LIMIT == TRP_MAX_LIGHTS, "the shaders have room for every light");

static void set_vec4(float out[4], trp_vec3 xyz, float w)
{
    memcpy(out, &xyz, sizeof xyz);
    out[3] = w;
}

static trp_status check_light(const trp_light *light, uint32_t index, trp_error *err)
{
    if (light->kind > TRP_LIGHT_SPOT)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "light %u is of an unknown kind", index);
    if (!trp_vec3_is_finite(light->color) || !trp_vec3_is_finite(light->position) ||
        !trp_vec3_is_finite(light->direction) || !isfinite(light->range_m) || !isfinite(light->inner_angle) ||
        !isfinite(light->outer_angle))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "light %u has a number that is not finite", index);
    if (light->kind != TRP_LIGHT_POINT && trp_vec3_length(light->direction) == 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "light %u has no direction", index);
    if (light->kind == TRP_LIGHT_SPOT && (light->outer_angle <= 0 || light->inner_angle > light->outer_angle))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "spot light %u needs an outer_angle above 0 and its inner_angle", index);
    return TRP_OK;
}

static struct trp_light_layout pack_light(const trp_light *light)
{
    const trp_vec3 direction = trp_vec3_normalize(light->direction);
    const bool directional = light->kind == TRP_LIGHT_DIRECTIONAL;
    struct trp_light_layout packed = {.cone = {0, 0, 0, 1}};
    set_vec4(packed.color, light->color,
             !directional && light->range_m > 0 ? 1 / (light->range_m * light->range_m) : 0);
    set_vec4(packed.position, directional ? trp_vec3_scale(direction, -1) : light->position, directional ? 0 : 1);
    if (light->kind == TRP_LIGHT_SPOT) {
        const float slope = 1 / fmaxf(cosf(light->inner_angle) - cosf(light->outer_angle), 1e-4F);
        set_vec4(packed.cone, trp_vec3_scale(direction, slope), -cosf(light->outer_angle) * slope);
    }
    return packed;
}

static void set_daylight(const trp_camera *camera, struct trp_frame_layout *frame)
{
    const trp_vec3 right = {camera->view[0], camera->view[4], camera->view[8]};
    const trp_vec3 back = {camera->view[2], camera->view[6], camera->view[10]};
    const trp_vec3 ahead = trp_vec3_sub(trp_vec3_scale(trp_vec3_normalize(right), 0.6F), trp_vec3_normalize(back));
    const trp_light sun = {TRP_LIGHT_DIRECTIONAL, {0.85F, 0.82F, 0.75F}, .direction = {ahead.x, ahead.y - 1, ahead.z}};
    frame->lights[frame->light_count++] = pack_light(&sun);
    set_vec4(frame->ambient_sky, (trp_vec3){0.3F, 0.34F, 0.4F}, 0);
    set_vec4(frame->ambient_ground, (trp_vec3){0.14F, 0.13F, 0.12F}, 0);
}

static struct trp_cascade_layout pack_cascade(const trp_view *view, const trp_gpu_target *target)
{
    const bool upside_down = target->flags & (TRP_TARGET_FLIPS_CAMERAS | TRP_TARGET_FLIPS_ITSELF);
    const trp_camera *camera = view->camera;
    struct trp_cascade_layout packed = {
        .rectangle = {(float)view->x, (float)view->y, (float)view->width, (float)view->height},
        .height_m = {2 / fabsf(camera->projection[5])}};
    /* From clip space to texture coordinates and depth. */
    trp_camera_world_to_clip(camera, packed.world_to_shadow);
    const uint32_t halved_rows = camera->flags & TRP_CAMERA_DEPTH_ZERO_TO_ONE ? 2 : 3;
    for (float *column = packed.world_to_shadow; column != packed.world_to_shadow + 16; column += 4) {
        column[1] = upside_down ? -column[1] : column[1];
        for (uint32_t row = 0; row < halved_rows; row++)
            column[row] = (column[row] + column[3]) / 2;
    }
    return packed;
}

static trp_status set_shadow(const trp_crowd *crowd, const trp_gpu_target *target, const trp_lighting_desc *lighting,
                             struct trp_frame_layout *frame, trp_error *err)
{
    trp_gpu *gpu = crowd->gpu;
    const trp_view whole_map = {.camera = lighting->shadow_camera};
    const trp_view *views = lighting->shadow_camera ? &whole_map : lighting->shadow_views;
    if (lighting->shadow_camera && lighting->shadow_view_count > 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "shadows take a shadow_camera or shadow_views, not both");
    frame->cascade_count = TRP_MAX(lighting->shadow_view_count, 1);
    TRP_TRY(trp_check_views(views, frame->cascade_count, err));
    if (lighting->shadow_light >= lighting->light_count ||
        !gpu->backend->host_has(gpu, TRP_GPU_TEXTURE, lighting->shadow_texture))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "shadows need a shadow_texture, and a shadow_light among the lights");

    const trp_camera_flags reversed = views[0].camera->flags & TRP_CAMERA_REVERSED_DEPTH;
    for (uint32_t i = 0; i < frame->cascade_count; i++) {
        if ((views[i].camera->flags & TRP_CAMERA_REVERSED_DEPTH) != reversed ||
            (views[i].width == 0) != (views[i].height == 0))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "cascade %u has no area, or reverses its depth unlike the first", i);
        frame->cascades[i] = pack_cascade(&views[i], target);
    }
    trp_gpu_bind_map(gpu, UNIT_SHADOW, lighting->shadow_texture,
                     reversed ? TRP_SAMPLER_REVERSED_SHADOW : TRP_SAMPLER_SHADOW);
    return TRP_OK;
}

trp_status trp_crowd_set_lighting(const trp_crowd *crowd, const trp_draw_desc *desc, const trp_gpu_target *target,
                                  struct trp_frame_layout *frame, trp_error *err)
{
    frame->shadow_light = TRP_NONE;
    if (!desc->lighting) {
        set_daylight(desc->camera ? desc->camera : desc->views[0].camera, frame);
        return TRP_OK;
    }
    trp_lighting_desc lighting;
    TRP_TRY(TRP_DESC_COPY(trp_lighting_desc, &lighting, desc->lighting, err));
    TRP_TRY(trp_check_reserved(lighting.reserved, "trp_lighting_desc", err));
    if (lighting.light_count > TRP_MAX_LIGHTS)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "there are %u lights, and TRP_MAX_LIGHTS is %d", lighting.light_count,
                        TRP_MAX_LIGHTS);
    if ((lighting.light_count > 0 && !lighting.lights) || !trp_vec3_is_finite(lighting.ambient_sky) ||
        !trp_vec3_is_finite(lighting.ambient_ground))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the lights are NULL, or the ambient light is not finite");

    const bool has_shadows = lighting.shadow_camera || lighting.shadow_view_count > 0;
    set_vec4(frame->ambient_sky, lighting.ambient_sky, 0);
    set_vec4(frame->ambient_ground, lighting.ambient_ground, 0);
    for (uint32_t i = 0; i < lighting.light_count; i++) {
        if (lighting.lights[i].kind == TRP_LIGHT_OFF)
            continue;
        TRP_TRY(check_light(&lighting.lights[i], i, err));
        if (has_shadows && lighting.shadow_light == i)
            frame->shadow_light = frame->light_count;
        frame->lights[frame->light_count++] = pack_light(&lighting.lights[i]);
    }
    return has_shadows ? set_shadow(crowd, target, &lighting, frame, err) : TRP_OK;
}
