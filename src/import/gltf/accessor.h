/* Typed arrays in a glTF file's buffers. */
#ifndef TRP_IMPORT_GLTF_ACCESSOR_H
#define TRP_IMPORT_GLTF_ACCESSOR_H

#include "import/gltf/document.h"

typedef enum trp_gltf_component {
    TRP_GLTF_INT8 = 5120,
    TRP_GLTF_UINT8 = 5121,
    TRP_GLTF_INT16 = 5122,
    TRP_GLTF_UINT16 = 5123,
    TRP_GLTF_UINT32 = 5125,
    TRP_GLTF_FLOAT = 5126
} trp_gltf_component;

/* Every element lies within its bytes, and sparse substitutions are made. */
typedef struct trp_gltf_accessor {
    const uint8_t *data; /* NULL if the accessor is absent */
    uint32_t count;
    uint32_t stride;
    uint32_t width; /* components in an element */
    uint32_t component_size;
    trp_gltf_component component;
    bool normalized;
} trp_gltf_accessor;

/* Opens the accessor that object[key] refers to, whose elements must have `width` components (0: any number).
 * The first gives an absent accessor for a missing key. */
trp_status trp_gltf_accessor_if_any(trp_gltf *gltf, const json_t *object, const char *key, uint32_t width,
                                    trp_gltf_accessor *accessor);
trp_status trp_gltf_required_accessor(trp_gltf *gltf, const json_t *object, const char *key, uint32_t width,
                                      trp_gltf_accessor *accessor);

/* An accessor as it is stored: `values` replace the elements of `base` at `indices`. A base without data is zeros. */
typedef struct trp_gltf_sparse_accessor {
    trp_gltf_accessor base, indices, values;
} trp_gltf_sparse_accessor;

trp_status trp_gltf_open_sparse(trp_gltf *gltf, const json_t *object, const char *key, uint32_t width,
                                trp_gltf_sparse_accessor *accessor);

bool trp_gltf_is_unsigned(const trp_gltf_accessor *accessor);
uint32_t trp_gltf_uint_at(const trp_gltf_accessor *accessor, uint32_t element, uint32_t component);
float trp_gltf_float_at(const trp_gltf_accessor *accessor, uint32_t element, uint32_t component);
trp_vec3 trp_gltf_vec3_at(const trp_gltf_accessor *accessor, uint32_t element);

/* Allocates in the source scene's arena, within the limit on unpacked data: one accessor can be used many times. */
trp_status trp_gltf_allocate(const trp_gltf *gltf, uint64_t count, size_t size, void *array_address);
#define TRP_GLTF_NEW(gltf, array, count) trp_gltf_allocate(gltf, count, sizeof *(array), &(array))

#endif
