/* The tree of records that both FBX encodings hold. It lives in the reader's scratch arena. */
#ifndef TRP_IMPORT_FBX_TREE_H
#define TRP_IMPORT_FBX_TREE_H

#include <string.h>

#include "import/reader.h"

typedef enum fbx_value_kind {
    FBX_INTEGER,
    FBX_REAL,
    FBX_TEXT, /* a string, a blob or a bare word */
    FBX_ARRAY /* binary only: `data` is the array's tag, and it is unpacked on request */
} fbx_value_kind;

typedef struct fbx_value {
    fbx_value_kind kind;
    uint32_t size; /* bytes of text, or elements of an array */
    union {
        int64_t integer;
        double real;
        const uint8_t *data;
    };
} fbx_value;

typedef struct fbx_record {
    trp_bytes name;
    const fbx_value *values;
    uint32_t value_count;
    struct fbx_record *first_child, *next;
} fbx_record;

typedef struct fbx_tree {
    trp_reader *reader;
    fbx_record root;
    uint32_t version; /* such as 7400 */
    bool binary, big_endian;
} fbx_tree;

bool trp_fbx_is_binary(trp_bytes start);
bool trp_fbx_is_ascii(trp_bytes start);
trp_status trp_fbx_parse_binary(fbx_tree *tree);
trp_status trp_fbx_parse_ascii(fbx_tree *tree);

static inline bool fbx_same(trp_bytes a, trp_bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline trp_bytes fbx_bytes(const char *text)
{
    return (trp_bytes){(const uint8_t *)text, strlen(text)};
}

static inline bool fbx_is(trp_bytes text, const char *word)
{
    return fbx_same(text, fbx_bytes(word));
}

/* The arguments of a "%.*s" that quotes the file's own text. */
#define FBX_QUOTE(text) (int)TRP_MIN((text).size, 80), (text).size ? (const char *)(text).data : ""

/* These accept a NULL record, which has no children and no values. */
const fbx_record *trp_fbx_first_child(const fbx_record *record);
const fbx_record *trp_fbx_child(const fbx_record *record, const char *name);
trp_bytes trp_fbx_text(const fbx_record *record, uint32_t index);
double trp_fbx_real(const fbx_record *record, uint32_t index, double fallback);

/* A single letter counts as its code, since the encodings disagree on which of the two to store. */
int64_t trp_fbx_integer(const fbx_record *record, uint32_t index, int64_t fallback);

/* Rounds towards zero and saturates. NaN gives 0. */
int64_t trp_fbx_real_to_integer(double real);

typedef struct fbx_reals {
    double *items;
    uint32_t count;
} fbx_reals;

typedef struct fbx_integers {
    int64_t *items;
    uint32_t count;
} fbx_integers;

/* The numbers of a named child, whether it holds an array or a list of values. A missing child has none. */
trp_status trp_fbx_reals(const fbx_tree *tree, trp_arena *arena, const fbx_record *parent, const char *name,
                         fbx_reals *reals);
trp_status trp_fbx_integers(const fbx_tree *tree, trp_arena *arena, const fbx_record *parent, const char *name,
                            fbx_integers *integers);

/* The same for floats that are wanted bit for bit, because some of them are packed integers. */
trp_status trp_fbx_float_bits(const fbx_tree *tree, trp_arena *arena, const fbx_record *parent, const char *name,
                              fbx_integers *words);

/* A binary array, inflated but still in the file's element type and byte order. */
typedef struct fbx_array {
    const uint8_t *data;
    uint8_t tag;
    bool big_endian;
} fbx_array;

trp_status trp_fbx_unpack_array(const fbx_tree *tree, const fbx_value *value, fbx_array *array);
void trp_fbx_array_to_reals(const fbx_array *array, fbx_reals reals);
void trp_fbx_array_to_integers(const fbx_array *array, fbx_integers integers);

#endif
