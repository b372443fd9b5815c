#include "bake/lod/distance.h"

#include <float.h>

/* Of a vertex and a triangle. It bounds the work, whatever the sizes. */
#define MOST_PAIRS 2e8

typedef struct ball {
    trp_vec3 centre;
    float radius;
} ball;

typedef struct surface {
    const trp_lod_mesh *lod;
    const trp_vec3 *positions;
    const ball *balls; /* one around each triangle */
} surface;

static float distance_to_segment(trp_vec3 point, trp_vec3 a, trp_vec3 b)
{
    const trp_vec3 along = trp_vec3_sub(b, a);
    const float t = trp_vec3_dot(trp_vec3_sub(point, a), along) / fmaxf(trp_vec3_dot(along, along), FLT_MIN);
    return trp_vec3_distance(point, trp_vec3_lerp(a, b, trp_clamp(t, 0, 1)));
}

static float distance_to_triangle(trp_vec3 point, const surface *to, uint32_t triangle)
{
    const uint32_t *index = &to->lod->indices[3 * triangle];
    const trp_vec3 corners[] = {to->positions[index[0]], to->positions[index[1]], to->positions[index[2]]};
    const trp_vec3 normal =
        trp_vec3_normalize(trp_vec3_cross(trp_vec3_sub(corners[1], corners[0]), trp_vec3_sub(corners[2], corners[0])));
    float nearest_edge = FLT_MAX;
    bool above = true;
    for (uint32_t i = 0; i < 3; i++) {
        const trp_vec3 a = corners[i], b = corners[(i + 1) % 3];
        if (trp_vec3_dot(trp_vec3_cross(trp_vec3_sub(b, a), trp_vec3_sub(point, a)), normal) <= 0) {
            above = false;
            nearest_edge = fminf(nearest_edge, distance_to_segment(point, a, b));
        }
    }
    return above ? fabsf(trp_vec3_dot(trp_vec3_sub(point, corners[0]), normal)) : nearest_edge;
}

/* A vertex stops searching once it cannot be the farthest, and starts where its neighbour stopped. */
static float farthest_vertex(const surface *from, const surface *to, float farthest)
{
    const uint32_t triangle_count = to->lod->index_count / 3;
    const uint32_t stride = 1 + (uint32_t)((double)from->lod->vertex_count * triangle_count / MOST_PAIRS);
    uint32_t start = 0;
    for (uint32_t v = 0; v < from->lod->vertex_count; v += stride) {
        const trp_vec3 point = from->positions[v];
        float nearest = distance_to_triangle(point, to, start);
        for (uint32_t tried = 1, t = start; tried < triangle_count && nearest > farthest; tried++) {
            t = t + 1 == triangle_count ? 0 : t + 1;
            const trp_vec3 offset = trp_vec3_sub(point, to->balls[t].centre);
            const float reach = nearest + to->balls[t].radius;
            const float distance =
                trp_vec3_dot(offset, offset) < reach * reach ? distance_to_triangle(point, to, t) : FLT_MAX;
            if (distance < nearest) {
                nearest = distance;
                start = t;
            }
        }
        farthest = fmaxf(farthest, nearest);
    }
    return farthest;
}

static trp_status make_surface(const trp_reader *reader, const trp_lod_mesh *lod, const trp_mat34 *palette,
                               surface *made)
{
    const trp_vec3 *positions = trp_lod_mesh_positions(reader, lod, palette);
    ball *balls = TRP_NEW(reader->scratch, ball, lod->index_count / 3);
    if (!positions || !balls)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < lod->index_count; i++)
        balls[i / 3].centre = trp_vec3_add(balls[i / 3].centre, trp_vec3_scale(positions[lod->indices[i]], 1.0F / 3));
    for (uint32_t i = 0; i < lod->index_count; i++)
        balls[i / 3].radius =
            fmaxf(balls[i / 3].radius, trp_vec3_distance(balls[i / 3].centre, positions[lod->indices[i]]));
    *made = (surface){lod, positions, balls};
    return TRP_OK;
}

trp_status trp_lod_mesh_distance(const trp_reader *reader, const trp_lod_mesh *a, const trp_lod_mesh *b,
                                 const trp_mat34 *palette, float *distance_m)
{
    surface first, second;
    TRP_TRY(make_surface(reader, a, palette, &first));
    TRP_TRY(make_surface(reader, b, palette, &second));
    *distance_m = farthest_vertex(&second, &first, farthest_vertex(&first, &second, 0));
    return TRP_OK;
}
