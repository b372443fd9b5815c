/* Hands the vertices of joints that barely move them to those joints' ancestors, so that far levels pose fewer. */
#ifndef TRP_BAKE_LOD_FEWER_JOINTS_H
#define TRP_BAKE_LOD_FEWER_JOINTS_H

#include "bake/lod/lod_mesh.h"

/* For each joint, the most that any clip moves the skin by moving that joint and those below it. In scratch. */
trp_status trp_measure_joint_sway(const trp_reader *reader, const trp_asset *asset, const trp_lod_mesh *whole,
                                  const trp_mat34 *rest_model, const trp_mat34 *rest_palette, float **sway_m);

typedef struct trp_joint_budget {
    const float *sway_m;
    float tolerance_m;        /* joints that sway less are frozen */
    uint32_t most_influences; /* for one vertex */
} trp_joint_budget;

/* Every vertex stays where it was in the rest pose. */
trp_status trp_use_fewer_joints(const trp_reader *reader, const trp_asset *asset, const trp_mat34 *rest_palette,
                                const trp_joint_budget *budget, trp_lod_mesh *lod);

#endif
