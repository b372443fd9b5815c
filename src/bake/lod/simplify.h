/* Chooses the triangles of a coarser level, through meshoptimizer. No triangle ever spans two meshes. */
#ifndef TRP_BAKE_LOD_SIMPLIFY_H
#define TRP_BAKE_LOD_SIMPLIFY_H

#include "bake/lod/lod_mesh.h"

typedef enum trp_seams {
    TRP_KEEP_SEAMS,  /* textures still fit, but seams can stop it well short of the target */
    TRP_IGNORE_SEAMS /* only the shape counts, and the target is met */
} trp_seams;

/* Aims at index_count indices. The result may be empty. */
trp_status trp_simplify(const trp_baker *baker, const trp_lod_mesh *from, const trp_mat34 *rest_palette,
                        trp_seams seams, uint32_t index_count, trp_lod_mesh *simpler);

#endif
