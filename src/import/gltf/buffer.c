#include "import/gltf/buffer.h"

#include <string.h>

#include "import/gltf/meshopt.h"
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

static trp_status load_view(trp_gltf *gltf, const json_t *view, trp_bytes *bytes)
{
    const json_t *compression = trp_gltf_extension(view, "KHR_meshopt_compression");
    compression = compression ? compression : trp_gltf_extension(view, "EXT_meshopt_compression");
    if (!compression)
        return read_range(gltf, view, bytes);
    trp_bytes packed;
    TRP_TRY(read_range(gltf, compression, &packed));
    const trp_status status = trp_gltf_decode_meshopt(gltf, compression, packed, bytes);
    if (status != TRP_ERR_UNSUPPORTED)
        return status;
    /* The file may hold the same data uncompressed as well. */
    const trp_error too_new = *gltf->reader->err;
    if (read_range(gltf, view, bytes) == TRP_OK)
        return TRP_OK;
    *gltf->reader->err = too_new;
    return status;
}

trp_status trp_gltf_view(trp_gltf *gltf, uint32_t index, trp_bytes *bytes)
{
    trp_bytes *loaded = &gltf->views[index];
    if (!loaded->data)
        TRP_TRY(trp_gltf_within(gltf, "bufferViews", index,
                                load_view(gltf, trp_gltf_item(gltf, "bufferViews", index), loaded)));
    *bytes = *loaded;
    return TRP_OK;
}
