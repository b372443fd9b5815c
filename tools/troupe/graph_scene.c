#include "graph_scene.h"

#include <math.h>

static double duration_on(const character_group *group, uint32_t layer)
{
    const trp_clip_info *clip = trp_asset_clip(group->asset, character_layer(group, 0, layer).clip);
    return clip ? clip->duration_s : 0;
}

static trp_status seek_layers(const character_group *group, uint32_t character, double share, trp_error *err)
{
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < group->layer_count && status == TRP_OK; i++)
        status = trp_animator_seek(group->animator, character, i, (float)(share * duration_on(group, i)), err);
    return status;
}

trp_status start_graph(character_group *group, bool moving, double *loop_s, trp_error *err)
{
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < (moving ? MEASURED_MOMENTS : 1) && status == TRP_OK; i++) {
        status = seek_layers(group, 0, (double)i / MEASURED_MOMENTS, err);
        if (status == TRP_OK)
            status = character_group_measure(group, i != 0, err);
    }
    for (uint32_t i = 0; i < trp_animator_count(group->animator) && status == TRP_OK; i++)
        status = seek_layers(group, i, character_lead(i), err);
    for (uint32_t i = 0; i < group->layer_count; i++)
        *loop_s = fmax(*loop_s, duration_on(group, i));
    return status;
}

trp_status stop_graph(const character_group *group, trp_error *err)
{
    trp_status status = TRP_OK;
    for (uint32_t i = 0; group->has_machines && i < trp_animator_count(group->animator); i++) {
        for (uint32_t layer = 0; layer < group->layer_count && status == TRP_OK; layer++)
            status = trp_animator_stop(group->animator, i, layer, 0, err);
    }
    return status;
}
