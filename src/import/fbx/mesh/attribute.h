/* A LayerElement: normals, UVs, colours or material numbers, and how they map onto a mesh. */
#ifndef TRP_IMPORT_FBX_MESH_ATTRIBUTE_H
#define TRP_IMPORT_FBX_MESH_ATTRIBUTE_H

#include "import/fbx/tree.h"

typedef enum fbx_mapping {
    FBX_BY_CORNER,
    FBX_BY_POINT,
    FBX_BY_POLYGON,
    FBX_ALL_SAME,
    FBX_MAPPING_COUNT
} fbx_mapping;

/* A corner's number under each mapping. */
typedef struct fbx_place {
    uint32_t by[FBX_MAPPING_COUNT];
} fbx_place;

typedef struct fbx_attribute_kind {
    const char *element, *values, *indices;
    uint32_t width;
} fbx_attribute_kind;

typedef struct fbx_attribute {
    fbx_mapping mapping;
    uint32_t width, count; /* the count is 0 if the mesh lacks the attribute */
    const double *values;
    fbx_integers indices; /* none if the values are addressed directly */
} fbx_attribute;

/* Of several sets, this reads the one numbered lowest. */
trp_status trp_fbx_read_attribute(const fbx_tree *tree, trp_arena *arena, const fbx_record *geometry,
                                  const fbx_attribute_kind *kind, fbx_attribute *attribute);

/* NULL where the corner has no value, as exporters leave unmapped ones. */
static inline const double *fbx_attribute_at(const fbx_attribute *attribute, const fbx_place *place)
{
    int64_t index = place->by[attribute->mapping];
    if (attribute->indices.count > 0)
        index = index < attribute->indices.count ? attribute->indices.items[index] : -1;
    return index >= 0 && index < attribute->count ? &attribute->values[index * attribute->width] : NULL;
}

#endif
