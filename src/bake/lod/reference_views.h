/* Renders of the full meshes, in poses from the asset's clips and from all around. */
#ifndef TRP_BAKE_LOD_REFERENCE_VIEWS_H
#define TRP_BAKE_LOD_REFERENCE_VIEWS_H

#include "bake/lod/far_materials.h"
#include "bake/lod/software_render.h"

enum {
    TRP_REFERENCE_VIEWS = 72
};

typedef struct trp_reference_view {
    trp_shot shot;
    uint32_t mesh[TRP_RENDER_PIXELS];                    /* TRP_NONE where none shows */
    trp_corner_appearance appearance[TRP_RENDER_PIXELS]; /* normals in model space */
} trp_reference_view;

/* TRP_REFERENCE_VIEWS of them, in scratch. */
trp_status trp_render_reference_views(const trp_reader *reader, const trp_asset *asset,
                                      const trp_far_material *materials, const trp_lod_mesh *whole,
                                      trp_reference_view **references);

#endif
