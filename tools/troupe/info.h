/* An asset described on standard output. Helper joints are left out. Each gives false when memory runs out. */
#ifndef TOOL_INFO_H
#define TOOL_INFO_H

#include <troupe/asset.h>

bool print_info_text(const char *path, const trp_asset *asset);
bool print_info_json(const trp_asset *asset);

static inline const char *joint_kind_name(trp_joint_kind kind)
{
    static const char *const names[] = {"node", "bone", "camera", "light", "target", "helper"};
    return names[kind];
}

#endif
