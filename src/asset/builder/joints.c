/* Bones become joints, skeletons and the palette. */
#include "asset/builder/builder.h"
#include "base/desc.h"
#include "base/math3d.h"

typedef struct bone_links {
    uint32_t first_child, next_sibling;
} bone_links;

static trp_status check_bone(const trp_builder *builder, const trp_bone *bone)
{
    TRP_TRY(trp_check_reserved(bone->reserved, "trp_bone", builder->err));
    if (bone->parent != TRP_NONE && bone->parent >= builder->desc.bone_count)
        return TRP_FAIL(builder->err, TRP_ERR_ARGUMENT, "its parent is %u, but there are %u bones", bone->parent,
                        builder->desc.bone_count);
    if (!trp_transform_is_finite(&bone->rest))
        return TRP_FAIL(builder->err, TRP_ERR_ARGUMENT, "its rest pose is not finite");
    return TRP_OK;
}

/* Depth first, with children in the order given. A bone that hangs from no root is left as TRP_NONE.
 * links[count] stands for the parent of the roots. */
static void order_bones(const trp_bone *bones, uint32_t count, bone_links *links, uint32_t *joint_of_bone)
{
    for (uint32_t i = 0; i <= count; i++)
        links[i].first_child = TRP_NONE;
    for (uint32_t i = count; i-- > 0;) {
        bone_links *above = &links[bones[i].parent == TRP_NONE ? count : bones[i].parent];
        links[i].next_sibling = above->first_child;
        above->first_child = i;
        joint_of_bone[i] = TRP_NONE;
    }
    uint32_t joint = 0;
    for (uint32_t bone = links[count].first_child; bone != TRP_NONE;) {
        joint_of_bone[bone] = joint++;
        uint32_t next = links[bone].first_child;
        for (; next == TRP_NONE && bone != TRP_NONE; bone = bones[bone].parent)
            next = links[bone].next_sibling;
        bone = next;
    }
}

static trp_status add_joint(const trp_builder *builder, uint32_t index, trp_joint_kind kind)
{
    const trp_bone *bone = &builder->desc.bones[index];
    const uint32_t number = builder->joint_of_bone[index];
    if (number == TRP_NONE)
        return TRP_FAIL(builder->err, TRP_ERR_ARGUMENT, "its parents form a circle: a root's parent is TRP_NONE");
    trp_asset *asset = builder->asset;
    trp_joint *joint = &asset->joints[number];
    *joint = (trp_joint){.parent = bone->parent == TRP_NONE ? TRP_NONE : builder->joint_of_bone[bone->parent],
                         .owner = number,
                         .kind = kind,
                         .rest = bone->rest};
    joint->rest.rotation = trp_quat_normalize(bone->rest.rotation);
    if (bone->rest.scale.x == 0 && bone->rest.scale.y == 0 && bone->rest.scale.z == 0)
        joint->rest.scale = (trp_vec3){1, 1, 1};
    TRP_TRY(trp_asset_copy_name(asset, bone->name, index, &joint->name, builder->err));
    if (bone->parent == TRP_NONE && kind == TRP_JOINT_BONE)
        asset->skeletons[asset->info.skeleton_count++] = (trp_skeleton){joint->name, number};
    return TRP_OK;
}

static trp_status bind(const trp_builder *builder, uint32_t bone)
{
    const uint32_t joint = builder->joint_of_bone[bone];
    const trp_mat34 *model = &builder->rest.model[joint], *given = builder->desc.inverse_binds;
    trp_binding *binding = &builder->asset->bindings[joint];
    *binding = (trp_binding){given ? given[bone] : TRP_MAT34_IDENTITY, joint};
    if (!trp_mat34_is_finite(model))
        return TRP_FAIL(builder->err, TRP_ERR_ARGUMENT, "the transforms down to it overflow");
    if (!given && !trp_mat34_invert(model, &binding->inverse_bind) && builder->desc.mesh_count != 0)
        return TRP_FAIL(builder->err, TRP_ERR_ARGUMENT, "its rest pose has a scale of 0, so meshes need inverse_binds");
    if (!trp_mat34_is_finite(&binding->inverse_bind))
        return TRP_FAIL(builder->err, TRP_ERR_ARGUMENT, "its inverse bind matrix is not finite");
    return TRP_OK;
}

trp_status trp_build_joints(trp_builder *builder)
{
    static const trp_bone origin = {.name = "origin", .parent = TRP_NONE};
    trp_build_desc *desc = &builder->desc;
    const bool is_prop = desc->bone_count == 0;
    if (is_prop) {
        desc->bones = &origin;
        desc->bone_count = 1;
        desc->inverse_binds = NULL;
    }
    trp_asset *asset = builder->asset;
    const uint32_t count = asset->info.joint_count = asset->drawn_joint_count = asset->info.palette_count =
        desc->bone_count;
    bone_links *links = TRP_NEW(&builder->scratch, bone_links, count + 1);
    builder->joint_of_bone = TRP_NEW(&builder->scratch, uint32_t, count);
    asset->joints = TRP_NEW(&asset->arena, trp_joint, count);
    asset->skeletons = TRP_NEW(&asset->arena, trp_skeleton, count);
    asset->bindings = TRP_NEW(&asset->arena, trp_binding, count);
    if (!links || !builder->joint_of_bone || !asset->joints || !asset->skeletons || !asset->bindings)
        return TRP_FAIL_MEMORY(builder->err);

    for (uint32_t i = 0; i < count; i++)
        TRP_TRY(trp_blame(builder, check_bone(builder, &desc->bones[i]), "bone", i, desc->bones[i].name));
    order_bones(desc->bones, count, links, builder->joint_of_bone);
    for (uint32_t i = 0; i < count; i++)
        TRP_TRY(trp_blame(builder, add_joint(builder, i, is_prop ? TRP_JOINT_NODE : TRP_JOINT_BONE), "bone", i,
                          desc->bones[i].name));
    TRP_TRY(trp_asset_finish_joints(asset, builder->err));
    if (!trp_rest_rig_make(asset, &builder->scratch, &builder->rest))
        return TRP_FAIL_MEMORY(builder->err);
    for (uint32_t i = 0; i < count; i++)
        TRP_TRY(trp_blame(builder, bind(builder, i), "bone", i, desc->bones[i].name));
    return TRP_OK;
}
