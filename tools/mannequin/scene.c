#include "scene.h"

#include <stdlib.h>

#include "model/mesh.h"
#include "model/textures.h"
#include "motion_math.h"

static const part_list *const MESHES[] = {&BODY_PARTS, &RIFLE_PARTS};

static int add_floats(glb *file, const void *data, uint32_t count, uint32_t width)
{
    return glb_add_accessor(file, (glb_array){.data = data, .count = count, .width = width, .component = GLB_FLOAT});
}

static json_t *joint_node(glb *file, joint which, trp_transform rest)
{
    const trp_vec3 t = rest.translation;
    const trp_quat r = rest.rotation;
    json_t *node = json_pack("{s:s, s:[fff], s:[ffff]}", "name", joint_name(which), "translation", t.x, t.y, t.z,
                             "rotation", r.x, r.y, r.z, r.w);
    for (joint child = JOINT_ROOT; child < JOINT_COUNT; child++) {
        if (joint_parent(child) == which)
            glb_append(file, node, "children", json_integer(child));
    }
    return node;
}

/* The joints are the first nodes, so that a joint's number is its node's too. */
static void add_skeleton(glb *file, json_t *scene)
{
    const pose rest = rest_pose();
    float inverse_binds[JOINT_COUNT][4][4] = {0};
    for (joint j = JOINT_ROOT; j < JOINT_COUNT; j++) {
        const trp_transform inverse = rigid_inverse(pose_in_model(&rest, j));
        const trp_mat34 matrix = trp_mat34_from_transform(&inverse);
        for (size_t column = 0; column < 4; column++) {
            for (size_t row = 0; row < 3; row++)
                inverse_binds[j][column][row] = matrix.m[row][column];
        }
        inverse_binds[j][3][3] = 1;
    }
    json_t *skin = json_pack("{s:s, s:i, s:i}", "name", "mannequin", "skeleton", JOINT_ROOT, "inverseBindMatrices",
                             add_floats(file, inverse_binds, JOINT_COUNT, 16));
    for (joint j = JOINT_ROOT; j < JOINT_COUNT; j++) {
        const int node = glb_append(file, file->document, "nodes", joint_node(file, j, rest.local[j]));
        glb_append(file, skin, "joints", json_integer(node));
    }
    glb_append(file, file->document, "skins", skin);
    glb_append(file, scene, "nodes", json_integer(JOINT_ROOT));
}

static void add_material(glb *file)
{
    static const char *const NAMES[MAP_COUNT] = {"base_colour", "normal", "metallic_roughness", "emissive"};
    textures *maps = calloc(1, sizeof *maps);
    if (!maps) {
        file->failed = true;
        return;
    }
    for (size_t i = 0; i < LENGTH_OF(MESHES); i++)
        textures_paint(maps, MESHES[i]);
    for (size_t map = 0; map < MAP_COUNT; map++) {
        const int image = glb_add_png(file, NAMES[map], (const uint8_t *)&maps->rgb[map], ATLAS_SIZE);
        glb_append(file, file->document, "textures", json_pack("{s:i}", "source", image));
    }
    free(maps);
    json_t *pbr = json_pack("{s:{s:i}, s:{s:i}}", "baseColorTexture", "index", MAP_BASE_COLOUR,
                            "metallicRoughnessTexture", "index", MAP_METALLIC_ROUGHNESS);
    glb_append(file, file->document, "materials",
               json_pack("{s:s, s:o, s:{s:i}, s:{s:i}, s:[iii]}", "name", "mannequin", "pbrMetallicRoughness", pbr,
                         "normalTexture", "index", MAP_NORMAL, "emissiveTexture", "index", MAP_EMISSIVE,
                         "emissiveFactor", 1, 1, 1));
}

/* Gear is plain and rigid, so it needs only positions and normals. */
static json_t *mesh_attributes(glb *file, const mesh *shape, bool is_gear)
{
    const uint32_t count = shape->vertex_count;
    const struct {
        const char *name;
        glb_array array;
    } streams[] = {
        {"POSITION", {shape->positions, count, 3, GLB_FLOAT, GLB_VERTICES, true}},
        {"NORMAL", {shape->normals, count, 3, GLB_FLOAT, GLB_VERTICES, false}},
        {"TANGENT", {shape->tangents, count, 4, GLB_FLOAT, GLB_VERTICES, false}},
        {"TEXCOORD_0", {shape->uvs, count, 2, GLB_FLOAT, GLB_VERTICES, false}},
        {"JOINTS_0", {shape->joints, count, MESH_INFLUENCES, GLB_U8, GLB_VERTICES, false}},
        {"WEIGHTS_0", {shape->weights, count, MESH_INFLUENCES, GLB_FLOAT, GLB_VERTICES, false}},
    };
    json_t *attributes = json_object();
    for (size_t i = 0; i < (is_gear ? 2 : LENGTH_OF(streams)); i++)
        glb_set(file, attributes, streams[i].name, json_integer(glb_add_accessor(file, streams[i].array)));
    return attributes;
}

static void add_mesh(glb *file, json_t *scene, const part_list *list, bool is_gear)
{
    mesh *shape = mesh_create(list);
    if (!shape) {
        file->failed = true;
        return;
    }
    json_t *attributes = mesh_attributes(file, shape, is_gear);
    const int indices =
        glb_add_accessor(file, (glb_array){shape->indices, shape->index_count, 1, GLB_U16, GLB_INDICES, false});
    free(shape);
    const int index = glb_append(file, file->document, "meshes",
                                 json_pack("{s:s, s:[{s:o, s:i, s:i}]}", "name", list->name, "primitives", "attributes",
                                           attributes, "indices", indices, "material", 0));
    json_t *node = json_pack("{s:s, s:i}", "name", list->name, "mesh", index);
    if (!is_gear)
        glb_set(file, node, "skin", json_integer(0));
    glb_append(file, scene, "nodes", json_integer(glb_append(file, file->document, "nodes", node)));
}

static void add_channel(glb *file, json_t *animation, joint target, const char *path, int times, int values)
{
    const int sampler =
        glb_append(file, animation, "samplers",
                   json_pack("{s:i, s:i, s:s}", "input", times, "output", values, "interpolation", "LINEAR"));
    glb_append(file, animation, "channels",
               json_pack("{s:i, s:{s:i, s:s}}", "sampler", sampler, "target", "node", (int)target, "path", path));
}

/* Apart from travel, every clip keys the same channels, so that no player leaves one behind when it changes clip. */
void scene_add_clip(glb *file, clip *keys, bool keys_root)
{
    if (!keys) {
        file->failed = true;
        return;
    }
    const uint32_t count = keys->key_count;
    const int times = glb_add_accessor(file, (glb_array){keys->times, count, 1, GLB_FLOAT, GLB_NO_TARGET, true});
    json_t *animation = json_pack("{s:s}", "name", keys->name);
    for (joint j = keys_root ? JOINT_ROOT : JOINT_PELVIS; j < JOINT_COUNT; j++) {
        add_channel(file, animation, j, "rotation", times, add_floats(file, keys->rotations[j], count, 4));
        if (j <= JOINT_PELVIS || j == JOINT_RIFLE || j == JOINT_MAGAZINE)
            add_channel(file, animation, j, "translation", times, add_floats(file, keys->translations[j], count, 3));
    }
    if (keys->travel_m != 0) {
        const float ends_s[] = {0, keys->times[count - 1]};
        const trp_vec3 places[] = {{0, 0, 0}, {0, 0, keys->travel_m}};
        const int ends = glb_add_accessor(file, (glb_array){ends_s, 2, 1, GLB_FLOAT, GLB_NO_TARGET, true});
        add_channel(file, animation, JOINT_ROOT, "translation", ends, add_floats(file, places, 2, 3));
    }
    glb_append(file, file->document, "animations", animation);
    free(keys);
}

json_t *scene_begin_with_body(glb *file, const char *name)
{
    json_t *scene = json_pack("{s:s}", "name", name);
    add_skeleton(file, scene);
    add_material(file);
    add_mesh(file, scene, &BODY_PARTS, false);
    return scene;
}

void scene_add_mannequin(glb *file)
{
    json_t *scene = scene_begin_with_body(file, "mannequin");
    add_mesh(file, scene, &RIFLE_PARTS, false);
    for (uint32_t i = 0; i < CLIP_COUNT; i++)
        scene_add_clip(file, clip_create(i), false);
    glb_append(file, file->document, "scenes", scene);
}

void scene_add_gear(glb *file, const part_list *gear)
{
    json_t *scene = json_pack("{s:s}", "name", gear->name);
    glb_append(file, file->document, "materials",
               json_pack("{s:s, s:{s:f, s:f}}", "name", gear->name, "pbrMetallicRoughness", "metallicFactor", 0.0,
                         "roughnessFactor", 0.8));
    add_mesh(file, scene, gear, true);
    glb_append(file, file->document, "scenes", scene);
}
