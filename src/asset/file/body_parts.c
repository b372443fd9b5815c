/* The section that says which joint is which part of a humanoid. */
#include "asset/file/sections.h"

bool trp_has_body_parts(const trp_asset *asset)
{
    for (uint32_t i = 0; i < asset->info.joint_count; i++) {
        if (asset->joints[i].part)
            return true;
    }
    return false;
}

void trp_archive_body_parts(trp_archive *archive, trp_asset *asset)
{
    for (uint32_t i = 0; i < asset->info.joint_count; i++) {
        const char *part = asset->joints[i].part ? asset->joints[i].part : "";
        trp_archive_string(archive, &part);
        if (trp_archive_loading(archive) && trp_archive_ok(archive) && *part != '\0')
            asset->joints[i].part = part;
    }
}
