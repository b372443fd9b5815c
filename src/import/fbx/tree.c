#include "import/fbx/tree.h"

#include <math.h>

enum {
    FIRST_VERSION_WITH_FLOAT_BITS = 7200
};

const fbx_record *trp_fbx_first_child(const fbx_record *record)
{
    return record ? record->first_child : NULL;
}

const fbx_record *trp_fbx_child(const fbx_record *record, const char *name)
{
    const trp_bytes wanted = fbx_bytes(name);
    const fbx_record *child = trp_fbx_first_child(record);
    while (child && !fbx_same(child->name, wanted))
        child = child->next;
    return child;
}

static const fbx_value *value_at(const fbx_record *record, uint32_t index)
{
    return record && index < record->value_count ? &record->values[index] : NULL;
}

trp_bytes trp_fbx_text(const fbx_record *record, uint32_t index)
{
    const fbx_value *value = value_at(record, index);
    return value && value->kind == FBX_TEXT ? (trp_bytes){value->data, value->size} : fbx_bytes("");
}

double trp_fbx_real(const fbx_record *record, uint32_t index, double fallback)
{
    const fbx_value *value = value_at(record, index);
    if (value && value->kind == FBX_REAL)
        return value->real;
    return value && value->kind == FBX_INTEGER ? (double)value->integer : fallback;
}

int64_t trp_fbx_real_to_integer(double real)
{
    return isnan(real) ? 0 : (int64_t)fmax(-9.2e18, fmin(real, 9.2e18));
}

int64_t trp_fbx_integer(const fbx_record *record, uint32_t index, int64_t fallback)
{
    const fbx_value *value = value_at(record, index);
    if (!value || value->kind == FBX_ARRAY)
        return fallback;
    if (value->kind == FBX_TEXT)
        return value->size == 1 ? value->data[0] : fallback;
    return value->kind == FBX_INTEGER ? value->integer : trp_fbx_real_to_integer(value->real);
}

/* Numbers on their way out of a record: in `array` if that has data, and otherwise in the record's values. */
typedef struct number_source {
    const fbx_record *record;
    fbx_array array;
    uint32_t count;
    void *room; /* for `count` items of eight bytes */
} number_source;

static trp_status open_numbers(const fbx_tree *tree, trp_arena *arena, const fbx_record *parent, const char *name,
                               number_source *source)
{
    *source = (number_source){.record = trp_fbx_child(parent, name)};
    const fbx_value *first = value_at(source->record, 0);
    if (first && first->kind == FBX_ARRAY) {
        source->count = first->size;
        TRP_TRY(trp_fbx_unpack_array(tree, first, &source->array));
    } else if (first) {
        source->count = source->record->value_count;
    }
    TRP_TRY(trp_reserve_decompressed(tree->reader, (uint64_t)source->count * 8));
    source->room = trp_arena_alloc(arena, source->count, 8);
    return source->room ? TRP_OK : TRP_FAIL_MEMORY(tree->reader->err);
}

trp_status trp_fbx_reals(const fbx_tree *tree, trp_arena *arena, const fbx_record *parent, const char *name,
                         fbx_reals *reals)
{
    number_source source;
    TRP_TRY(open_numbers(tree, arena, parent, name, &source));
    *reals = (fbx_reals){source.room, source.count};
    if (source.array.data) {
        trp_fbx_array_to_reals(&source.array, *reals);
        return TRP_OK;
    }
    for (uint32_t i = 0; i < source.count; i++)
        reals->items[i] = trp_fbx_real(source.record, i, NAN);
    return TRP_OK;
}

static int64_t float_bits_at(const fbx_tree *tree, const fbx_record *record, uint32_t index)
{
    if (record->values[index].kind == FBX_INTEGER && tree->version >= FIRST_VERSION_WITH_FLOAT_BITS)
        return record->values[index].integer;
    const float real = (float)trp_fbx_real(record, index, 0);
    uint32_t bits;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

static trp_status read_integers(const fbx_tree *tree, trp_arena *arena, const fbx_record *parent, const char *name,
                                bool float_bits, fbx_integers *integers)
{
    number_source source;
    TRP_TRY(open_numbers(tree, arena, parent, name, &source));
    *integers = (fbx_integers){source.room, source.count};
    if (float_bits && source.array.tag == 'f')
        source.array.tag = 'i';
    if (source.array.data)
        trp_fbx_array_to_integers(&source.array, *integers);
    for (uint32_t i = 0; !source.array.data && i < source.count; i++)
        integers->items[i] = float_bits ? float_bits_at(tree, source.record, i) : trp_fbx_integer(source.record, i, 0);
    return TRP_OK;
}

trp_status trp_fbx_integers(const fbx_tree *tree, trp_arena *arena, const fbx_record *parent, const char *name,
                            fbx_integers *integers)
{
    return read_integers(tree, arena, parent, name, false, integers);
}

trp_status trp_fbx_float_bits(const fbx_tree *tree, trp_arena *arena, const fbx_record *parent, const char *name,
                              fbx_integers *words)
{
    return read_integers(tree, arena, parent, name, true, words);
}
