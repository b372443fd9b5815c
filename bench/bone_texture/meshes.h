/* Every level of an asset in one vertex array, with as few draws as its materials allow. */
#ifndef BENCH_BONE_TEXTURE_MESHES_H
#define BENCH_BONE_TEXTURE_MESHES_H

#include <troupe/asset.h>

#include "headless/headless.h"

enum {
    ATTRIBUTE_CHARACTER = 6, /* after the vertices' own */
    BINDING_CHARACTERS = 1
};

typedef struct mesh_draw {
    uint32_t level;
    const trp_material *material;
    uint32_t texture; /* TRP_NONE if it has none, or its colours are baked */
    uint32_t first_index, index_count;
} mesh_draw;

typedef struct mesh_set {
    GLuint vertex_array, vertices, indices;
    mesh_draw *draws;
    uint32_t draw_count;
} mesh_set;

/* False when memory runs out. The set is to be destroyed either way. */
bool mesh_set_create(const trp_asset *asset, mesh_set *set);
void mesh_set_destroy(const mesh_set *set);

#endif
