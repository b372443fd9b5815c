/* Each primitive of each node's mesh becomes one source mesh. */
#include <stdio.h>
#include <string.h>

#include "base/math3d.h"
#include "import/gltf/primitive.h"

enum {
    MODE_TRIANGLES = 4,
    MODE_STRIP = 5,
    MODE_FAN = 6
};

static trp_status read_floats(const trp_gltf_primitive *p, const char *name, uint32_t width, float **values)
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

static trp_status read_vectors(const trp_gltf_primitive *p, const char *name, trp_vec3 **vectors)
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

static trp_status read_colors(trp_gltf_primitive *p)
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

static trp_status read_triangles(trp_gltf_primitive *p, uint32_t mode)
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

static trp_status warn_of_other_attributes(const trp_gltf_primitive *p, const char *uv_name)
{
    static const char *const READ[] = {"POSITION", "NORMAL", "TANGENT", "COLOR_0", "JOINTS_", "WEIGHTS_"};
    const char *name;
    const json_t *accessor;
    json_object_foreach ((json_t *)p->attributes, name, accessor) {
        bool read = strcmp(name, uv_name) == 0;
        for (size_t i = 0; i < TRP_COUNT_OF(READ); i++)
            read = read || strncmp(name, READ[i], strlen(READ[i])) == 0;
        if (!read)
            TRP_TRY(trp_warn(p->gltf->reader, "the vertex attribute %s is dropped", name));
    }
    return TRP_OK;
}

static trp_status read_surface(trp_gltf_primitive *p)
{
    TRP_TRY(trp_gltf_index(p->gltf, p->json, "material", "materials", &p->mesh.material));
    TRP_TRY(read_vectors(p, "POSITION", &p->mesh.positions));
    TRP_TRY(read_vectors(p, "NORMAL", &p->mesh.normals));
    p->mesh.flat = !p->mesh.normals;
    if (p->mesh.normals)
        TRP_TRY(read_floats(p, "TANGENT", 4, &p->mesh.tangents));
    char uv_name[TRP_GLTF_ATTRIBUTE_NAME_SIZE];
    const uint32_t uv_set = p->mesh.material == TRP_NONE ? 0 : p->gltf->materials[p->mesh.material].uv_set;
    (void)snprintf(uv_name, sizeof uv_name, "TEXCOORD_%u", uv_set);
    TRP_TRY(read_floats(p, uv_name, 2, &p->mesh.uvs));
    TRP_TRY(warn_of_other_attributes(p, uv_name));
    return read_colors(p);
}

static trp_status read_primitive(trp_gltf_primitive *p, uint32_t skin)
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
    TRP_TRY(trp_gltf_read_skin(p, skin));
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
        trp_gltf_primitive p = {.gltf = gltf,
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
