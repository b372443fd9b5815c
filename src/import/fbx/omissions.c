/* Warns of whatever the file holds and is not imported. Each kind is reported once. */
#include "import/bytes.h"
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

/* A property's flags are its fourth value, or in a legacy file its third. */
static bool is_users_own(const fbx_record *property)
{
    static const char *const EXPORTERS_OWN[] = {"MaxHandle",     "currentUVSet", "lockInfluenceWeights",
                                                "filmboxTypeID", "mr",           "Mr"};
    const trp_bytes flags = trp_fbx_text(property, fbx_is(property->name, "P") ? 3 : 2);
    bool own = flags.size > 0 && memchr(flags.data, 'U', flags.size);
    for (size_t i = 0; own && i < TRP_COUNT_OF(EXPORTERS_OWN); i++)
        own = !trp_starts_with(trp_fbx_text(property, 0), EXPORTERS_OWN[i]);
    return own;
}

static bool has_custom_properties(const fbx_object *object)
{
    for (const fbx_record *property = trp_fbx_first_child(object->properties); property; property = property->next) {
        if (is_users_own(property))
            return true;
    }
    return false;
}

static bool is_audio(const fbx_object *object)
{
    return fbx_is(object->record->name, "Audio");
}

static uint32_t count_children(const fbx_object *object, const char *name)
{
    uint32_t count = 0;
    for (const fbx_record *child = object->record->first_child; child; child = child->next)
        count += fbx_is(child->name, name);
    return count;
}

static bool has_further_sets(const fbx_object *object)
{
    return count_children(object, "LayerElementUV") > 1 || count_children(object, "LayerElementColor") > 1;
}

static bool has_tangents(const fbx_object *object)
{
    return count_children(object, "LayerElementTangent") > 0;
}

static bool has_further_layers(const fbx_object *object)
{
    const fbx_link *first =
        object->type == FBX_LAYERED_TEXTURE ? trp_fbx_next_link(object->sources, FBX_TEXTURE) : NULL;
    return first && trp_fbx_next_link(first->next, FBX_TEXTURE);
}

static const omission OF_SCENES[] = {
    {is_constraint, "constraints and control rigs are not solved", "bake their effect to keys before export"},
    {is_aimed, "look-at targets are not followed", "bake their effect to keys before export"},
    {is_solo_layer, "solo layers are played with the others", "mute those instead"},
    {is_unknown_deformer, "vertex caches and other deformers are dropped", "use skins or blend shapes"},
    {has_custom_properties, "custom properties are dropped", "keep the game's own data beside the file"},
    {is_audio, "sounds are dropped", "mark their times with events"},
};

static const omission OF_MESHES[] = {
    {has_holes, "faces that mark holes are drawn like any other", "delete or triangulate them"},
    {is_additive_cluster, "additive skin clusters are blended as normal ones", "normalise the weights"},
    {is_smooth_geometry, "NURBS, patch and subdivision surfaces are dropped", "convert them to polygons"},
    {is_line, "curves and lines are dropped", "only their nodes are kept"},
    {is_lod_group, "every level of a LOD group is imported", "export only the finest"},
    {is_hidden_mesh, "hidden meshes are imported as visible", "leave them out of the export"},
    {has_further_sets, "further sets of UVs or colours are dropped", "put the one that is drawn first"},
    {has_tangents, "stored tangents are replaced by generated ones", "export glTF to keep them"},
    {has_further_layers, "layered textures keep only their first layer", "flatten them"},
};

static trp_status warn_of(const fbx_scene *scene, const omission *omissions, size_t kind_count)
{
    const fbx_document *document = &scene->document;
    for (size_t kind = 0; kind < kind_count; kind++) {
        const fbx_object *first = NULL;
        uint32_t count = 0;
        for (uint32_t i = 0; i < document->object_count; i++) {
            if (omissions[kind].applies(&document->objects[i]) && count++ == 0)
                first = &document->objects[i];
        }
        /* Geometries and deformers often have no name, but what they are attached to has. */
        for (uint32_t hop = 0; hop < 3 && first && first->name.size == 0 && first->destinations; hop++)
            first = first->destinations->object;
        if (first)
            TRP_TRY(trp_warn(scene->reader, "%s (%u, such as '%.*s'): %s", omissions[kind].what, count,
                             FBX_QUOTE(first->name), omissions[kind].remedy));
    }
    return TRP_OK;
}

trp_status trp_fbx_warn_of_omissions(const fbx_scene *scene)
{
    TRP_TRY(warn_of(scene, OF_SCENES, TRP_COUNT_OF(OF_SCENES)));
    return scene->reader->desc->flags & TRP_IMPORT_ANIMATION_ONLY ? TRP_OK
                                                                  : warn_of(scene, OF_MESHES, TRP_COUNT_OF(OF_MESHES));
}
