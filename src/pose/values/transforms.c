/* Reads and writes many joints at once. */
#include "base/desc.h"
#include "pose/adjust/joints.h"

static uint32_t joint_at(const trp_transforms_desc *desc, uint32_t index)
{
    return desc->joints ? desc->joints[index] : index;
}

static trp_status read_desc(const trp_pose *pose, const trp_transforms_desc *desc, const trp_transform *transforms,
                            trp_transforms_desc *ours, trp_error *err)
{
    TRP_TRY(TRP_DESC_COPY(trp_transforms_desc, ours, desc, err));
    if (!pose || !transforms)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the pose or the transforms are NULL");
    if (ours->relative_to > TRP_IN_MODEL || (ours->placement && ours->relative_to != TRP_IN_MODEL))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT,
                        "relative_to must be TRP_IN_PARENT or, as a placement needs, TRP_IN_MODEL");
    ours->joint_count = ours->joints || ours->joint_count != 0 ? ours->joint_count : pose->asset->info.joint_count;
    for (uint32_t i = 0; i < ours->joint_count; i++)
        TRP_TRY(trp_check_joint(pose, joint_at(ours, i), err));
    return trp_check_placement(ours->placement, err);
}

static trp_status check_finite(const trp_transform *transforms, uint32_t count, trp_error *err)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!trp_transform_is_finite(&transforms[i]))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "transforms[%u] is not finite", i);
    }
    return TRP_OK;
}

static trp_velocity velocity_between(const trp_transform *before, const trp_transform *now, float step_s)
{
    const trp_quat turn = trp_quat_mul(now->rotation, trp_quat_conjugate(trp_quat_normalize(before->rotation)));
    return (trp_velocity){trp_vec3_scale(trp_vec3_sub(now->translation, before->translation), 1 / step_s),
                          trp_vec3_scale(trp_rotation_vector(trp_quat_align(turn, TRP_QUAT_IDENTITY)), 1 / step_s)};
}

trp_status trp_pose_get_transforms(trp_pose *pose, const trp_transforms_desc *desc, trp_transform *transforms,
                                   trp_error *err)
{
    trp_transforms_desc ours;
    TRP_TRY(read_desc(pose, desc, transforms, &ours, err));
    if (ours.velocities && !(ours.step_s > 0 && isnormal(ours.step_s)))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "velocities need a step_s above 0");
    if (ours.velocities)
        TRP_TRY(check_finite(transforms, ours.joint_count, err));
    trp_note_read(pose);
    const trp_mat34 *model = ours.relative_to == TRP_IN_MODEL ? trp_pose_model(pose) : NULL;
    for (uint32_t i = 0; i < ours.joint_count; i++) {
        const uint32_t joint = joint_at(&ours, i);
        trp_transform now = trp_lanes_transform(pose->locals.joints, joint);
        if (model) {
            const trp_mat34 placed = ours.placement ? trp_mat34_mul(ours.placement, &model[joint]) : model[joint];
            now = trp_mat34_decompose(&placed);
        }
        if (ours.velocities)
            ours.velocities[i] = velocity_between(&transforms[i], &now, ours.step_s);
        transforms[i] = now;
    }
    return TRP_OK;
}

/* From the roots down, whatever the order of the list. A joint whose parent is scaled to nothing is left as it is. */
static void set_in_model(trp_pose *pose, const trp_transforms_desc *desc, const trp_transform *transforms)
{
    const uint32_t count = pose->asset->info.joint_count;
    trp_mat34 *world = pose->spare_model;
    for (uint32_t joint = 0; joint < count; joint++)
        world[joint].m[0][0] = NAN; /* it is not given */
    for (uint32_t i = 0; i < desc->joint_count; i++) {
        trp_note_override(pose, joint_at(desc, i), TRP_BY_SETTING);
        const trp_transform given = {transforms[i].translation, trp_quat_normalize(transforms[i].rotation),
                                     transforms[i].scale};
        world[joint_at(desc, i)] = trp_mat34_from_transform(&given);
    }
    const trp_mat34 *placement = desc->placement ? desc->placement : &TRP_MAT34_IDENTITY;
    for (uint32_t joint = 0; joint < count; joint++) {
        const uint32_t parent = trp_parent_of(&pose->locals, joint);
        const trp_mat34 *above = parent != TRP_NONE ? &world[parent] : placement;
        trp_transform local = trp_lanes_transform(pose->locals.joints, joint);
        trp_mat34 matrix;
        if (!isnan(world[joint].m[0][0]) && trp_mat34_invert(above, &matrix)) {
            matrix = trp_mat34_mul(&matrix, &world[joint]);
            local = trp_mat34_decompose(&matrix);
            trp_lanes_set_transform(pose->locals.joints, joint, &local);
        }
        matrix = trp_mat34_from_transform(&local);
        world[joint] = trp_mat34_mul(above, &matrix);
    }
}

trp_status trp_pose_set_transforms(trp_pose *pose, const trp_transforms_desc *desc, const trp_transform *transforms,
                                   trp_error *err)
{
    trp_transforms_desc ours;
    TRP_TRY(read_desc(pose, desc, transforms, &ours, err));
    TRP_TRY(check_finite(transforms, ours.joint_count, err));
    if (ours.relative_to == TRP_IN_MODEL)
        set_in_model(pose, &ours, transforms);
    for (uint32_t i = 0; ours.relative_to == TRP_IN_PARENT && i < ours.joint_count; i++)
        trp_pose_set_local(pose, joint_at(&ours, i), &transforms[i], NULL);
    trp_pose_changed(pose);
    return TRP_OK;
}
