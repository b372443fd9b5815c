/* A far level has one colour for each vertex and no maps. Usually that is the base colour. Where much of a material's
 * pattern is in its specular or emissive map, as on a metal or an unlit model, it is the sum of all three instead, and
 * the level gets a further material that deals it out to them again in their mean shares. */
#ifndef TRP_BAKE_LOD_FAR_MATERIALS_H
#define TRP_BAKE_LOD_FAR_MATERIALS_H

#include "bake/lod/lod_mesh.h"

typedef struct trp_far_material {
    bool sums_colors;
    trp_material material; /* if it does */
    uint32_t index;        /* among the asset's, once it is stored; until then 0 */
} trp_far_material;

/* One for each of the asset's materials, in scratch. */
trp_status trp_plan_far_materials(const trp_reader *reader, const trp_asset *asset, const trp_lod_mesh *whole,
                                  trp_far_material **materials);

/* What a far level's vertex colour should be at a mix of a triangle's corners. */
trp_vec3 trp_surface_color(const trp_asset *asset, const trp_far_material *materials, const trp_lod_mesh *lod,
                           uint32_t first_corner, const float shares[3]);

/* Adds to the asset those that its levels need, and gives them to the levels' parts. */
trp_status trp_store_far_materials(const trp_baker *baker, trp_far_material *materials);

#endif
