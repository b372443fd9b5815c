/* libdraco, which is C++, as C calls. No exception leaves them. */
#ifndef TRP_IMPORT_GLTF_DRACO_LIBRARY_H
#define TRP_IMPORT_GLTF_DRACO_LIBRARY_H

#include <troupe/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct trp_draco_mesh trp_draco_mesh;

typedef struct trp_draco_counts {
    uint32_t vertices, triangles;
} trp_draco_counts;

typedef struct trp_draco_layout {
    uint32_t width;     /* components of a vertex */
    uint32_t component; /* glTF's componentType */
    uint32_t component_size;
} trp_draco_layout;

/* What the header claims, which is what decoding would allocate for. Seams may add vertices, up to three a triangle.
 * Errors: TRP_ERR_CORRUPT, _MEMORY, or _UNSUPPORTED for a version of the coding that glTF does not allow. */
trp_status trp_draco_peek(const uint8_t *bytes, size_t size, trp_draco_counts *counts);

/* The caller destroys *mesh. Errors: TRP_ERR_CORRUPT, _MEMORY. */
trp_status trp_draco_decode(const uint8_t *bytes, size_t size, trp_draco_mesh **mesh, trp_draco_counts *counts);
void trp_draco_destroy(trp_draco_mesh *mesh);

/* Three for each triangle, as little-endian 32-bit numbers. */
void trp_draco_copy_indices(const trp_draco_mesh *mesh, uint8_t *indices);

/* False if the mesh has no attribute of that id, or one that glTF could not hold. */
bool trp_draco_find_attribute(const trp_draco_mesh *mesh, uint32_t id, trp_draco_layout *layout);

/* Packs the values of an attribute that was found, one for each vertex. False if a vertex has none. */
bool trp_draco_copy_attribute(const trp_draco_mesh *mesh, uint32_t id, uint8_t *values);

#ifdef __cplusplus
}
#endif

#endif
