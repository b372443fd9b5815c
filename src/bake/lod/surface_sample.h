/* What a mesh's vertex colours and maps hold at one point. */
#ifndef TRP_BAKE_LOD_SURFACE_SAMPLE_H
#define TRP_BAKE_LOD_SURFACE_SAMPLE_H

#include "bake/lod/lod_mesh.h"

/* Linear, and without the material's factors. */
typedef struct trp_surface_sample {
    trp_vec3 vertex_color, base_color, specular, emissive;
    float gloss;
} trp_surface_sample;

/* At a mix of a triangle's corners. */
trp_surface_sample trp_sample_surface(const trp_asset *asset, const trp_lod_mesh *lod, uint32_t first_corner,
                                      const float shares[3]);

#endif
