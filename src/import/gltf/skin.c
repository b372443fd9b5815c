/* A primitive's bones, and each vertex's weights on them. */
#include <stdio.h>

#include "base/math3d.h"
#include "import/gltf/primitive.h"

enum {
    MAX_WEIGHT_SETS = 64
};

static trp_status read_bones(trp_gltf_primitive *p, const json_t *skin)
{
    const json_t *joints = json_object_get(skin, "joints");
    p->mesh.bone_count = (uint32_t)json_array_size(joints);
    trp_gltf_accessor matrices;
    TRP_TRY(trp_gltf_accessor_if_any(p->gltf, skin, "inverseBindMatrices", 16, &matrices));
    if (matrices.data && matrices.count < p->mesh.bone_count)
        return TRP_GLTF_CORRUPT(p->gltf, "it has %u joints but %u inverse bind matrices", p->mesh.bone_count,
                                matrices.count);
    TRP_TRY(TRP_GLTF_NEW(p->gltf, p->mesh.bones, p->mesh.bone_count));
    for (uint32_t i = 0; i < p->mesh.bone_count; i++) {
        trp_source_bone *bone = &p->mesh.bones[i];
        TRP_TRY(trp_gltf_reference(p->gltf, json_array_get(joints, i), "joints", "nodes", &bone->node));
        bone->inverse_bind = TRP_MAT34_IDENTITY;
        for (uint32_t k = 0; matrices.data && k < 12; k++)
            bone->inverse_bind.m[k % 3][k / 3] = trp_gltf_float_at(&matrices, i, k / 3 * 4 + k % 3);
    }
    return TRP_OK;
}

typedef struct weight_sets {
    uint32_t count;
    trp_gltf_accessor joints[MAX_WEIGHT_SETS], weights[MAX_WEIGHT_SETS];
} weight_sets;

static trp_status open_weight_sets(const trp_gltf_primitive *p, weight_sets *sets)
{
    for (sets->count = 0;; sets->count++) {
        char joints_name[TRP_GLTF_ATTRIBUTE_NAME_SIZE], weights_name[TRP_GLTF_ATTRIBUTE_NAME_SIZE];
        (void)snprintf(joints_name, sizeof joints_name, "JOINTS_%u", sets->count);
        (void)snprintf(weights_name, sizeof weights_name, "WEIGHTS_%u", sets->count);
        trp_gltf_accessor joints, weights;
        TRP_TRY(trp_gltf_open_attribute(p, joints_name, 4, &joints));
        TRP_TRY(trp_gltf_open_attribute(p, weights_name, 4, &weights));
        if (!joints.data && !weights.data)
            return TRP_OK;
        if (!joints.data || !weights.data)
            return TRP_GLTF_CORRUPT(p->gltf, "it has only one of %s and %s", joints_name, weights_name);
        if (sets->count == MAX_WEIGHT_SETS)
            return TRP_FAIL(p->gltf->reader->err, TRP_ERR_UNSUPPORTED, "it has more than %d weights for each vertex",
                            MAX_WEIGHT_SETS * 4);
        joints.normalized = false;
        sets->joints[sets->count] = joints;
        sets->weights[sets->count] = weights;
    }
}

static trp_status read_influences(trp_gltf_primitive *p, const weight_sets *sets)
{
    trp_source_mesh *mesh = &p->mesh;
    TRP_TRY(TRP_GLTF_NEW(p->gltf, mesh->influence_starts, (uint64_t)mesh->vertex_count + 1));
    TRP_TRY(TRP_GLTF_NEW(p->gltf, mesh->influences, (uint64_t)mesh->vertex_count * sets->count * 4));
    uint32_t count = 0;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        for (uint32_t i = 0; i < sets->count * 4; i++) {
            const float weight = trp_gltf_float_at(&sets->weights[i / 4], p->first_vertex + v, i % 4);
            const float joint = trp_gltf_float_at(&sets->joints[i / 4], p->first_vertex + v, i % 4);
            if (weight == 0)
                continue;
            if (!(joint >= 0 && joint < (float)mesh->bone_count))
                return TRP_GLTF_CORRUPT(p->gltf, "vertex %u uses joint %.0f, but its skin has %u", p->first_vertex + v,
                                        (double)joint, mesh->bone_count);
            mesh->influences[count++] = (trp_source_influence){(uint32_t)joint, weight};
        }
        mesh->influence_starts[v + 1] = count;
    }
    return TRP_OK;
}

trp_status trp_gltf_read_skin(trp_gltf_primitive *p, uint32_t skin)
{
    weight_sets sets;
    TRP_TRY(open_weight_sets(p, &sets));
    if (skin == TRP_NONE && sets.count == 0)
        return TRP_OK;
    if (skin == TRP_NONE || sets.count == 0)
        return trp_warn(p->gltf->reader, "mesh '%s' has %s, so it follows its node rigidly", p->mesh.name,
                        skin == TRP_NONE ? "weights but no skin" : "a skin but no weights");
    TRP_TRY(trp_gltf_within(p->gltf, "skins", skin, read_bones(p, trp_gltf_item(p->gltf, "skins", skin))));
    return read_influences(p, &sets);
}
