#include "bake/project/graph.h"

#include <float.h>

#include "bake/project/machine.h"

static trp_names joints_of(const trp_asset *asset)
{
    return TRP_NAMES("joint", asset->joints, asset->info.joint_count);
}

static trp_names clips_of(const trp_asset *asset)
{
    return TRP_NAMES("clip", asset->clips, asset->info.clip_count);
}

/* Only an animator knows all the rules, so one is made of the graph so far. A failure is then that of the last item. */
static void try_graph(const trp_field *last, const trp_asset *asset)
{
    if (!trp_project_ok(last))
        return;
    trp_animator *animator = NULL;
    trp_field_try(last,
                  trp_animator_create(
                      asset, TRP_DESC(trp_animator_desc, .character_count = 1, .allocator = &asset->arena.allocator),
                      &animator, last->project->reader->err));
    trp_animator_destroy(animator);
}

static void read_items(const trp_field *list, trp_mask_item_kind kind, trp_names names, trp_graph_mask *mask)
{
    for (uint32_t i = 0; i < trp_field_length(list); i++)
        mask->items[mask->item_count++] = (trp_mask_item){trp_read_known_name(TRP_ITEM(list, i), names), kind, 0};
}

static void read_mask(const trp_field *field, trp_asset *asset)
{
    trp_graph *graph = &asset->graph;
    trp_field_object(field, "*name|subtrees|exclude|weights|clip|morphs|curves|feather");
    const trp_field subtrees = trp_member(field, "subtrees"), excluded = trp_member(field, "exclude");
    const trp_field weights = trp_member(field, "weights");
    const trp_field morphs = trp_member(field, "morphs"), curves = trp_member(field, "curves");
    trp_graph_mask mask = {.name = trp_read_new_name(field, asset, TRP_NAMES("mask", graph->masks, graph->mask_count))};
    mask.feather = trp_field_count(TRP_MEMBER(field, "feather"), 0, TRP_MAX_JOINTS);
    trp_field_object(&weights, NULL);
    const size_t count = (size_t)trp_field_length(&subtrees) + trp_field_length(&excluded) +
                         json_object_size(weights.value) + trp_field_length(&morphs) + trp_field_length(&curves) + 1;
    mask.items = TRP_FIELD_NEW(field, &asset->arena, trp_mask_item, count);
    if (!mask.items)
        return;
    read_items(&subtrees, TRP_MASK_SUBTREE, joints_of(asset), &mask);
    read_items(&excluded, TRP_MASK_EXCLUDED_SUBTREE, joints_of(asset), &mask);
    read_items(&morphs, TRP_MASK_MORPH, TRP_NAMES("morph", asset->morphs, asset->info.morph_count), &mask);
    for (uint32_t i = 0; i < trp_field_length(&curves); i++) /* the animator checks their names */
        mask.items[mask.item_count++] =
            (trp_mask_item){trp_field_keep(TRP_ITEM(&curves, i), &asset->arena), TRP_MASK_CURVE, 0};
    const char *clip = trp_read_known_name(TRP_MEMBER(field, "clip"), clips_of(asset));
    if (clip)
        mask.items[mask.item_count++] = (trp_mask_item){clip, TRP_MASK_CLIP, 0};
    for (void *at = json_object_iter(weights.value); at; at = json_object_iter_next(weights.value, at)) {
        const trp_field weight = trp_member(&weights, json_object_iter_key(at));
        const uint32_t joint = trp_field_find_key(&weight, joints_of(asset));
        if (joint != TRP_NONE)
            mask.items[mask.item_count++] =
                (trp_mask_item){asset->joints[joint].name, TRP_MASK_JOINT, (float)trp_field_number(&weight, 0, 1, 0)};
    }
    if (mask.item_count != 0 && mask.item_count == trp_field_length(&excluded))
        trp_reject(&excluded, TRP_ERR_CORRUPT, "there is nothing to exclude from: list the root joint in 'subtrees'");
    graph->masks[graph->mask_count++] = mask;
}

static void read_space(const trp_field *field, trp_asset *asset)
{
    trp_graph *graph = &asset->graph;
    trp_field_object(field, "*name|*points|sync|smoothing");
    const trp_field points = trp_member(field, "points");
    trp_graph_space space = {
        .name = trp_read_new_name(field, asset, TRP_NAMES("space", graph->spaces, graph->space_count))};
    space.sync = trp_field_choice(TRP_MEMBER(field, "sync"), "time|footfalls", TRP_SYNC_TIME);
    space.smoothing_s = (float)trp_field_number(TRP_MEMBER(field, "smoothing"), 0, FLT_MAX, 0);
    space.points = TRP_FIELD_NEW(field, &asset->arena, trp_blend_point, trp_field_length(&points));
    for (uint32_t i = 0; space.points && i < trp_field_length(&points); i++) {
        const trp_field item = trp_item(&points, i);
        trp_blend_point *point = &space.points[space.point_count++];
        trp_field_object(&item, "*clip|x|y|speed");
        point->clip = trp_read_known_name(TRP_MEMBER(&item, "clip"), clips_of(asset));
        point->x = (float)trp_field_number(TRP_MEMBER(&item, "x"), -FLT_MAX, FLT_MAX, 0);
        point->y = (float)trp_field_number(TRP_MEMBER(&item, "y"), -FLT_MAX, FLT_MAX, 0);
        point->speed = (float)trp_field_number(TRP_MEMBER(&item, "speed"), 0, FLT_MAX, 0);
    }
    /* By itself, so that many spaces do not take quadratic time. */
    const trp_graph whole = *graph;
    *graph = (trp_graph){.spaces = &space, .space_count = 1, .slots_per_layer = whole.slots_per_layer};
    try_graph(field, asset);
    *graph = whole;
    graph->spaces[graph->space_count++] = space;
}

static void read_parameter(const trp_field *field, trp_asset *asset)
{
    trp_graph *graph = &asset->graph;
    trp_field_object(field, "*name|value|trigger");
    trp_parameter parameter = {
        .name = trp_read_new_name(field, asset, TRP_NAMES("parameter", graph->parameters, graph->parameter_count))};
    parameter.kind = trp_field_flag(TRP_MEMBER(field, "trigger")) ? TRP_PARAMETER_TRIGGER : TRP_PARAMETER_VALUE;
    parameter.initial = (float)trp_field_number(TRP_MEMBER(field, "value"), -FLT_MAX, FLT_MAX, 0);
    graph->parameters[graph->parameter_count++] = parameter;
}

static void read_layer(const trp_field *field, trp_asset *asset)
{
    trp_graph *graph = &asset->graph;
    trp_field_object(field,
                     "*name|mask|blend|weight|relative_to_rest|reference_clip|reference_time|states|transitions");
    const trp_field mask = trp_member(field, "mask");
    trp_graph_layer layer = {
        .name = trp_read_new_name(field, asset, TRP_NAMES("layer", graph->layers, graph->layer_count))};
    layer.mask = 1 + trp_field_find(&mask, trp_field_text(&mask), TRP_NAMES("mask", graph->masks, graph->mask_count));
    layer.blend = trp_field_choice(TRP_MEMBER(field, "blend"), "override|additive|mesh-space", TRP_BLEND_OVERRIDE);
    layer.weight = (float)trp_field_number(TRP_MEMBER(field, "weight"), 0, 1, 1);
    layer.reference_clip = trp_read_known_name(TRP_MEMBER(field, "reference_clip"), clips_of(asset));
    layer.reference_s = (float)trp_field_number(TRP_MEMBER(field, "reference_time"), 0, FLT_MAX, 0);
    layer.reference = layer.reference_clip ? TRP_RELATIVE_TO_CLIP : TRP_RELATIVE_TO_OWN_CLIP;
    if (trp_field_flag(TRP_MEMBER(field, "relative_to_rest"))) {
        layer.reference = TRP_RELATIVE_TO_REST;
        if (layer.reference_clip)
            trp_reject(field, TRP_ERR_CORRUPT, "it has both relative_to_rest and a reference_clip");
    }
    trp_read_machine(field, asset, &layer);
    graph->layers[graph->layer_count++] = layer;
    try_graph(field, asset);
}

/* Room for a list of the graph's, of at most that many. */
static void *make_room(const trp_field *list, uint32_t most, trp_asset *asset, size_t item_size)
{
    if (trp_field_length(list) > most)
        trp_reject(list, TRP_ERR_LIMIT, "it has more than %u items", most);
    return trp_field_alloc(list, &asset->arena, trp_field_length(list), item_size);
}

static void read_each(const trp_field *list, trp_asset *asset, void (*read)(const trp_field *, trp_asset *))
{
    for (uint32_t i = 0; i < trp_field_length(list); i++)
        read(TRP_ITEM(list, i), asset);
}

void trp_read_project_graph(const trp_field *root, trp_asset *asset)
{
    enum {
        MOST_MASKS_OR_SPACES = 4096
    };
    const trp_field masks = trp_member(root, "masks"), spaces = trp_member(root, "spaces");
    const trp_field parameters = trp_member(root, "parameters"), layers = trp_member(root, "layers");
    const trp_field slots = trp_member(root, "slots_per_layer");
    if (!masks.value && !spaces.value && !parameters.value && !layers.value && !slots.value) {
        /* A baked source's graph is kept, and may name a clip that is now called something else. */
        if (!trp_graph_is_empty(&asset->graph))
            try_graph(TRP_MEMBER(root, "clips"), asset);
        return;
    }
    trp_graph *graph = &asset->graph;
    *graph = (trp_graph){.slots_per_layer = trp_field_count(&slots, 2, TRP_MAX_SLOTS)};
    graph->masks = make_room(&masks, MOST_MASKS_OR_SPACES, asset, sizeof *graph->masks);
    graph->spaces = make_room(&spaces, MOST_MASKS_OR_SPACES, asset, sizeof *graph->spaces);
    graph->parameters = make_room(&parameters, TRP_MAX_PARAMETERS, asset, sizeof *graph->parameters);
    graph->layers = make_room(&layers, TRP_MAX_LAYERS, asset, sizeof *graph->layers);
    read_each(&masks, asset, read_mask);
    read_each(&spaces, asset, read_space);
    read_each(&parameters, asset, read_parameter);
    read_each(&layers, asset, read_layer);
}
