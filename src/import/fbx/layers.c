/* Folds a take's layers into the value of one property. */
#include "import/fbx/playback.h"

trp_status trp_fbx_start_playback(fbx_scene *scene, fbx_playback *playback)
{
    const uint32_t slot_count = fbx_channel_slot(scene, scene->channels.count);
    *playback = (fbx_playback){.scene = scene, .drivers = TRP_NEW(scene->reader->scratch, fbx_driver *, slot_count)};
    return playback->drivers ? TRP_OK : TRP_FAIL_MEMORY(scene->reader->err);
}

trp_status trp_fbx_select_take(fbx_playback *playback, fbx_take *take)
{
    for (uint32_t i = 0; playback->take && i < playback->take->drivers.count; i++)
        playback->drivers[playback->take->drivers.items[i].slot] = NULL;
    playback->take = take;
    if (!take)
        return TRP_OK;
    for (uint32_t i = take->drivers.count; i-- > 0;) {
        fbx_driver *driver = &take->drivers.items[i];
        driver->above = playback->drivers[driver->slot];
        playback->drivers[driver->slot] = driver;
    }
    /* Every take visits every slot, however little of the file it fills. */
    return trp_reserve_decompressed(playback->scene->reader,
                                    fbx_channel_slot(playback->scene, playback->scene->channels.count));
}

static float component_at(const fbx_driver *driver, uint32_t component, double time)
{
    fbx_curve *curve = driver->curves[component];
    return curve ? trp_fbx_evaluate_curve(curve, time) : driver->values[component];
}

static trp_vec3 signed_power(trp_vec3 v, float exponent)
{
    if (exponent == 0)
        return (trp_vec3){1, 1, 1};
    return (trp_vec3){copysignf(powf(fabsf(v.x), exponent), v.x), copysignf(powf(fabsf(v.y), exponent), v.y),
                      copysignf(powf(fabsf(v.z), exponent), v.z)};
}

static trp_vec3 blend(const fbx_layer *layer, fbx_part part, fbx_rotation_order order, trp_vec3 below, trp_vec3 own,
                      double time)
{
    const float percent =
        layer->weight_curve ? trp_fbx_evaluate_curve(layer->weight_curve, time) : layer->weight_percent;
    const float weight = trp_clamp(percent / 100, 0, 1);
    const bool adds = layer->blend == FBX_BLEND_ADD;
    if (part == FBX_ROTATION && layer->composes_rotation) {
        const trp_quat from = trp_fbx_euler_to_quat(below, order), to = trp_fbx_euler_to_quat(own, order);
        return trp_fbx_quat_to_euler(adds ? trp_quat_mul(from, trp_quat_slerp(TRP_QUAT_IDENTITY, to, weight))
                                          : trp_quat_slerp(from, to, weight),
                                     order);
    }
    if (part == FBX_SCALING && layer->multiplies_scale)
        return trp_vec3_mul(adds ? below : signed_power(below, 1 - weight), signed_power(own, weight));
    return adds ? trp_vec3_add(below, trp_vec3_scale(own, weight)) : trp_vec3_lerp(below, own, weight);
}

static trp_vec3 fold(const fbx_driver *driver, fbx_part part, fbx_rotation_order order, trp_vec3 value, double time)
{
    for (; driver; driver = driver->above) {
        const trp_vec3 own = {component_at(driver, 0, time), component_at(driver, 1, time),
                              component_at(driver, 2, time)};
        value = driver->layer->blend == FBX_BLEND_REPLACE ? own : blend(driver->layer, part, order, value, own, time);
    }
    return value;
}

trp_vec3 trp_fbx_part_at(const fbx_playback *playback, uint32_t node, fbx_part part, double time)
{
    const fbx_chain *chain = &playback->scene->nodes.items[node].chain;
    return fold(playback->drivers[fbx_node_slot(node, part)], part, chain->order, chain->parts[part], time);
}

float trp_fbx_channel_at(const fbx_playback *playback, uint32_t channel, double time)
{
    const trp_vec3 rest = {playback->scene->channels.items[channel].rest_percent, 0, 0};
    const fbx_driver *lowest = playback->drivers[fbx_channel_slot(playback->scene, channel)];
    return fold(lowest, FBX_TRANSLATION, FBX_ORDER_XYZ, rest, time).x;
}
