#include "import/fbx/mesh/attribute.h"

static const struct {
    const char *name;
    fbx_mapping mapping;
} MAPPINGS[] = {
    {"ByPolygonVertex", FBX_BY_CORNER}, {"ByVertice", FBX_BY_POINT},   {"ByVertex", FBX_BY_POINT},
    {"ByControlPoint", FBX_BY_POINT},   {"ByPolygon", FBX_BY_POLYGON}, {"AllSame", FBX_ALL_SAME},
};

static const fbx_record *lowest_set(const fbx_record *geometry, const char *name)
{
    const fbx_record *lowest = NULL;
    for (const fbx_record *child = geometry->first_child; child; child = child->next) {
        if (fbx_is(child->name, name) && (!lowest || trp_fbx_integer(child, 0, 0) < trp_fbx_integer(lowest, 0, 0)))
            lowest = child;
    }
    return lowest;
}

trp_status trp_fbx_read_attribute(const fbx_tree *tree, trp_arena *arena, const fbx_record *geometry,
                                  const fbx_attribute_kind *kind, fbx_attribute *attribute)
{
    *attribute = (fbx_attribute){.width = kind->width};
    const fbx_record *element = lowest_set(geometry, kind->element);
    const trp_bytes mapping = trp_fbx_text(trp_fbx_child(element, "MappingInformationType"), 0);
    size_t known = 0;
    while (known < TRP_COUNT_OF(MAPPINGS) && !fbx_is(mapping, MAPPINGS[known].name))
        known++;
    if (known == TRP_COUNT_OF(MAPPINGS))
        return mapping.size == 0 || fbx_is(mapping, "NoMappingInformation")
                   ? TRP_OK
                   : trp_warn(tree->reader, "a %s is mapped %.*s, and is dropped", kind->element, FBX_QUOTE(mapping));

    fbx_reals values;
    TRP_TRY(trp_fbx_reals(tree, arena, element, kind->values, &values));
    attribute->mapping = MAPPINGS[known].mapping;
    attribute->values = values.items;
    attribute->count = values.count / kind->width;
    if (!kind->indices || fbx_is(trp_fbx_text(trp_fbx_child(element, "ReferenceInformationType"), 0), "Direct"))
        return TRP_OK;
    return trp_fbx_integers(tree, arena, element, kind->indices, &attribute->indices);
}
