#include "bake/mesh/weld.h"

#include <string.h>

#include <meshoptimizer.h>

#include "base/math3d.h"

_Static_assert(sizeof(trp_surface_point) == 64, "no padding");

static uint64_t digest(uint64_t hash, const void *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)data)[i]) * UINT64_C(0x100000001B3);
    return hash;
}

static uint64_t digest_skin(const trp_vertex_skin *skin, uint32_t vertex)
{
    const uint64_t hash = digest(UINT64_C(0xCBF29CE484222325), &skin->influences[(size_t)vertex * skin->influence_sets],
                                 skin->influence_sets * sizeof *skin->influences);
    if (!skin->morph_starts)
        return hash;
    const uint32_t first = skin->morph_starts[vertex];
    return digest(hash, &skin->morph_deltas[first],
                  (skin->morph_starts[vertex + 1] - first) * sizeof *skin->morph_deltas);
}

static bool is_zero(trp_vec3 v)
{
    return trp_vec3_dot(v, v) == 0;
}

static float finite_or_zero(float value)
{
    return isfinite(value) ? value : 0;
}

/* A normal or tangent that is absent or unusable is left zero. */
static trp_surface_point read_point(const trp_source_mesh *mesh, const trp_vertex_skin *skin, size_t vertex)
{
    trp_surface_point point = {.position = mesh->positions[vertex],
                               .color = {255, 255, 255, 255},
                               .skin_digest = digest_skin(skin, (uint32_t)vertex)};
    if (mesh->normals)
        point.normal = trp_vec3_normalize(mesh->normals[vertex]);
    if (mesh->normals && mesh->tangents) {
        const float *tangent = &mesh->tangents[4 * vertex];
        point.tangent = trp_vec3_normalize((trp_vec3){tangent[0], tangent[1], tangent[2]});
        point.handedness = tangent[3] < 0 ? -1.0F : 1.0F;
    }
    for (size_t i = 0; mesh->uvs && i < 2; i++)
        point.uv[i] = finite_or_zero(mesh->uvs[2 * vertex + i]);
    if (mesh->colors)
        memcpy(point.color, &mesh->colors[4 * vertex], sizeof point.color);
    if (mesh->dual_quaternion_shares)
        point.dual_quaternion_share = trp_clamp(mesh->dual_quaternion_shares[vertex], 0, 1);
    return point;
}

/* Twice the triangle's area long. */
static trp_vec3 face_normal(const trp_surface_point corners[3])
{
    return trp_vec3_cross(trp_vec3_sub(corners[1].position, corners[0].position),
                          trp_vec3_sub(corners[2].position, corners[0].position));
}

/* `places` is room for an index per corner. */
static trp_status fill_normals(const trp_reader *reader, const trp_source_mesh *mesh, trp_surface_point *corners,
                               uint32_t *places)
{
    const uint32_t count = mesh->index_count;
    uint32_t first_missing = 0;
    while (first_missing < count && !is_zero(corners[first_missing].normal))
        first_missing++;
    if (first_missing == count)
        return TRP_OK;

    const struct meshopt_Stream positions = {&corners->position, sizeof corners->position, sizeof *corners};
    trp_vec3 *sums =
        TRP_NEW(reader->scratch, trp_vec3, meshopt_generateVertexRemapMulti(places, NULL, count, count, &positions, 1));
    if (!sums)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < count; i++)
        sums[places[i]] = trp_vec3_add(sums[places[i]], face_normal(&corners[i - i % 3]));
    for (uint32_t i = 0; i < count; i++) {
        if (!is_zero(corners[i].normal))
            continue;
        const trp_vec3 normal = trp_vec3_normalize(mesh->flat ? face_normal(&corners[i - i % 3]) : sums[places[i]]);
        corners[i].normal = is_zero(normal) ? (trp_vec3){0, 1, 0} : normal;
    }
    return TRP_OK;
}

/* Twice the triangle's signed area in the image. v runs down it, so that is negative unless the UVs are mirrored. */
static float uv_area(const trp_surface_point *a, const trp_surface_point *b, const trp_surface_point *c)
{
    return (b->uv[0] - a->uv[0]) * (c->uv[1] - a->uv[1]) - (c->uv[0] - a->uv[0]) * (b->uv[1] - a->uv[1]);
}

/* Set before welding, so that the two sides of a mirrored seam keep their own tangents. */
static void fill_handedness(trp_surface_point *corners, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const trp_surface_point *triangle = &corners[i - i % 3];
        if (is_zero(corners[i].tangent))
            corners[i].handedness = uv_area(&triangle[0], &triangle[1], &triangle[2]) > 0 ? -1.0F : 1.0F;
    }
}

/* The way u grows at corner a, as long as that corner's angle. */
static trp_vec3 corner_tangent(const trp_surface_point *a, const trp_surface_point *b, const trp_surface_point *c)
{
    const trp_vec3 to_b = trp_vec3_sub(b->position, a->position), to_c = trp_vec3_sub(c->position, a->position);
    const trp_vec3 along_u =
        trp_vec3_sub(trp_vec3_scale(to_b, c->uv[1] - a->uv[1]), trp_vec3_scale(to_c, b->uv[1] - a->uv[1]));
    const float angle = 2 * asinf(fminf(trp_vec3_distance(trp_vec3_normalize(to_b), trp_vec3_normalize(to_c)) / 2, 1));
    return trp_vec3_scale(trp_vec3_normalize(along_u), uv_area(a, b, c) < 0 ? -angle : angle);
}

static trp_status fill_tangents(const trp_reader *reader, const trp_welded *welded)
{
    trp_vec3 *sums = TRP_NEW(reader->scratch, trp_vec3, welded->vertex_count);
    if (!sums)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < welded->index_count; i++) {
        const uint32_t *triangle = &welded->indices[i - i % 3];
        const uint32_t vertex = welded->indices[i];
        sums[vertex] =
            trp_vec3_add(sums[vertex], corner_tangent(&welded->points[vertex], &welded->points[triangle[(i + 1) % 3]],
                                                      &welded->points[triangle[(i + 2) % 3]]));
    }
    for (uint32_t i = 0; i < welded->vertex_count; i++) {
        trp_surface_point *point = &welded->points[i];
        if (is_zero(point->tangent))
            point->tangent = trp_vec3_normalize(
                trp_vec3_sub(sums[i], trp_vec3_scale(point->normal, trp_vec3_dot(sums[i], point->normal))));
        if (is_zero(point->tangent))
            point->tangent = trp_vec3_perpendicular(point->normal);
    }
    return TRP_OK;
}

void trp_weld_corners(trp_welded *welded)
{
    const uint32_t count = welded->index_count;
    meshopt_generateVertexRemap(welded->indices, NULL, count, welded->points, count, sizeof *welded->points);
    /* Vertices are numbered as they first appear, so each moves down onto a corner that is already dealt with. */
    welded->vertex_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (welded->indices[i] == welded->vertex_count) {
            welded->source_vertices[welded->vertex_count] = welded->source_vertices[i];
            welded->points[welded->vertex_count++] = welded->points[i];
        }
    }
}

trp_status trp_weld(const trp_reader *reader, const trp_source_mesh *mesh, const trp_vertex_skin *skin,
                    trp_welded *welded)
{
    const uint32_t count = mesh->index_count;
    trp_surface_point *corners = TRP_NEW(reader->scratch, trp_surface_point, count);
    uint32_t *indices = TRP_NEW(reader->scratch, uint32_t, count);
    uint32_t *source_vertices = TRP_COPY(reader->scratch, uint32_t, mesh->indices, count);
    if (!corners || !indices || !source_vertices)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < count; i++)
        corners[i] = read_point(mesh, skin, mesh->indices[i]);
    TRP_TRY(fill_normals(reader, mesh, corners, indices));
    fill_handedness(corners, count);

    *welded =
        (trp_welded){.index_count = count, .points = corners, .source_vertices = source_vertices, .indices = indices};
    trp_weld_corners(welded);
    return fill_tangents(reader, welded);
}
