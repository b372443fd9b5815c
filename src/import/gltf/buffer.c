#include "import/gltf/buffer.h"

#include <string.h>

#include <meshoptimizer.h>

#include "import/side_file.h"
#include "import/text/base64.h"

static int hex_digit(char c)
{
    if (c >= '0' && c <= '9')
        return c - '0';
    const int lower = c | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

/* In place. A percent sign that starts no escape stands for itself. */
static size_t decode_percents(char *text)
{
    size_t size = 0;
    for (const char *at = text; *at; at++) {
        if (at[0] == '%' && hex_digit(at[1]) >= 0 && hex_digit(at[2]) >= 0) {
            text[size++] = (char)(hex_digit(at[1]) * 16 + hex_digit(at[2]));
            at += 2;
        } else {
            text[size++] = *at;
        }
    }
    text[size] = '\0';
    return size;
}

trp_status trp_gltf_decode_uri(const trp_gltf *gltf, const char *uri, trp_bytes *data, const char **path)
{
    static const char base64_mark[] = ";base64,";
    const bool is_data = strncmp(uri, "data:", 5) == 0;
    const char *comma = strchr(uri, ',');
    if (is_data && !comma)
        return TRP_GLTF_CORRUPT(gltf, "the data URI has no comma");
    const char *payload = is_data ? comma + 1 : uri;
    char *text = trp_arena_string(gltf->reader->scratch, payload, strlen(payload));
    if (!text)
        return TRP_FAIL_MEMORY(gltf->reader->err);
    size_t size = decode_percents(text);
    if (!is_data) {
        *path = text;
        return TRP_OK;
    }
    if (strstr(uri, base64_mark) && !trp_decode_base64((uint8_t *)text, &size))
        return TRP_GLTF_CORRUPT(gltf, "the data URI is not valid base64");
    *data = (trp_bytes){(const uint8_t *)text, size};
    return TRP_OK;
}

static trp_status load_buffer(trp_gltf *gltf, uint32_t index)
{
    const json_t *buffer = trp_gltf_item(gltf, "buffers", index);
    uint32_t length = 0;
    TRP_TRY(trp_gltf_required_size(gltf, buffer, "byteLength", &length));
    const char *uri = json_string_value(json_object_get(buffer, "uri"));
    if (!uri && (index > 0 || !gltf->glb_buffer.data))
        return TRP_GLTF_CORRUPT(gltf, "it has no 'uri', and is not a GLB's binary chunk");

    trp_bytes bytes = gltf->glb_buffer;
    const char *path = NULL;
    if (uri)
        TRP_TRY(trp_gltf_decode_uri(gltf, uri, &bytes, &path));
    if (path)
        TRP_TRY(trp_read_side_file(gltf->reader, path, &bytes));
    if (bytes.size < length)
        return TRP_FAIL(gltf->reader->err, TRP_ERR_TRUNCATED, "%s ends early: it has %zu bytes of %u",
                        path ? path : "the data", bytes.size, length);
    gltf->buffers[index] = (trp_bytes){bytes.data, length};
    return TRP_OK;
}

/* The bytes that an object with 'buffer', 'byteOffset' and 'byteLength' refers to. */
static trp_status read_range(trp_gltf *gltf, const json_t *range, trp_bytes *bytes)
{
    uint32_t index = 0, offset = 0, length = 0;
    TRP_TRY(trp_gltf_required_index(gltf, range, "buffer", "buffers", &index));
    TRP_TRY(trp_gltf_size(gltf, range, "byteOffset", &offset));
    TRP_TRY(trp_gltf_required_size(gltf, range, "byteLength", &length));
    if (!gltf->buffers[index].data)
        TRP_TRY(trp_gltf_within(gltf, "buffers", index, load_buffer(gltf, index)));
    const trp_bytes buffer = gltf->buffers[index];
    if ((uint64_t)offset + length > buffer.size)
        return TRP_GLTF_CORRUPT(gltf, "%u bytes from offset %u do not fit in a buffer of %zu", length, offset,
                                buffer.size);
    *bytes = (trp_bytes){buffer.data + offset, length};
    return TRP_OK;
}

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

static trp_status decompress(trp_gltf *gltf, const json_t *compression, trp_bytes *bytes)
{
    enum {
        BEST_RATIO = 64 /* the densest code spends 2 bits on 16 bytes */
    };
    trp_bytes packed;
    uint32_t count = 0, stride = 0;
    TRP_TRY(read_range(gltf, compression, &packed));
    TRP_TRY(trp_gltf_required_size(gltf, compression, "count", &count));
    TRP_TRY(trp_gltf_required_size(gltf, compression, "byteStride", &stride));
    meshopt_codec codec = {0};
    if (!choose_codec(compression, count, stride, &codec))
        return TRP_GLTF_CORRUPT(gltf, "its meshopt mode and filter do not go with %u items of %u bytes", count, stride);
    const uint64_t size = (uint64_t)count * stride;
    if (size > (uint64_t)packed.size * BEST_RATIO)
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

trp_status trp_gltf_view(trp_gltf *gltf, uint32_t index, trp_bytes *bytes)
{
    trp_bytes *loaded = &gltf->views[index];
    if (!loaded->data) {
        const json_t *view = trp_gltf_item(gltf, "bufferViews", index);
        const json_t *compression = trp_gltf_extension(view, "EXT_meshopt_compression");
        const trp_status status = compression ? decompress(gltf, compression, loaded) : read_range(gltf, view, loaded);
        TRP_TRY(trp_gltf_within(gltf, "bufferViews", index, status));
    }
    *bytes = *loaded;
    return TRP_OK;
}
