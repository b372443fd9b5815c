/* The hierarchy, and what else a clip can refer to: skeletons and morphs. */
#include "base/math3d.h"
#include "import/gltf/accessor.h"
#include "import/shear.h"

#define SHEAR_TOLERANCE 2e-5F /* above what rounding to six digits leaves */

static trp_status read_node(trp_gltf *gltf, const json_t *json, uint32_t index)
{
    float t[3] = {0, 0, 0}, r[4] = {0, 0, 0, 1}, s[3] = {1, 1, 1};
    TRP_TRY(trp_gltf_floats(gltf, json, "translation", 3, t));
    TRP_TRY(trp_gltf_floats(gltf, json, "rotation", 4, r));
    TRP_TRY(trp_gltf_floats(gltf, json, "scale", 3, s));
    trp_source_node *node = TRP_PUSH(gltf->reader->arena, &gltf->reader->source->nodes);
    if (!node)
        return TRP_FAIL_MEMORY(gltf->reader->err);
    *node = (trp_source_node){
        .parent = TRP_NONE, .owner = index, .rest = {{t[0], t[1], t[2]}, {r[0], r[1], r[2], r[3]}, {s[0], s[1], s[2]}}};
    if (json_object_get(json, "camera"))
        node->kind = TRP_JOINT_CAMERA;
    else if (trp_gltf_extension(json, "KHR_lights_punctual"))
        node->kind = TRP_JOINT_LIGHT;
    gltf->nodes[index].posed_node = index;
    return trp_gltf_name(gltf, json_object_get(json, "name"), &node->name);
}

static trp_status adopt_children(trp_gltf *gltf, const json_t *json, uint32_t index)
{
    const json_t *children = json_object_get(json, "children");
    if (children && !json_is_array(children))
        return TRP_GLTF_CORRUPT(gltf, "'children' is not an array");
    for (size_t i = 0; i < json_array_size(children); i++) {
        uint32_t child = 0;
        TRP_TRY(trp_gltf_reference(gltf, json_array_get(children, i), "children", "nodes", &child));
        uint32_t *parent = &gltf->reader->source->nodes.items[child].parent;
        if (*parent != TRP_NONE && *parent != index)
            return TRP_GLTF_CORRUPT(gltf, "its child nodes[%u] is also a child of nodes[%u]", child, *parent);
        *parent = index;
    }
    return TRP_OK;
}

/* The specification forbids a matrix that shears, but converters write them. */
static trp_status read_matrix(trp_gltf *gltf, const json_t *json, uint32_t index)
{
    float m[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    TRP_TRY(trp_gltf_floats(gltf, json, "matrix", 16, m));
    const trp_mat34 matrix = {{{m[0], m[4], m[8], m[12]}, {m[1], m[5], m[9], m[13]}, {m[2], m[6], m[10], m[14]}}};
    const trp_mat34 identity = TRP_MAT34_IDENTITY;
    bool moves = false;
    for (uint32_t i = 0; i < 12; i++)
        moves |= matrix.m[i / 4][i % 4] != identity.m[i / 4][i % 4];
    if (!moves)
        return TRP_OK;
    if (!trp_mat34_shears(&matrix, SHEAR_TOLERANCE)) {
        gltf->reader->source->nodes.items[index].rest = trp_mat34_decompose(&matrix);
        return TRP_OK;
    }
    const trp_shear_split split = trp_split_shear(&matrix);
    gltf->nodes[index].posed_node = gltf->reader->source->nodes.count;
    return trp_add_shear_helper(gltf->reader, index, &split);
}

static trp_status add_morphs(trp_gltf *gltf, const json_t *json, uint32_t index)
{
    uint32_t mesh_index = TRP_NONE;
    TRP_TRY(trp_gltf_index(gltf, json, "mesh", "meshes", &mesh_index));
    const json_t *mesh = trp_gltf_item(gltf, "meshes", mesh_index);
    const json_t *primitives = json_object_get(mesh, "primitives");
    TRP_TRY(trp_reserve_decompressed(gltf->reader, (uint64_t)json_array_size(primitives) * sizeof(trp_source_mesh)));
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(primitives); i++)
        count = TRP_MAX(count, json_array_size(json_object_get(json_array_get(primitives, i), "targets")));
    TRP_TRY(trp_reserve_decompressed(gltf->reader, (uint64_t)count * sizeof(trp_source_morph)));

    trp_source *source = gltf->reader->source;
    gltf->nodes[index].mesh = mesh_index;
    gltf->nodes[index].first_morph = source->morphs.count;
    gltf->nodes[index].morph_count = (uint32_t)count;
    const json_t *names = json_object_get(json_object_get(mesh, "extras"), "targetNames");
    const json_t *weights = json_object_get(json_object_get(json, "weights") ? json : mesh, "weights");
    for (size_t i = 0; i < count; i++) {
        trp_source_morph *morph = TRP_PUSH(gltf->reader->arena, &source->morphs);
        if (!morph)
            return TRP_FAIL_MEMORY(gltf->reader->err);
        *morph = (trp_source_morph){.node = index, .rest_weight = (float)json_number_value(json_array_get(weights, i))};
        TRP_TRY(trp_gltf_name(gltf, json_array_get(names, i), &morph->name));
    }
    return TRP_OK;
}

/* Marks the skin's joints as bones, which they are even where no mesh uses the skin. A named skin names the tree
 * that holds its first joint. */
static trp_status read_skeleton(trp_gltf *gltf, const json_t *skin, uint32_t index)
{
    (void)index;
    trp_source *source = gltf->reader->source;
    const json_t *joints = json_object_get(skin, "joints");
    uint32_t root = TRP_NONE;
    for (size_t i = json_array_size(joints); i-- > 0;) {
        TRP_TRY(trp_gltf_reference(gltf, json_array_get(joints, i), "joints", "nodes", &root));
        source->nodes.items[root].kind = TRP_JOINT_BONE;
    }
    if (root == TRP_NONE)
        return TRP_GLTF_CORRUPT(gltf, "it has no joints");

    const trp_source_node *nodes = source->nodes.items;
    for (uint32_t node = root, steps = 0; node != TRP_NONE && steps < source->nodes.count; steps++) {
        root = nodes[node].kind == TRP_JOINT_BONE ? node : root;
        node = nodes[node].parent;
    }
    for (uint32_t i = 0; i < source->skeletons.count; i++) {
        if (source->skeletons.items[i].root_node == root)
            return TRP_OK;
    }
    trp_source_skeleton *skeleton = TRP_PUSH(gltf->reader->arena, &source->skeletons);
    if (!skeleton)
        return TRP_FAIL_MEMORY(gltf->reader->err);
    *skeleton = (trp_source_skeleton){nodes[root].name, root};
    return trp_gltf_name(gltf, json_object_get(skin, "name"), &skeleton->name);
}

/* Marks the nodes of the default scene, or all of them if there is none. */
static trp_status mark_scene(trp_gltf *gltf)
{
    const uint32_t count = trp_gltf_count(gltf, "nodes");
    uint32_t scene = 0;
    if (trp_gltf_count(gltf, "scenes") > 0)
        TRP_TRY(trp_gltf_index(gltf, gltf->root, "scene", "scenes", &scene));
    const json_t *roots = json_object_get(trp_gltf_item(gltf, "scenes", scene), "nodes");
    for (size_t i = 0; i < json_array_size(roots); i++) {
        uint32_t root = 0;
        const trp_status status = trp_gltf_reference(gltf, json_array_get(roots, i), "nodes", "nodes", &root);
        TRP_TRY(trp_gltf_within(gltf, "scenes", scene, status));
        gltf->nodes[root].in_scene = true;
    }
    const trp_source_node *nodes = gltf->reader->source->nodes.items;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t above = i;
        for (uint32_t steps = 0; above != TRP_NONE && !gltf->nodes[above].in_scene && steps < count; steps++)
            above = nodes[above].parent;
        gltf->nodes[i].in_scene = above != TRP_NONE || json_array_size(roots) == 0;
    }
    return TRP_OK;
}

trp_status trp_gltf_read_nodes(trp_gltf *gltf)
{
    const uint32_t count = trp_gltf_count(gltf, "nodes");
    TRP_TRY(TRP_CHECK_LIMIT(gltf->reader, max_joints, count, "nodes"));
    gltf->nodes = TRP_NEW(gltf->reader->scratch, trp_gltf_node, count);
    if (!gltf->nodes)
        return TRP_FAIL_MEMORY(gltf->reader->err);
    TRP_TRY(trp_gltf_for_each(gltf, "nodes", read_node));
    TRP_TRY(trp_gltf_for_each(gltf, "nodes", adopt_children));
    TRP_TRY(trp_gltf_for_each(gltf, "nodes", add_morphs));
    TRP_TRY(trp_gltf_for_each(gltf, "skins", read_skeleton));
    TRP_TRY(mark_scene(gltf));
    return trp_gltf_for_each(gltf, "nodes", read_matrix);
}
