/* The graph that a project file bakes into an asset: the masks, blend spaces, parameters and layers that every animator
 * of the asset starts with. It names clips and joints as a game's own descriptors do, so it holds through composing. */
#ifndef TRP_ASSET_GRAPH_H
#define TRP_ASSET_GRAPH_H

#include <troupe/blend_space.h>
#include <troupe/machine.h>

typedef uint32_t trp_mask_item_kind;
enum {
    TRP_MASK_SUBTREE,
    TRP_MASK_EXCLUDED_SUBTREE,
    TRP_MASK_JOINT,
    TRP_MASK_CLIP, /* the joints that it animates */
    TRP_MASK_MORPH,
    TRP_MASK_CURVE,
    TRP_MASK_ITEM_KINDS
};

typedef struct trp_mask_item {
    const char *name;
    trp_mask_item_kind kind;
    float weight; /* of a single joint */
} trp_mask_item;

typedef struct trp_graph_mask {
    const char *name;
    trp_mask_item *items;
    uint32_t item_count;
    uint32_t feather;
} trp_graph_mask;

typedef struct trp_graph_space {
    const char *name;
    trp_blend_point *points;
    uint32_t point_count;
    trp_sync sync;
    float smoothing_s;
} trp_graph_space;

/* Masks and spaces are the first that an animator makes, so the handle of each is its index plus one. */
typedef struct trp_graph_layer {
    const char *name;
    trp_mask mask;
    trp_blend blend;
    trp_reference reference;
    const char *reference_clip; /* NULL unless it is relative to a clip */
    float reference_s;
    float weight;
    trp_state *states; /* with none, the game plays on the layer itself */
    trp_transition *transitions;
    uint32_t state_count, transition_count;
} trp_graph_layer;

/* Zero is none. */
typedef struct trp_graph {
    trp_graph_mask *masks;
    trp_graph_space *spaces;
    trp_parameter *parameters;
    trp_graph_layer *layers;
    uint32_t mask_count, space_count, parameter_count, layer_count;
    uint32_t slots_per_layer; /* 0: the default */
} trp_graph;

static inline bool trp_graph_is_empty(const trp_graph *graph)
{
    return (graph->mask_count | graph->space_count | graph->parameter_count | graph->layer_count |
            graph->slots_per_layer) == 0;
}

#endif
