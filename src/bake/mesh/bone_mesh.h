#ifndef TRP_BAKE_MESH_BONE_MESH_H
#define TRP_BAKE_MESH_BONE_MESH_H

#include "bake/baker.h"

/* A mesh that shows a meshless asset's palette joints as bones. Its bone i is palette entry i. */
trp_status trp_make_bone_mesh(const trp_baker *baker, const trp_mat34 *rest_model, trp_source_mesh *mesh);

#endif
