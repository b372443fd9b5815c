#include "pose/adjust/joints.h"

#include "base/desc.h"

trp_status trp_check_joint(const trp_pose *pose, uint32_t joint, trp_error *err)
{
    if (!pose)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the pose is NULL");
    return trp_check_asset_joint(pose->asset, joint, err);
}

trp_status trp_check_placement(const trp_mat34 *placement, trp_error *err)
{
    if (placement && !trp_mat34_is_finite(placement))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the placement is not finite");
    return TRP_OK;
}

trp_status trp_check_weight(float weight, trp_error *err)
{
    if (!(weight >= 0 && weight <= 1))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the weight is %g, and must be from 0 to 1", weight);
    return TRP_OK;
}

trp_status trp_check_goal(const trp_vec3 *target, const trp_mat34 *placement, float weight, trp_error *err)
{
    if (!target || !trp_vec3_is_finite(*target))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the target is missing or not finite");
    TRP_TRY(trp_check_weight(weight, err));
    return trp_check_placement(placement, err);
}

static inline trp_mat34 local_matrix(const trp_locals *locals, uint32_t joint)
{
    const trp_transform local = trp_lanes_transform(locals->joints, joint);
    return trp_mat34_from_transform(&local);
}

trp_mat34 trp_joint_within(const trp_locals *locals, uint32_t joint, uint32_t ancestor)
{
    if (joint == ancestor)
        return TRP_MAT34_IDENTITY;
    trp_mat34 matrix = local_matrix(locals, joint);
    while ((joint = trp_parent_of(locals, joint)) != ancestor) {
        const trp_mat34 step = local_matrix(locals, joint);
        matrix = trp_mat34_mul(&step, &matrix);
    }
    return matrix;
}

trp_vec3 trp_joint_origin(const trp_locals *locals, uint32_t joint, uint32_t ancestor)
{
    if (joint == ancestor)
        return (trp_vec3){0, 0, 0};
    trp_vec3 origin = trp_lanes_transform(locals->joints, joint).translation;
    while ((joint = trp_parent_of(locals, joint)) != ancestor) {
        const trp_transform step = trp_lanes_transform(locals->joints, joint);
        origin = trp_vec3_add(trp_quat_rotate(step.rotation, trp_vec3_mul(step.scale, origin)), step.translation);
    }
    return origin;
}

trp_mat34 trp_joint_placed(const trp_locals *locals, uint32_t joint, const trp_mat34 *placement)
{
    const trp_mat34 model = trp_joint_within(locals, joint, TRP_NONE);
    return placement ? trp_mat34_mul(placement, &model) : model;
}

void trp_joint_turn(const trp_locals *locals, uint32_t joint, trp_quat rotation)
{
    const trp_quat turned = trp_quat_mul(rotation, trp_lanes_rotation(locals->joints, joint));
    trp_lanes_set_rotation(locals->joints, joint, trp_quat_normalize(turned));
}

trp_quat trp_swing(trp_vec3 from, trp_vec3 to)
{
    if (trp_vec3_length(trp_vec3_normalize(from)) == 0 || trp_vec3_length(trp_vec3_normalize(to)) == 0)
        return TRP_QUAT_IDENTITY;
    const trp_quat rough = trp_quat_between(from, to);
    return trp_quat_mul(trp_quat_between(trp_quat_rotate(rough, from), to), rough);
}

static trp_status begin_read(const trp_pose *pose, uint32_t joint, const void *answer, trp_error *err)
{
    TRP_TRY(trp_check_joint(pose, joint, err));
    if (!answer)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the result needs somewhere to go");
    trp_note_read(pose);
    return TRP_OK;
}

static trp_status read_transform(const trp_transform *given, trp_transform *transform, trp_error *err)
{
    if (!given || !trp_transform_is_finite(given))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the transform is missing or not finite");
    *transform = (trp_transform){given->translation, trp_quat_normalize(given->rotation), given->scale};
    return TRP_OK;
}

trp_status trp_pose_get_local(const trp_pose *pose, uint32_t joint, trp_transform *transform, trp_error *err)
{
    TRP_TRY(begin_read(pose, joint, transform, err));
    *transform = trp_lanes_transform(pose->locals.joints, joint);
    return TRP_OK;
}

trp_status trp_pose_set_local(trp_pose *pose, uint32_t joint, const trp_transform *transform, trp_error *err)
{
    trp_transform local;
    TRP_TRY(trp_check_joint(pose, joint, err));
    TRP_TRY(read_transform(transform, &local, err));
    trp_note_override(pose, joint, TRP_BY_SETTING);
    trp_lanes_set_transform(pose->locals.joints, joint, &local);
    trp_pose_changed(pose);
    return TRP_OK;
}

trp_status trp_pose_get_model(const trp_pose *pose, uint32_t joint, trp_transform *transform, trp_error *err)
{
    TRP_TRY(begin_read(pose, joint, transform, err));
    const trp_mat34 model = trp_joint_within(&pose->locals, joint, TRP_NONE);
    *transform = trp_mat34_decompose(&model);
    return TRP_OK;
}

trp_status trp_pose_set_model(trp_pose *pose, uint32_t joint, const trp_transform *transform, trp_error *err)
{
    trp_transform wanted;
    TRP_TRY(trp_check_joint(pose, joint, err));
    TRP_TRY(read_transform(transform, &wanted, err));
    const trp_mat34 parent = trp_joint_within(&pose->locals, trp_parent_of(&pose->locals, joint), TRP_NONE);
    trp_mat34 into_parent;
    if (!trp_mat34_invert(&parent, &into_parent))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the parent of '%s' is scaled to nothing",
                        pose->asset->joints[joint].name);
    const trp_mat34 model = trp_mat34_from_transform(&wanted);
    const trp_mat34 matrix = trp_mat34_mul(&into_parent, &model);
    const trp_transform local = trp_mat34_decompose(&matrix);
    return trp_pose_set_local(pose, joint, &local, err);
}

trp_status trp_pose_set_morph(trp_pose *pose, uint32_t morph, float weight, trp_error *err)
{
    if (!pose || !isfinite(weight))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "setting a morph needs a pose and a finite weight");
    if (morph >= pose->asset->info.morph_count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "there is no morph %u: the asset has %u", morph,
                        pose->asset->info.morph_count);
    trp_note_override(pose, pose->asset->info.joint_count + morph, TRP_BY_SETTING);
    pose->locals.morphs[morph] = weight;
    return TRP_OK;
}

trp_status trp_pose_socket(const trp_pose *pose, const trp_socket_desc *desc, trp_mat34 *matrix, trp_error *err)
{
    trp_socket_desc socket;
    TRP_TRY(TRP_DESC_COPY(trp_socket_desc, &socket, desc, err));
    TRP_TRY(begin_read(pose, socket.joint, matrix, err));
    TRP_TRY(trp_check_placement(socket.placement, err));
    trp_transform offset = TRP_TRANSFORM_IDENTITY;
    if (socket.offset)
        TRP_TRY(read_transform(socket.offset, &offset, err));
    const trp_mat34 joint = trp_joint_placed(&pose->locals, socket.joint, socket.placement);
    const trp_mat34 within_joint = trp_mat34_from_transform(&offset);
    *matrix = trp_mat34_mul(&joint, &within_joint);
    return TRP_OK;
}
