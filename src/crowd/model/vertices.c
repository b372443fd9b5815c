/* Packs a part's vertices. */
#include <string.h>

#include "base/math3d.h"
#include "crowd/model/model_builder.h"

enum {
    FULL_WEIGHT = 0xFFFF
};

static uint32_t pack_snorms(float low, float high)
{
    return (uint16_t)lrintf(trp_clamp(low, -1, 1) * 32767) | (uint32_t)lrintf(trp_clamp(high, -1, 1) * 32767) << 16;
}

static trp_cell pack_axes(const trp_model_part *part, size_t vertex)
{
    static const float NO_TANGENT[4] = {1, 0, 0, 1};
    const trp_mesh *mesh = part->mesh;
    const trp_vec3 normal = mesh->normals[vertex];
    const float *tangent = mesh->tangents ? &mesh->tangents[4 * vertex] : NO_TANGENT;
    return (trp_cell){{pack_snorms(normal.x, normal.y), pack_snorms(normal.z, tangent[3]),
                       pack_snorms(tangent[0], tangent[1]),
                       pack_snorms(tangent[2], part->mirrored_at_rest ? -1.0F : 1.0F)}};
}

static trp_cell pack_paint(const trp_mesh *mesh, size_t vertex)
{
    trp_cell paint = {{0, 0, UINT32_MAX}};
    if (mesh->uvs)
        memcpy(paint.floats, &mesh->uvs[2 * vertex], 2 * sizeof(float));
    if (mesh->colors)
        memcpy(&paint.words[2], &mesh->colors[4 * vertex], 4);
    return paint;
}

/* Palettes are in world space, so weights that missed 1 would pull a far character towards the origin. Each weight is
 * therefore the step between two rounded running totals, which end at exactly FULL_WEIGHT. */
static void pack_influences(const trp_model_builder *builder, const trp_influences *sets, uint32_t set_count,
                            trp_cell *first_set, trp_cell *further_sets)
{
    double total = 0, running = 0;
    for (uint32_t i = 0; i < 4 * set_count; i++)
        total += fmaxf(sets[i / 4].weight[i % 4], 0);
    uint32_t given = 0;
    for (uint32_t i = 0; i < 4 * set_count && total > 0; i++) {
        running += fmaxf(sets[i / 4].weight[i % 4], 0);
        const uint32_t weight = (uint32_t)lrint(running / total * FULL_WEIGHT) - given;
        given += weight;
        /* A set's first matrix is always read, so an entry with no weight names one that is certainly posed. */
        const uint32_t binding = weight ? sets[i / 4].palette_index[i % 4] : sets[0].palette_index[0];
        trp_cell *set = i < 4 ? first_set : &further_sets[i / 4 - 1];
        set->words[i % 4] = builder->palette_places[binding] | weight << 16;
    }
}

static uint32_t count_further_sets(const trp_influences *sets, uint32_t set_count)
{
    uint32_t count = set_count - 1;
    while (count > 0 && sets[count].weight[0] == 0)
        count--;
    return count;
}

static void pack_morph_deltas(const trp_morph_delta *deltas, uint32_t count, trp_cell *cells)
{
    for (size_t i = 0; i < count; i++) {
        memcpy(cells[2 * i].floats, &deltas[i].position, sizeof(trp_vec3));
        cells[2 * i].words[3] = deltas[i].morph;
        memcpy(cells[2 * i + 1].floats, &deltas[i].normal, sizeof(trp_vec3));
    }
}

static trp_status pack_vertex(trp_model_builder *builder, const trp_model_part *part, uint32_t vertex)
{
    const trp_mesh *mesh = part->mesh;
    const trp_influences *sets = &mesh->influences[(size_t)vertex * mesh->influence_sets];
    const uint32_t further_count = count_further_sets(sets, mesh->influence_sets);
    const uint32_t delta_count = mesh->morph_starts ? mesh->morph_starts[vertex + 1] - mesh->morph_starts[vertex] : 0;
    const float share = mesh->dual_quaternion_shares ? mesh->dual_quaternion_shares[vertex] : 0;

    uint32_t extras = 0;
    if (further_count > 0 || delta_count > 0 || share > 0) {
        TRP_TRY(trp_model_reserve(builder, 1 + further_count + 2 * (uint64_t)delta_count, &extras));
        builder->cells[extras] = (trp_cell){{further_count, 0, delta_count}};
        builder->cells[extras].floats[1] = share;
        builder->model->has_extras = true;
    }
    if (delta_count > 0)
        pack_morph_deltas(&mesh->morph_deltas[mesh->morph_starts[vertex]], delta_count,
                          &builder->cells[extras + 1 + further_count]);

    trp_cell *cells = &builder->cells[builder->model->layout.vertices + (part->first_vertex + vertex) * VERTEX_CELLS];
    memcpy(cells[0].floats, &mesh->positions[vertex], sizeof(trp_vec3));
    cells[0].words[3] = part->source_mesh | part->material << 16;
    pack_influences(builder, sets, 1 + further_count, &cells[1], &builder->cells[extras + 1]);
    cells[2] = pack_axes(part, vertex);
    cells[3] = pack_paint(mesh, vertex);
    cells[3].words[3] = extras;
    return TRP_OK;
}

trp_status trp_build_vertices(trp_model_builder *builder, const trp_model_part *part)
{
    for (uint32_t vertex = 0; vertex < part->mesh->vertex_count; vertex++)
        TRP_TRY(pack_vertex(builder, part, vertex));
    return TRP_OK;
}
