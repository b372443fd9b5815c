/* KHR_draco_mesh_compression: a primitive's indices and attributes, decoded into accessors. */
#include "import/gltf/primitive.h"

#define EXTENSION "KHR_draco_mesh_compression"

static const json_t *accessor_of(const trp_gltf_primitive *p, const char *attribute)
{
    uint32_t index = TRP_NONE;
    (void)trp_json_whole_number(json_object_get(p->attributes, attribute), &index);
    return trp_gltf_item(p->gltf, "accessors", index);
}

#ifdef TRP_WITH_DRACO

#include "import/gltf/buffer.h"
#include "import/gltf/draco_library.h"

enum {
    DECODER_BYTES_PER_TRIANGLE = 128 /* about what Draco spends on its tables */
};

static trp_status explain(const trp_gltf *gltf, trp_status status)
{
    if (status == TRP_ERR_MEMORY)
        return TRP_FAIL_MEMORY(gltf->reader->err);
    if (status == TRP_ERR_UNSUPPORTED)
        return TRP_FAIL(gltf->reader->err, status, "its Draco data is not of version 2.2: compress it again");
    return status == TRP_OK ? TRP_OK : TRP_GLTF_CORRUPT(gltf, "its Draco data is damaged");
}

static trp_status make_accessor(trp_reader *reader, trp_draco_layout layout, uint32_t count,
                                trp_gltf_accessor *accessor, uint8_t **data)
{
    const uint32_t stride = layout.width * layout.component_size;
    TRP_TRY(trp_reserve_decompressed(reader, (uint64_t)count * stride));
    *data = trp_arena_alloc(reader->scratch, count, stride);
    *accessor = (trp_gltf_accessor){
        *data, count, stride, layout.width, layout.component_size, (trp_gltf_component)layout.component, false};
    return *data ? TRP_OK : TRP_FAIL_MEMORY(reader->err);
}

static trp_status copy_mesh(trp_gltf_primitive *p, const json_t *ids, const trp_draco_mesh *mesh,
                            trp_draco_counts counts)
{
    trp_reader *reader = p->gltf->reader;
    uint8_t *data = NULL;
    TRP_TRY(make_accessor(reader, (trp_draco_layout){1, TRP_GLTF_UINT32, 4}, counts.triangles * 3, &p->decoded_indices,
                          &data));
    trp_draco_copy_indices(mesh, data);

    const char *name;
    const json_t *value;
    json_object_foreach ((json_t *)ids, name, value) {
        uint32_t id = 0;
        trp_draco_layout layout;
        if (!trp_json_whole_number(value, &id) || !trp_draco_find_attribute(mesh, id, &layout))
            return TRP_GLTF_CORRUPT(p->gltf, "its Draco data has no usable %s", name);
        trp_gltf_attribute *attribute = TRP_PUSH(reader->scratch, &p->decoded);
        if (!attribute)
            return TRP_FAIL_MEMORY(reader->err);
        attribute->name = name;
        TRP_TRY(make_accessor(reader, layout, counts.vertices, &attribute->accessor, &data));
        attribute->accessor.normalized = json_is_true(json_object_get(accessor_of(p, name), "normalized"));
        if (!trp_draco_copy_attribute(mesh, id, data))
            return explain(p->gltf, TRP_ERR_CORRUPT);
    }
    return TRP_OK;
}

trp_status trp_gltf_decode_draco(trp_gltf_primitive *p)
{
    trp_gltf *gltf = p->gltf;
    const json_t *compression = trp_gltf_extension(p->json, EXTENSION);
    if (!compression)
        return TRP_OK;
    uint32_t view = 0;
    trp_bytes packed;
    trp_draco_counts counts;
    TRP_TRY(trp_gltf_required_index(gltf, compression, "bufferView", "bufferViews", &view));
    TRP_TRY(trp_gltf_view(gltf, view, &packed));
    TRP_TRY(explain(gltf, trp_draco_peek(packed.data, packed.size, &counts)));
    TRP_TRY(TRP_CHECK_LIMIT(gltf->reader, max_vertices, gltf->vertex_count + counts.vertices, "vertices"));
    TRP_TRY(trp_reserve_decompressed(gltf->reader, (uint64_t)counts.triangles * DECODER_BYTES_PER_TRIANGLE));

    trp_draco_mesh *mesh = NULL;
    TRP_TRY(explain(gltf, trp_draco_decode(packed.data, packed.size, &mesh, &counts)));
    const trp_status status = copy_mesh(p, json_object_get(compression, "attributes"), mesh, counts);
    trp_draco_destroy(mesh);
    return status;
}

#else

/* The file may hold the same mesh uncompressed as well. */
trp_status trp_gltf_decode_draco(trp_gltf_primitive *p)
{
    if (!trp_gltf_extension(p->json, EXTENSION) || json_object_get(accessor_of(p, "POSITION"), "bufferView"))
        return TRP_OK;
    return TRP_FAIL(p->gltf->reader->err, TRP_ERR_UNSUPPORTED,
                    "it needs " EXTENSION ", and Troupe was built without TROUPE_WITH_DRACO");
}

#endif
