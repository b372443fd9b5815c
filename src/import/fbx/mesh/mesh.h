/* One model's mesh on its way to becoming source meshes, one for each material. */
#ifndef TRP_IMPORT_FBX_MESH_MESH_H
#define TRP_IMPORT_FBX_MESH_MESH_H

#include "import/fbx/scene.h"

/* Skins and shapes address control points, and each point becomes one vertex for each set of attributes it has. */
typedef struct fbx_vertex {
    uint32_t point;
    uint32_t previous; /* at the same point, or TRP_NONE */
    trp_vec3 normal;
    float uv[2];
    uint8_t color[4];
} fbx_vertex;

typedef struct fbx_skin {
    uint32_t bone_count;
    trp_source_bone *bones;
    uint32_t *starts; /* of each point's influences */
    trp_source_influence *influences;
    float *dual_quaternion_shares; /* per point, or NULL */
    bool carried;                  /* these two as in trp_source_mesh */
    trp_mat34 world_to_carrier;
} fbx_skin;

typedef struct fbx_offsets {
    uint32_t morph;
    fbx_integers points;
    fbx_reals positions, normals;
    fbx_reals mask;
} fbx_offsets;

typedef struct fbx_mesh {
    fbx_scene *scene;
    trp_arena *arena; /* freed after this mesh */
    uint32_t node;
    const fbx_object *geometry;

    /* The geometric transform, which is applied to the vertices once and for all. */
    trp_mat34 placement, normal_placement;
    trp_vec3 *points;
    uint32_t point_count;
    fbx_skin skin;
    TRP_LIST(fbx_offsets) shapes;

    /* The material's part that is being built. */
    fbx_vertex *vertices;
    uint32_t vertex_count;
    uint32_t *last_vertex; /* of each point, or TRP_NONE */
} fbx_mesh;

static inline trp_vec3 fbx_vec3_at(const double *items, size_t index)
{
    return (trp_vec3){(float)items[index * 3], (float)items[index * 3 + 1], (float)items[index * 3 + 2]};
}

/* skin.c and shapes.c: read once for a mesh, then add to each of its parts. */
trp_status trp_fbx_read_skin(fbx_mesh *mesh);
trp_status trp_fbx_add_skin(const fbx_mesh *mesh, trp_source_mesh *part);
trp_status trp_fbx_read_shapes(fbx_mesh *mesh);
trp_status trp_fbx_add_shapes(const fbx_mesh *mesh, trp_source_mesh *part);

/* materials.c. Makes the source material if it is not there yet. A legacy file's texture may hang from the model
 * instead of the material; that is `texture`, and either object may be NULL. */
trp_status trp_fbx_read_material(fbx_scene *scene, fbx_object *object, fbx_object *texture, uint32_t *index);

/* Makes a material two-sided if a model that uses it says so. A model that has none is then given one. */
trp_status trp_fbx_apply_culling(fbx_scene *scene, const fbx_object *model, uint32_t *material);

#endif
