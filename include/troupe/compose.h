/* Composing makes one asset of a body, libraries of clips and parts to wear, each from a file of its own. No keys,
 * vertices or pixels are copied, on the CPU or the GPU, so any number of bodies can share them. */
#ifndef TROUPE_COMPOSE_H
#define TROUPE_COMPOSE_H

#include <troupe/asset.h>

/* All the meshes of one asset. The layout is frozen. */
typedef struct trp_part {
    const trp_asset *asset;
    const char *joint; /* that its origin is put on; NULL: it binds by its joints' names, as skinned armour does */
} trp_part;

typedef struct trp_compose_desc {
    uint32_t struct_size;
    uint32_t library_count;
    const trp_asset *const *libraries; /* their clips play on the joints and morphs of the same names */
    const trp_part *parts;
    const trp_joint_pair *attachments; /* puts the origin of a part's node, the first, on a joint, the second */
    uint32_t part_count, attachment_count;
    const trp_allocator *allocator;
} trp_compose_desc;

/* The body, the libraries and the parts must outlive *asset, which the caller destroys. Its clips, meshes and morphs
 * are the body's and then each library's or part's, in order. Parts may renumber the joints and the palette. Errors:
 * TRP_ERR_UNSUPPORTED for a rig that does not fit the body's; _NOT_FOUND for an unknown name, a library with no clips
 * or a part with no meshes; _LIMIT; _MEMORY. The message says which library or part. */
TRP_API trp_status trp_asset_compose(const trp_asset *body, const trp_compose_desc *desc, trp_asset **asset,
                                     trp_error *err);

#endif
