/* Small orthographic pictures of a draft, drawn in software, by which far levels are matched to the full meshes. */
#ifndef TRP_BAKE_LOD_SOFTWARE_RENDER_H
#define TRP_BAKE_LOD_SOFTWARE_RENDER_H

#include "bake/lod/lod_mesh.h"

enum {
    TRP_PHOTO_SIDE = 64,
    TRP_PHOTO_PIXELS = TRP_PHOTO_SIDE * TRP_PHOTO_SIDE
};

/* A pose, and a place to see it from. */
typedef struct trp_shot {
    const trp_mat34 *palette;
    trp_mat34 to_pixels; /* from model space; z grows towards the eye */
    float pixel_m;
} trp_shot;

typedef struct trp_photo {
    uint32_t first_corner[TRP_PHOTO_PIXELS]; /* of the nearest triangle; TRP_NONE where there is none */
    float depth[TRP_PHOTO_PIXELS];
    const trp_mat34 *palette; /* that the skin matrices are for */
    trp_mat34 *skins;         /* each vertex's */
    trp_vec3 *projected;      /* each vertex, in pixels */
} trp_photo;

/* Room in scratch for photos of one draft. */
trp_status trp_make_photo(const trp_reader *reader, const trp_draft *draft, trp_photo **photo);

void trp_take_photo(const trp_asset *asset, const trp_draft *draft, const trp_shot *shot, trp_photo *photo);

/* Twice a triangle's area in the photo, and positive if it faces the eye. */
float trp_photo_area(const trp_draft *draft, const trp_photo *photo, uint32_t first_corner);

/* The shares that a covered pixel has of its triangle's three corners. */
void trp_photo_shares(const trp_draft *draft, const trp_photo *photo, uint32_t pixel, float shares[3]);

#endif
