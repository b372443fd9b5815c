/* Source scene to asset. Each stage has a file of its own, and trp_bake runs them in order. */
#ifndef TRP_BAKE_BAKE_H
#define TRP_BAKE_BAKE_H

#include "asset/asset.h"
#include "import/reader.h"

typedef struct trp_baker {
    trp_reader *reader; /* the main file's: its source, options, arenas, warnings and error */
    trp_asset *asset;
    uint32_t *joint_of_node; /* morphs, materials and textures keep their source indices */
} trp_baker;

/* Checks a source scene and brings it into our units and axes. Afterwards every node, clip and morph has a name,
 * rest rotations have unit length, and nodes that a skin uses are bones. */
trp_status trp_prepare_source(trp_reader *reader);

/* Fills an empty asset from a prepared source. */
trp_status trp_bake(trp_reader *reader, trp_asset *asset);

/* Copies text into the asset. NULL becomes "". */
trp_status trp_keep_string(const trp_baker *baker, const char *text, const char **kept);

/* Joints, skeletons and morphs. */
trp_status trp_bake_joints(trp_baker *baker);

trp_status trp_bake_textures(const trp_baker *baker);

/* Textures and materials. The last material is the one for meshes that name none. */
trp_status trp_bake_materials(trp_baker *baker);

/* Meshes, the palette, the model's size and the error bound. */
trp_status trp_bake_meshes(trp_baker *baker);

/* Clips, each within asset->info.max_error_m of its source at the skin. */
trp_status trp_bake_clips(trp_baker *baker);

/* Reads the further files of a sprite source into it. */
trp_status trp_add_sprite_files(trp_reader *reader);

/* Instead of the stages above, for a source that has sprite frames: its textures, frames, clips and slices. */
trp_status trp_bake_sprites(trp_baker *baker);

#endif
