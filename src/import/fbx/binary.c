/* The binary encoding. Strings and arrays stay where they are in the file until someone asks for them. */
#include "import/fbx/tree.h"
#include "import/inflate.h"

static const char MAGIC[] = "Kaydara FBX Binary  \0\x1a";

enum {
    MAGIC_SIZE = sizeof MAGIC - 1,
    HEADER_SIZE = MAGIC_SIZE + 5,
    FIRST_WIDE_VERSION = 7500, /* whose record headers have 64-bit fields */
    ARRAY_HEADER_SIZE = 13,    /* tag, count, encoding and stored size */
    ENCODING_RAW = 0,
    ENCODING_ZLIB = 1,
    MAX_ZLIB_RATIO = 1032
};

/* A list of records that is being read. */
typedef struct open_list {
    fbx_record **tail;
    size_t end;
} open_list;

typedef struct parser {
    const fbx_tree *tree;
    trp_bytes file;
    size_t at;
    TRP_LIST(open_list) lists;
} parser;

bool trp_fbx_is_binary(trp_bytes start)
{
    const size_t name_size = strlen(MAGIC);
    return start.size >= name_size && memcmp(start.data, MAGIC, name_size) == 0;
}

static inline uint32_t load_32(const uint8_t *b, bool big_endian)
{
    if (big_endian)
        return (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3];
    return (uint32_t)b[3] << 24 | (uint32_t)b[2] << 16 | (uint32_t)b[1] << 8 | b[0];
}

static inline uint64_t load_64(const uint8_t *bytes, bool big_endian)
{
    const uint64_t first = load_32(bytes, big_endian), second = load_32(bytes + 4, big_endian);
    return big_endian ? first << 32 | second : second << 32 | first;
}

/* Of a number, or of an array's element; 0 for any other tag. */
static inline uint32_t number_size(uint8_t tag)
{
    switch (tag) {
    case 'B':
    case 'C':
    case 'Z':
    case 'b':
    case 'c':
        return 1;
    case 'Y':
        return 2;
    case 'I':
    case 'F':
    case 'i':
    case 'f':
        return 4;
    case 'L':
    case 'D':
    case 'l':
    case 'd':
        return 8;
    default:
        return 0;
    }
}

static TRP_FORCE_INLINE fbx_value load_number(uint8_t tag, const uint8_t *bytes, bool big_endian)
{
    switch (tag) {
    case 'Y':
        return (fbx_value){FBX_INTEGER, .integer = (int16_t)(bytes[!big_endian] << 8 | bytes[big_endian])};
    case 'I':
    case 'i':
        return (fbx_value){FBX_INTEGER, .integer = (int32_t)load_32(bytes, big_endian)};
    case 'L':
    case 'l':
        return (fbx_value){FBX_INTEGER, .integer = (int64_t)load_64(bytes, big_endian)};
    case 'F':
    case 'f': {
        const uint32_t bits = load_32(bytes, big_endian);
        float real;
        memcpy(&real, &bits, sizeof real);
        return (fbx_value){FBX_REAL, .real = real};
    }
    case 'D':
    case 'd': {
        const uint64_t bits = load_64(bytes, big_endian);
        double real;
        memcpy(&real, &bits, sizeof real);
        return (fbx_value){FBX_REAL, .real = real};
    }
    default:
        return (fbx_value){FBX_INTEGER, .integer = bytes[0]};
    }
}

trp_status trp_fbx_unpack_array(const fbx_tree *tree, const fbx_value *value, fbx_array *array)
{
    const uint8_t *header = value->data;
    const trp_bytes stored = {header + ARRAY_HEADER_SIZE, load_32(header + 9, tree->big_endian)};
    *array = (fbx_array){stored.data, header[0], tree->big_endian};
    if (value->size == 0 || load_32(header + 5, tree->big_endian) == ENCODING_RAW)
        return TRP_OK;
    uint8_t *unpacked = NULL;
    TRP_TRY(trp_inflate(tree->reader, stored, (uint64_t)value->size * number_size(array->tag), &unpacked));
    array->data = unpacked;
    return TRP_OK;
}

void trp_fbx_array_to_reals(const fbx_array *array, fbx_reals reals)
{
    const size_t size = number_size(array->tag);
    for (uint32_t i = 0; i < reals.count; i++) {
        const fbx_value value = load_number(array->tag, array->data + i * size, array->big_endian);
        reals.items[i] = value.kind == FBX_REAL ? value.real : (double)value.integer;
    }
}

void trp_fbx_array_to_integers(const fbx_array *array, fbx_integers integers)
{
    const size_t size = number_size(array->tag);
    for (uint32_t i = 0; i < integers.count; i++) {
        const fbx_value value = load_number(array->tag, array->data + i * size, array->big_endian);
        integers.items[i] = value.kind == FBX_REAL ? trp_fbx_real_to_integer(value.real) : value.integer;
    }
}

static trp_status corrupt(const parser *p, const char *fault)
{
    return TRP_FAIL_AT(p->tree->reader->err, TRP_ERR_CORRUPT, p->at, "%s, at byte %llu", fault,
                       (unsigned long long)p->at);
}

static trp_status truncated(const parser *p)
{
    return TRP_FAIL_AT(p->tree->reader->err, TRP_ERR_TRUNCATED, p->at, "the file ends early, after %llu bytes",
                       (unsigned long long)p->file.size);
}

/* `room` is what remains of the record's values, from the array's tag on. */
static trp_status parse_array(parser *p, size_t room, fbx_value *value)
{
    const uint8_t *header = p->file.data + p->at;
    const bool big_endian = p->tree->big_endian;
    if (room < ARRAY_HEADER_SIZE || load_32(header + 9, big_endian) > room - ARRAY_HEADER_SIZE)
        return corrupt(p, "an array runs past its record");
    const uint32_t count = load_32(header + 1, big_endian), encoding = load_32(header + 5, big_endian);
    const uint64_t stored = load_32(header + 9, big_endian), size = (uint64_t)count * number_size(header[0]);
    if (encoding != ENCODING_RAW && encoding != ENCODING_ZLIB)
        return corrupt(p, "an array has an unknown encoding");
    if (size > (encoding == ENCODING_RAW ? stored : stored * MAX_ZLIB_RATIO))
        return corrupt(p, "an array claims more elements than its bytes can hold");
    *value = (fbx_value){FBX_ARRAY, count, .data = header};
    p->at += ARRAY_HEADER_SIZE + (size_t)stored;
    return TRP_OK;
}

static trp_status parse_value(parser *p, size_t end, fbx_value *value)
{
    if (p->at >= end)
        return corrupt(p, "a record has fewer values than it claims");
    const uint8_t *bytes = p->file.data + p->at;
    const size_t room = end - p->at;
    const uint8_t tag = bytes[0];
    if (tag == 'S' || tag == 'R') {
        if (room < 5 || load_32(bytes + 1, p->tree->big_endian) > room - 5)
            return corrupt(p, "a string runs past its record");
        *value = (fbx_value){FBX_TEXT, load_32(bytes + 1, p->tree->big_endian), .data = bytes + 5};
        p->at += 5 + (size_t)value->size;
        return TRP_OK;
    }
    const uint32_t size = number_size(tag);
    if (size == 0)
        return corrupt(p, "a value has an unknown type");
    if (tag >= 'a')
        return parse_array(p, room, value);
    if (size >= room)
        return corrupt(p, "a number runs past its record");
    *value = load_number(tag, bytes + 1, p->tree->big_endian);
    p->at += 1 + size;
    return TRP_OK;
}

static trp_status open_children(parser *p, fbx_record *record, size_t end)
{
    trp_reader *reader = p->tree->reader;
    TRP_TRY(TRP_CHECK_LIMIT(reader, max_nesting, p->lists.count, "levels of nested records"));
    open_list *list = TRP_PUSH(reader->scratch, &p->lists);
    if (!list)
        return TRP_FAIL_MEMORY(reader->err);
    *list = (open_list){&record->first_child, end};
    return TRP_OK;
}

typedef struct record_header {
    uint64_t end, value_count, value_bytes;
    uint8_t name_size;
} record_header;

static trp_status parse_record(parser *p, const record_header *header)
{
    trp_reader *reader = p->tree->reader;
    open_list *list = &p->lists.items[p->lists.count - 1];
    if (header->end > list->end)
        return p->lists.count == 1 ? truncated(p) : corrupt(p, "a record runs past its parent");
    if (header->end < p->at + header->name_size || header->value_bytes > header->end - p->at - header->name_size ||
        header->value_count > TRP_MIN(header->value_bytes / 2, UINT32_MAX))
        return corrupt(p, "a record's sizes contradict each other");

    fbx_record *record = TRP_NEW(reader->scratch, fbx_record, 1);
    fbx_value *values = TRP_NEW(reader->scratch, fbx_value, (size_t)header->value_count);
    if (!record || !values)
        return TRP_FAIL_MEMORY(reader->err);
    *record =
        (fbx_record){{p->file.data + p->at, header->name_size}, values, (uint32_t)header->value_count, NULL, NULL};
    *list->tail = record;
    list->tail = &record->next;

    p->at += header->name_size;
    const size_t values_end = p->at + (size_t)header->value_bytes;
    for (uint32_t i = 0; i < record->value_count; i++)
        TRP_TRY(parse_value(p, values_end, &values[i]));
    p->at = values_end;
    return p->at < header->end ? open_children(p, record, (size_t)header->end) : TRP_OK;
}

/* Reads one record of the innermost list, or closes that list. */
static trp_status parse_next(parser *p)
{
    const bool wide = p->tree->version >= FIRST_WIDE_VERSION, big_endian = p->tree->big_endian;
    const size_t field_size = wide ? 8 : 4, end = p->lists.items[p->lists.count - 1].end;
    const bool top_level = p->lists.count == 1;
    uint64_t fields[3] = {0};
    if (end - p->at > 3 * field_size) {
        for (uint32_t i = 0; i < 3; i++, p->at += field_size)
            fields[i] = wide ? load_64(p->file.data + p->at, big_endian) : load_32(p->file.data + p->at, big_endian);
    } else if (top_level) {
        return truncated(p);
    }
    if (fields[0] == 0) {
        p->at = end;
        p->lists.count--;
        return TRP_OK;
    }
    const record_header header = {fields[0], fields[1], fields[2], p->file.data[p->at++]};
    return parse_record(p, &header);
}

trp_status trp_fbx_parse_binary(fbx_tree *tree)
{
    parser p = {.tree = tree, .file = tree->reader->bytes};
    if (p.file.size < HEADER_SIZE)
        return truncated(&p);
    if (memcmp(p.file.data, MAGIC, MAGIC_SIZE) != 0)
        return corrupt(&p, "the binary FBX header is damaged, as by a transfer in text mode");
    tree->binary = true;
    tree->big_endian = p.file.data[MAGIC_SIZE] != 0;
    tree->version = load_32(p.file.data + MAGIC_SIZE + 1, tree->big_endian);
    p.at = HEADER_SIZE;
    TRP_TRY(open_children(&p, &tree->root, p.file.size));
    while (p.lists.count > 0)
        TRP_TRY(parse_next(&p));
    return TRP_OK;
}
