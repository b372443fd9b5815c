/* All that a file shows of a rig's body: its joints' names, its skin, and how its clips move it. */
#ifndef TRP_BAKE_RETARGET_SURVEY_H
#define TRP_BAKE_RETARGET_SURVEY_H

#include "bake/edit/rig.h"
#include "bake/retarget/part_words.h"

typedef struct trp_surveyed_node {
    trp_part_name name;
    bool stated;   /* the name is a part's, which the joint map or the file gave it */
    bool in_shape; /* a bone, or in a rig that has none, a plain node */

    float weight;       /* of all the vertices that it moves */
    float held_weight;  /* the same with all below it */
    trp_vec3 low, high; /* the box of the vertices that it leads, in its own space; 0 for none */
    bool in_body_mesh;  /* it moves a mesh of many bones, which is no prop */
} trp_surveyed_node;

typedef struct trp_survey {
    trp_rig *rig;
    trp_surveyed_node *nodes;
    bool has_skin;
    const trp_mat34 *bind;  /* the pose in which the skin was bound; NULL if it is unknown, or the rest pose */
    const trp_mat34 *shape; /* the pose in which to measure bones */
    const trp_mat34 *poses; /* from all over the clips; without clips, the rest pose alone */
    uint32_t pose_count;
} trp_survey;

/* Frees reader->scratch. */
trp_status trp_survey_rig(const trp_reader *reader, trp_rig *rig, trp_arena *arena, trp_survey *survey);

/* The part of that which reads the meshes. False when memory runs out. */
bool trp_survey_skin(trp_survey *survey, trp_arena *arena, trp_arena *scratch);

static inline const trp_mat34 *trp_surveyed_pose(const trp_survey *survey, uint32_t index)
{
    return &survey->poses[(size_t)index * survey->rig->count];
}

/* Whether a node can be part of what is seen. With no skin to go by, any can. */
static inline bool trp_moves_skin(const trp_survey *survey, uint32_t node)
{
    return !survey->has_skin || survey->nodes[node].held_weight > 0;
}

/* In the node's own space. */
static inline trp_vec3 trp_skin_centre(const trp_survey *survey, uint32_t node)
{
    return trp_vec3_lerp(survey->nodes[node].low, survey->nodes[node].high, 0.5F);
}

static inline trp_vec3 trp_position_in(const trp_mat34 *pose, uint32_t node)
{
    return trp_mat34_column(&pose[node], 3);
}

static inline trp_quat trp_rotation_in(const trp_mat34 *pose, uint32_t node)
{
    return trp_mat34_decompose(&pose[node]).rotation;
}

#endif
