#include "import/gltf/meshopt.h"

#include <meshoptimizer.h>

typedef struct meshopt_codec {
    int (*decode)(void *out, size_t count, size_t stride, const unsigned char *packed, size_t packed_size);
    void (*filter)(void *items, size_t count, size_t stride);
} meshopt_codec;

/* meshoptimizer asserts on the sizes that the extension forbids, so they are refused here. */
static bool choose_codec(const json_t *compression, uint32_t count, uint32_t stride, meshopt_codec *codec)
{
    const json_t *mode = json_object_get(compression, "mode"), *filter = json_object_get(compression, "filter");
    if (!trp_json_equals(mode, "ATTRIBUTES")) {
        const bool triangles = trp_json_equals(mode, "TRIANGLES");
        codec->decode = triangles ? meshopt_decodeIndexBuffer : meshopt_decodeIndexSequence;
        return (stride == 2 || stride == 4) && (triangles ? count % 3 == 0 : trp_json_equals(mode, "INDICES"));
    }
    codec->decode = meshopt_decodeVertexBuffer;
    if (trp_json_equals(filter, "OCTAHEDRAL") && (stride == 4 || stride == 8))
        codec->filter = meshopt_decodeFilterOct;
    else if (trp_json_equals(filter, "QUATERNION") && stride == 8)
        codec->filter = meshopt_decodeFilterQuat;
    else if (trp_json_equals(filter, "EXPONENTIAL"))
        codec->filter = meshopt_decodeFilterExp;
    else if (filter && !trp_json_equals(filter, "NONE"))
        return false;
    return stride > 0 && stride <= 256 && stride % 4 == 0;
}

static trp_status refuse(const trp_gltf *gltf, const char *what)
{
    return TRP_FAIL(gltf->reader->err, TRP_ERR_UNSUPPORTED,
                    "meshopt's %s is not read by this build: compress it as EXT_meshopt_compression", what);
}

trp_status trp_gltf_decode_meshopt(const trp_gltf *gltf, const json_t *compression, trp_bytes packed, trp_bytes *bytes)
{
    enum {
        VERTEX_CODING_1 = 0xA1,
        BEST_RATIO = 64,    /* the densest code spends 2 bits on 16 bytes */
        BEST_RATIO_1 = 1024 /* or, in that coding, on 256 */
    };
    if (trp_json_equals(json_object_get(compression, "filter"), "COLOR"))
        return refuse(gltf, "COLOR filter");
    const bool is_coding_1 = packed.size > 0 && packed.data[0] == VERTEX_CODING_1;
    if (is_coding_1 && MESHOPTIMIZER_VERSION < 230)
        return refuse(gltf, "vertex coding 1");
    uint32_t count = 0, stride = 0;
    TRP_TRY(trp_gltf_required_size(gltf, compression, "count", &count));
    TRP_TRY(trp_gltf_required_size(gltf, compression, "byteStride", &stride));
    meshopt_codec codec = {0};
    if (!choose_codec(compression, count, stride, &codec))
        return TRP_GLTF_CORRUPT(gltf, "its meshopt mode and filter do not go with %u items of %u bytes", count, stride);
    const uint64_t size = (uint64_t)count * stride;
    if (size > (uint64_t)packed.size * (is_coding_1 ? BEST_RATIO_1 : BEST_RATIO))
        return TRP_GLTF_CORRUPT(gltf, "%zu bytes of meshopt data cannot hold %u items", packed.size, count);
    TRP_TRY(trp_reserve_decompressed(gltf->reader, size));
    uint8_t *items = trp_arena_alloc(gltf->reader->scratch, count, stride);
    if (!items)
        return TRP_FAIL_MEMORY(gltf->reader->err);
    if (codec.decode(items, count, stride, packed.data, packed.size) != 0)
        return TRP_GLTF_CORRUPT(gltf, "its meshopt data is damaged");
    if (codec.filter)
        codec.filter(items, count, stride);
    *bytes = (trp_bytes){items, (size_t)size};
    return TRP_OK;
}
