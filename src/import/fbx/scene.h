/* What the stages of an FBX import share. fbx.c runs them in the order in which they are declared here. */
#ifndef TRP_IMPORT_FBX_SCENE_H
#define TRP_IMPORT_FBX_SCENE_H

#include "import/fbx/curve.h"
#include "import/fbx/transform.h"

/* What a node does with its parent's scale. The numbers are the file's. */
typedef enum fbx_inherit {
    FBX_INHERIT_ALONG_OWN_AXES = 0,
    FBX_INHERIT_MATRIX = 1,
    FBX_INHERIT_COMPENSATED = 2 /* the parent's own scale moves the node, but does not resize it */
} fbx_inherit;

/* A Model. Its index is also that of its source node; helpers come after them all. */
typedef struct fbx_node {
    fbx_object *model;
    fbx_object *geometry; /* what holds its mesh, which in a legacy file is a model; or NULL */
    uint32_t parent;
    fbx_chain chain;
    fbx_inherit inherit;
    bool moves; /* in some take; known once the clips are sampled */

    /* See inherit.c. */
    bool scale_varies, scale_uneven; /* at any time, in any take */
    bool carries_uneven_scale;       /* from its ancestors */
    bool detached;                   /* it hangs from its parent's helper */
    float compensation;
    uint32_t helper; /* TRP_NONE if it needs none */
} fbx_node;

typedef struct fbx_shape {
    const fbx_record *record;
    double full_percent; /* the channel's value at which it is reached */
} fbx_shape;

/* A blend shape's slider. Each of its shapes becomes one morph, from first_morph on. Or, with no shapes, a
 * custom property, which becomes a curve. */
typedef struct fbx_channel {
    const fbx_object *geometry;
    trp_bytes name;
    float rest_percent;
    fbx_shape *shapes; /* by rising full_percent */
    uint32_t shape_count;
    uint32_t first_morph;
    fbx_reals mask;          /* a percentage for each offset of a single shape; or none */
    const fbx_object *owner; /* of a custom property, */
    const char *curve_name;  /* and its curve */
} fbx_channel;

typedef enum fbx_blend {
    FBX_BLEND_ADD,
    FBX_BLEND_REPLACE,
    FBX_BLEND_MIX
} fbx_blend;

typedef struct fbx_layer {
    fbx_blend blend;
    bool composes_rotation, multiplies_scale; /* otherwise they blend as plain numbers */
    float weight_percent;
    fbx_curve *weight_curve; /* or NULL */
} fbx_layer;

/* What one layer does to one property. */
typedef struct fbx_driver {
    uint32_t slot;
    const fbx_layer *layer;
    fbx_curve *curves[3];
    float values[3];          /* of components without a curve */
    struct fbx_driver *above; /* on the same slot, while the take is selected */
} fbx_driver;

typedef struct fbx_take {
    const char *name;
    double start_s, stop_s;
    TRP_LIST(fbx_driver) drivers; /* lowest layer first */
} fbx_take;

typedef struct fbx_scene {
    trp_reader *reader;
    fbx_document document;
    double ticks_per_second, frame_rate_hz;
    bool from_maya, from_blender;
    TRP_LIST(fbx_node) nodes;
    uint32_t *parents_first; /* every node, after its parent */
    TRP_LIST(fbx_channel) channels;
    TRP_LIST(fbx_take) takes;
    uint32_t two_sided_default; /* the number, from 1, of the material for two-sided meshes that have none */
    uint64_t vertex_count;
    int64_t ear_effort; /* what is left for triangulating */
} fbx_scene;

/* Animated properties are numbered: the parts of every node's chain, then the channels. */
static inline uint32_t fbx_node_slot(uint32_t node, fbx_part part)
{
    return node * FBX_PART_COUNT + part;
}

static inline uint32_t fbx_channel_slot(const fbx_scene *scene, uint32_t channel)
{
    return scene->nodes.count * FBX_PART_COUNT + channel;
}

trp_status trp_fbx_read_settings(fbx_scene *scene);
trp_status trp_fbx_warn_of_omissions(const fbx_scene *scene);
trp_status trp_fbx_read_nodes(fbx_scene *scene);
trp_status trp_fbx_read_channels(fbx_scene *scene);
trp_status trp_fbx_read_takes(fbx_scene *scene);
trp_status trp_fbx_resolve_inheritance(fbx_scene *scene);
trp_status trp_fbx_sample_clips(fbx_scene *scene);
trp_status trp_fbx_read_meshes(fbx_scene *scene);

/* The slot of a number that the artist added to an object, which is given a channel when it is first asked for.
 * TRP_NONE for any other property. */
trp_status trp_fbx_custom_slot(fbx_scene *scene, const fbx_object *object, trp_bytes property, uint32_t *slot);

/* The weight of one of a channel's morphs when its slider is at that percentage. */
float trp_fbx_shape_weight(const fbx_channel *channel, uint32_t shape, double percent);

#endif
