/* Small orthographic pictures of a mesh, drawn in software, by which far levels are matched to the full meshes. */
#ifndef TRP_BAKE_LOD_SOFTWARE_RENDER_H
#define TRP_BAKE_LOD_SOFTWARE_RENDER_H

#include "bake/lod/lod_mesh.h"

enum {
    TRP_RENDER_SIDE = 64,
    TRP_RENDER_PIXELS = TRP_RENDER_SIDE * TRP_RENDER_SIDE
};

/* A pose, and a place to see it from. */
typedef struct trp_shot {
    const trp_mat34 *palette;
    trp_mat34 to_pixels; /* from model space; z grows towards the eye */
    float pixel_m;
} trp_shot;

typedef struct trp_render {
    uint32_t first_corner[TRP_RENDER_PIXELS]; /* of the nearest triangle; TRP_NONE where there is none */
    float depth[TRP_RENDER_PIXELS];
    const trp_mat34 *palette; /* that the skin matrices are for */
    trp_mat34 *skins;         /* each vertex's */
    trp_vec3 *projected;      /* each vertex, in pixels */
} trp_render;

/* Room in scratch for renders of one mesh. */
trp_status trp_make_render(const trp_reader *reader, const trp_lod_mesh *lod, trp_render **render);

void trp_render_mesh(const trp_asset *asset, const trp_lod_mesh *lod, const trp_shot *shot, trp_render *render);

/* Twice a triangle's area in the render, and positive if it faces the eye. */
float trp_render_area(const trp_lod_mesh *lod, const trp_render *render, uint32_t first_corner);

/* The shares that a covered pixel has of its triangle's three corners. */
void trp_render_shares(const trp_lod_mesh *lod, const trp_render *render, uint32_t pixel, float shares[3]);

#endif
