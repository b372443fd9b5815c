/* The skinning palette: one entry for each pair of joint and bind matrix that moves a vertex. */
#ifndef TRP_BAKE_MESH_PALETTE_H
#define TRP_BAKE_MESH_PALETTE_H

#include "bake/baker.h"

typedef struct trp_influence_range {
    const trp_source_influence *first, *end;
} trp_influence_range;

/* Only those of positive weight count. A vertex that has none follows the mesh's node. */
static inline trp_influence_range trp_source_influences(const trp_source_mesh *mesh, uint32_t vertex)
{
    if (mesh->bone_count == 0 || !mesh->influences)
        return (trp_influence_range){NULL, NULL};
    return (trp_influence_range){mesh->influences + mesh->influence_starts[vertex],
                                 mesh->influences + mesh->influence_starts[vertex + 1]};
}

/* A file with no mesh gets a palette entry for each node of this kind: its bones, or failing those its plain nodes. */
trp_joint_kind trp_kind_drawn_without_meshes(const trp_source *source);

/* Whether those nodes also get a mesh. */
bool trp_draws_as_bones(const trp_reader *reader);

/* Fills the asset's bindings. entries[mesh][bone] is a bone's palette index, and entries[mesh][bone_count] that of
 * the mesh's own node; those that move no vertex mean nothing. */
trp_status trp_bake_palette(const trp_baker *baker, const trp_mat34 *rest_model, uint32_t ***entries);

#endif
