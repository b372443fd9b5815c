#ifndef TRP_BAKE_LOD_SILHOUETTE_H
#define TRP_BAKE_LOD_SILHOUETTE_H

#include "bake/lod/reference_views.h"

/* Simplifying keeps only vertices that lie on the surface, so limbs wither, and a far crowd would look thin. This moves
 * each vertex, by at most reach_m, until the mesh covers what the reference views cover. */
trp_status trp_fit_silhouette(const trp_reader *reader, const trp_asset *asset, const trp_reference_view *references,
                              float reach_m, trp_lod_mesh *lod);

#endif
