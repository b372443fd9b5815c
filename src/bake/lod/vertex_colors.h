#ifndef TRP_BAKE_LOD_VERTEX_COLORS_H
#define TRP_BAKE_LOD_VERTEX_COLORS_H

#include "bake/lod/reference_views.h"

/* Fills the mesh's appearances with what the reference views show in the same places. */
trp_status trp_bake_vertex_colors(const trp_reader *reader, const trp_asset *asset, const trp_far_material *materials,
                                  const trp_reference_view *references, trp_lod_mesh *lod);

#endif
