/* Stretches the mannequin's bones, and its skin with them. */
#include <stdlib.h>
#include <string.h>

#include <troupe/pose.h>

#include "common/example.h"
#include "tailor.h"

/* Every limb of the mannequin runs along its joint's Y. */
static trp_vec3 stretch_of(const char *joint, proportions shape)
{
    if (strstr(joint, "thigh") || strstr(joint, "calf"))
        return (trp_vec3){shape.girth, shape.legs, shape.girth};
    if (strstr(joint, "arm"))
        return (trp_vec3){shape.girth, shape.arms, shape.girth};
    if (strstr(joint, "spine") || strstr(joint, "clavicle") || strstr(joint, "pelvis"))
        return (trp_vec3){shape.girth, shape.back, shape.girth};
    return strcmp(joint, "head") == 0 ? (trp_vec3){shape.head, shape.head, shape.head} : (trp_vec3){1, 1, 1};
}

uint32_t list_bones(const trp_asset *mannequin, proportions shape, trp_bone bones[MOST_BONES])
{
    const float thigh_and_calf_m = 0.86F, hips_above_thigh_m = 0.04F;
    uint32_t count = 0;
    for (const trp_joint *joint;
         count < MOST_BONES && (joint = trp_asset_joint(mannequin, count)) && joint->kind == TRP_JOINT_BONE; count++) {
        const trp_vec3 by =
            joint->parent == TRP_NONE ? (trp_vec3){1, 1, 1} : stretch_of(bones[joint->parent].name, shape);
        bones[count] = (trp_bone){.name = joint->name, .parent = joint->parent, .rest = joint->rest};
        trp_vec3 *offset = &bones[count].rest.translation;
        *offset = (trp_vec3){offset->x * by.x, offset->y * by.y, offset->z * by.z};
        if (strcmp(joint->name, "pelvis") == 0)
            offset->y += thigh_and_calf_m * (shape.legs - 1) + hips_above_thigh_m * (shape.back - 1);
    }
    return count;
}

static void *allocate(size_t count, size_t size)
{
    void *block = calloc(count, size);
    if (!block)
        give_up("a body", "out of memory");
    return block;
}

/* The palette that takes the mannequin's vertices onto the new bones. The caller frees it. */
static trp_mat34 *stretching_palette(const trp_asset *mannequin, const trp_build_desc *skeleton, proportions shape)
{
    trp_error err;
    trp_asset *bare;
    trp_pose *rest;
    check(trp_asset_build(skeleton, &bare, &err), &err);
    check(trp_pose_create(bare, NULL, &rest, &err), &err);
    trp_mat34 *palette = allocate(trp_asset_get_info(mannequin)->palette_count, sizeof *palette);
    for (uint32_t i = 0; trp_asset_binding(mannequin, i); i++) {
        const trp_binding *binding = trp_asset_binding(mannequin, i);
        const char *name = trp_asset_joint(mannequin, binding->joint)->name;
        const trp_mat34 *model = &trp_pose_model(rest)[found(trp_asset_find_joint(bare, name), name)];
        const trp_vec3 stretch = stretch_of(name, shape);
        const float by[3] = {stretch.x, stretch.y, stretch.z};
        for (int row = 0; row < 3; row++) {
            palette[i].m[row][3] = model->m[row][3];
            for (int k = 0; k < 12; k++)
                palette[i].m[row][k % 4] += model->m[row][k / 4] * by[k / 4] * binding->inverse_bind.m[k / 4][k % 4];
        }
    }
    trp_pose_destroy(rest);
    trp_asset_destroy(bare);
    return palette;
}

trp_asset *make_body(const trp_asset *mannequin, proportions shape)
{
    trp_error err;
    trp_bone bones[MOST_BONES];
    trp_build_desc build = {sizeof build, .bone_count = list_bones(mannequin, shape, bones), .bones = bones};
    const uint32_t index = found(trp_asset_find_mesh(mannequin, "body_mesh"), "body_mesh");
    const trp_mesh *source = trp_asset_mesh(mannequin, index);
    trp_mat34 *palette = stretching_palette(mannequin, &build, shape);
    trp_vec3 *positions = allocate(source->vertex_count, sizeof *positions);
    trp_vec3 *normals = allocate(source->vertex_count, sizeof *normals);
    uint16_t *joints = allocate(source->vertex_count, 4 * sizeof *joints);
    float *weights = allocate(source->vertex_count, 4 * sizeof *weights);
    check(
        trp_skin(mannequin,
                 TRP_DESC(trp_skin_desc, .mesh = index, .palette = palette, .positions = positions, .normals = normals),
                 &err),
        &err);
    for (uint32_t i = 0; i < 4 * source->vertex_count; i++) {
        joints[i] = (uint16_t)trp_asset_binding(mannequin, source->influences[i / 4].palette_index[i % 4])->joint;
        weights[i] = source->influences[i / 4].weight[i % 4];
    }

    const trp_texture *map =
        trp_asset_texture(mannequin, trp_asset_material(mannequin, source->material)->base_color_map.texture);
    const trp_image image = {map->name, map->width, map->height, map->pixels};
    const trp_mesh_desc mesh = {sizeof mesh,        source->vertex_count,       source->index_count,
                                .name = "body",     .indices = source->indices, .positions = positions,
                                .normals = normals, .uvs = source->uvs,         .bones = joints,
                                .weights = weights, .color_map = &image};
    build.meshes = &mesh;
    build.mesh_count = 1;
    trp_asset *body;
    check(trp_asset_build(&build, &body, &err), &err);
    free(palette), free(positions), free(normals), free(joints), free(weights);
    return body;
}
