/* Turns polygons into triangles, grouped by material. */
#include "import/fbx/mesh/mesh.h"

#include <stdlib.h>

#include "base/color.h"
#include "import/fbx/mesh/attribute.h"
#include "import/fbx/mesh/triangulate.h"

enum {
    MOST_TWINS_TRIED = 16 /* a vertex that is missed here is still welded by the bake */
};

static const fbx_attribute_kind NORMALS = {"LayerElementNormal", "Normals", "NormalsIndex", 3};
static const fbx_attribute_kind UVS = {"LayerElementUV", "UV", "UVIndex", 2};
static const fbx_attribute_kind COLORS = {"LayerElementColor", "Colors", "ColorIndex", 4};
static const fbx_attribute_kind MATERIALS = {"LayerElementMaterial", "Materials", NULL, 1};
static const fbx_attribute_kind TEXTURES = {"LayerElementTexture", "TextureId", NULL, 1};

typedef struct polygon {
    uint32_t index, first_corner, corner_count;
    uint32_t material; /* among the model's */
} polygon;

typedef struct mesh_builder {
    fbx_mesh mesh;
    fbx_integers corners; /* their points */
    fbx_attribute normals, uvs, colors, materials, textures;
    TRP_LIST(polygon) polygons; /* by material */
    fbx_polygon_corner *ring;   /* room for the largest */
    bool mirrored;
} mesh_builder;

/* The model's nth linked object of a class, or NULL. */
static fbx_object *nth_source(const fbx_mesh *mesh, fbx_class type, uint32_t n)
{
    FBX_EACH_LINK (link, mesh->scene->nodes.items[mesh->node].model->sources, type) {
        if (n-- == 0)
            return link->object;
    }
    return NULL;
}

static trp_status read_points(mesh_builder *b)
{
    fbx_mesh *mesh = &b->mesh;
    trp_transform geometric = trp_fbx_geometric_transform(mesh->scene->nodes.items[mesh->node].model);
    const trp_vec3 s = geometric.scale;
    b->mirrored = s.x * s.y * s.z < 0;
    mesh->placement = trp_mat34_from_transform(&geometric);
    /* The inverse scale up to a positive factor, found without dividing. */
    geometric.scale = trp_vec3_scale((trp_vec3){s.y * s.z, s.z * s.x, s.x * s.y}, b->mirrored ? -1.0F : 1.0F);
    mesh->normal_placement = trp_mat34_from_transform(&geometric);

    fbx_reals positions;
    TRP_TRY(trp_fbx_reals(&mesh->scene->document.tree, mesh->arena, mesh->geometry->record, "Vertices", &positions));
    mesh->point_count = positions.count / 3;
    TRP_TRY(TRP_CHECK_LIMIT(mesh->scene->reader, max_vertices, mesh->point_count, "vertices in one mesh"));
    mesh->points = TRP_NEW(mesh->arena, trp_vec3, mesh->point_count);
    mesh->last_vertex = TRP_NEW(mesh->arena, uint32_t, mesh->point_count);
    if (!mesh->points || !mesh->last_vertex)
        return TRP_FAIL_MEMORY(mesh->scene->reader->err);
    for (uint32_t i = 0; i < mesh->point_count; i++) {
        mesh->points[i] = trp_mat34_point(&mesh->placement, fbx_vec3_at(positions.items, i));
        mesh->last_vertex[i] = TRP_NONE;
    }
    return TRP_OK;
}

static trp_status read_attributes(mesh_builder *b)
{
    const fbx_tree *tree = &b->mesh.scene->document.tree;
    const fbx_record *record = b->mesh.geometry->record;
    TRP_TRY(trp_fbx_integers(tree, b->mesh.arena, record, "PolygonVertexIndex", &b->corners));
    TRP_TRY(trp_fbx_read_attribute(tree, b->mesh.arena, record, &NORMALS, &b->normals));
    TRP_TRY(trp_fbx_read_attribute(tree, b->mesh.arena, record, &UVS, &b->uvs));
    TRP_TRY(trp_fbx_read_attribute(tree, b->mesh.arena, record, &COLORS, &b->colors));
    TRP_TRY(trp_fbx_read_attribute(tree, b->mesh.arena, record, &MATERIALS, &b->materials));
    return trp_fbx_read_attribute(tree, b->mesh.arena, record, &TEXTURES, &b->textures);
}

static fbx_place place_of(const mesh_builder *b, const polygon *face, uint32_t corner)
{
    return (fbx_place){{corner, (uint32_t)b->corners.items[corner], face->index, 0}};
}

/* An attribute that numbers one of the model's materials or textures. */
static uint32_t number_at(const mesh_builder *b, const fbx_attribute *attribute, const polygon *face, uint32_t fallback)
{
    const fbx_place place = place_of(b, face, face->first_corner);
    const double *number = fbx_attribute_at(attribute, &place);
    return number && *number >= 0 && *number < UINT32_MAX ? (uint32_t)*number : fallback;
}

static int by_material(const void *left, const void *right)
{
    const polygon *a = left, *b = right;
    if (a->material != b->material)
        return a->material < b->material ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static trp_status list_polygons(mesh_builder *b)
{
    trp_reader *reader = b->mesh.scene->reader;
    uint32_t material_count = 0, largest = 0;
    FBX_EACH_LINK (link, b->mesh.scene->nodes.items[b->mesh.node].model->sources, FBX_MATERIAL)
        material_count++;
    polygon face = {0};
    for (uint32_t i = 0; i < b->corners.count; i++) {
        int64_t *point = &b->corners.items[i];
        const bool ends_polygon = *point < 0 || i + 1 == b->corners.count;
        *point = *point < 0 ? -(*point + 1) : *point;
        if (*point >= b->mesh.point_count)
            return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "a polygon uses vertex %lld of %u", (long long)*point,
                            b->mesh.point_count);
        face.corner_count++;
        if (!ends_polygon)
            continue;
        if (face.corner_count >= 3) {
            polygon *added = TRP_PUSH(b->mesh.arena, &b->polygons);
            if (!added)
                return TRP_FAIL_MEMORY(reader->err);
            *added = face;
            added->material = number_at(b, &b->materials, &face, 0);
            added->material = added->material < material_count ? added->material : 0;
            largest = TRP_MAX(largest, face.corner_count);
        } else {
            TRP_TRY(trp_warn(reader, "polygons of fewer than three corners are dropped"));
        }
        face = (polygon){.index = face.index + 1, .first_corner = i + 1};
    }
    if (material_count > 1 && b->polygons.count > 1)
        qsort(b->polygons.items, b->polygons.count, sizeof(polygon), by_material);
    TRP_TRY(trp_reserve_decompressed(reader, (uint64_t)b->corners.count * sizeof(fbx_vertex) +
                                                 (uint64_t)largest * sizeof(fbx_polygon_corner)));
    b->ring = TRP_NEW(b->mesh.arena, fbx_polygon_corner, largest);
    b->mesh.vertices = TRP_NEW(b->mesh.arena, fbx_vertex, b->corners.count);
    return b->ring && b->mesh.vertices ? TRP_OK : TRP_FAIL_MEMORY(reader->err);
}

static float finite_or_zero(double value)
{
    return isfinite((float)value) ? (float)value : 0;
}

static fbx_vertex vertex_at(const mesh_builder *b, const fbx_place *place)
{
    fbx_vertex vertex = {.point = place->by[FBX_BY_POINT], .color = {255, 255, 255, 255}};
    const double *normal = fbx_attribute_at(&b->normals, place);
    const double *uv = fbx_attribute_at(&b->uvs, place);
    const double *color = fbx_attribute_at(&b->colors, place);
    if (normal)
        vertex.normal = trp_vec3_normalize(trp_mat34_direction(&b->mesh.normal_placement, fbx_vec3_at(normal, 0)));
    if (uv) {
        vertex.uv[0] = finite_or_zero(uv[0]);
        vertex.uv[1] = 1 - finite_or_zero(uv[1]);
    }
    for (uint32_t i = 0; color && i < 4; i++) {
        const float value = trp_clamp(finite_or_zero(color[i]), 0, 1);
        vertex.color[i] = (uint8_t)lroundf((i < 3 ? trp_srgb_to_linear(value) : value) * 255);
    }
    return vertex;
}

static bool same_attributes(const fbx_vertex *a, const fbx_vertex *b)
{
    return a->normal.x == b->normal.x && a->normal.y == b->normal.y && a->normal.z == b->normal.z &&
           a->uv[0] == b->uv[0] && a->uv[1] == b->uv[1] && memcmp(a->color, b->color, sizeof a->color) == 0;
}

static uint32_t find_or_add_vertex(fbx_mesh *mesh, fbx_vertex vertex)
{
    vertex.previous = mesh->last_vertex[vertex.point];
    uint32_t twin = vertex.previous;
    for (uint32_t tried = 0; twin != TRP_NONE && tried < MOST_TWINS_TRIED; tried++) {
        if (same_attributes(&mesh->vertices[twin], &vertex))
            return twin;
        twin = mesh->vertices[twin].previous;
    }
    mesh->vertices[mesh->vertex_count] = vertex;
    mesh->last_vertex[vertex.point] = mesh->vertex_count;
    return mesh->vertex_count++;
}

static trp_status add_triangles(mesh_builder *b, const polygon *faces, uint32_t face_count, trp_source_mesh *part)
{
    fbx_scene *scene = b->mesh.scene;
    uint64_t index_count = 0;
    for (uint32_t i = 0; i < face_count; i++)
        index_count += (uint64_t)(faces[i].corner_count - 2) * 3;
    if (index_count > UINT32_MAX)
        return TRP_FAIL(scene->reader->err, TRP_ERR_UNSUPPORTED, "it has too many triangles for 32-bit indices");
    part->indices = TRP_NEW(scene->reader->arena, uint32_t, (size_t)index_count);
    if (!part->indices)
        return TRP_FAIL_MEMORY(scene->reader->err);
    for (const polygon *face = faces; face < faces + face_count; face++) {
        for (uint32_t i = 0; i < face->corner_count; i++) {
            const uint32_t corner = b->mirrored ? face->corner_count - 1 - i : i;
            const fbx_place place = place_of(b, face, face->first_corner + corner);
            b->ring[i].position = b->mesh.points[place.by[FBX_BY_POINT]];
            b->ring[i].vertex = find_or_add_vertex(&b->mesh, vertex_at(b, &place));
        }
        if (!trp_fbx_triangulate(b->ring, face->corner_count, part->indices + part->index_count, &scene->ear_effort))
            TRP_TRY(trp_warn(scene->reader, "a concave polygon of %u corners is too intricate: triangulate it",
                             face->corner_count));
        part->index_count += (face->corner_count - 2) * 3;
    }
    return TRP_OK;
}

static trp_status add_vertices(const mesh_builder *b, trp_source_mesh *part)
{
    trp_reader *reader = b->mesh.scene->reader;
    const uint32_t count = part->vertex_count = b->mesh.vertex_count;
    b->mesh.scene->vertex_count += count;
    TRP_TRY(TRP_CHECK_LIMIT(reader, max_vertices, b->mesh.scene->vertex_count, "or more vertices"));
    part->positions = TRP_NEW(reader->arena, trp_vec3, count);
    part->normals = b->normals.count ? TRP_NEW(reader->arena, trp_vec3, count) : NULL;
    part->uvs = b->uvs.count ? TRP_NEW(reader->arena, float, (size_t)count * 2) : NULL;
    part->colors = b->colors.count ? TRP_NEW(reader->arena, uint8_t, (size_t)count * 4) : NULL;
    if (!part->positions || (b->normals.count && !part->normals) || (b->uvs.count && !part->uvs) ||
        (b->colors.count && !part->colors))
        return TRP_FAIL_MEMORY(reader->err);
    for (size_t i = 0; i < count; i++) {
        const fbx_vertex *vertex = &b->mesh.vertices[i];
        part->positions[i] = b->mesh.points[vertex->point];
        if (part->normals)
            part->normals[i] = vertex->normal;
        if (part->uvs)
            memcpy(&part->uvs[i * 2], vertex->uv, sizeof vertex->uv);
        if (part->colors)
            memcpy(&part->colors[i * 4], vertex->color, sizeof vertex->color);
    }
    return TRP_OK;
}

static trp_status add_part(mesh_builder *b, const polygon *faces, uint32_t face_count)
{
    fbx_mesh *mesh = &b->mesh;
    trp_reader *reader = mesh->scene->reader;
    trp_source_mesh *part = TRP_PUSH(reader->arena, &reader->source->meshes);
    if (!part)
        return TRP_FAIL_MEMORY(reader->err);
    part->node = mesh->node;
    part->flat = !trp_fbx_child(mesh->geometry->record, "LayerElementSmoothing");
    fbx_object *texture =
        b->textures.count ? nth_source(mesh, FBX_TEXTURE, number_at(b, &b->textures, faces, TRP_NONE)) : NULL;
    TRP_TRY(
        trp_fbx_read_material(mesh->scene, nth_source(mesh, FBX_MATERIAL, faces->material), texture, &part->material));
    TRP_TRY(trp_fbx_apply_culling(mesh->scene, mesh->scene->nodes.items[mesh->node].model, &part->material));
    TRP_TRY(add_triangles(b, faces, face_count, part));
    TRP_TRY(add_vertices(b, part));
    TRP_TRY(trp_fbx_add_skin(mesh, part));
    TRP_TRY(trp_fbx_add_shapes(mesh, part));
    while (mesh->vertex_count > 0)
        mesh->last_vertex[mesh->vertices[--mesh->vertex_count].point] = TRP_NONE;
    return TRP_OK;
}

static trp_status read_mesh(mesh_builder *b)
{
    TRP_TRY(read_points(b));
    TRP_TRY(read_attributes(b));
    TRP_TRY(list_polygons(b));
    TRP_TRY(trp_fbx_read_skin(&b->mesh));
    TRP_TRY(trp_fbx_read_shapes(&b->mesh));
    const polygon *faces = b->polygons.items;
    for (uint32_t first = 0, end = 0; first < b->polygons.count; first = end) {
        while (end < b->polygons.count && faces[end].material == faces[first].material)
            end++;
        TRP_TRY(add_part(b, faces + first, end - first));
    }
    return TRP_OK;
}

trp_status trp_fbx_read_meshes(fbx_scene *scene)
{
    trp_reader *reader = scene->reader;
    scene->ear_effort =
        INT64_C(1) << 26; /* a fraction of a second, and enough for thousands of corners in one polygon */
    for (uint32_t i = 0; i < scene->nodes.count; i++) {
        const fbx_node *node = &scene->nodes.items[i];
        if (!node->geometry)
            continue;
        trp_arena arena = trp_arena_make(&reader->scratch->allocator);
        mesh_builder builder = {.mesh = {.scene = scene, .arena = &arena, .node = i, .geometry = node->geometry}};
        const trp_status status = read_mesh(&builder);
        trp_arena_free(&arena);
        if (status != TRP_OK) {
            trp_error_prefix(reader->err, "mesh '%.*s'", FBX_QUOTE(node->model->name));
            return status;
        }
        trp_report_progress(reader, "reading meshes", (double)(i + 1) / scene->nodes.count);
    }
    return TRP_OK;
}
