#include "import/fbx/document.h"

#include <stdlib.h>

#include "import/text/text.h"

/* An object is known by its id or, in a legacy file, by its prefix and name. */
typedef struct fbx_identity {
    int64_t id;
    trp_bytes prefix, name;
    uint32_t object;
} fbx_identity;

static const struct {
    const char *record, *subtype; /* a NULL subtype matches any */
    fbx_class type;
} CLASSES[] = {
    {"AnimationCurve", NULL, FBX_CURVE},
    {"AnimationCurveNode", NULL, FBX_CURVE_NODE},
    {"Model", NULL, FBX_MODEL},
    {"Geometry", "Shape", FBX_SHAPE},
    {"Geometry", NULL, FBX_GEOMETRY},
    {"Deformer", "Skin", FBX_SKIN},
    {"Deformer", "Cluster", FBX_CLUSTER},
    {"Deformer", "BlendShape", FBX_BLEND_SHAPE},
    {"Deformer", "BlendShapeChannel", FBX_BLEND_CHANNEL},
    {"Material", NULL, FBX_MATERIAL},
    {"Texture", NULL, FBX_TEXTURE},
    {"LayeredTexture", NULL, FBX_LAYERED_TEXTURE},
    {"Video", NULL, FBX_VIDEO},
    {"AnimationStack", NULL, FBX_STACK},
    {"AnimationLayer", NULL, FBX_LAYER},
};

static fbx_class classify(const fbx_object *object)
{
    for (size_t i = 0; i < TRP_COUNT_OF(CLASSES); i++) {
        if (fbx_is(object->record->name, CLASSES[i].record) &&
            (!CLASSES[i].subtype || fbx_is(object->subtype, CLASSES[i].subtype)))
            return CLASSES[i].type;
    }
    return FBX_OTHER;
}

/* Binary files write "Name\0\1Prefix", and ASCII ones "Prefix::Name". */
static fbx_identity split_name(const fbx_tree *tree, trp_bytes full)
{
    const char *separator = tree->binary ? "\0\1" : "::";
    for (size_t i = 0; i + 2 <= full.size; i++) {
        if (memcmp(full.data + i, separator, 2) != 0)
            continue;
        const trp_bytes before = {full.data, i}, after = {full.data + i + 2, full.size - i - 2};
        return (fbx_identity){.prefix = tree->binary ? after : before, .name = tree->binary ? before : after};
    }
    return (fbx_identity){.name = full};
}

static fbx_identity identity_at(const fbx_document *document, const fbx_record *record, uint32_t index)
{
    if (fbx_is_legacy(document))
        return split_name(&document->tree, trp_fbx_text(record, index));
    return (fbx_identity){.id = trp_fbx_integer(record, index, 0)};
}

static int compare_text(trp_bytes a, trp_bytes b)
{
    if (a.size != b.size)
        return a.size < b.size ? -1 : 1;
    return a.size ? memcmp(a.data, b.data, a.size) : 0;
}

static int compare_identities(const fbx_identity *a, const fbx_identity *b)
{
    if (a->id != b->id)
        return a->id < b->id ? -1 : 1;
    const int by_name = compare_text(a->name, b->name);
    return by_name ? by_name : compare_text(a->prefix, b->prefix);
}

static int sort_order(const void *left, const void *right)
{
    const fbx_identity *a = left, *b = right;
    const int order = compare_identities(a, b);
    return order ? order : (a->object > b->object) - (a->object < b->object);
}

fbx_object *trp_fbx_find_object(const fbx_document *document, const fbx_record *record, uint32_t index)
{
    const fbx_identity wanted = identity_at(document, record, index);
    uint32_t low = 0, high = document->object_count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (compare_identities(&document->identities[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    const bool is_root = wanted.id == 0 && wanted.name.size == 0 && wanted.prefix.size == 0;
    if (is_root || low == document->object_count || compare_identities(&document->identities[low], &wanted) != 0)
        return NULL;
    return &document->objects[document->identities[low].object];
}

static const fbx_record *properties_of(const fbx_record *record)
{
    const fbx_record *properties = trp_fbx_child(record, "Properties70");
    return properties ? properties : trp_fbx_child(record, "Properties60");
}

fbx_object trp_fbx_loose_object(const fbx_record *record)
{
    return (fbx_object){.record = record, .properties = properties_of(record), .index = TRP_NONE};
}

static const fbx_record *find_template(const fbx_tree *tree, const char *record_name)
{
    const fbx_record *definitions = trp_fbx_child(&tree->root, "Definitions");
    for (const fbx_record *type = trp_fbx_first_child(definitions); type; type = type->next) {
        if (fbx_is(trp_fbx_text(type, 0), record_name))
            return properties_of(trp_fbx_child(type, "PropertyTemplate"));
    }
    return NULL;
}

static trp_status list_objects(fbx_document *document, const fbx_record *objects)
{
    trp_reader *reader = document->tree.reader;
    for (const fbx_record *record = objects->first_child; record; record = record->next)
        document->object_count++;
    document->objects = TRP_NEW(reader->scratch, fbx_object, document->object_count);
    document->identities = TRP_NEW(reader->scratch, fbx_identity, document->object_count);
    if (!document->objects || !document->identities)
        return TRP_FAIL_MEMORY(reader->err);

    const fbx_record *templates[FBX_CURVE + 1] = {0};
    for (size_t i = 0; i < TRP_COUNT_OF(CLASSES); i++)
        templates[CLASSES[i].type] = find_template(&document->tree, CLASSES[i].record);

    const uint32_t name_at = fbx_is_legacy(document) ? 0 : 1;
    uint32_t i = 0;
    for (const fbx_record *record = objects->first_child; record; record = record->next, i++) {
        fbx_object *object = &document->objects[i];
        *object = trp_fbx_loose_object(record);
        object->name = split_name(&document->tree, trp_fbx_text(record, name_at)).name;
        object->subtype = trp_fbx_text(record, name_at + 1);
        object->type = classify(object);
        object->defaults = templates[object->type];
        document->identities[i] = identity_at(document, record, 0);
        document->identities[i].object = i;
    }
    qsort(document->identities, document->object_count, sizeof(fbx_identity), sort_order);
    return TRP_OK;
}

static fbx_link *reversed(fbx_link *list)
{
    fbx_link *result = NULL;
    while (list) {
        fbx_link *rest = list->next;
        list->next = result;
        result = list;
        list = rest;
    }
    return result;
}

static trp_status connect_objects(fbx_document *document, const fbx_record *connections)
{
    trp_reader *reader = document->tree.reader;
    for (const fbx_record *record = trp_fbx_first_child(connections); record; record = record->next) {
        const bool to_property = fbx_is(trp_fbx_text(record, 0), "OP");
        if (!to_property && !fbx_is(trp_fbx_text(record, 0), "OO"))
            continue;
        fbx_object *source = trp_fbx_find_object(document, record, 1);
        fbx_object *destination = trp_fbx_find_object(document, record, 2);
        if (!source || !destination)
            continue;
        fbx_link *ends = TRP_NEW(reader->scratch, fbx_link, 2);
        if (!ends)
            return TRP_FAIL_MEMORY(reader->err);
        const trp_bytes property = to_property ? trp_fbx_text(record, 3) : fbx_bytes("");
        ends[0] = (fbx_link){source, property, destination->sources};
        ends[1] = (fbx_link){destination, property, source->destinations};
        destination->sources = &ends[0];
        source->destinations = &ends[1];
    }
    for (uint32_t i = 0; i < document->object_count; i++) {
        document->objects[i].sources = reversed(document->objects[i].sources);
        document->objects[i].destinations = reversed(document->objects[i].destinations);
    }
    return TRP_OK;
}

trp_status trp_fbx_link_objects(fbx_document *document)
{
    const fbx_record *objects = trp_fbx_child(&document->tree.root, "Objects");
    const fbx_record *connections = trp_fbx_child(&document->tree.root, "Connections");
    /* Nothing else marks the end of an ASCII file. */
    if (!objects || (!connections && !document->tree.binary))
        return TRP_FAIL(document->tree.reader->err, TRP_ERR_TRUNCATED, "the file ends without its %s section",
                        objects ? "Connections" : "Objects");
    TRP_TRY(list_objects(document, objects));
    return connect_objects(document, connections);
}

fbx_link *trp_fbx_next_link(fbx_link *link, fbx_class type)
{
    while (link && link->object->type != type)
        link = link->next;
    return link;
}

fbx_object *trp_fbx_first_linked(fbx_link *link, fbx_class type)
{
    link = trp_fbx_next_link(link, type);
    return link ? link->object : NULL;
}

/* Of several with one name, the last counts. */
static const fbx_record *find_in(const fbx_record *properties, trp_bytes name)
{
    const fbx_record *found = NULL;
    for (const fbx_record *entry = trp_fbx_first_child(properties); entry; entry = entry->next) {
        const fbx_value *first = entry->values;
        if (entry->value_count && first->kind == FBX_TEXT && fbx_same((trp_bytes){first->data, first->size}, name))
            found = entry;
    }
    return found;
}

/* The property's values, without the name and the descriptive strings before them. */
static fbx_record values_of(const fbx_object *object, const char *name)
{
    const fbx_record *entry = find_in(object->properties, fbx_bytes(name));
    if (!entry)
        entry = find_in(object->defaults, fbx_bytes(name));
    if (!entry)
        return (fbx_record){0};
    const uint32_t most_strings = fbx_is(entry->name, "P") ? 4 : 3;
    uint32_t strings = 0;
    while (strings < TRP_MIN(most_strings, entry->value_count) && entry->values[strings].kind == FBX_TEXT)
        strings++;
    return (fbx_record){.values = entry->values + strings, .value_count = entry->value_count - strings};
}

trp_bytes trp_fbx_text_property(const fbx_object *object, const char *name)
{
    const fbx_record values = values_of(object, name);
    return trp_fbx_text(&values, 0);
}

double trp_fbx_real_property(const fbx_object *object, const char *name, double fallback)
{
    const fbx_record numbers = values_of(object, name);
    return trp_fbx_real(&numbers, 0, fallback);
}

int64_t trp_fbx_integer_property(const fbx_object *object, const char *name, int64_t fallback)
{
    const fbx_record numbers = values_of(object, name);
    return trp_fbx_integer(&numbers, 0, fallback);
}

trp_vec3 trp_fbx_vector_property(const fbx_object *object, const char *name, trp_vec3 fallback)
{
    const fbx_record numbers = values_of(object, name);
    return (trp_vec3){(float)trp_fbx_real(&numbers, 0, fallback.x), (float)trp_fbx_real(&numbers, 1, fallback.y),
                      (float)trp_fbx_real(&numbers, 2, fallback.z)};
}

/* Gives the character at the start of text, and how many bytes spell it. */
static size_t unescape_one(const char *text, char *character)
{
    static const struct {
        const char *spelling;
        char character;
    } ESCAPES[] = {{"&quot;", '"'}, {"&cr;", '\r'}, {"&lf;", '\n'}};
    for (size_t i = 0; i < TRP_COUNT_OF(ESCAPES); i++) {
        const size_t size = strlen(ESCAPES[i].spelling);
        if (strncmp(text, ESCAPES[i].spelling, size) == 0) {
            *character = ESCAPES[i].character;
            return size;
        }
    }
    *character = text[0];
    return 1;
}

trp_status trp_fbx_copy_name(const fbx_document *document, trp_bytes text, const char **name)
{
    trp_reader *reader = document->tree.reader;
    if (document->tree.binary)
        TRP_TRY(trp_apply_code_page(reader, &text));
    if (document->tree.binary || !memchr(text.data, '&', text.size))
        return trp_read_name(reader, (const char *)text.data, text.size, name);
    char *plain = trp_arena_string(reader->scratch, (const char *)text.data, text.size);
    if (!plain)
        return TRP_FAIL_MEMORY(reader->err);
    size_t size = 0;
    for (size_t i = 0; i < text.size; size++)
        i += unescape_one(plain + i, plain + size);
    return trp_read_name(reader, plain, size, name);
}
