/* A crowd's model while it is being built, and the steps that build it. */
#ifndef TRP_CROWD_MODEL_MODEL_BUILDER_H
#define TRP_CROWD_MODEL_MODEL_BUILDER_H

#include "asset/gpu_tables/clips.h"
#include "base/error.h"
#include "crowd/model/model_state.h"

typedef struct trp_model_part {
    const trp_mesh *mesh;
    uint32_t source_mesh;
    uint32_t material; /* among the model's */
    uint32_t first_vertex;
    bool mirrored_at_rest; /* so its triangles are stored the other way round */
} trp_model_part;

typedef struct trp_box {
    trp_vec3 low, high;
} trp_box;

typedef struct trp_model_level {
    trp_model_part *parts;
    uint32_t part_count;
    bool *bindings_used; /* by the asset's palette index */
    trp_box *boxes;      /* likewise, around the vertices that each moves */
} trp_model_level;

typedef struct trp_model_builder {
    trp_gpu *gpu;
    const trp_asset *asset;
    trp_crowd_model *model;
    trp_arena arena;
    trp_error *err;

    trp_model_level levels[LEVEL_LIMIT];
    uint32_t *palette_places; /* for each of the asset's bindings; the GPU's palette has only those that carry weight */
    uint32_t palette_count;
    bool *changes_sign; /* for each joint, whether clips take one of its scales from one side of zero to the other */

    trp_cell *cells; /* the model buffer, which moves when it grows */
    uint32_t cell_count, cell_capacity;
} trp_model_builder;

/* Adds zeroed cells to the model buffer. Errors: TRP_ERR_MEMORY, or _LIMIT past what a shader can see. */
trp_status trp_model_reserve(trp_model_builder *builder, uint64_t count, uint32_t *first);

static inline uint32_t *trp_model_word(const trp_model_builder *builder, uint32_t word)
{
    return &builder->cells[word / 4].words[word % 4];
}

/* In the order in which they run. */
trp_status trp_build_bounds(trp_model_builder *builder, uint32_t layer_count);
trp_status trp_build_winding(trp_model_builder *builder);
trp_status trp_build_materials(trp_model_builder *builder);
trp_status trp_build_vertices(trp_model_builder *builder, const trp_model_part *part);
trp_status trp_build_triangles(trp_model_builder *builder, uint32_t level, uint32_t first_triangle);
trp_status trp_build_joint_orders(trp_model_builder *builder);

#endif
