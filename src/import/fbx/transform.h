/* A node's chain of pivots, offsets and Euler rotations, which always comes to one translation, rotation and scale. */
#ifndef TRP_IMPORT_FBX_TRANSFORM_H
#define TRP_IMPORT_FBX_TRANSFORM_H

#include "import/fbx/document.h"

/* The properties in the chain. Any of them can be animated. */
typedef enum fbx_part {
    FBX_TRANSLATION,
    FBX_ROTATION,
    FBX_SCALING,
    FBX_ROTATION_OFFSET,
    FBX_ROTATION_PIVOT,
    FBX_PRE_ROTATION,
    FBX_POST_ROTATION,
    FBX_SCALING_OFFSET,
    FBX_SCALING_PIVOT,
    FBX_PART_COUNT
} fbx_part;

/* The first letter acts first. */
typedef enum fbx_rotation_order {
    FBX_ORDER_XYZ,
    FBX_ORDER_XZY,
    FBX_ORDER_YZX,
    FBX_ORDER_YXZ,
    FBX_ORDER_ZXY,
    FBX_ORDER_ZYX
} fbx_rotation_order;

typedef struct fbx_chain {
    trp_vec3 parts[FBX_PART_COUNT];
    fbx_rotation_order order;
    bool rotation_active; /* pre- and post-rotation count */
} fbx_chain;

/* FBX_PART_COUNT for a property that is not in the chain. */
fbx_part trp_fbx_part_named(trp_bytes property);

fbx_chain trp_fbx_read_chain(const fbx_object *model);
trp_transform trp_fbx_chain_transform(const fbx_chain *chain);

/* What moves a model's own mesh, and not its children. */
trp_transform trp_fbx_geometric_transform(const fbx_object *model);

trp_quat trp_fbx_euler_to_quat(trp_vec3 degrees, fbx_rotation_order order);
trp_vec3 trp_fbx_quat_to_euler(trp_quat rotation, fbx_rotation_order order);

#endif
