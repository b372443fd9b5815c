/* Warns of whatever shapes the pose in the authoring tool and is not imported. Each kind is reported once. */
#include "import/fbx/scene.h"

typedef struct omission {
    bool (*applies)(const fbx_object *object);
    const char *what, *remedy;
} omission;

static bool is_constraint(const fbx_object *object)
{
    return fbx_is(object->record->name, "Constraint");
}

static bool is_unknown_deformer(const fbx_object *object)
{
    return object->type == FBX_OTHER && fbx_is(object->record->name, "Deformer");
}

static bool is_smooth_geometry(const fbx_object *object)
{
    static const char *const SUBTYPES[] = {"Nurb", "Nurbs", "NurbsSurface", "TrimNurbsSurface", "Patch", "Subdiv"};
    for (size_t i = 0; object->type == FBX_MODEL && i < TRP_COUNT_OF(SUBTYPES); i++) {
        if (fbx_is(object->subtype, SUBTYPES[i]))
            return true;
    }
    return false;
}

static bool is_line(const fbx_object *object)
{
    return object->type == FBX_MODEL && (fbx_is(object->subtype, "NurbsCurve") || fbx_is(object->subtype, "Line"));
}

static bool is_lod_group(const fbx_object *object)
{
    return object->type == FBX_MODEL && fbx_is(object->subtype, "LodGroup");
}

static bool is_aimed(const fbx_object *object)
{
    if (object->type != FBX_MODEL || fbx_is(object->subtype, "Camera") || fbx_is(object->subtype, "Light"))
        return false;
    for (const fbx_link *link = object->sources; link; link = link->next) {
        if (fbx_is(link->property, "LookAtProperty"))
            return true;
    }
    return false;
}

static bool is_solo_layer(const fbx_object *object)
{
    return object->type == FBX_LAYER && trp_fbx_integer_property(object, "Solo", 0) != 0;
}

static bool has_holes(const fbx_object *object)
{
    return (object->type == FBX_GEOMETRY || object->type == FBX_MODEL) &&
           trp_fbx_child(object->record, "LayerElementHole");
}

static bool is_additive_cluster(const fbx_object *object)
{
    return object->type == FBX_CLUSTER && fbx_is(trp_fbx_text(trp_fbx_child(object->record, "Mode"), 0), "Additive");
}

static bool is_hidden_mesh(const fbx_object *object)
{
    return object->type == FBX_MODEL && fbx_is(object->subtype, "Mesh") &&
           trp_fbx_real_property(object, "Visibility", 1) == 0;
}

static const omission OMISSIONS[] = {
    {is_constraint, "constraints and control rigs are not solved", "bake their effect to keys before export"},
    {is_aimed, "look-at targets are not followed", "bake their effect to keys before export"},
    {is_solo_layer, "solo layers are played with the others", "mute those instead"},
    {has_holes, "faces that mark holes are drawn like any other", "delete or triangulate them"},
    {is_unknown_deformer, "vertex caches and other deformers are dropped", "use skins or blend shapes"},
    {is_additive_cluster, "additive skin clusters are blended as normal ones", "normalise the weights"},
    {is_smooth_geometry, "NURBS, patch and subdivision surfaces are dropped", "convert them to polygons"},
    {is_line, "curves and lines are dropped", "only their nodes are kept"},
    {is_lod_group, "every level of a LOD group is imported", "export only the finest"},
    {is_hidden_mesh, "hidden meshes are imported as visible", "leave them out of the export"},
};

trp_status trp_fbx_warn_of_omissions(const fbx_scene *scene)
{
    const fbx_document *document = &scene->document;
    for (size_t kind = 0; kind < TRP_COUNT_OF(OMISSIONS); kind++) {
        const fbx_object *first = NULL;
        uint32_t count = 0;
        for (uint32_t i = 0; i < document->object_count; i++) {
            if (OMISSIONS[kind].applies(&document->objects[i]) && count++ == 0)
                first = &document->objects[i];
        }
        /* Geometries and deformers often have no name, but what they are attached to has. */
        for (uint32_t hop = 0; hop < 3 && first && first->name.size == 0 && first->destinations; hop++)
            first = first->destinations->object;
        if (first)
            TRP_TRY(trp_warn(scene->reader, "%s (%u, such as '%.*s'): %s", OMISSIONS[kind].what, count,
                             FBX_QUOTE(first->name), OMISSIONS[kind].remedy));
    }
    return TRP_OK;
}
