/* How far apart two poses put the skin.
 *
 * A joint's skin is the box around the vertices that it moves, together with a shell around the joint itself that
 * stands for props and for meshes that are not in the file. A blended vertex errs by no more than its worst joint. */
#ifndef TRP_BAKE_CLIP_SKIN_ERROR_H
#define TRP_BAKE_CLIP_SKIN_ERROR_H

#include "asset/asset.h"
#include "bake/clip/curve.h"

/* Lengths are in the joint's own space. */
typedef struct trp_joint_skin {
    bool has_vertices;
    trp_vec3 low, high;
    float shell_radius; /* in the clip being measured */
    float morph_gain;   /* the most that its inverse binds stretch a morph's deltas */
    float rest_scale;   /* the most that its model matrix stretches anything at rest */
} trp_joint_skin;

typedef struct trp_skin_meter {
    const trp_asset *asset;
    trp_pose_shape shape;
    float shell_m;
    trp_value *rest;
    trp_joint_skin *skins;
    float *longest_deltas; /* per morph */
    float morph_gain;      /* from a delta to model space, in the clip being measured */

    /* Room to work in, per joint. */
    trp_mat34 *models[2];
    float *scales, *reaches;
    float *worst_m; /* for each joint: the largest error that trp_skin_error has seen there */
} trp_skin_meter;

/* The asset has its joints, meshes and size. False when memory runs out. */
bool trp_skin_meter_make(trp_skin_meter *meter, const trp_asset *asset, trp_arena *arena);

/* To measure a clip, first show the meter every scale that it reaches, between a begin and an end. */
void trp_skin_meter_begin_scales(trp_skin_meter *meter);
void trp_skin_meter_see_scales(trp_skin_meter *meter, const trp_value *pose);
void trp_skin_meter_end_scales(trp_skin_meter *meter);

/* In metres; infinite if either pose overflows. */
float trp_skin_error(trp_skin_meter *meter, const trp_value *a, const trp_value *b);

/* How far a joint's own skin is from it. */
float trp_skin_reach(const trp_joint_skin *skin);

/* Raises each track's leverage to what it has in this pose: the most that the skin moves per unit of its value. */
void trp_skin_leverage(trp_skin_meter *meter, const trp_value *pose, float *leverage);

#endif
