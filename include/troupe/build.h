/* Makes an asset from plain arrays, for a game that has its own importer or generates its characters. Units are metres
 * and seconds, and Y is up. docs/own-data.md has a whole program. */
#ifndef TROUPE_BUILD_H
#define TROUPE_BUILD_H

#include <troupe/asset.h>

/* The layouts of these three are frozen. Everywhere here, a NULL name becomes "#INDEX". */
typedef struct trp_bone {
    const char *name;
    uint32_t parent;    /* TRP_NONE for a root; it may come later in the list */
    trp_transform rest; /* relative to the parent; a rotation or a scale that is all 0 is the identity */
    uint32_t reserved;
} trp_bone;

typedef uint32_t trp_track_kind;
enum {
    TRP_TRACK_TRANSLATION = 0, /* 3 floats a key */
    TRP_TRACK_ROTATION = 1,    /* 4: x, y, z and w, of any length but 0 */
    TRP_TRACK_SCALE = 2        /* 3 */
};

/* The keys of one bone, relative to its parent. Before the first key and after the last, the value holds. */
typedef struct trp_track {
    uint32_t bone;
    trp_track_kind kind;
    uint32_t key_count;
    uint32_t stepped;     /* 1: each key holds until the next; 0: values follow lerp, and rotations slerp */
    const float *times_s; /* in order, and two that are equal make a jump; NULL: evenly from 0 to the clip's end */
    const float *values;
} trp_track;

typedef struct trp_image {
    const char *name;
    uint32_t width, height;
    const uint8_t *pixels; /* sRGB, as in trp_texture; NULL: the texture is only a name */
} trp_image;

typedef struct trp_clip_desc {
    uint32_t struct_size;
    uint32_t track_count;
    const trp_track *tracks; /* what has none stays at rest */
    const char *name;
    double duration_s; /* 0: to the last of times_s */
} trp_clip_desc;

/* Counter-clockwise triangles of one opaque material. Vertices are in model space, in the bind pose. */
typedef struct trp_mesh_desc {
    uint32_t struct_size;
    uint32_t vertex_count;
    uint32_t index_count;
    uint32_t weights_per_vertex; /* at most 64; 0: 4 */
    const char *name;
    const uint32_t *indices;
    const trp_vec3 *positions;
    const trp_vec3 *normals; /* NULL: smooth */
    const float *uvs;        /* these two as in trp_mesh; either may be NULL */
    const uint8_t *colors;
    const uint16_t *bones;      /* weights_per_vertex for each vertex */
    const float *weights;       /* likewise, in any order and of any sum; NULL: the mesh is rigid */
    const trp_image *color_map; /* may be NULL; meshes that point to the same one share a texture */
    trp_vec3 color;             /* linear, and multiplies the map; all 0: white */
    uint32_t bone;              /* carries a rigid mesh, and any vertex whose weights are all 0 */
} trp_mesh_desc;

typedef struct trp_build_desc {
    uint32_t struct_size;
    uint32_t bone_count; /* 0 with meshes: one joint at the origin, as for a prop */
    uint32_t clip_count;
    uint32_t mesh_count;
    const trp_bone *bones;
    const trp_mat34 *inverse_binds; /* one for each bone, from model space to its own; NULL: the bind pose is at rest */
    const trp_clip_desc *clips;     /* all of one struct_size */
    const trp_mesh_desc *meshes;    /* likewise */
    const trp_allocator *allocator;
} trp_build_desc;

/* Copies all that it is given. The caller destroys *asset. Clips, meshes and vertices keep their numbers. Bones become
 * joints in depth-first order, so they keep theirs if they come in that order. The palette has one matrix for each.
 * Errors: TRP_ERR_ARGUMENT or _LIMIT, and the message names the item; TRP_ERR_MEMORY. */
TRP_API trp_status trp_asset_build(const trp_build_desc *desc, trp_asset **asset, trp_error *err);

#endif
