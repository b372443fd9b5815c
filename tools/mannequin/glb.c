#include "glb.h"

#include <math.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"

enum {
    FILE_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8
};

static size_t padded(size_t size)
{
    return (size + 3) / 4 * 4;
}

glb glb_begin(void)
{
    json_t *document =
        json_pack("{s:{s:s, s:s}, s:i}", "asset", "version", "2.0", "generator", "Troupe make_mannequin", "scene", 0);
    return (glb){.document = document, .failed = !document};
}

static void glb_release(glb *file)
{
    json_decref(file->document);
    free(file->buffer);
}

void glb_set(glb *file, json_t *object, const char *key, json_t *value)
{
    file->failed |= json_object_set_new(object, key, value) != 0;
}

int glb_append(glb *file, json_t *object, const char *key, json_t *item)
{
    if (!json_object_get(object, key))
        glb_set(file, object, key, json_array());
    json_t *array = json_object_get(object, key);
    file->failed |= json_array_append_new(array, item) != 0;
    return (int)json_array_size(array) - 1;
}

static int add_view(glb *file, const void *data, size_t size, glb_target target)
{
    const size_t offset = file->buffer_size;
    uint8_t *grown = realloc(file->buffer, offset + padded(size));
    if (!grown) {
        file->failed = true;
        return -1;
    }
    memset(grown + offset, 0, padded(size));
    memcpy(grown + offset, data, size);
    file->buffer = grown;
    file->buffer_size += padded(size);

    json_t *view =
        json_pack("{s:i, s:I, s:I}", "buffer", 0, "byteOffset", (json_int_t)offset, "byteLength", (json_int_t)size);
    if (target != GLB_NO_TARGET)
        glb_set(file, view, "target", json_integer(target));
    return glb_append(file, file->document, "bufferViews", view);
}

static void add_bounds(glb *file, json_t *accessor, glb_array array)
{
    const float *values = array.data;
    for (uint32_t component = 0; component < array.width; component++) {
        float low = INFINITY;
        float high = -INFINITY;
        for (uint32_t i = 0; i < array.count; i++) {
            low = fminf(low, values[i * array.width + component]);
            high = fmaxf(high, values[i * array.width + component]);
        }
        glb_append(file, accessor, "min", json_real(low));
        glb_append(file, accessor, "max", json_real(high));
    }
}

int glb_add_accessor(glb *file, glb_array array)
{
    static const char *const TYPES[] = {[1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    const size_t component_size = array.component == GLB_FLOAT ? 4 : array.component == GLB_U16 ? 2 : 1;
    const int view = add_view(file, array.data, component_size * array.width * array.count, array.target);
    json_t *accessor = json_pack("{s:i, s:i, s:i, s:s}", "bufferView", view, "componentType", (int)array.component,
                                 "count", (int)array.count, "type", TYPES[array.width]);
    if (array.with_bounds)
        add_bounds(file, accessor, array);
    return glb_append(file, file->document, "accessors", accessor);
}

typedef struct png_sink {
    glb *file;
    int view;
} png_sink;

/* stb hands over the whole PNG in one call. */
static void receive_png(void *context, void *data, int size)
{
    png_sink *sink = context;
    sink->view = add_view(sink->file, data, (size_t)size, GLB_NO_TARGET);
}

int glb_add_png(glb *file, const char *name, const uint8_t *rgb, int size)
{
    png_sink sink = {file, -1};
    if (!stbi_write_png_to_func(receive_png, &sink, size, size, 3, rgb, 3 * size))
        file->failed = true;
    return glb_append(file, file->document, "images",
                      json_pack("{s:s, s:s, s:i}", "name", name, "mimeType", "image/png", "bufferView", sink.view));
}

static uint8_t *put_u32(uint8_t *at, size_t value)
{
    for (uint32_t shift = 0; shift < 32; shift += 8)
        *at++ = (uint8_t)(value >> shift);
    return at;
}

static uint8_t *put_bytes(uint8_t *at, const void *data, size_t size, uint8_t padding)
{
    memset(at, padding, padded(size));
    memcpy(at, data, size);
    return at + padded(size);
}

static uint8_t *put_chunk(uint8_t *at, const char type[4], const void *data, size_t size, uint8_t padding)
{
    return put_bytes(put_bytes(put_u32(at, padded(size)), type, 4, 0), data, size, padding);
}

static trp_status glb_save(glb *file, const char *path, trp_error *err)
{
    glb_append(file, file->document, "buffers", json_pack("{s:I}", "byteLength", (json_int_t)file->buffer_size));
    char *json = file->failed ? NULL : json_dumps(file->document, JSON_COMPACT | JSON_REAL_PRECISION(9));
    const size_t json_size = json ? strlen(json) : 0;
    const size_t size = FILE_HEADER_SIZE + 2 * CHUNK_HEADER_SIZE + padded(json_size) + file->buffer_size;
    uint8_t *bytes = json ? malloc(size) : NULL;
    if (!bytes) {
        free(json);
        return TRP_FAIL_MEMORY(err);
    }
    const uint32_t version = 2;
    uint8_t *at = put_u32(put_u32(put_bytes(bytes, "glTF", 4, 0), version), size);
    at = put_chunk(at, "JSON", json, json_size, ' ');
    put_chunk(at, "BIN", file->buffer, file->buffer_size, 0);

    const trp_status status = trp_file_write(path, (trp_bytes){bytes, size}, err);
    free(bytes);
    free(json);
    return status;
}

int glb_finish(glb *file, const char *program, const char *path)
{
    trp_error err;
    const trp_status status = glb_save(file, path, &err);
    glb_release(file);
    if (status != TRP_OK) {
        fprintf(stderr, "%s: %s: %s\n", program, path, err.message);
        return 1;
    }
    return 0;
}
