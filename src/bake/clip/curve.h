/* Exact evaluation of a source's curves, one at a time or a whole clip's together. */
#ifndef TRP_BAKE_CLIP_CURVE_H
#define TRP_BAKE_CLIP_CURVE_H

#include "asset/clip/clip.h"
#include "base/math3d.h"
#include "import/source.h"

/* What any track holds at one instant. Components that it lacks are 0. */
typedef union trp_value {
    float c[4];
    trp_vec3 vector;
    trp_quat rotation;
} trp_value;

/* A pose is an array of values: each joint's channels in turn, then the morphs. */
typedef struct trp_pose_shape {
    uint32_t joint_count;
    uint32_t morph_count;
} trp_pose_shape;

static inline uint32_t trp_morph_track(trp_pose_shape shape, uint32_t morph)
{
    return shape.joint_count * TRP_JOINT_CHANNELS + morph;
}

static inline uint32_t trp_track_count(trp_pose_shape shape)
{
    return trp_morph_track(shape, shape.morph_count);
}

static inline trp_source_path trp_track_path(trp_pose_shape shape, uint32_t track_index)
{
    return track_index < trp_morph_track(shape, 0) ? (trp_source_path)(track_index % TRP_JOINT_CHANNELS)
                                                   : TRP_PATH_MORPH;
}

static inline trp_transform trp_joint_in(const trp_value *pose, uint32_t joint)
{
    const trp_value *channels = &pose[joint * TRP_JOINT_CHANNELS];
    return (trp_transform){channels[TRP_CHANNEL_TRANSLATION].vector, channels[TRP_CHANNEL_ROTATION].rotation,
                           channels[TRP_CHANNEL_SCALE].vector};
}

static inline void trp_set_joint_in(trp_value *pose, uint32_t joint, const trp_transform *local)
{
    const trp_vec3 t = local->translation, s = local->scale;
    pose[joint * TRP_JOINT_CHANNELS + TRP_CHANNEL_ROTATION].rotation = local->rotation;
    pose[joint * TRP_JOINT_CHANNELS + TRP_CHANNEL_TRANSLATION] = (trp_value){{t.x, t.y, t.z, 0}};
    pose[joint * TRP_JOINT_CHANNELS + TRP_CHANNEL_SCALE] = (trp_value){{s.x, s.y, s.z, 0}};
}

/* Works out a joint's model matrix from its parent's. */
static inline const trp_mat34 *trp_place_joint(const trp_value *pose, uint32_t joint, uint32_t parent,
                                               trp_mat34 *models)
{
    const trp_transform transform = trp_joint_in(pose, joint);
    const trp_mat34 local = trp_mat34_from_transform(&transform);
    models[joint] = parent == TRP_NONE ? local : trp_mat34_mul(&models[parent], &local);
    return &models[joint];
}

/* The value of one key, with a rotation normalised. */
trp_value trp_track_key(const trp_source_track *track, uint32_t key);

typedef struct trp_curve {
    const trp_source_track *track;
    uint32_t track_index;
    uint32_t key; /* where it was last read, so that reading in order never searches */
} trp_curve;

/* At a step, the new value. */
trp_value trp_curve_at(trp_curve *curve, double time_s);

/* One clip's curves, bound to the tracks of a pose. */
typedef struct trp_curves {
    trp_pose_shape shape;
    double duration_s;
    double frame_rate_hz; /* or 0 */
    trp_value *still;     /* the pose at time 0, which is final wherever nothing moves */
    trp_curve *moving;    /* in order of track */
    uint32_t moving_count;
    bool cubic; /* whether any of those is */
} trp_curves;

/* joint_of_node may be NULL, to pose the source's own nodes. Tracks of nodes that it maps to TRP_NONE are left out.
 * False when memory runs out. */
bool trp_curves_bind(trp_curves *curves, const trp_source_clip *clip, trp_pose_shape shape, const trp_value *rest,
                     const uint32_t *joint_of_node, trp_arena *arena);

/* A copy of `still`, for the next two to write what moves into. NULL when memory runs out. */
trp_value *trp_curves_new_pose(const trp_curves *curves, trp_arena *arena);
void trp_curves_sample(trp_curves *curves, double time_s, trp_value *pose);
void trp_curves_mix(const trp_curves *curves, const trp_value *a, const trp_value *b, float fraction, trp_value *pose);

#endif
