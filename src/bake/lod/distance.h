#ifndef TRP_BAKE_LOD_DISTANCE_H
#define TRP_BAKE_LOD_DISTANCE_H

#include "bake/lod/lod_mesh.h"

/* The farthest that a vertex of either mesh lies from the other's triangles, under one palette. Of a very large
 * mesh, an even sample of the vertices counts. */
trp_status trp_lod_mesh_distance(const trp_reader *reader, const trp_lod_mesh *a, const trp_lod_mesh *b,
                                 const trp_mat34 *palette, float *distance_m);

#endif
