/* Finds the parts that a negative scale in some clip turns inside out. The hardware culls a whole draw by one winding,
 * so their materials leave that to the fragment shader. */
#include "base/math3d.h"
#include "crowd/model/model_builder.h"

typedef struct joint_winding {
    bool mirrored_at_rest, flips;
} joint_winding;

static void mark_part(const trp_model_builder *builder, const joint_winding *joints, trp_model_part *part)
{
    const trp_mesh *mesh = part->mesh;
    const trp_binding *bindings = builder->asset->bindings;
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        const trp_binding *heaviest = &bindings[mesh->influences[v * mesh->influence_sets].palette_index[0]];
        const joint_winding *joint = &joints[heaviest->joint];
        if (v == mesh->indices[0])
            part->mirrored_at_rest = joint->mirrored_at_rest != (trp_mat34_determinant(&heaviest->inverse_bind) < 0);
        if (joint->flips)
            builder->model->materials[part->material].flags |= MATERIAL_FLIPS;
    }
}

trp_status trp_build_winding(trp_model_builder *builder)
{
    const trp_asset *asset = builder->asset;
    joint_winding *joints = TRP_NEW(&builder->arena, joint_winding, asset->info.joint_count);
    if (!joints)
        return TRP_FAIL_MEMORY(builder->err);
    for (uint32_t i = 0; i < asset->drawn_joint_count; i++) {
        const trp_joint *joint = &asset->joints[i];
        const joint_winding parent = joint->parent == TRP_NONE ? (joint_winding){0} : joints[joint->parent];
        const trp_vec3 scale = joint->rest.scale;
        joints[i] = (joint_winding){parent.mirrored_at_rest != (scale.x * scale.y * scale.z < 0),
                                    parent.flips || builder->changes_sign[i]};
    }
    for (uint32_t level = 0; level < builder->model->layout.level_count; level++) {
        for (uint32_t i = 0; i < builder->levels[level].part_count; i++)
            mark_part(builder, joints, &builder->levels[level].parts[i]);
    }
    return TRP_OK;
}
