/* One primitive of a mesh while it is being read. */
#ifndef TRP_IMPORT_GLTF_PRIMITIVE_H
#define TRP_IMPORT_GLTF_PRIMITIVE_H

#include "import/gltf/accessor.h"

enum {
    TRP_GLTF_ATTRIBUTE_NAME_SIZE = 32
};

typedef struct trp_gltf_attribute {
    const char *name;
    trp_gltf_accessor accessor;
} trp_gltf_attribute;

/* Primitives may share one long array of vertices, so each takes only the run that its indices span. */
typedef struct trp_gltf_primitive {
    trp_gltf *gltf;
    const json_t *json;
    const json_t *attributes;
    trp_gltf_accessor decoded_indices; /* these two are what Draco held, and stand in for the file's accessors */
    TRP_LIST(trp_gltf_attribute) decoded;
    uint32_t stored_count;
    uint32_t first_vertex;
    trp_source_mesh mesh;
} trp_gltf_primitive;

/* Gives an absent accessor if there is no such attribute. A width of 0 takes any. */
trp_status trp_gltf_open_attribute(const trp_gltf_primitive *p, const char *name, uint32_t width,
                                   trp_gltf_accessor *accessor);

/* Fails if an attribute or a morph target has fewer elements than there are positions. */
trp_status trp_gltf_check_count(const trp_gltf_primitive *p, const char *name, uint32_t count);

/* Decodes the primitive into scratch, if it has KHR_draco_mesh_compression. */
trp_status trp_gltf_decode_draco(trp_gltf_primitive *p);

/* skin may be TRP_NONE. */
trp_status trp_gltf_read_skin(trp_gltf_primitive *p, uint32_t skin);
trp_status trp_gltf_read_targets(trp_gltf_primitive *p);

#endif
