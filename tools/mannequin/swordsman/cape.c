#include "cape.h"

#include "skeleton.h"

enum {
    CHAINS = 3,
    LINKS = 4,
    BONES = CHAINS * LINKS,
    COLUMNS = 7,
    ROWS = 2 * LINKS + 2, /* the first is a yoke, which is sewn to his shoulders */
    VERTICES = COLUMNS * ROWS
};

/* In model space. `across` runs from 1, on his left, to -1, and `down` from 0, behind his backpack, to 1. */
static trp_vec3 cloth_at(float across, float down)
{
    return (trp_vec3){across * (0.15F + 0.15F * down), 1.48F - 0.94F * down,
                      -0.22F - 0.12F * down + 0.025F * across * across};
}

static trp_vec3 bone_at(int bone)
{
    const int chain = bone / LINKS;
    return cloth_at((float)(1 - chain), (float)(bone % LINKS) / LINKS);
}

static void set_inverse_bind(float matrix[16], trp_vec3 at)
{
    matrix[0] = matrix[5] = matrix[10] = matrix[15] = 1;
    matrix[12] = -at.x;
    matrix[13] = -at.y;
    matrix[14] = -at.z;
}

/* Its last joint is the chest. */
static int add_skin(glb *file)
{
    const pose rest = rest_pose();
    const trp_vec3 chest = pose_in_model(&rest, JOINT_SPINE_03).translation;
    float inverse_binds[BONES + 1][16] = {0};
    json_t *skin = json_object();
    for (int bone = 0, node = 0; bone < BONES; bone++) {
        const trp_vec3 at = bone_at(bone);
        const bool is_top = bone % LINKS == 0;
        const trp_vec3 offset = trp_vec3_sub(at, is_top ? chest : bone_at(bone - 1));
        json_t *parent =
            json_array_get(json_object_get(file->document, "nodes"), is_top ? JOINT_SPINE_03 : (size_t)node);
        node = glb_append(file, file->document, "nodes",
                          json_pack("{s:o, s:[fff]}", "name",
                                    json_sprintf("cape_%c_%d", "lcr"[bone / LINKS], bone % LINKS + 1), "translation",
                                    offset.x, offset.y, offset.z));
        glb_append(file, parent, "children", json_integer(node));
        glb_append(file, skin, "joints", json_integer(node));
        set_inverse_bind(inverse_binds[bone], at);
    }
    glb_append(file, skin, "joints", json_integer(JOINT_SPINE_03));
    set_inverse_bind(inverse_binds[BONES], chest);
    glb_set(file, skin, "inverseBindMatrices",
            json_integer(
                glb_add_accessor(file, (glb_array){inverse_binds, BONES + 1, 16, GLB_FLOAT, GLB_NO_TARGET, false})));
    return glb_append(file, file->document, "skins", skin);
}

static json_t *make_cloth(glb *file)
{
    trp_vec3 positions[VERTICES];
    uint8_t joints[VERTICES][4] = {0};
    float weights[VERTICES][4] = {0};
    uint16_t indices[(COLUMNS - 1) * (ROWS - 1) * 6], *index = indices;
    for (int vertex = 0; vertex < VERTICES; vertex++) {
        const int row = vertex / COLUMNS, column = vertex % COLUMNS, link = (row - 1 - (row == ROWS - 1)) / 2;
        const float across = 1 - 2 * (float)column / (COLUMNS - 1);
        positions[vertex] = row > 0 ? cloth_at(across, (float)(row - 1) / (ROWS - 2))
                                    : (trp_vec3){0.12F * across, 1.52F - 0.015F * across * across, -0.06F};
        joints[vertex][0] = (uint8_t)(row > 0 ? LINKS + link : BONES);
        joints[vertex][1] = (uint8_t)((across > 0 ? 0 : 2 * LINKS) + link);
        weights[vertex][1] = row > 0 ? fabsf(across) : 0;
        weights[vertex][0] = 1 - weights[vertex][1];
        static const int CORNERS[6] = {0, COLUMNS + 1, COLUMNS, 0, 1, COLUMNS + 1};
        for (int i = 0; i < 6 && row < ROWS - 1 && column < COLUMNS - 1; i++)
            *index++ = (uint16_t)(vertex + CORNERS[i]);
    }
    const int position = glb_add_accessor(file, (glb_array){positions, VERTICES, 3, GLB_FLOAT, GLB_VERTICES, true});
    const int joint_list = glb_add_accessor(file, (glb_array){joints, VERTICES, 4, GLB_U8, GLB_VERTICES, false});
    const int weight = glb_add_accessor(file, (glb_array){weights, VERTICES, 4, GLB_FLOAT, GLB_VERTICES, false});
    const int triangles =
        glb_add_accessor(file, (glb_array){indices, (uint32_t)(index - indices), 1, GLB_U16, GLB_INDICES, false});
    const int material =
        glb_append(file, file->document, "materials",
                   json_pack("{s:s, s:b, s:{s:[ffff], s:i}}", "name", "cape", "doubleSided", 1, "pbrMetallicRoughness",
                             "baseColorFactor", 0.55, 0.03, 0.03, 1.0, "metallicFactor", 0));
    return json_pack("{s:{s:i, s:i, s:i}, s:i, s:i}", "attributes", "POSITION", position, "JOINTS_0", joint_list,
                     "WEIGHTS_0", weight, "indices", triangles, "material", material);
}

void cape_add(glb *file, json_t *scene)
{
    const int skin = add_skin(file);
    const int mesh = glb_append(file, file->document, "meshes",
                                json_pack("{s:s, s:[o]}", "name", "cape_mesh", "primitives", make_cloth(file)));
    const int node = glb_append(file, file->document, "nodes",
                                json_pack("{s:s, s:i, s:i}", "name", "cape_mesh", "mesh", mesh, "skin", skin));
    glb_append(file, scene, "nodes", json_integer(node));
}
