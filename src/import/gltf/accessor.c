#include "import/gltf/accessor.h"

#include <math.h>
#include <string.h>

#include "import/bytes.h"
#include "import/gltf/buffer.h"

static trp_status read_component_type(const trp_gltf *gltf, const json_t *json, trp_gltf_accessor *accessor)
{
    uint32_t type = 0;
    TRP_TRY(trp_gltf_required_size(gltf, json, "componentType", &type));
    if (type == TRP_GLTF_INT8 || type == TRP_GLTF_UINT8)
        accessor->component_size = 1;
    else if (type == TRP_GLTF_INT16 || type == TRP_GLTF_UINT16)
        accessor->component_size = 2;
    else if (type == TRP_GLTF_UINT32 || type == TRP_GLTF_FLOAT)
        accessor->component_size = 4;
    else
        return TRP_GLTF_CORRUPT(gltf, "there is no componentType %u", type);
    accessor->component = (trp_gltf_component)type;
    return TRP_OK;
}

/* MAT2 and MAT3 give 0: nothing that is read here may have those types. */
static uint32_t width_of(const json_t *type)
{
    static const char *const vectors[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    for (uint32_t i = 0; i < TRP_COUNT_OF(vectors); i++) {
        if (trp_json_equals(type, vectors[i]))
            return i + 1;
    }
    return trp_json_equals(type, "MAT4") ? 16 : 0;
}

/* Finds the elements through the 'bufferView' and 'byteOffset' of `json`. */
static trp_status locate(trp_gltf *gltf, const json_t *json, trp_gltf_accessor *accessor)
{
    const uint32_t element_size = accessor->width * accessor->component_size;
    uint32_t view = 0, offset = 0, stride = 0;
    trp_bytes bytes;
    TRP_TRY(trp_gltf_required_index(gltf, json, "bufferView", "bufferViews", &view));
    TRP_TRY(trp_gltf_size(gltf, json, "byteOffset", &offset));
    TRP_TRY(trp_gltf_size(gltf, trp_gltf_item(gltf, "bufferViews", view), "byteStride", &stride));
    TRP_TRY(trp_gltf_view(gltf, view, &bytes));
    accessor->stride = stride > 0 ? stride : element_size;
    if (accessor->stride < element_size)
        return TRP_GLTF_CORRUPT(gltf, "a byteStride of %u is less than its elements' %u bytes", stride, element_size);
    const uint64_t span = accessor->count > 0 ? (uint64_t)(accessor->count - 1) * accessor->stride + element_size : 0;
    if (offset + span > bytes.size)
        return TRP_GLTF_CORRUPT(gltf, "a count of %u from offset %u does not fit in the %zu bytes of bufferViews[%u]",
                                accessor->count, offset, bytes.size, view);
    accessor->data = bytes.data + offset;
    return TRP_OK;
}

static trp_status open_substitutes(trp_gltf *gltf, const json_t *sparse, trp_gltf_sparse_accessor *accessor)
{
    const json_t *indices_json = json_object_get(sparse, "indices");
    trp_gltf_accessor *indices = &accessor->indices;
    indices->width = 1;
    TRP_TRY(trp_gltf_required_size(gltf, sparse, "count", &indices->count));
    accessor->values = accessor->base;
    accessor->values.count = indices->count;
    TRP_TRY(read_component_type(gltf, indices_json, indices));
    if (!trp_gltf_is_unsigned(indices) || indices->count > accessor->base.count)
        return TRP_GLTF_CORRUPT(gltf, "its sparse indices are too many, or not unsigned integers");
    TRP_TRY(locate(gltf, indices_json, indices));
    TRP_TRY(locate(gltf, json_object_get(sparse, "values"), &accessor->values));
    for (uint32_t i = 0; i < indices->count; i++) {
        const uint32_t index = trp_gltf_uint_at(indices, i, 0);
        if (index >= accessor->base.count)
            return TRP_GLTF_CORRUPT(gltf, "sparse index %u is past its %u elements", index, accessor->base.count);
    }
    return TRP_OK;
}

static trp_status open_accessor(trp_gltf *gltf, const json_t *json, const char *use, uint32_t width,
                                trp_gltf_sparse_accessor *accessor)
{
    *accessor = (trp_gltf_sparse_accessor){.base = {.width = width_of(json_object_get(json, "type")),
                                                    .normalized = json_is_true(json_object_get(json, "normalized"))}};
    trp_gltf_accessor *base = &accessor->base;
    if (base->width == 0 || (width > 0 && base->width != width))
        return TRP_GLTF_CORRUPT(gltf, "its 'type' is wrong for '%s'", use);
    TRP_TRY(read_component_type(gltf, json, base));
    TRP_TRY(trp_gltf_required_size(gltf, json, "count", &base->count));
    if (json_object_get(json, "bufferView"))
        TRP_TRY(locate(gltf, json, base));
    const json_t *sparse = json_object_get(json, "sparse");
    if (sparse || !base->data)
        TRP_TRY(TRP_CHECK_LIMIT(gltf->reader, max_vertices, base->count, "elements in a sparse accessor"));
    return sparse ? open_substitutes(gltf, sparse, accessor) : TRP_OK;
}

trp_status trp_gltf_open_sparse(trp_gltf *gltf, const json_t *object, const char *key, uint32_t width,
                                trp_gltf_sparse_accessor *accessor)
{
    uint32_t index = 0;
    TRP_TRY(trp_gltf_required_index(gltf, object, key, "accessors", &index));
    const json_t *json = trp_gltf_item(gltf, "accessors", index);
    return trp_gltf_within(gltf, "accessors", index, open_accessor(gltf, json, key, width, accessor));
}

trp_status trp_gltf_required_accessor(trp_gltf *gltf, const json_t *object, const char *key, uint32_t width,
                                      trp_gltf_accessor *accessor)
{
    trp_gltf_sparse_accessor stored;
    TRP_TRY(trp_gltf_open_sparse(gltf, object, key, width, &stored));
    *accessor = stored.base;
    if (stored.base.data && stored.indices.count == 0)
        return TRP_OK;

    const size_t size = (size_t)accessor->width * accessor->component_size;
    TRP_TRY(trp_reserve_decompressed(gltf->reader, (uint64_t)accessor->count * size));
    uint8_t *elements = trp_arena_alloc(gltf->reader->scratch, accessor->count, size);
    if (!elements)
        return TRP_FAIL_MEMORY(gltf->reader->err);
    for (size_t i = 0; stored.base.data && i < accessor->count; i++)
        memcpy(elements + i * size, stored.base.data + i * stored.base.stride, size);
    for (uint32_t i = 0; i < stored.indices.count; i++)
        memcpy(elements + trp_gltf_uint_at(&stored.indices, i, 0) * size,
               stored.values.data + (size_t)i * stored.values.stride, size);
    accessor->data = elements;
    accessor->stride = (uint32_t)size;
    return TRP_OK;
}

trp_status trp_gltf_accessor_if_any(trp_gltf *gltf, const json_t *object, const char *key, uint32_t width,
                                    trp_gltf_accessor *accessor)
{
    *accessor = (trp_gltf_accessor){0};
    return json_object_get(object, key) ? trp_gltf_required_accessor(gltf, object, key, width, accessor) : TRP_OK;
}

bool trp_gltf_is_unsigned(const trp_gltf_accessor *accessor)
{
    const trp_gltf_component type = accessor->component;
    return type == TRP_GLTF_UINT8 || type == TRP_GLTF_UINT16 || type == TRP_GLTF_UINT32;
}

uint32_t trp_gltf_uint_at(const trp_gltf_accessor *accessor, uint32_t element, uint32_t component)
{
    const uint32_t size = accessor->component_size;
    return trp_little_endian(accessor->data + (size_t)element * accessor->stride + component * size, size);
}

float trp_gltf_float_at(const trp_gltf_accessor *accessor, uint32_t element, uint32_t component)
{
    const uint32_t bits = trp_gltf_uint_at(accessor, element, component);
    if (accessor->component == TRP_GLTF_FLOAT) {
        float value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    const int64_t range = INT64_C(1) << 8 * accessor->component_size;
    const int64_t largest = trp_gltf_is_unsigned(accessor) ? range - 1 : range / 2 - 1;
    const float value = (float)(bits > largest ? bits - range : bits);
    return accessor->normalized ? fmaxf(value / (float)largest, -1) : value;
}

trp_vec3 trp_gltf_vec3_at(const trp_gltf_accessor *accessor, uint32_t element)
{
    return (trp_vec3){trp_gltf_float_at(accessor, element, 0), trp_gltf_float_at(accessor, element, 1),
                      trp_gltf_float_at(accessor, element, 2)};
}

trp_status trp_gltf_allocate(const trp_gltf *gltf, uint64_t count, size_t size, void *array_address)
{
    if (count >= UINT32_MAX)
        return TRP_FAIL(gltf->reader->err, TRP_ERR_UNSUPPORTED, "an array has more than 2^32 items");
    TRP_TRY(trp_reserve_decompressed(gltf->reader, count * size));
    void *array = trp_arena_alloc(gltf->reader->arena, (size_t)count, size);
    memcpy(array_address, &array, sizeof array);
    return array ? TRP_OK : TRP_FAIL_MEMORY(gltf->reader->err);
}
