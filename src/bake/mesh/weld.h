/* Turns a source mesh into distinct vertices, each with a normal and a tangent. */
#ifndef TRP_BAKE_MESH_WELD_H
#define TRP_BAKE_MESH_WELD_H

#include "bake/mesh/vertex_skin.h"

/* Compared as bytes, so it has no padding. */
typedef struct trp_surface_point {
    trp_vec3 position;
    trp_vec3 normal;
    trp_vec3 tangent;
    float handedness;
    float uv[2];
    uint8_t color[4];
    float dual_quaternion_share;
    uint64_t skin_digest;
} trp_surface_point;

/* In scratch. */
typedef struct trp_welded {
    uint32_t vertex_count;
    uint32_t index_count;
    trp_surface_point *points;
    uint32_t *source_vertices;
    uint32_t *indices;
} trp_welded;

trp_status trp_weld(const trp_reader *reader, const trp_source_mesh *mesh, const trp_vertex_skin *skin,
                    trp_welded *welded);

/* Merges equal corners, in place. Until then each has its own point and source vertex, and indices is just room. */
void trp_weld_corners(trp_welded *welded);

#endif
