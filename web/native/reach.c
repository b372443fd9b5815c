/* A fade, a layer or a modifier makes poses that no clip has. So every joint is taken to turn any way at all, and only
 * the bones' lengths and scales come from the clips. */
#include "base/error.h"
#include "base/math3d.h"
#include "base/memory.h"
#include "exports.h"

enum {
    MOST_SAMPLES = 256 /* of one clip */
};

typedef struct joint_reach {
    float length;  /* from its parent's origin */
    float stretch; /* of its own axes */
    float skin;    /* to its furthest vertex, along those */
} joint_reach;

static void measure_skin(const trp_asset *asset, const trp_mesh *mesh, joint_reach *joints)
{
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const trp_influences *sets = &mesh->influences[(size_t)vertex * mesh->influence_sets];
        for (uint32_t i = 0; i < 4 * mesh->influence_sets && sets[i / 4].weight[i % 4] > 0; i++) {
            const trp_binding *binding = trp_asset_binding(asset, sets[i / 4].palette_index[i % 4]);
            float skin = trp_vec3_length(trp_mat34_point(&binding->inverse_bind, mesh->positions[vertex]));
            const uint32_t *starts = mesh->morph_starts;
            for (uint32_t d = starts ? starts[vertex] : 0; starts && d < starts[vertex + 1]; d++)
                skin += trp_vec3_length(trp_mat34_direction(&binding->inverse_bind, mesh->morph_deltas[d].position));
            joints[binding->joint].skin = fmaxf(joints[binding->joint].skin, skin);
        }
    }
}

static void measure_bones(const trp_asset *asset, trp_pose *pose, joint_reach *joints)
{
    const trp_mat34 *model = trp_pose_model(pose);
    for (uint32_t i = 0; i < trp_asset_get_info(asset)->joint_count; i++) {
        const uint32_t parent = trp_asset_joint(asset, i)->parent;
        const trp_vec3 from = parent == TRP_NONE ? (trp_vec3){0} : trp_mat34_column(&model[parent], 3);
        joints[i].length = fmaxf(joints[i].length, trp_vec3_distance(from, trp_mat34_column(&model[i], 3)));
        for (uint32_t axis = 0; axis < 3; axis++)
            joints[i].stretch = fmaxf(joints[i].stretch, trp_vec3_length(trp_mat34_column(&model[i], axis)));
    }
}

static trp_status measure_clips(const trp_asset *asset, joint_reach *joints, trp_error *err)
{
    trp_pose *pose = NULL;
    TRP_TRY(trp_pose_create(asset, NULL, &pose, err));
    measure_bones(asset, pose, joints);
    const trp_clip_info *clip;
    for (uint32_t i = 0; (clip = trp_asset_clip(asset, i)) != NULL; i++) {
        const uint32_t steps = TRP_MIN(TRP_MAX(clip->key_count, 2) - 1, MOST_SAMPLES);
        for (uint32_t step = 0; step <= steps; step++) {
            trp_pose_sample(pose, i, clip->duration_s * step / steps, NULL);
            measure_bones(asset, pose, joints);
        }
    }
    trp_pose_destroy(pose);
    return TRP_OK;
}

trp_status web_reach(const trp_asset *asset, float *radius_m, trp_error *err)
{
    const trp_asset_info *info = trp_asset_get_info(asset);
    trp_arena arena = trp_arena_make(NULL);
    joint_reach *joints = TRP_NEW(&arena, joint_reach, info->joint_count);
    if (!joints)
        return TRP_FAIL_MEMORY(err);
    for (uint32_t i = 0; i < info->mesh_count; i++)
        measure_skin(asset, trp_asset_mesh(asset, i), joints);
    const trp_status status = measure_clips(asset, joints, err);

    *radius_m = 0;
    for (uint32_t i = 0; i < info->joint_count; i++) {
        const uint32_t parent = trp_asset_joint(asset, i)->parent;
        joints[i].length += parent == TRP_NONE ? 0 : joints[parent].length; /* now from the character's origin */
        if (joints[i].skin > 0)
            *radius_m = fmaxf(*radius_m, joints[i].length + joints[i].stretch * joints[i].skin);
    }
    trp_arena_free(&arena);
    return status;
}
