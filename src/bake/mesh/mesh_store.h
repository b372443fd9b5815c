#ifndef TRP_BAKE_MESH_MESH_STORE_H
#define TRP_BAKE_MESH_MESH_STORE_H

#include "bake/baker.h"
#include "bake/mesh/weld.h"

/* Gives a mesh, whose material is set, its counts and its arrays in the asset. `mirrored` reverses the winding. */
trp_status trp_store_mesh(const trp_baker *baker, const trp_welded *welded, const trp_vertex_skin *skin, bool mirrored,
                          trp_mesh *mesh);

#endif
