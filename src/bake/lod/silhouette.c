/* Descends on the squared difference between blurred silhouettes, which is what a distant viewer sees. Its gradient
 * pushes each outline edge outwards by the blurred difference there. */
#include "bake/lod/silhouette.h"

#include <string.h>

#include <meshoptimizer.h>

enum {
    SIDE = TRP_RENDER_SIDE,
    FEWEST_ROUNDS = 3,
    MOST_ROUNDS = 24,
    TRIANGLE_ROUNDS = 4000, /* the effort spent on a level, so coarse ones, which need it, get the most */
    TENT_PIXELS = 4         /* a strip of width d blurs to a ridge of height d / this */
};

#define SWELL_GAIN 0.4F

typedef struct pull {
    trp_vec3 sum; /* before skinning */
    float weight;
} pull;

typedef struct fit {
    const trp_asset *asset;
    trp_lod_mesh *lod;
    trp_render *render;
    float *shortfall, *spare;             /* per pixel: the reference views' coverage less the mesh's */
    uint32_t *place_of_vertex;            /* vertices on either side of a seam share a place, and move as one */
    pull *pulls;                          /* per place */
    float swells_px[TRP_REFERENCE_VIEWS]; /* added to every push in a render, until its whole area is right too */
} fit;

/* A tent along one axis. */
static void blur(const float *from, float *to, int32_t stride)
{
    static const float taps[] = {1.0F / 16, 2.0F / 16, 3.0F / 16, 4.0F / 16};
    for (int32_t i = 3 * SIDE; i < TRP_RENDER_PIXELS - 3 * SIDE; i++) {
        to[i] = taps[3] * from[i] + taps[2] * (from[i - stride] + from[i + stride]) +
                taps[1] * (from[i - 2 * stride] + from[i + 2 * stride]) +
                taps[0] * (from[i - 3 * stride] + from[i + 3 * stride]);
    }
}

static uint32_t pixel_at(trp_vec3 point)
{
    const bool inside = point.x >= 0 && point.x < SIDE - 1 && point.y >= 0 && point.y < SIDE - 1;
    return inside ? (uint32_t)(point.y + 0.5F) * SIDE + (uint32_t)(point.x + 0.5F) : 0;
}

static void pull_vertex(const fit *job, const trp_shot *shot, uint32_t vertex, trp_vec3 push_px, float weight)
{
    const trp_mat34 to_pixels = trp_mat34_mul(&shot->to_pixels, &job->render->skins[vertex]);
    const trp_vec3 axis = trp_mat34_column(&to_pixels, 0);
    const trp_vec3 push =
        trp_vec3_scale(trp_mat34_transposed_direction(&to_pixels, push_px), 1 / trp_vec3_dot(axis, axis));
    if (trp_vec3_is_finite(push)) {
        pull *total = &job->pulls[job->place_of_vertex[vertex]];
        *total = (pull){trp_vec3_add(total->sum, push), total->weight + weight};
    }
}

/* The triangle lies to the left of the way from `first` to `second`. */
static void pull_edge(const fit *job, const trp_shot *shot, float swell_px, uint32_t first, uint32_t second)
{
    const trp_vec3 a = job->render->projected[first], b = job->render->projected[second];
    const trp_vec3 across = {b.y - a.y, a.x - b.x, 0};
    const float length = trp_vec3_length(across);
    if (!(length > 1e-3F && length < 2 * SIDE))
        return;
    const trp_vec3 outward = trp_vec3_scale(across, 1 / length);
    const uint32_t steps = 1 + (uint32_t)length;
    float push[2] = {0}, weight[2] = {0};
    for (uint32_t i = 0; i < steps; i++) {
        const float t = ((float)i + 0.5F) / (float)steps;
        const trp_vec3 point = trp_vec3_lerp(a, b, t);
        if (job->render->first_corner[pixel_at(trp_vec3_add(point, trp_vec3_scale(outward, 0.7F)))] != TRP_NONE)
            continue;
        const float wanted_px = job->shortfall[pixel_at(point)] * TENT_PIXELS + swell_px;
        const float shares[] = {(1 - t) * length / (float)steps, t * length / (float)steps};
        for (uint32_t end = 0; end < 2; end++) {
            push[end] += wanted_px * shares[end];
            weight[end] += shares[end];
        }
    }
    if (weight[0] == 0)
        return;
    pull_vertex(job, shot, first, trp_vec3_scale(outward, push[0]), weight[0]);
    pull_vertex(job, shot, second, trp_vec3_scale(outward, push[1]), weight[1]);
}

static void compare_reference(const fit *job, const trp_reference_view *reference, float *swell_px)
{
    const trp_lod_mesh *lod = job->lod;
    const uint32_t *covering = job->render->first_corner;
    trp_render_mesh(job->asset, lod, &reference->shot, job->render);
    int32_t missing = 0, crossings = 0;
    for (uint32_t i = SIDE; i < TRP_RENDER_PIXELS; i++) {
        const bool covered = covering[i] != TRP_NONE;
        const int32_t difference = (reference->mesh[i] != TRP_NONE) - covered;
        job->shortfall[i] = (float)difference;
        missing += difference;
        crossings += (covered != (covering[i - 1] != TRP_NONE)) + (covered != (covering[i - SIDE] != TRP_NONE));
    }
    *swell_px += SWELL_GAIN * (float)missing / (float)(crossings + 1);
    blur(job->shortfall, job->spare, 1);
    blur(job->spare, job->shortfall, SIDE);

    for (uint32_t corner = 0; corner < lod->index_count; corner += 3) {
        const bool winding = trp_render_area(lod, job->render, corner) > 0;
        for (uint32_t i = 0; i < 3 && (winding || trp_is_double_sided(job->asset, lod, corner)); i++)
            pull_edge(job, &reference->shot, *swell_px, lod->indices[corner + i],
                      lod->indices[corner + (i + (winding ? 1 : 2)) % 3]);
    }
}

static void move_vertices(const fit *job, const trp_lod_mesh_vertex *start, float reach_m)
{
    /* A vertex that shows on little outline moves less, since its few pixels are mostly noise. */
    const float doubt_px = 4;
    for (uint32_t v = 0; v < job->lod->vertex_count; v++) {
        trp_lod_mesh_vertex *vertex = &job->lod->vertices[v];
        const pull *total = &job->pulls[job->place_of_vertex[v]];
        const trp_vec3 step = trp_vec3_scale(total->sum, 1 / (total->weight + doubt_px));
        const trp_vec3 offset = trp_vec3_sub(trp_vec3_add(vertex->position, step), start[v].position);
        const float offset_m = trp_vec3_length(trp_mat34_direction(&job->render->skins[v], offset));
        const trp_vec3 moved =
            trp_vec3_add(start[v].position, trp_vec3_scale(offset, offset_m > reach_m ? reach_m / offset_m : 1));
        if (trp_vec3_is_finite(moved))
            vertex->position = moved;
    }
}

trp_status trp_fit_silhouette(const trp_reader *reader, const trp_asset *asset, const trp_reference_view *references,
                              float reach_m, trp_lod_mesh *lod)
{
    fit job = {.asset = asset,
               .lod = lod,
               .shortfall = TRP_NEW(reader->scratch, float, TRP_RENDER_PIXELS),
               .spare = TRP_NEW(reader->scratch, float, TRP_RENDER_PIXELS),
               .place_of_vertex = TRP_NEW(reader->scratch, uint32_t, lod->vertex_count),
               .pulls = TRP_NEW(reader->scratch, pull, lod->vertex_count)};
    const trp_lod_mesh_vertex *start = TRP_COPY(reader->scratch, trp_lod_mesh_vertex, lod->vertices, lod->vertex_count);
    if (!job.shortfall || !job.spare || !job.place_of_vertex || !job.pulls || !start)
        return TRP_FAIL_MEMORY(reader->err);
    TRP_TRY(trp_make_render(reader, lod, &job.render));

    const struct meshopt_Stream place[] = {{&start->mesh, sizeof start->mesh, sizeof *start},
                                           {&start->position, sizeof start->position, sizeof *start}};
    meshopt_generateVertexRemapMulti(job.place_of_vertex, lod->indices, lod->index_count, lod->vertex_count, place,
                                     TRP_COUNT_OF(place));

    const uint32_t rounds = TRP_MIN(FEWEST_ROUNDS + 3 * TRIANGLE_ROUNDS / lod->index_count, MOST_ROUNDS);
    for (uint32_t round = 0; round < rounds; round++) {
        memset(job.pulls, 0, lod->vertex_count * sizeof *job.pulls);
        for (uint32_t reference = 0; reference < TRP_REFERENCE_VIEWS; reference++)
            compare_reference(&job, &references[reference], &job.swells_px[reference]);
        move_vertices(&job, start, reach_m);
    }
    return TRP_OK;
}
