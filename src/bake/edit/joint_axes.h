/* How the joints of two exports of one skeleton differ in their own axes and scale. */
#ifndef TRP_BAKE_EDIT_JOINT_AXES_H
#define TRP_BAKE_EDIT_JOINT_AXES_H

#include "bake/edit/clip_file.h"

/* A node of the main file, and its match in the further one. */
typedef struct trp_bound_node {
    uint32_t from;    /* TRP_NONE if it has none */
    uint32_t anchor;  /* its nearest ancestor that has a match, or TRP_NONE */
    trp_mat34 offset; /* its model matrix is the scene's scale * its match's * offset */
} trp_bound_node;

/* Fills in the offsets, judging by the bones' directions and lengths, and warns of whatever it had to guess. */
trp_status trp_compare_frames(const trp_clip_file *file, trp_bound_node *bound, float *scene_scale);

#endif
