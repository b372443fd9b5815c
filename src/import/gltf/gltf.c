/* The container and the version; then each stage in turn. */
#include "import/gltf/gltf.h"

#include <string.h>

#include "import/bytes.h"
#include "import/gltf/buffer.h"

enum {
    GLB_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8
};

static bool is_glb(trp_bytes bytes)
{
    return trp_starts_with(bytes, "glTF");
}

static bool recognises(trp_bytes start)
{
    /* Only "asset" is required. The others let a file that lost its end be refused as the glTF that it is. */
    static const char *const own_keys[] = {"asset", "accessors", "bufferViews", "extensionsUsed", "meshes", "scenes"};
    for (size_t i = 0; i < TRP_COUNT_OF(own_keys); i++) {
        if (trp_json_has_key(start, own_keys[i]))
            return true;
    }
    return is_glb(start);
}

static trp_status split_glb(trp_reader *reader, trp_bytes *json, trp_bytes *buffer)
{
    const trp_bytes file = reader->bytes;
    if (file.size < GLB_HEADER_SIZE)
        return TRP_FAIL_AT(reader->err, TRP_ERR_TRUNCATED, file.size, "the GLB ends early, within its header");
    const uint32_t version = trp_little_endian(file.data + 4, 4);
    const size_t length = trp_little_endian(file.data + 8, 4);
    if (version != 2)
        return TRP_FAIL_AT(reader->err, TRP_ERR_UNSUPPORTED, 4, "this is GLB version %u: export it as glTF 2.0",
                           version);
    if (length > file.size)
        return TRP_FAIL_AT(reader->err, TRP_ERR_TRUNCATED, file.size, "the GLB ends early: it has %zu bytes of %zu",
                           file.size, length);

    *json = (trp_bytes){0};
    for (size_t at = GLB_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= length;) {
        const uint8_t *type = file.data + at + 4;
        const trp_bytes chunk = {file.data + at + CHUNK_HEADER_SIZE, trp_little_endian(file.data + at, 4)};
        if (chunk.size > length - at - CHUNK_HEADER_SIZE)
            return TRP_FAIL_AT(reader->err, TRP_ERR_CORRUPT, at, "a chunk of %zu bytes runs past the GLB's end",
                               chunk.size);
        if (!json->data && memcmp(type, "JSON", 4) == 0)
            *json = chunk;
        else if (!buffer->data && memcmp(type, "BIN", 4) == 0)
            *buffer = chunk;
        at += CHUNK_HEADER_SIZE + chunk.size;
    }
    return json->data ? TRP_OK : TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "the GLB has no JSON chunk");
}

static trp_status check_version(const trp_gltf *gltf)
{
    const json_t *asset = json_object_get(gltf->root, "asset");
    const char *version = json_string_value(json_object_get(asset, "version"));
    const char *least = json_string_value(json_object_get(asset, "minVersion"));
    if (!version)
        return TRP_GLTF_CORRUPT(gltf, "it looks like glTF, but has no asset.version");
    if (least && strcmp(least, "2.0") != 0)
        return TRP_FAIL(gltf->reader->err, TRP_ERR_UNSUPPORTED, "it needs glTF %s: export it as glTF 2.0", least);
    if (version[0] != '2' || (version[1] != '.' && version[1] != '\0'))
        return TRP_FAIL(gltf->reader->err, TRP_ERR_UNSUPPORTED, "this is glTF %s: export it as glTF 2.0", version);
    return TRP_OK;
}

static trp_status read_document(trp_gltf *gltf)
{
    trp_reader *reader = gltf->reader;
    TRP_TRY(check_version(gltf));
    TRP_TRY(trp_gltf_check_extensions(gltf));
    gltf->buffers = TRP_NEW(reader->scratch, trp_bytes, trp_gltf_count(gltf, "buffers"));
    gltf->views = TRP_NEW(reader->scratch, trp_bytes, trp_gltf_count(gltf, "bufferViews"));
    if (!gltf->buffers || !gltf->views)
        return TRP_FAIL_MEMORY(reader->err);

    TRP_TRY(trp_gltf_read_nodes(gltf));
    TRP_TRY(trp_gltf_read_vrm_humanoid(gltf));
    TRP_TRY(trp_gltf_read_vrm_springs(gltf));
    if (!(reader->desc->flags & TRP_IMPORT_ANIMATION_ONLY)) {
        TRP_TRY(trp_gltf_read_materials(gltf));
        TRP_TRY(trp_gltf_read_meshes(gltf));
    }
    TRP_TRY(trp_gltf_read_expressions(gltf));
    TRP_TRY(trp_gltf_read_animations(gltf));
    return trp_gltf_warn_of_omissions(gltf);
}

static trp_status read_gltf(trp_reader *reader)
{
    trp_gltf gltf = {.reader = reader};
    trp_bytes json = reader->bytes;
    reader->source->format = is_glb(reader->bytes) ? "glTF 2.0 binary" : "glTF 2.0";
    if (is_glb(reader->bytes))
        TRP_TRY(split_glb(reader, &json, &gltf.glb_buffer));
    json_t *root = NULL;
    TRP_TRY(trp_parse_json(reader, json, &root));
    gltf.root = root;
    const trp_status status = read_document(&gltf);
    json_decref(root);
    return status;
}

const trp_format trp_gltf_format = {.recognises = recognises, .read = read_gltf};
