/* Warns of whatever the file holds and no other stage reads. Each kind is reported once. */
#include <string.h>

#include "import/gltf/document.h"

/* The name of one custom property, or NULL if there is none. */
static const char *custom_property(const json_t *item)
{
    const json_t *extras = json_object_get(item, "extras"), *value;
    const char *key;
    json_object_foreach ((json_t *)extras, key, value) {
        if (strcmp(key, "targetNames") != 0)
            return key;
    }
    return extras && !json_is_object(extras) && !json_is_null(extras) ? "extras" : NULL;
}

static trp_status warn_of_extras(const trp_gltf *gltf, const char *array)
{
    for (uint32_t i = 0; i < trp_gltf_count(gltf, array); i++) {
        const json_t *item = trp_gltf_item(gltf, array, i), *primitives = json_object_get(item, "primitives");
        const char *key = custom_property(item);
        for (size_t k = 0; !key && k < json_array_size(primitives); k++)
            key = custom_property(json_array_get(primitives, k));
        if (key)
            return trp_warn(gltf->reader, "the custom properties (extras) of %s are dropped, such as '%s'", array, key);
    }
    return TRP_OK;
}

static trp_status warn_of_vrm(const trp_gltf *gltf)
{
    if (!trp_gltf_extension(gltf->root, "VRM") && !trp_gltf_extension(gltf->root, "VRMC_vrm"))
        return TRP_OK;
    return trp_warn(gltf->reader, "the VRM's toon shading, gaze, first-person settings and terms of use are dropped");
}

trp_status trp_gltf_warn_of_omissions(const trp_gltf *gltf)
{
    static const char *const OF_CLIPS[] = {"nodes", "skins", "animations"};
    static const char *const OF_MESHES[] = {"scenes", "meshes", "materials", "textures", "images"};
    for (size_t i = 0; i < TRP_COUNT_OF(OF_CLIPS); i++)
        TRP_TRY(warn_of_extras(gltf, OF_CLIPS[i]));
    if (gltf->reader->desc->flags & TRP_IMPORT_ANIMATION_ONLY)
        return TRP_OK;
    for (size_t i = 0; i < TRP_COUNT_OF(OF_MESHES); i++)
        TRP_TRY(warn_of_extras(gltf, OF_MESHES[i]));
    if (custom_property(gltf->root))
        TRP_TRY(trp_warn(gltf->reader, "the file's own custom properties (extras) are dropped"));
    return warn_of_vrm(gltf);
}
