/* What the stages of a bake share, and the stages. Each has a file of its own, and none knows of trp_bake. */
#ifndef TRP_BAKE_BAKER_H
#define TRP_BAKE_BAKER_H

#include "asset/asset.h"
#include "import/reader.h"

typedef struct trp_baker {
    trp_reader *reader; /* the main file's: its source, options, arenas, warnings and error */
    trp_asset *asset;
    uint32_t *joint_of_node; /* morphs, materials and textures keep their source indices */
} trp_baker;

/* Copies text into the asset. NULL becomes "". */
trp_status trp_keep_string(const trp_baker *baker, const char *text, const char **kept);

/* Joints, skeletons and morphs. */
trp_status trp_bake_joints(trp_baker *baker);

/* Springs, colliders and legs. It may free reader->scratch. */
trp_status trp_bake_body(trp_baker *baker);

trp_status trp_bake_textures(const trp_baker *baker);

/* Textures and materials. The last material is the one for meshes that name none. */
trp_status trp_bake_materials(trp_baker *baker);

/* Meshes, the palette, the model's size and the error bound. */
trp_status trp_bake_meshes(trp_baker *baker);

/* Adds the source's clips to any that the asset has, each within the bound of its curves at the skin. With no
 * joint_of_node, nodes are joints. */
trp_status trp_bake_clips(trp_baker *baker, float bound_m);

/* Adds the reader's warnings to any that the asset has. */
trp_status trp_keep_warnings(const trp_baker *baker);

/* Levels of detail, from the baked meshes and clips. */
trp_status trp_bake_levels(trp_baker *baker);

/* Instead of the stages above, for a source that has sprite frames: its textures, frames, clips and slices. */
trp_status trp_bake_sprites(trp_baker *baker);

#endif
