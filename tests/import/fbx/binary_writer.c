#include "binary_writer.h"

#include <zlib.h>

#include "import/fbx/tree.h"
#include "import/text/base64.h"
#include "support/test.h"

static const struct {
    const char *name;
    char tag;
} ARRAYS[] = {
    {"Vertices", 'd'},     {"Normals", 'd'},         {"UV", 'd'},
    {"Colors", 'f'},       {"Weights", 'd'},         {"Transform", 'd'},
    {"FullWeights", 'd'},  {"BlendWeights", 'd'},    {"PolygonVertexIndex", 'i'},
    {"UVIndex", 'i'},      {"Materials", 'i'},       {"Indexes", 'i'},
    {"KeyTime", 'l'},      {"KeyValueFloat", 'f'},   {"KeyAttrDataFloat", 'f'},
    {"KeyAttrFlags", 'i'}, {"KeyAttrRefCount", 'i'},
};

static void put_bytes(binary_file *file, const void *bytes, size_t size)
{
    require(file->size + size <= sizeof file->bytes, "the test's file is too large");
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

static void patch_integer(binary_file *file, size_t at, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        file->bytes[at + (file->big_endian ? size - 1 - i : i)] = (uint8_t)(value >> 8 * i);
}

static void put_integer(binary_file *file, uint64_t value, size_t size)
{
    put_bytes(file, &value, size);
    patch_integer(file, file->size - size, value, size);
}

static void put_number(binary_file *file, const fbx_record *record, uint32_t index, char tag)
{
    const double real = trp_fbx_real(record, index, 0);
    const float narrow = (float)real;
    uint64_t bits = (uint64_t)trp_fbx_integer(record, index, 0);
    uint32_t narrow_bits = (uint32_t)bits;
    if (tag == 'd')
        memcpy(&bits, &real, sizeof bits);
    if (tag == 'f' && !fbx_is(record->name, "KeyAttrDataFloat"))
        memcpy(&narrow_bits, &narrow, sizeof narrow_bits);
    const bool wide = tag == 'd' || tag == 'l';
    put_integer(file, wide ? bits : narrow_bits, wide ? 8 : 4);
}

static void put_array(binary_file *file, const fbx_record *record, char tag)
{
    put_bytes(file, &tag, 1);
    put_integer(file, record->value_count, 4);
    put_integer(file, file->compressed, 4);
    put_integer(file, 0, 4);
    const size_t start = file->size;
    for (uint32_t i = 0; i < record->value_count; i++)
        put_number(file, record, i, tag);
    if (file->compressed) {
        uint8_t packed[1024];
        uLongf size = sizeof packed;
        assert_int_equal(compress(packed, &size, file->bytes + start, (uLong)(file->size - start)), Z_OK);
        file->size = start;
        put_bytes(file, packed, size);
    }
    patch_integer(file, start - 4, file->size - start, 4);
}

static void put_text(binary_file *file, const fbx_record *record, trp_bytes text)
{
    char copy[256] = "";
    require(text.size < sizeof copy, "the test's string is too long");
    memcpy(copy, text.data, text.size);
    const bool is_blob = fbx_is(record->name, "Content");
    if (is_blob)
        assert_true(trp_decode_base64((uint8_t *)copy, &text.size));
    put_bytes(file, is_blob ? "R" : "S", 1);
    put_integer(file, text.size, 4);
    const char *colons = is_blob ? NULL : strstr(copy, "::");
    if (colons) {
        put_bytes(file, colons + 2, strlen(colons + 2));
        put_bytes(file, "\0\1", 2);
    }
    put_bytes(file, copy, colons ? (size_t)(colons - copy) : text.size);
}

/* Gives how many values it wrote. */
static uint32_t put_values(binary_file *file, const fbx_record *record)
{
    for (size_t i = 0; file->version >= 7000 && i < TRP_COUNT_OF(ARRAYS); i++) {
        if (fbx_is(record->name, ARRAYS[i].name)) {
            put_array(file, record, ARRAYS[i].tag);
            return 1;
        }
    }
    for (uint32_t i = 0; i < record->value_count; i++) {
        const fbx_value *value = &record->values[i];
        if (value->kind == FBX_REAL) {
            put_bytes(file, "D", 1);
            put_number(file, record, i, 'd');
        } else if (value->kind == FBX_INTEGER) {
            const size_t size = llabs(value->integer) < 100 ? 2 : llabs(value->integer) < 100000 ? 4 : 8;
            put_bytes(file, size == 2 ? "Y" : size == 4 ? "I" : "L", 1);
            put_integer(file, (uint64_t)value->integer, size);
        } else if (value->size == 1 && fbx_is(record->name, "Key")) {
            put_bytes(file, "C", 1);
            put_bytes(file, value->data, 1);
        } else {
            put_text(file, record, trp_fbx_text(record, i));
        }
    }
    return record->value_count;
}

static void put_records(binary_file *file, const fbx_record *record)
{
    static const uint8_t EMPTY_HEADER[25] = {0};
    const size_t field = file->version >= 7500 ? 8 : 4;
    for (; record; record = record->next) {
        const size_t header = file->size;
        put_bytes(file, EMPTY_HEADER, 3 * field);
        put_integer(file, record->name.size, 1);
        put_bytes(file, record->name.data, record->name.size);
        const size_t values = file->size;
        patch_integer(file, header + field, put_values(file, record), field);
        patch_integer(file, header + 2 * field, file->size - values, field);
        if (record->first_child)
            put_records(file, record->first_child);
        patch_integer(file, header, file->size, field);
    }
    put_bytes(file, EMPTY_HEADER, 3 * field + 1);
}

void write_binary(binary_file *file, const char *text)
{
    trp_arena arena = trp_arena_make(NULL);
    trp_error err;
    trp_reader reader = {.desc = &(trp_import_desc){0},
                         .bytes = fbx_bytes(text),
                         .limits = {.max_nesting = 1000, .max_decompressed_bytes = UINT32_MAX},
                         .scratch = &arena,
                         .err = &err};
    fbx_tree tree = {.reader = &reader};
    require(trp_fbx_parse_ascii(&tree) == TRP_OK, "%s", err.message);
    file->size = 0;
    put_bytes(file, "Kaydara FBX Binary  \0\x1a", 22);
    put_integer(file, file->big_endian, 1);
    put_integer(file, file->version, 4);
    put_records(file, tree.root.first_child);
    trp_arena_free(&arena);
}
