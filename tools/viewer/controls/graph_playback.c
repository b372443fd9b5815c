#include "graph_playback.h"

#include "viewer/editor/tree.h"

static uint32_t find_parameter(const json_t *root, const character_group *group, uint32_t index)
{
    return trp_animator_find_parameter(group->animator, text_of(item_at(root, "parameters", index), "name"));
}

static float value_of(const character_group *group, uint32_t character, uint32_t parameter)
{
    float value = 0;
    trp_animator_get_parameters(group->animator, (trp_characters){.first = character, .count = 1}, parameter, &value,
                                NULL);
    return value;
}

void graph_observe(viewer_model *model, const character_group *group)
{
    const uint32_t character = model->instance.character;
    graph_status *graph = &model->graph;
    graph->has_machines = group->has_machines;
    for (uint32_t i = 0; i < TRP_MAX_LAYERS; i++)
        graph->layers[i] = character_layer(group, character, i);
    for (uint32_t i = 0; i < TRP_MAX_PARAMETERS; i++)
        graph->parameters[i] = value_of(group, character, find_parameter(model->editing.root, group, i));
}

trp_status graph_set_parameter(viewer_model *model, const character_group *group, uint32_t index, float value,
                               trp_error *err)
{
    const uint32_t parameter = find_parameter(model->editing.root, group, index);
    const trp_characters affected = affected_characters(model);
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < affected.count && parameter != TRP_NONE && status == TRP_OK; i++)
        status = trp_animator_set_parameters(group->animator, (trp_characters){.first = affected.first + i, .count = 1},
                                             parameter, &value, err);
    return status;
}

trp_status graph_copy_parameters(const viewer_model *model, const character_group *to, const character_group *from,
                                 trp_error *err)
{
    const json_t *root = model->editing.shown;
    trp_status status = TRP_OK;
    for (uint32_t index = 0; index < count_items(root, "parameters"); index++) {
        const uint32_t old = find_parameter(root, from, index), fresh = find_parameter(root, to, index);
        const float initial = number_of(item_at(root, "parameters", index), "value", 0);
        const uint32_t count = old != TRP_NONE && fresh != TRP_NONE ? trp_animator_count(to->animator) : 0;
        for (uint32_t i = 0; i < count && i < trp_animator_count(from->animator) && status == TRP_OK; i++) {
            const float value = value_of(from, i, old);
            if (value != initial)
                status = trp_animator_set_parameters(to->animator, (trp_characters){.first = i, .count = 1}, fresh,
                                                     &value, err);
        }
    }
    return status;
}
