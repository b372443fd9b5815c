#include "bake/clip/axis_leverage.h"

#include "base/math3d.h"

enum {
    POSES = 12,
    GENERATIONS = 24 /* that a joint's skin is followed up through, which keeps a long chain linear */
};

static const float LEAST_PART = 0.0625F;

/* A joint that turns takes out the rounding of those above it, so the skin below it counts for only this much there. */
static const float BELOW_A_TURN = 0.5F;

/* How far the skin at and below a joint is from each of the joint's axes, and from the joint along the bones. */
typedef struct joint_reach {
    trp_vec3 from_axes;
    float along_bones;
    bool turns;
} joint_reach;

static void follow_skin_up(const trp_skin_meter *meter, const trp_value *pose, uint32_t joint, joint_reach *reaches)
{
    trp_vec3 at = {0, 0, 0};
    float radius = trp_skin_reach(&meter->skins[joint]), along = radius;
    for (uint32_t i = 0; i < GENERATIONS && joint != TRP_NONE; i++, joint = meter->asset->joints[joint].parent) {
        const trp_transform local = trp_joint_in(pose, joint);
        const float scale = TRP_MAX(TRP_MAX(fabsf(local.scale.x), fabsf(local.scale.y)), fabsf(local.scale.z));
        at = trp_vec3_mul(at, local.scale);
        radius *= scale;
        along *= scale;
        const trp_vec3 sq = trp_vec3_mul(at, at);
        joint_reach *reach = &reaches[joint];
        reach->from_axes.x = TRP_MAX(reach->from_axes.x, sqrtf(sq.y + sq.z) + radius);
        reach->from_axes.y = TRP_MAX(reach->from_axes.y, sqrtf(sq.z + sq.x) + radius);
        reach->from_axes.z = TRP_MAX(reach->from_axes.z, sqrtf(sq.x + sq.y) + radius);
        reach->along_bones = TRP_MAX(reach->along_bones, along);
        const float kept = reach->turns ? BELOW_A_TURN : 1;
        radius *= kept;
        at = trp_vec3_add(trp_quat_rotate(local.rotation, trp_vec3_scale(at, kept)), local.translation);
        along += trp_vec3_length(local.translation);
    }
}

static void raise_parts(trp_quat rotation, const joint_reach *reach, trp_value *parts)
{
    for (uint32_t c = 0; c < 4; c++) {
        /* Changing one component turns the joint about this axis of its own. */
        trp_value change = {{0}};
        change.c[c] = 1;
        const trp_quat axis = trp_quat_mul(trp_quat_conjugate(rotation), change.rotation);
        const float moved = trp_vec3_length(trp_vec3_mul((trp_vec3){axis.x, axis.y, axis.z}, reach->from_axes));
        const float part = moved < reach->along_bones ? moved / reach->along_bones : 1;
        parts->c[c] = TRP_MAX(parts->c[c], TRP_MAX(part, LEAST_PART));
    }
}

trp_value *trp_axis_leverage(const trp_skin_meter *meter, trp_curves *curves, trp_arena *arena)
{
    const uint32_t count = meter->shape.joint_count;
    trp_value *parts = TRP_NEW(arena, trp_value, count), *pose = trp_curves_new_pose(curves, arena);
    joint_reach *reaches = TRP_NEW(arena, joint_reach, count);
    if (!parts || !pose || !reaches)
        return NULL;
    for (const trp_curve *curve = curves->moving; curve < curves->moving + curves->moving_count; curve++) {
        if (curve->track->path == TRP_PATH_ROTATION)
            reaches[curve->track_index / TRP_JOINT_CHANNELS].turns = true;
    }
    for (uint32_t i = 0; i < POSES; i++) {
        trp_curves_sample(curves, curves->duration_s * i / (POSES - 1), pose);
        for (uint32_t joint = 0; joint < count; joint++)
            follow_skin_up(meter, pose, joint, reaches);
        for (uint32_t joint = 0; joint < count; joint++)
            raise_parts(trp_joint_in(pose, joint).rotation, &reaches[joint], &parts[joint]);
    }
    return parts;
}
