/* The memory that one thread poses in. Nothing in it outlasts a call, so characters keep no cache of their own. */
#ifndef TRP_POSE_KERNEL_WORKSPACE_H
#define TRP_POSE_KERNEL_WORKSPACE_H

#include "pose/kernel/pair_plan.h"
#include "pose/locals.h"

enum {
    TRP_PACKET_SIZE = TRP_GROUP_LANES /* characters that go through the hierarchy together, one to a lane */
};

/* Local transforms on their way through a vector kernel. Each group's channel points to `own` only once it has been
 * worked on, and to a clip's or the asset's constants until then, so a track that stands still is never copied or
 * blended. Rotations need not have unit length. The reference kernel uses only `own`. */
typedef struct trp_working_pose {
    const float **channels; /* [group * TRP_JOINT_CHANNELS + channel] */
    trp_transform_lanes *own;
} trp_working_pose;

/* A joint's product of rotations from the root down, while a mesh-space layer is laid over a pose. */
typedef struct trp_model_rotations {
    trp_quat below, layer, mixed;
} trp_model_rotations;

/* Eight matrices, element by element. */
typedef struct trp_matrix_lanes {
    float m[3][4][TRP_GROUP_LANES];
} trp_matrix_lanes;

/* Between the two halves of a group's slerp. */
typedef struct trp_arc_lanes {
    float gap[TRP_GROUP_LANES], b_to_a[TRP_GROUP_LANES];
} trp_arc_lanes;

/* Between the two halves of a block's slerp from one key to the next. */
typedef struct trp_key_arc {
    float before[4][TRP_GROUP_LANES], after[4][TRP_GROUP_LANES];
    trp_arc_lanes between;
} trp_key_arc;

typedef struct trp_workspace {
    trp_key_arc *key_arcs;
    float *moving_values; /* a clip's moving tracks: [component * moving_row + track] */
    size_t moving_row;
    trp_working_pose characters[TRP_PACKET_SIZE];
    trp_working_pose layer, reference, sample;
    trp_plan_group *layer_groups;
    trp_working_pose source; /* these three are for mapped clips, in their own rig's groups */
    trp_plan_group *source_groups;
    bool *source_listed;
    trp_arc_lanes *arcs;
    trp_model_rotations *model_rotations;
    trp_matrix_lanes *local_matrices;
    trp_matrix_pair *pair_models;
    trp_mat34 *stack; /* the reference kernel's */
    trp_matrix_lanes *packet_stack;
} trp_workspace;

bool trp_working_pose_make(uint32_t group_count, trp_arena *arena, trp_working_pose *working);

/* For either of two plans of one asset, and for one character at a time or a whole packet. Returns false when memory
 * runs out. */
bool trp_workspace_make(const trp_plan *plan, const trp_plan *other, bool for_packets, trp_arena *arena,
                        trp_workspace *workspace);

#endif
