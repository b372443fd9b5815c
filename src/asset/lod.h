/* Levels of detail: simplified stand-ins for all of an asset's meshes together, each coarser than the one before. */
#ifndef TRP_ASSET_LOD_H
#define TRP_ASSET_LOD_H

#include <troupe/asset.h>

enum {
    TRP_MAX_LODS = 11 /* besides the asset's own meshes */
};

/* What is left of one mesh. A mesh may have several parts in a level, or none.
 *
 * Its influences index the asset's own palette. A level has fewer joints by naming fewer entries: only the joints of
 * those that carry weight, and their ancestors, are posed. Vertices that differ only in normal, colour or texture
 * coordinates are skinned once, so a part may repeat them to keep an edge sharp. With TRP_MESH_COLORS_BAKED it is
 * opaque, and its other maps count as their averages. */
typedef struct trp_lod_part {
    trp_mesh mesh;
    uint32_t source_mesh; /* the part is shown and hidden with it */
} trp_lod_part;

typedef struct trp_lod {
    trp_level info;
    trp_lod_part *parts;
} trp_lod;

#endif
