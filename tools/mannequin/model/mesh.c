#include "mesh.h"

#include <assert.h>
#include <stdlib.h>

#include "motion_math.h"
#include "surface.h"

/* One part on its way into the mesh, on one side of the body. */
typedef struct placement {
    const part *shape;
    surface grid;
    trp_transform anchor;
    side body_side;
    uint32_t first_vertex;
} placement;

static bool is_pole(const surface *grid, uint32_t row)
{
    return row == 0 || row == grid->rings - 1;
}

/* From a point's neighbour on one side of its ring to the neighbour on the other. */
static trp_vec3 around_ring(const surface *grid, uint32_t row, uint32_t column)
{
    const trp_vec3 *points = grid->points[row];
    return trp_vec3_sub(points[(column + 1) % grid->sides], points[(column + grid->sides - 1) % grid->sides]);
}

/* The area-weighted normal of the faces round a point. */
static trp_vec3 normal_at(const surface *grid, uint32_t row, uint32_t column)
{
    const trp_vec3 centre = grid->points[row][column];
    if (is_pole(grid, row)) {
        const trp_vec3 *rim = grid->points[row == 0 ? 1 : row - 1];
        trp_vec3 sum = {0, 0, 0};
        for (uint32_t i = 0; i < grid->sides; i++)
            sum = trp_vec3_add(sum, trp_vec3_cross(trp_vec3_sub(rim[i], centre), trp_vec3_sub(rim[i + 1], centre)));
        return trp_vec3_normalize(trp_vec3_scale(sum, row == 0 ? -1.0F : 1.0F));
    }
    const trp_vec3 around = around_ring(grid, row, column);
    const trp_vec3 along = trp_vec3_sub(grid->points[row + 1][column], grid->points[row - 1][column]);
    return trp_vec3_normalize(trp_vec3_cross(around, along));
}

/* The direction of rising u. A pole has none, and borrows its rim's. */
static trp_vec3 tangent_at(const surface *grid, uint32_t row, uint32_t column, trp_vec3 normal)
{
    if (is_pole(grid, row))
        row = row == 0 ? 1 : row - 1;
    const trp_vec3 around = around_ring(grid, row, column);
    return trp_vec3_normalize(trp_vec3_cross(trp_vec3_cross(normal, around), normal));
}

static void skin_vertex(mesh *out, uint32_t vertex, const placement *at, float along)
{
    const band *bands = at->shape->bands;
    uint32_t used = 0;
    float remaining = 1;
    for (uint32_t i = 0; remaining > 0; i++) {
        const bool is_last = i + 1 == PART_MAX_BANDS || bands[i + 1].owner == JOINT_ROOT;
        const float passed_on = is_last ? 0 : ease(bands[i + 1].from, bands[i + 1].to, along);
        const joint owner = bands[i].owner == JOINT_ROOT ? at->shape->anchor : bands[i].owner;
        if (passed_on < 1) {
            assert(used < MESH_INFLUENCES);
            out->joints[vertex][used] = (uint8_t)joint_on_side(owner, at->body_side);
            out->weights[vertex][used++] = remaining * (1 - passed_on);
        }
        remaining *= passed_on;
    }
}

static trp_vec3 direction_in_model(const placement *at, trp_vec3 direction)
{
    return point_on_side(trp_quat_rotate(at->anchor.rotation, direction), at->body_side);
}

static void add_vertex(mesh *out, const placement *at, uint32_t row, uint32_t column)
{
    assert(out->vertex_count < MESH_MAX_VERTICES);
    const uint32_t vertex = out->vertex_count++;
    const surface *grid = &at->grid;
    const trp_vec3 normal = normal_at(grid, row, column);
    const trp_vec3 tangent = direction_in_model(at, tangent_at(grid, row, column, normal));
    out->positions[vertex] = point_on_side(rigid_point(at->anchor, grid->points[row][column]), at->body_side);
    out->normals[vertex] = direction_in_model(at, normal);
    out->tangents[vertex][0] = tangent.x;
    out->tangents[vertex][1] = tangent.y;
    out->tangents[vertex][2] = tangent.z;
    out->tangents[vertex][3] = at->body_side == SIDE_LEFT ? 1.0F : -1.0F;
    out->uvs[vertex][0] = grid->column_x[column] / ATLAS_SIZE;
    out->uvs[vertex][1] = grid->row_y[row] / ATLAS_SIZE;
    skin_vertex(out, vertex, at, at->shape->rings[row].along);
}

static uint16_t vertex_index(const placement *at, uint32_t row, uint32_t column)
{
    if (row == 0)
        return (uint16_t)at->first_vertex;
    const uint32_t row_start = at->first_vertex + 1 + (row - 1) * (at->grid.sides + 1);
    return (uint16_t)(is_pole(&at->grid, row) ? row_start : row_start + column);
}

static void add_triangle(mesh *out, side body_side, uint16_t a, uint16_t b, uint16_t c)
{
    if (a == b || b == c || c == a)
        return;
    assert(out->index_count + 3 <= MESH_MAX_INDICES);
    out->indices[out->index_count++] = a;
    out->indices[out->index_count++] = body_side == SIDE_LEFT ? b : c;
    out->indices[out->index_count++] = body_side == SIDE_LEFT ? c : b;
}

static void add_part(mesh *out, const part *shape, side body_side)
{
    const pose rest = rest_pose();
    const placement at = {shape, surface_of(shape), pose_in_model(&rest, shape->anchor), body_side, out->vertex_count};
    for (uint32_t row = 0; row < at.grid.rings; row++) {
        /* A pole is one vertex, not one per column: a simplifier could never move those. */
        if (is_pole(&at.grid, row)) {
            add_vertex(out, &at, row, at.grid.sides / 2);
            continue;
        }
        for (uint32_t column = 0; column <= at.grid.sides; column++)
            add_vertex(out, &at, row, column);
    }
    for (uint32_t row = 0; row + 1 < at.grid.rings; row++) {
        for (uint32_t column = 0; column < at.grid.sides; column++) {
            const uint16_t low = vertex_index(&at, row, column);
            const uint16_t high = vertex_index(&at, row + 1, column + 1);
            add_triangle(out, body_side, low, vertex_index(&at, row, column + 1), high);
            add_triangle(out, body_side, low, high, vertex_index(&at, row + 1, column));
        }
    }
}

mesh *mesh_create(const part_list *list)
{
    mesh *out = calloc(1, sizeof *out);
    if (!out)
        return NULL;
    for (size_t i = 0; i < list->count; i++) {
        add_part(out, &list->parts[i], SIDE_LEFT);
        if (list->parts[i].paired)
            add_part(out, &list->parts[i], SIDE_RIGHT);
    }
    return out;
}
