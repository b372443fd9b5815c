/* The section that holds each material's flags. Those that this release does not know are left out on loading. */
#include "asset/file/sections.h"

bool trp_has_material_flags(const trp_asset *asset)
{
    for (uint32_t i = 0; i < asset->info.material_count; i++) {
        if (asset->materials[i].flags != 0)
            return true;
    }
    return false;
}

void trp_archive_material_flags(trp_archive *archive, trp_asset *asset)
{
    for (uint32_t i = 0; i < asset->info.material_count; i++) {
        TRP_ARCHIVE_VALUE(archive, asset->materials[i].flags);
        if (trp_archive_loading(archive))
            asset->materials[i].flags &=
                TRP_MATERIAL_COLORED_SPECULAR | TRP_MATERIAL_COLORED_EMISSION | TRP_MATERIAL_UNLIT;
    }
}
