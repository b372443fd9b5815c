#include "play/graph.h"

#include "asset/joint_names.h"

/* A library's graph may play on a body that spells its joints with another namespace, or lacks a few. */
static uint32_t find_joint(const trp_asset *asset, const char *name)
{
    uint32_t found = trp_asset_find_joint(asset, name);
    for (uint32_t i = 0; found == TRP_NONE && i < asset->info.joint_count; i++)
        found = trp_names_agree(asset->joints[i].name, name) ? i : TRP_NONE;
    return found;
}

static trp_status add_mask(trp_animator *animator, const trp_graph_mask *mask, trp_arena *scratch, trp_error *err)
{
    const trp_asset *asset = animator->asset;
    const char **subtrees = TRP_NEW(scratch, const char *, mask->item_count);
    const char **excluded = TRP_NEW(scratch, const char *, mask->item_count);
    const char **morphs = TRP_NEW(scratch, const char *, mask->item_count);
    const char **curves = TRP_NEW(scratch, const char *, mask->item_count);
    float *weights = TRP_NEW(scratch, float, asset->info.joint_count);
    if (!subtrees || !excluded || !morphs || !curves || !weights)
        return TRP_FAIL_MEMORY(err);
    trp_mask_desc desc = {sizeof desc,        .subtrees = subtrees,     .excluded_subtrees = excluded,
                          .weights = weights, .feather = mask->feather, .morphs = morphs,
                          .curves = curves};
    for (uint32_t i = 0; i < mask->item_count; i++) {
        const trp_mask_item *item = &mask->items[i];
        if (item->kind == TRP_MASK_CLIP)
            desc.clip = item->name;
        else if (item->kind == TRP_MASK_CURVE)
            curves[desc.curve_count++] = item->name;
        else if (item->kind == TRP_MASK_MORPH && trp_asset_find_morph(asset, item->name) != TRP_NONE)
            morphs[desc.morph_count++] = item->name;
        const uint32_t joint = item->kind <= TRP_MASK_JOINT ? find_joint(asset, item->name) : TRP_NONE;
        if (joint == TRP_NONE)
            continue;
        if (item->kind == TRP_MASK_SUBTREE)
            subtrees[desc.subtree_count++] = asset->joints[joint].name;
        else if (item->kind == TRP_MASK_EXCLUDED_SUBTREE)
            excluded[desc.excluded_subtree_count++] = asset->joints[joint].name;
        else
            weights[joint] = item->weight;
    }
    trp_mask handle;
    return trp_animator_add_mask(animator, &desc, &handle, err);
}

static trp_status add_space(trp_animator *animator, const trp_graph_space *space, trp_error *err)
{
    trp_space handle;
    return trp_animator_add_space(animator,
                                  TRP_DESC(trp_space_desc, .point_count = space->point_count, .points = space->points,
                                           .sync = space->sync, .smoothing_s = space->smoothing_s),
                                  &handle, err);
}

static trp_status add_layer(trp_animator *animator, uint32_t index, trp_error *err)
{
    const trp_graph *graph = &animator->asset->graph;
    const trp_graph_layer *layer = &graph->layers[index];
    trp_layer_preset *preset = &animator->graph_layers[index];
    *preset = (trp_layer_preset){
        {sizeof preset->desc, index, layer->mask, layer->blend, layer->reference,
         layer->reference_clip ? trp_asset_find_clip(animator->asset, layer->reference_clip) : 0, layer->reference_s},
        .weight = layer->weight};
    if (layer->state_count == 0)
        return TRP_OK;
    const trp_machine_desc desc = {
        sizeof desc,       graph->parameter_count, layer->state_count, layer->transition_count,
        graph->parameters, layer->states,          layer->transitions};
    return trp_animator_add_machine(animator, &desc, &preset->machine, err);
}

static trp_status named(trp_status status, const char *kind, const char *name, trp_error *err)
{
    if (status != TRP_OK)
        trp_error_prefix(err, "%s '%s'", kind, name);
    return status;
}

trp_status trp_graph_install(trp_animator *animator, trp_error *err)
{
    const trp_graph *graph = &animator->asset->graph;
    if (graph->layer_count > animator->layer_count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "layer_count is %u, and the asset's graph has %u layers",
                        animator->layer_count, graph->layer_count);
    for (uint32_t i = 0; i < graph->mask_count; i++) {
        trp_arena scratch = trp_arena_make(&animator->arena.allocator);
        const trp_status status = add_mask(animator, &graph->masks[i], &scratch, err);
        trp_arena_free(&scratch);
        TRP_TRY(named(status, "mask", graph->masks[i].name, err));
    }
    for (uint32_t i = 0; i < graph->space_count; i++)
        TRP_TRY(named(add_space(animator, &graph->spaces[i], err), "space", graph->spaces[i].name, err));
    for (uint32_t i = 0; i < graph->layer_count; i++)
        TRP_TRY(named(add_layer(animator, i, err), "layer", graph->layers[i].name, err));
    animator->graph_layer_count = graph->layer_count;
    return TRP_OK;
}

trp_status trp_graph_start(trp_animator *animator, uint32_t character, trp_error *err)
{
    for (uint32_t i = 0; i < animator->graph_layer_count; i++) {
        const trp_layer_preset *preset = &animator->graph_layers[i];
        TRP_TRY(trp_animator_set_layer(animator, character, &preset->desc, err));
        if (preset->weight != 1)
            TRP_TRY(trp_animator_set_weight(animator, character, i, preset->weight, 0, err));
        if (preset->machine)
            TRP_TRY(trp_animator_start_machine(animator, character, i, preset->machine, 0, err));
    }
    return TRP_OK;
}
