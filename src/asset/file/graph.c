/* The sections for what a project file adds. An animator checks a graph's names and values as it does a game's own. */
#include "asset/file/sections.h"

static void archive_optional_name(trp_archive *archive, const char **name)
{
    uint32_t present = *name != NULL;
    TRP_ARCHIVE_VALUE(archive, present);
    if (present)
        trp_archive_string(archive, name);
}

static void archive_mask(trp_archive *archive, trp_graph_mask *mask)
{
    trp_archive_string(archive, &mask->name);
    TRP_ARCHIVE_VALUE(archive, mask->feather);
    TRP_ARCHIVE_TABLE(archive, mask->items, mask->item_count);
    for (uint32_t i = 0; i < mask->item_count; i++) {
        trp_mask_item *item = &mask->items[i];
        trp_archive_string(archive, &item->name);
        TRP_ARCHIVE_VALUE(archive, item->kind);
        TRP_ARCHIVE_VALUE(archive, item->weight);
        trp_archive_require(archive, item->kind < TRP_MASK_ITEM_KINDS, "a mask has an item of no known kind");
    }
}

static void archive_space(trp_archive *archive, trp_graph_space *space)
{
    trp_archive_string(archive, &space->name);
    TRP_ARCHIVE_VALUE(archive, space->sync);
    TRP_ARCHIVE_VALUE(archive, space->smoothing_s);
    TRP_ARCHIVE_TABLE(archive, space->points, space->point_count);
    for (uint32_t i = 0; i < space->point_count; i++) {
        trp_archive_string(archive, &space->points[i].clip);
        TRP_ARCHIVE_VALUE(archive, space->points[i].x);
        TRP_ARCHIVE_VALUE(archive, space->points[i].y);
        TRP_ARCHIVE_VALUE(archive, space->points[i].speed);
    }
}

static void archive_state(trp_archive *archive, trp_state *state)
{
    trp_archive_string(archive, &state->name);
    archive_optional_name(archive, &state->clip);
    archive_optional_name(archive, &state->x);
    archive_optional_name(archive, &state->y);
    archive_optional_name(archive, &state->speed_parameter);
    TRP_ARCHIVE_VALUE(archive, state->space);
    TRP_ARCHIVE_VALUE(archive, state->mode);
    TRP_ARCHIVE_VALUE(archive, state->speed);
}

static void archive_transition(trp_archive *archive, trp_transition *transition)
{
    archive_optional_name(archive, &transition->from);
    trp_archive_string(archive, &transition->to);
    for (uint32_t i = 0; i < TRP_MAX_CONDITIONS; i++) {
        archive_optional_name(archive, &transition->when[i].parameter);
        TRP_ARCHIVE_VALUE(archive, transition->when[i].test);
        TRP_ARCHIVE_VALUE(archive, transition->when[i].value);
    }
    TRP_ARCHIVE_VALUE(archive, transition->exit_time);
    TRP_ARCHIVE_VALUE(archive, transition->fade_s);
    TRP_ARCHIVE_VALUE(archive, transition->play_flags);
    TRP_ARCHIVE_VALUE(archive, transition->flags);
}

static void archive_layer(trp_archive *archive, trp_graph_layer *layer)
{
    trp_archive_string(archive, &layer->name);
    TRP_ARCHIVE_VALUE(archive, layer->mask);
    TRP_ARCHIVE_VALUE(archive, layer->blend);
    TRP_ARCHIVE_VALUE(archive, layer->reference);
    archive_optional_name(archive, &layer->reference_clip);
    TRP_ARCHIVE_VALUE(archive, layer->reference_s);
    TRP_ARCHIVE_VALUE(archive, layer->weight);
    TRP_ARCHIVE_TABLE(archive, layer->states, layer->state_count);
    for (uint32_t i = 0; i < layer->state_count; i++)
        archive_state(archive, &layer->states[i]);
    TRP_ARCHIVE_TABLE(archive, layer->transitions, layer->transition_count);
    for (uint32_t i = 0; i < layer->transition_count; i++)
        archive_transition(archive, &layer->transitions[i]);
}

void trp_archive_graph(trp_archive *archive, trp_asset *asset)
{
    trp_graph *graph = &asset->graph;
    TRP_ARCHIVE_VALUE(archive, graph->slots_per_layer);
    TRP_ARCHIVE_TABLE(archive, graph->masks, graph->mask_count);
    for (uint32_t i = 0; i < graph->mask_count; i++)
        archive_mask(archive, &graph->masks[i]);
    TRP_ARCHIVE_TABLE(archive, graph->spaces, graph->space_count);
    for (uint32_t i = 0; i < graph->space_count; i++)
        archive_space(archive, &graph->spaces[i]);
    TRP_ARCHIVE_TABLE(archive, graph->parameters, graph->parameter_count);
    for (uint32_t i = 0; i < graph->parameter_count; i++) {
        trp_archive_string(archive, &graph->parameters[i].name);
        TRP_ARCHIVE_VALUE(archive, graph->parameters[i].kind);
        TRP_ARCHIVE_VALUE(archive, graph->parameters[i].initial);
    }
    TRP_ARCHIVE_TABLE(archive, graph->layers, graph->layer_count);
    trp_archive_require(archive, graph->layer_count <= TRP_MAX_LAYERS, "the graph has too many layers");
    for (uint32_t i = 0; i < graph->layer_count; i++)
        archive_layer(archive, &graph->layers[i]);
}

bool trp_has_graph(const trp_asset *asset)
{
    return !trp_graph_is_empty(&asset->graph);
}

void trp_archive_clip_modes(trp_archive *archive, trp_asset *asset)
{
    for (uint32_t i = 0; i < asset->info.clip_count; i++) {
        TRP_ARCHIVE_VALUE(archive, asset->clips[i].info.mode);
        trp_archive_require(archive, asset->clips[i].info.mode <= TRP_PLAY_PING_PONG, "a clip has no known mode");
    }
}

bool trp_has_clip_modes(const trp_asset *asset)
{
    for (uint32_t i = 0; i < asset->info.clip_count; i++) {
        if (asset->clips[i].info.mode != TRP_PLAY_LOOP)
            return true;
    }
    return false;
}
