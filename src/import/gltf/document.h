/* A glTF file being read, and checked access to its JSON. */
#ifndef TRP_IMPORT_GLTF_DOCUMENT_H
#define TRP_IMPORT_GLTF_DOCUMENT_H

#include "import/text/json.h"

/* What the reader keeps about a node, beside the source node of the same index. */
typedef struct trp_gltf_node {
    uint32_t posed_node; /* what its tracks drive: itself, or its helper */
    uint32_t mesh;       /* or TRP_NONE */
    uint32_t first_morph;
    uint32_t morph_count;
    bool in_scene;
} trp_gltf_node;

/* What the reader keeps about a material. */
typedef struct trp_gltf_material {
    uint32_t uv_set;
    bool has_metal;
} trp_gltf_material;

typedef struct trp_gltf {
    trp_reader *reader;
    const json_t *root;
    trp_bytes glb_buffer;
    trp_bytes *buffers, *views; /* each is loaded when it is first used */
    trp_gltf_node *nodes;
    trp_gltf_material *materials;
    uint64_t vertex_count;
} trp_gltf;

/* One of the top-level arrays, such as "nodes". */
uint32_t trp_gltf_count(const trp_gltf *gltf, const char *array);
const json_t *trp_gltf_item(const trp_gltf *gltf, const char *array, uint32_t index);

/* Calls `read` for each item of a top-level array, and says which one failed. */
trp_status trp_gltf_for_each(trp_gltf *gltf, const char *array,
                             trp_status (*read)(trp_gltf *gltf, const json_t *item, uint32_t index));

/* Puts "array[index]: " before the message of a failure. */
static inline trp_status trp_gltf_within(const trp_gltf *gltf, const char *array, size_t index, trp_status status)
{
    if (status != TRP_OK)
        trp_error_prefix(gltf->reader->err, "%s[%zu]", array, index);
    return status;
}

#define TRP_GLTF_CORRUPT(gltf, ...) TRP_FAIL((gltf)->reader->err, TRP_ERR_CORRUPT, __VA_ARGS__)

/* Checks a value that refers to an item of a top-level array. `what` names the value in a message. */
trp_status trp_gltf_reference(const trp_gltf *gltf, const json_t *value, const char *what, const char *array,
                              uint32_t *index);

/* In all of these, object may be NULL. A member that is absent leaves the result as it was, unless it is required. */
trp_status trp_gltf_required_index(const trp_gltf *gltf, const json_t *object, const char *key, const char *array,
                                   uint32_t *index);
trp_status trp_gltf_index(const trp_gltf *gltf, const json_t *object, const char *key, const char *array,
                          uint32_t *index);
trp_status trp_gltf_required_size(const trp_gltf *gltf, const json_t *object, const char *key, uint32_t *size);
trp_status trp_gltf_size(const trp_gltf *gltf, const json_t *object, const char *key, uint32_t *size);
trp_status trp_gltf_float(const trp_gltf *gltf, const json_t *object, const char *key, float *value);
trp_status trp_gltf_floats(const trp_gltf *gltf, const json_t *object, const char *key, uint32_t count, float *values);

/* Copies a string into the source scene's arena. Anything else, or an empty one, leaves *name as it was. */
trp_status trp_gltf_name(const trp_gltf *gltf, const json_t *value, const char **name);

/* The object's data for an extension, or NULL. */
const json_t *trp_gltf_extension(const json_t *object, const char *name);

/* The stages of reading, in order. */
trp_status trp_gltf_check_extensions(const trp_gltf *gltf);
trp_status trp_gltf_read_nodes(trp_gltf *gltf);
trp_status trp_gltf_read_vrm_humanoid(trp_gltf *gltf);
trp_status trp_gltf_read_vrm_springs(trp_gltf *gltf);
trp_status trp_gltf_read_materials(trp_gltf *gltf);
trp_status trp_gltf_read_meshes(trp_gltf *gltf);
trp_status trp_gltf_read_expressions(trp_gltf *gltf);
trp_status trp_gltf_read_animations(trp_gltf *gltf);
trp_status trp_gltf_warn_of_omissions(const trp_gltf *gltf);

#endif
