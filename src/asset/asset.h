/* The inside of an asset. A builder or the loader fills the arrays from the arena; after that they are only read. */
#ifndef TRP_ASSET_ASSET_H
#define TRP_ASSET_ASSET_H

#include <troupe/asset.h>
#include <troupe/sprite.h>

#include "asset/body.h"
#include "asset/clip/clip.h"
#include "asset/graph.h"
#include "asset/lanes.h"
#include "asset/lod.h"
#include "asset/skin_blocks.h"
#include "base/memory.h"

enum {
    /* Records and vertices hold these indices in 16 bits, and the last few values are markers. */
    TRP_MAX_JOINTS = 0xFFF0,
    TRP_MAX_CLIPS = 0xFFF0,
    TRP_MAX_PALETTE = 0xFFF0
};

struct trp_asset {
    trp_arena arena; /* owns everything below */
    trp_asset_info info;

    /* Joints that move the palette or a morph come first, depth first. Nothing that is drawn needs the others. */
    trp_joint *joints;
    uint32_t drawn_joint_count;
    trp_transform_lanes *rest_lanes; /* spare lanes hold the identity */

    trp_skeleton *skeletons;
    trp_morph *morphs;
    trp_binding *bindings; /* in order of joint */
    trp_clip *clips;
    struct trp_clip_map *clip_maps; /* all that the clips point to */
    uint32_t clip_map_count;
    trp_mesh *meshes;
    const trp_skin_blocks *skin_blocks; /* one for each mesh */
    trp_material *materials;
    trp_texture *textures;
    trp_sprite_frame *sprite_frames;
    trp_sprite_clip *sprite_clips;
    trp_sprite_slice *sprite_slices;
    struct trp_timeline *timelines; /* NULL, or one for each clip: the clips time sprites, and move no joint */
    const char **warnings;
    trp_graph graph;

    trp_body body;

    trp_lod *lods;
    uint32_t lod_count;

    /* Assets that an import composed this one from, and that are destroyed with it. */
    trp_asset **adopted;
    uint32_t adopted_count;
};

/* An empty asset, or NULL when memory runs out. */
TRP_PRIVATE_API trp_asset *trp_asset_create(const trp_allocator *allocator);

/* Once joints hold their parent, owner and rest: works out authored_parent and rest_lanes. */
TRP_PRIVATE_API trp_status trp_asset_finish_joints(trp_asset *asset, trp_error *err);

/* The asset may be NULL. */
trp_status trp_check_clip(const trp_asset *asset, uint32_t clip, trp_error *err);

/* Copies one printable line to the end of the warnings. Errors: TRP_ERR_MEMORY. */
TRP_PRIVATE_API trp_status trp_asset_add_warning(trp_asset *asset, const char *text, trp_error *err);

/* Copies a name that a caller gave, or calls what has none after its index. Errors: TRP_ERR_ARGUMENT, _MEMORY. */
trp_status trp_asset_copy_name(trp_asset *asset, const char *name, uint32_t index, const char **copy, trp_error *err);

/* The first item with that name, or TRP_NONE, in an array of structs that begin with their name. */
#define TRP_FIND_NAMED(items, count, name) trp_find_named(items, count, sizeof *(items), name)
TRP_PRIVATE_API uint32_t trp_find_named(const void *items, uint32_t count, size_t item_size, const char *name);

/* What stands for items[index] among others of that type: the nth of a name for the nth of that name, or TRP_NONE. */
#define TRP_FIND_COUNTERPART(items, index, others, other_count) \
    trp_find_counterpart(items, index, others, other_count, sizeof *(items))
TRP_PRIVATE_API uint32_t trp_find_counterpart(const void *items, uint32_t index, const void *others,
                                              uint32_t other_count, size_t item_size);

#endif
