/* Skinned triangles for a list of parts, in the rest pose. */
#ifndef MANNEQUIN_MESH_H
#define MANNEQUIN_MESH_H

#include "parts.h"

enum {
    MESH_MAX_VERTICES = 4096,
    MESH_MAX_INDICES = 3 * 7000,
    MESH_INFLUENCES = 4
};

typedef struct mesh {
    trp_vec3 positions[MESH_MAX_VERTICES];
    trp_vec3 normals[MESH_MAX_VERTICES];
    float tangents[MESH_MAX_VERTICES][4];
    float uvs[MESH_MAX_VERTICES][2];
    float weights[MESH_MAX_VERTICES][MESH_INFLUENCES];
    uint8_t joints[MESH_MAX_VERTICES][MESH_INFLUENCES];
    uint16_t indices[MESH_MAX_INDICES];
    uint32_t vertex_count;
    uint32_t index_count;
} mesh;

/* Returns NULL when out of memory. Release the mesh with free(). */
mesh *mesh_create(const part_list *list);

#endif
