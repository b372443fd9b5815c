/* Warns where a node's settings would make the authoring tool play its curves differently from how they are sampled. */
#include "import/fbx/playback.h"

#include <stdio.h>

/* In the property's own unit. Baking against a limit leaves values this far past it. */
#define LIMIT_SLACK 0.05F

static trp_vec3 read_bound(const fbx_object *model, const char *prefix, const char *side, float unlimited)
{
    char name[32];
    snprintf(name, sizeof name, "%s%s", prefix, side);
    const trp_vec3 stated = trp_fbx_vector_property(model, name, (trp_vec3){0, 0, 0});
    float bound[3] = {stated.x, stated.y, stated.z};
    for (uint32_t axis = 0; axis < 3; axis++) {
        snprintf(name, sizeof name, "%s%s%c", prefix, side, "XYZ"[axis]);
        if (!trp_fbx_integer_property(model, name, 0))
            bound[axis] = unlimited;
    }
    return (trp_vec3){bound[0], bound[1], bound[2]};
}

static bool passes_limits(const fbx_playback *playback, uint32_t node, fbx_part part)
{
    static const char *const PREFIXES[] = {"Translation", "Rotation", "Scaling"};
    static const char *const SWITCHES[] = {"TranslationActive", "RotationActive", "ScalingActive"};
    const fbx_object *model = playback->scene->nodes.items[node].model;
    if (!trp_fbx_integer_property(model, SWITCHES[part], 0))
        return false;
    const trp_vec3 lowest = read_bound(model, PREFIXES[part], "Min", -INFINITY);
    const trp_vec3 highest = read_bound(model, PREFIXES[part], "Max", INFINITY);
    const trp_vec3 tightest = trp_vec3_min(trp_vec3_scale(lowest, -1), highest);
    if (isinf(tightest.x) && isinf(tightest.y) && isinf(tightest.z))
        return false;
    for (uint32_t i = 0; i < playback->instants.count; i++) {
        const trp_vec3 value = trp_fbx_part_at(playback, node, part, playback->instants.items[i].time);
        if (trp_vec3_distance(value, trp_vec3_min(trp_vec3_max(value, lowest), highest)) > LIMIT_SLACK)
            return true;
    }
    return false;
}

/* With a key on every frame, how the tool interpolates between them is never seen. */
static bool needs_quaternion_curves(const fbx_playback *playback, uint32_t node)
{
    bool sparse = false;
    for (const fbx_driver *driver = playback->drivers[fbx_node_slot(node, FBX_ROTATION)]; driver;
         driver = driver->above) {
        for (uint32_t i = 0; i < 3; i++) {
            const fbx_curve *curve = driver->curves[i];
            sparse |= curve && !curve->constant &&
                      curve->key_count < (curve->keys[curve->key_count - 1].time - curve->keys[0].time) *
                                             playback->scene->frame_rate_hz;
        }
    }
    return sparse && trp_fbx_integer_property(playback->scene->nodes.items[node].model, "QuaternionInterpolate", 0);
}

trp_status trp_fbx_check_joint_settings(fbx_playback *playback, uint32_t node)
{
    trp_reader *reader = playback->scene->reader;
    const trp_bytes name = playback->scene->nodes.items[node].model->name;
    for (fbx_part part = FBX_TRANSLATION; part <= FBX_SCALING && !playback->warned_of_limits; part++) {
        playback->warned_of_limits = passes_limits(playback, node, part);
        if (playback->warned_of_limits)
            TRP_TRY(trp_warn(reader, "curves pass their nodes' limits (such as '%.*s'), and the limits are not applied",
                             FBX_QUOTE(name)));
    }
    if (playback->warned_of_quaternions || !needs_quaternion_curves(playback, node))
        return TRP_OK;
    playback->warned_of_quaternions = true;
    return trp_warn(reader, "quaternion interpolation is played as Euler curves (such as '%.*s'): key every frame",
                    FBX_QUOTE(name));
}
