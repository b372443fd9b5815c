/* An asset described on standard output. Helper joints are left out. Each gives false when memory runs out. */
#ifndef TOOL_INFO_H
#define TOOL_INFO_H

#include <jansson.h>
#include <troupe/asset.h>

bool print_info_text(const char *path, const trp_asset *asset);
bool print_info_json(const trp_asset *asset);

/* The parts of those two that are about sprites. The second gives one entry of a list. */
void print_sprites_text(const trp_asset *asset);
json_t *describe_sprite_clip(const trp_asset *asset, uint32_t index);
json_t *describe_sprite_frame(const trp_asset *asset, uint32_t index);
json_t *describe_sprite_slice(const trp_asset *asset, uint32_t index);

static inline uint32_t level_triangles(const trp_asset *asset, uint32_t level)
{
    uint32_t count = 0;
    for (uint32_t part = 0; part < trp_asset_level(asset, level)->part_count; part++)
        count += trp_asset_level_part(asset, level, part, NULL)->index_count / 3;
    return count;
}

static inline const char *joint_kind_name(trp_joint_kind kind)
{
    static const char *const names[] = {"node", "bone", "camera", "light", "target", "helper"};
    return names[kind];
}

static inline const char *texture_format_name(trp_texture_format format)
{
    static const char *const names[] = {"rgba", "name", "bc1", "bc3", "bc5"};
    return names[format];
}

#endif
