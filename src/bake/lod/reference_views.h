/* Photos of the full meshes, in poses from the asset's clips and from all around. */
#ifndef TRP_BAKE_LOD_REFERENCE_VIEWS_H
#define TRP_BAKE_LOD_REFERENCE_VIEWS_H

#include "bake/lod/software_render.h"

enum {
    TRP_ALBUM_PAGES = 72
};

typedef struct trp_album_page {
    trp_shot shot;
    uint32_t mesh[TRP_PHOTO_PIXELS];        /* TRP_NONE where none shows */
    trp_corner_look look[TRP_PHOTO_PIXELS]; /* normals in model space */
} trp_album_page;

/* TRP_ALBUM_PAGES of them, in scratch. */
trp_status trp_make_album(const trp_reader *reader, const trp_asset *asset, const trp_draft *whole,
                          trp_album_page **album);

/* The full mesh's base colour at a mix of a triangle's corners. */
trp_vec3 trp_surface_color(const trp_asset *asset, const trp_draft *draft, uint32_t first_corner,
                           const float shares[3]);

#endif
