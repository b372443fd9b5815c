/* An ASE file being read. */
#ifndef TRP_IMPORT_ASE_SCENE_H
#define TRP_IMPORT_ASE_SCENE_H

#include "import/ase/controller.h"

/* What the reader keeps about a node, beside the source node of the same index. */
typedef struct trp_ase_node {
    const char *label;           /* its name, for messages */
    const trp_ase_entry *object; /* NULL for a target */
    trp_mat34 world;             /* at the exported frame */
    trp_mat34 from_world;
    bool inherits_all;
    trp_ase_controller controllers[TRP_ASE_PATH_COUNT];
} trp_ase_node;

/* A material of the file is a run of the source's materials: its sub-materials, or itself alone. */
typedef struct trp_ase_material {
    uint32_t first;
    uint32_t count;
} trp_ase_material;

typedef struct trp_ase_scene {
    trp_ase_file file;
    TRP_LIST(trp_ase_node) nodes;
    TRP_LIST(trp_ase_material) materials;
    uint64_t vertex_count;
} trp_ase_scene;

/* Rest transforms, helper nodes and the clip. */
trp_status trp_ase_read_motion(trp_ase_scene *scene);

trp_status trp_ase_read_materials(trp_ase_scene *scene);

/* What a node's faces choose from: its material, a new one of its wireframe colour, or a run of one TRP_NONE. */
trp_status trp_ase_node_material(trp_ase_scene *scene, const trp_ase_node *node, trp_ase_material *material);

trp_status trp_ase_read_mesh(trp_ase_scene *scene, uint32_t node);
trp_status trp_ase_warn_of_omissions(const trp_ase_file *file);

#endif
