/* The tree seen as objects, which have properties and are linked to each other. */
#ifndef TRP_IMPORT_FBX_DOCUMENT_H
#define TRP_IMPORT_FBX_DOCUMENT_H

#include "base/math3d.h"
#include "import/fbx/tree.h"

typedef enum fbx_class {
    FBX_OTHER,
    FBX_MODEL,
    FBX_GEOMETRY,
    FBX_SHAPE,
    FBX_SKIN,
    FBX_CLUSTER,
    FBX_BLEND_SHAPE,
    FBX_BLEND_CHANNEL,
    FBX_MATERIAL,
    FBX_TEXTURE,
    FBX_LAYERED_TEXTURE,
    FBX_VIDEO,
    FBX_STACK,
    FBX_LAYER,
    FBX_CURVE_NODE,
    FBX_CURVE
} fbx_class;

/* One end of a connection. */
typedef struct fbx_link {
    struct fbx_object *object; /* at the other end */
    trp_bytes property;        /* of the destination; empty for a link to the object itself */
    struct fbx_link *next;     /* in the file's order */
} fbx_link;

typedef struct fbx_object {
    const fbx_record *record;
    const fbx_record *properties, *defaults;
    fbx_class type;
    uint32_t index; /* of whatever was made from it: a node, a material, a curve. TRP_NONE until then. */
    trp_bytes name, subtype;
    fbx_link *sources, *destinations;
} fbx_object;

typedef struct fbx_document {
    fbx_tree tree;
    fbx_object *objects; /* in the file's order */
    uint32_t object_count;
    struct fbx_identity *identities; /* sorted */
} fbx_document;

/* Before version 7000, objects are known by name, meshes lie inside their models and animation is in takes. */
static inline bool fbx_is_legacy(const fbx_document *document)
{
    return document->tree.version < 7000;
}

/* Fills in the document from its tree. */
trp_status trp_fbx_link_objects(fbx_document *document);

/* The object whose id, or whose full name in a legacy file, is that value of the record. NULL if there is none. */
fbx_object *trp_fbx_find_object(const fbx_document *document, const fbx_record *record, uint32_t index);

/* The first link, from this one on, to an object of that class. */
fbx_link *trp_fbx_next_link(fbx_link *link, fbx_class type);
fbx_object *trp_fbx_first_linked(fbx_link *link, fbx_class type);

#define FBX_EACH_LINK(link, list, type) \
    for (fbx_link * (link) = trp_fbx_next_link(list, type); link; (link) = trp_fbx_next_link((link)->next, type))

/* Gives a record outside Objects, such as GlobalSettings, an object's properties. The record may be NULL. */
fbx_object trp_fbx_loose_object(const fbx_record *record);

/* A property comes from the object, then from its class's template, then from the fallback. */
double trp_fbx_real_property(const fbx_object *object, const char *name, double fallback);
int64_t trp_fbx_integer_property(const fbx_object *object, const char *name, int64_t fallback);
trp_bytes trp_fbx_text_property(const fbx_object *object, const char *name);
trp_vec3 trp_fbx_vector_property(const fbx_object *object, const char *name, trp_vec3 fallback);

/* Copies a name into the source scene, as UTF-8 and without the ASCII encoding's escapes. */
trp_status trp_fbx_copy_name(const fbx_document *document, trp_bytes text, const char **name);

#endif
