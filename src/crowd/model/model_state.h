/* What all the characters of one asset share on the GPU, in any number of crowds. crowd_layout.h has the formats. */
#ifndef TRP_CROWD_MODEL_MODEL_STATE_H
#define TRP_CROWD_MODEL_MODEL_STATE_H

#include <troupe/crowd.h>

#include "asset/asset.h"
#include "crowd/crowd_layout.h"
#include "crowd/shared/texture_cache.h"

/* One of the asset's materials as it is drawn: with its maps, or with their colours baked into the vertices. */
typedef struct trp_model_material {
    const trp_material *source;
    bool baked;
    uint32_t flags;
    trp_gpu_map maps[MAP_COUNT];
} trp_model_material;

typedef struct trp_model_bounds {
    trp_vec3 center;
    float radius[TRP_MAX_LAYERS + 1]; /* by the number of additive layers */
    struct trp_joint_range *ranges;
    float *reach;       /* for each joint, how far the vertices that it moves can be from it */
    float *morph_reach; /* for each morph, how much further a weight of 1 can take them */
} trp_model_bounds;

typedef struct trp_crowd_model {
    struct trp_crowd_model *next;
    const trp_asset *asset;
    uint32_t layer_count; /* which its bounds and scratch allow for */
    uint32_t user_count;

    trp_arena arena;
    struct trp_model_layout layout;
    trp_gpu_buffer buffer;
    trp_model_bounds bounds;
    uint32_t level_triangles[LEVEL_LIMIT];
    uint32_t *first_vertices; /* of each of the asset's own meshes */
    uint32_t whole_walk;      /* gives every joint's own matrix, in the asset's order */
    bool has_extras;

    trp_model_material *materials;
    trp_cached_texture **textures; /* two for each of the asset's: as colour, and as plain numbers */
    uint32_t texture_count;
} trp_crowd_model;

#endif
