/* Decides, for each extension that we lack, whether the file can be read without it. */
#include <string.h>

#include "import/gltf/document.h"

/* Draco and WebP are listed in every build: one without them says so where it meets their data. */
static const char *const KNOWN[] = {"EXT_meshopt_compression", "EXT_texture_webp",
                                    "KHR_animation_pointer",   "KHR_draco_mesh_compression",
                                    "KHR_lights_punctual",     "KHR_materials_emissive_strength",
                                    "KHR_materials_ior",       "KHR_materials_pbrSpecularGlossiness",
                                    "KHR_materials_specular",  "KHR_materials_unlit",
                                    "KHR_mesh_quantization",   "KHR_meshopt_compression",
                                    "KHR_texture_transform",   "VRM",
                                    "VRMC_springBone",         "VRMC_vrm"};

static bool is_known(const char *name)
{
    for (size_t i = 0; i < TRP_COUNT_OF(KNOWN); i++) {
        if (strcmp(name, KNOWN[i]) == 0)
            return true;
    }
    return false;
}

/* By glTF's convention, the second part of a name says what it extends. */
static bool only_changes_looks(const char *name)
{
    return strstr(name, "_texture_") || strstr(name, "_materials_") || strstr(name, "_technique");
}

static trp_status check_list(const trp_gltf *gltf, const char *list, bool required)
{
    const bool animation_only = gltf->reader->desc->flags & TRP_IMPORT_ANIMATION_ONLY;
    for (uint32_t i = 0; i < trp_gltf_count(gltf, list); i++) {
        const char *name = json_string_value(trp_gltf_item(gltf, list, i));
        if (!name || is_known(name) || (animation_only && (only_changes_looks(name) || strstr(name, "_mesh_"))))
            continue;
        if (required && !animation_only && !only_changes_looks(name))
            return TRP_FAIL(gltf->reader->err, TRP_ERR_UNSUPPORTED,
                            "it requires the extension %s, which is not supported: export it without", name);
        TRP_TRY(trp_warn(gltf->reader, "the extension %s is not supported, and what it adds is dropped", name));
    }
    return TRP_OK;
}

trp_status trp_gltf_check_extensions(const trp_gltf *gltf)
{
    TRP_TRY(check_list(gltf, "extensionsRequired", true));
    return check_list(gltf, "extensionsUsed", false);
}
