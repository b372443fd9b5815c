/* A humanoid as retargeting sees it: its parts, how each lies when it stands, and its file's up and front.
 *
 * All rigs are described against one standard pose: standing with Y up, facing +Z, arms out along X with the palms
 * down. A part's frame is how it is turned from there. Two bodies pose alike when their parts' frames agree. */
#ifndef TRP_BAKE_RETARGET_FIGURE_H
#define TRP_BAKE_RETARGET_FIGURE_H

#include "bake/retarget/humanoid.h"

typedef struct trp_figure {
    trp_survey survey;
    trp_humanoid body;
    const trp_mat34 *stance; /* a pose in which it stands; NULL if the file has none */
    trp_quat *to_frame;      /* for each node that is a part: its rotation, times this, is the part's frame */
    trp_vec3 up;             /* the axis that is up in its clips */
    trp_quat bearing;        /* takes Y to that, and Z to its front */
} trp_figure;

/* An actor's file is named in each warning, and its up axis is looked for. The character has no `actor_file`, and is
 * always played with Y up. Errors: TRP_ERR_NOT_FOUND if it is no humanoid. */
trp_status trp_make_figure(trp_reader *reader, trp_rig *rig, const char *actor_file, trp_arena *arena,
                           trp_figure *figure);

/* One of its steps: fills to_frame, from the stance or else from the clips. */
void trp_find_frames(trp_figure *figure);

/* The nearest of the six axes, if the cosine to it is above `least`; otherwise the direction itself. */
trp_vec3 trp_snapped(trp_vec3 direction, float least);

/* Takes Y to `up`, and X as near to `left` as it can. */
trp_quat trp_frame_from(trp_vec3 left, trp_vec3 up);

/* The frame of the whole body in a pose in which it is upright. */
trp_quat trp_upright_frame(const trp_mat34 *pose, const trp_humanoid *body);

static inline trp_quat trp_part_frame(const trp_figure *figure, const trp_mat34 *pose, uint32_t node)
{
    return trp_quat_mul(trp_rotation_in(pose, node), figure->to_frame[node]);
}

#endif
