/* Cuts a polygon into triangles by clipping ears. It may be concave, and need not be quite flat. */
#ifndef TRP_IMPORT_FBX_MESH_TRIANGULATE_H
#define TRP_IMPORT_FBX_MESH_TRIANGULATE_H

#include "base/math3d.h"

typedef struct fbx_polygon_corner {
    trp_vec3 position;
    uint32_t vertex;

    /* Working space. */
    double x, y;
    uint32_t previous, next;
} fbx_polygon_corner;

/* Writes the vertices of count - 2 triangles, wound as the polygon is; count is at least 3. The search for ears
 * spends from *effort. If that runs out, the rest of the polygon becomes a fan and the result is false. */
bool trp_fbx_triangulate(fbx_polygon_corner *corners, uint32_t count, uint32_t *indices, int64_t *effort);

#endif
