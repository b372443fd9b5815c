/* Each primitive of each node's mesh becomes one source mesh. */
#include <stdio.h>

#include "base/math3d.h"
#include "import/gltf/primitive.h"

enum {
    MODE_TRIANGLES = 4,
    MODE_STRIP = 5,
    MODE_FAN = 6,
    MAX_WEIGHT_SETS = 64,
    ATTRIBUTE_NAME_SIZE = 32
};

typedef trp_gltf_primitive primitive;

static trp_status read_floats(const primitive *p, const char *name, uint32_t width, float **values)
{
    trp_gltf_accessor accessor;
    TRP_TRY(trp_gltf_open_attribute(p, name, width, &accessor));
    if (!accessor.data)
        return TRP_OK;
    TRP_TRY(TRP_GLTF_NEW(p->gltf, *values, (uint64_t)p->mesh.vertex_count * width));
    for (uint32_t v = 0; v < p->mesh.vertex_count; v++) {
        for (uint32_t c = 0; c < width; c++)
            (*values)[v * width + c] = trp_gltf_float_at(&accessor, p->first_vertex + v, c);
    }
    return TRP_OK;
}

static trp_status read_vectors(const primitive *p, const char *name, trp_vec3 **vectors)
{
    trp_gltf_accessor accessor;
    TRP_TRY(trp_gltf_open_attribute(p, name, 3, &accessor));
    if (!accessor.data)
        return TRP_OK;
    TRP_TRY(TRP_GLTF_NEW(p->gltf, *vectors, p->mesh.vertex_count));
    for (uint32_t v = 0; v < p->mesh.vertex_count; v++)
        (*vectors)[v] = trp_gltf_vec3_at(&accessor, p->first_vertex + v);
    return TRP_OK;
}

static trp_status read_colors(primitive *p)
{
    trp_gltf_accessor colors;
    TRP_TRY(trp_gltf_open_attribute(p, "COLOR_0", 0, &colors));
    if (!colors.data)
        return TRP_OK;
    if (colors.width != 3 && colors.width != 4)
        return TRP_GLTF_CORRUPT(p->gltf, "COLOR_0 is neither VEC3 nor VEC4");
    colors.normalized = true;
    TRP_TRY(TRP_GLTF_NEW(p->gltf, p->mesh.colors, (uint64_t)p->mesh.vertex_count * 4));
    for (uint32_t i = 0; i < p->mesh.vertex_count * 4; i++) {
        const float value = i % 4 < colors.width ? trp_gltf_float_at(&colors, p->first_vertex + i / 4, i % 4) : 1;
        p->mesh.colors[i] = (uint8_t)lrintf(fminf(fmaxf(value, 0), 1) * 255);
    }
    /* A metal's base colour became its specular colour, so that is what vertex colours must multiply. */
    if (p->mesh.material != TRP_NONE && p->gltf->materials[p->mesh.material].has_metal)
        p->gltf->reader->source->materials.items[p->mesh.material].flags |= TRP_MATERIAL_COLORED_SPECULAR;
    return TRP_OK;
}

/* Where in a primitive's list of vertices a triangle's corner is. */
static uint32_t corner_position(uint32_t mode, uint32_t triangle, uint32_t corner)
{
    if (mode == MODE_STRIP)
        return triangle + (triangle % 2 == 1 && corner > 0 ? 3 - corner : corner);
    if (mode == MODE_FAN)
        return corner == 2 ? 0 : triangle + corner + 1;
    return triangle * 3 + corner;
}

static trp_status read_triangles(primitive *p, uint32_t mode)
{
    trp_gltf_accessor list = p->decoded_indices;
    if (list.data)
        mode = MODE_TRIANGLES;
    else
        TRP_TRY(trp_gltf_accessor_if_any(p->gltf, p->json, "indices", 1, &list));
    if (list.data && !trp_gltf_is_unsigned(&list))
        return TRP_GLTF_CORRUPT(p->gltf, "its indices are not unsigned integers");
    const uint32_t length = list.data ? list.count : p->stored_count;
    if (length < 3)
        return TRP_OK;
    if (mode == MODE_TRIANGLES && length % 3 != 0)
        TRP_TRY(trp_warn(p->gltf->reader, "mesh '%s' ends in an incomplete triangle, which is dropped", p->mesh.name));
    const uint32_t triangle_count = mode == MODE_TRIANGLES ? length / 3 : length - 2;
    TRP_TRY(TRP_GLTF_NEW(p->gltf, p->mesh.indices, (uint64_t)triangle_count * 3));
    p->mesh.index_count = triangle_count * 3;

    uint32_t lowest = UINT32_MAX, highest = 0;
    for (uint32_t i = 0; i < p->mesh.index_count; i++) {
        const uint32_t at = corner_position(mode, i / 3, i % 3);
        p->mesh.indices[i] = list.data ? trp_gltf_uint_at(&list, at, 0) : at;
        lowest = TRP_MIN(lowest, p->mesh.indices[i]);
        highest = TRP_MAX(highest, p->mesh.indices[i]);
    }
    if (highest >= p->stored_count)
        return TRP_GLTF_CORRUPT(p->gltf, "index %u is past its %u vertices", highest, p->stored_count);
    for (uint32_t i = 0; i < p->mesh.index_count; i++)
        p->mesh.indices[i] -= lowest;
    p->first_vertex = lowest;
    p->mesh.vertex_count = highest - lowest + 1;
    p->gltf->vertex_count += p->mesh.vertex_count;
    return TRP_CHECK_LIMIT(p->gltf->reader, max_vertices, p->gltf->vertex_count, "vertices");
}

static trp_status read_surface(primitive *p)
{
    TRP_TRY(trp_gltf_index(p->gltf, p->json, "material", "materials", &p->mesh.material));
    TRP_TRY(read_vectors(p, "POSITION", &p->mesh.positions));
    TRP_TRY(read_vectors(p, "NORMAL", &p->mesh.normals));
    p->mesh.flat = !p->mesh.normals;
    if (p->mesh.normals)
        TRP_TRY(read_floats(p, "TANGENT", 4, &p->mesh.tangents));
    char uv_name[ATTRIBUTE_NAME_SIZE];
    const uint32_t uv_set = p->mesh.material == TRP_NONE ? 0 : p->gltf->materials[p->mesh.material].uv_set;
    (void)snprintf(uv_name, sizeof uv_name, "TEXCOORD_%u", uv_set);
    TRP_TRY(read_floats(p, uv_name, 2, &p->mesh.uvs));
    return read_colors(p);
}

static trp_status read_bones(primitive *p, const json_t *skin)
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

static trp_status open_weight_sets(const primitive *p, weight_sets *sets)
{
    for (sets->count = 0;; sets->count++) {
        char joints_name[ATTRIBUTE_NAME_SIZE], weights_name[ATTRIBUTE_NAME_SIZE];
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

static trp_status read_influences(primitive *p, const weight_sets *sets)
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

static trp_status read_skin(primitive *p, uint32_t skin)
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

static trp_status read_primitive(primitive *p, uint32_t skin)
{
    trp_reader *reader = p->gltf->reader;
    uint32_t mode = MODE_TRIANGLES;
    TRP_TRY(trp_gltf_size(p->gltf, p->json, "mode", &mode));
    if (mode > MODE_FAN)
        return TRP_GLTF_CORRUPT(p->gltf, "there is no mode %u", mode);
    if (mode < MODE_TRIANGLES)
        return trp_warn(reader, "mesh '%s' has points or lines, which are dropped", p->mesh.name);

    trp_gltf_accessor positions;
    TRP_TRY(trp_gltf_decode_draco(p));
    TRP_TRY(trp_gltf_open_attribute(p, "POSITION", 3, &positions));
    p->stored_count = positions.count;
    if (positions.data)
        TRP_TRY(read_triangles(p, mode));
    if (p->mesh.index_count == 0)
        return trp_warn(reader, "mesh '%s' has a primitive with no triangles", p->mesh.name);
    TRP_TRY(read_surface(p));
    TRP_TRY(read_skin(p, skin));
    TRP_TRY(trp_gltf_read_targets(p));
    trp_source_mesh *added = TRP_PUSH(reader->arena, &reader->source->meshes);
    if (!added)
        return TRP_FAIL_MEMORY(reader->err);
    *added = p->mesh;
    return TRP_OK;
}

static trp_status read_node_mesh(trp_gltf *gltf, const json_t *node, uint32_t index)
{
    uint32_t mesh_index = TRP_NONE, skin = TRP_NONE;
    TRP_TRY(trp_gltf_index(gltf, node, "mesh", "meshes", &mesh_index));
    TRP_TRY(trp_gltf_index(gltf, node, "skin", "skins", &skin));
    if (mesh_index == TRP_NONE)
        return TRP_OK;
    const json_t *mesh = trp_gltf_item(gltf, "meshes", mesh_index);
    const char *name = gltf->reader->source->nodes.items[index].name;
    TRP_TRY(trp_gltf_name(gltf, json_object_get(mesh, "name"), &name));
    name = name ? name : trp_arena_printf(gltf->reader->arena, "#%u", index);
    if (!name)
        return TRP_FAIL_MEMORY(gltf->reader->err);
    if (!gltf->nodes[index].in_scene)
        return trp_warn(gltf->reader, "mesh '%s' is outside the default scene, and is dropped", name);

    const json_t *primitives = json_object_get(mesh, "primitives");
    if (!json_is_array(primitives))
        return TRP_GLTF_CORRUPT(gltf, "meshes[%u] has no array of primitives", mesh_index);
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const json_t *json = json_array_get(primitives, i);
        primitive p = {.gltf = gltf,
                       .json = json,
                       .attributes = json_object_get(json, "attributes"),
                       .mesh = {.name = name, .node = index, .material = TRP_NONE}};
        const trp_status status = trp_gltf_within(gltf, "primitives", i, read_primitive(&p, skin));
        TRP_TRY(trp_gltf_within(gltf, "meshes", mesh_index, status));
    }
    trp_report_progress(gltf->reader, "reading meshes", (index + 1.0) / trp_gltf_count(gltf, "nodes"));
    return TRP_OK;
}

trp_status trp_gltf_read_meshes(trp_gltf *gltf)
{
    return trp_gltf_for_each(gltf, "nodes", read_node_mesh);
}
