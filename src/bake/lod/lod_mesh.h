/* A level of detail in the making: all of an asset's meshes as one list of triangles. */
#ifndef TRP_BAKE_LOD_LOD_MESH_H
#define TRP_BAKE_LOD_LOD_MESH_H

#include "bake/baker.h"
#include "base/math3d.h"

typedef struct trp_lod_mesh_vertex {
    uint32_t mesh, vertex; /* where it came from */
    trp_vec3 position;     /* before skinning */
    trp_vec3 normal;
    trp_influences skin;
} trp_lod_mesh_vertex;

/* How a triangle's corner looks from afar. */
typedef struct trp_corner_appearance {
    trp_vec3 color; /* linear, without the material's factor */
    trp_vec3 normal;
} trp_corner_appearance;

typedef struct trp_lod_mesh {
    uint32_t vertex_count;
    uint32_t index_count;
    trp_lod_mesh_vertex *vertices;
    uint32_t *indices;
    trp_corner_appearance *appearances; /* one per index, if the level does without textures */
} trp_lod_mesh;

static inline trp_mat34 trp_skin_matrix(const trp_mat34 *palette, const trp_influences *skin)
{
    trp_mat34 sum = {0};
    for (uint32_t i = 0; i < 4 && skin->weight[i] > 0; i++) {
        for (uint32_t row = 0; row < 3; row++) {
            for (uint32_t column = 0; column < 4; column++)
                sum.m[row][column] += skin->weight[i] * palette[skin->palette_index[i]].m[row][column];
        }
    }
    return sum;
}

static inline trp_vec3 trp_lod_mesh_position(const trp_mat34 *palette, const trp_lod_mesh_vertex *vertex)
{
    const trp_mat34 matrix = trp_skin_matrix(palette, &vertex->skin);
    return trp_mat34_point(&matrix, vertex->position);
}

static inline bool trp_is_double_sided(const trp_asset *asset, const trp_lod_mesh *lod, uint32_t corner)
{
    return asset->materials[asset->meshes[lod->vertices[lod->indices[corner]].mesh].material].double_sided != 0;
}

/* The full meshes, each vertex with its four heaviest influences. */
trp_status trp_lod_mesh_whole(const trp_reader *reader, const trp_asset *asset, trp_lod_mesh *whole);

/* The given triangles of another mesh, with only the vertices that they use. */
trp_status trp_lod_mesh_subset(const trp_reader *reader, const trp_lod_mesh *from, const uint32_t *indices,
                               uint32_t index_count, trp_lod_mesh *subset);

/* Where each vertex is under a palette, in scratch. NULL when memory runs out. */
trp_vec3 *trp_lod_mesh_positions(const trp_reader *reader, const trp_lod_mesh *lod, const trp_mat34 *palette);

/* Makes a mesh one of the asset's levels. */
trp_status trp_store_lod_mesh(const trp_baker *baker, const trp_lod_mesh *lod, trp_lod *level);

#endif
