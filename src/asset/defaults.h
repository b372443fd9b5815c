/* What an asset takes where its source says nothing. */
#ifndef TRP_ASSET_DEFAULTS_H
#define TRP_ASSET_DEFAULTS_H

#include <float.h>

#include <troupe/asset.h>

enum {
    TRP_SIZE_OVER_DEFAULT_ERROR = 4000
};

/* A lone node has no size, and is taken to be a metre across. */
static inline float trp_working_size(const trp_asset *asset)
{
    const float size_m = trp_asset_get_info(asset)->size_m;
    return size_m > FLT_EPSILON ? size_m : 1;
}

/* White, fairly rough and without maps. */
static inline trp_material trp_default_material(void)
{
    const trp_map none = {.texture = TRP_NONE, .uv_transform = {{1, 0, 0}, {0, 1, 0}}};
    return (trp_material){.name = "",
                          .base_color = {1, 1, 1, 1},
                          .specular = {0.04F, 0.04F, 0.04F},
                          .gloss = 0.4F,
                          .normal_scale = 1,
                          .alpha_cutoff = 0.5F,
                          .base_color_map = none,
                          .normal_map = none,
                          .specular_map = none,
                          .emissive_map = none};
}

#endif
