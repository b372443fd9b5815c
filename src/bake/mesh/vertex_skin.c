#include "bake/mesh/vertex_skin.h"

#include <stdlib.h>

#include "bake/mesh/palette.h"
#include "base/math3d.h"

typedef struct share {
    uint32_t palette_index;
    float weight;
} share;

static int heaviest_first(const void *left, const void *right)
{
    const share *a = left, *b = right;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return (a->palette_index > b->palette_index) - (a->palette_index < b->palette_index);
}

static uint32_t most_influences(const trp_source_mesh *mesh)
{
    uint32_t most = 1;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const trp_influence_range range = trp_source_influences(mesh, vertex);
        uint32_t count = 0;
        for (const trp_source_influence *influence = range.first; influence != range.end; influence++)
            count += influence->weight > 0;
        most = TRP_MAX(most, count);
    }
    return most;
}

static void gather_vertex(const trp_source_mesh *mesh, uint32_t vertex, const uint32_t *palette_entries, share *shares,
                          uint32_t sets, trp_influences *out)
{
    const trp_influence_range range = trp_source_influences(mesh, vertex);
    uint32_t count = 0;
    double total = 0;
    for (const trp_source_influence *influence = range.first; influence != range.end; influence++) {
        if (influence->weight > 0) {
            shares[count++] = (share){palette_entries[influence->bone], influence->weight};
            total += influence->weight;
        }
    }
    if (count == 0) {
        shares[count++] = (share){palette_entries[mesh->bone_count], 1};
        total = 1;
    }
    qsort(shares, count, sizeof *shares, heaviest_first);
    /* Spare places repeat the first matrix, which is in the cache already. */
    for (uint32_t i = 0; i < sets * 4; i++) {
        out[i / 4].palette_index[i % 4] = (uint16_t)shares[i < count ? i : 0].palette_index;
        out[i / 4].weight[i % 4] = i < count ? (float)(shares[i].weight / total) : 0;
    }
}

static trp_status gather_influences(trp_reader *reader, const trp_source_mesh *mesh, const uint32_t *palette_entries,
                                    trp_vertex_skin *skin)
{
    const uint32_t most = most_influences(mesh);
    const uint32_t sets = (most + 3) / 4;
    /* One heavily weighted vertex makes room for as many weights in all the others. */
    TRP_TRY(trp_reserve_decompressed(reader, (uint64_t)TRP_MAX(mesh->vertex_count, mesh->index_count) * (sets - 1) *
                                                 sizeof(trp_influences)));
    share *shares = TRP_NEW(reader->scratch, share, most);
    skin->influence_sets = sets;
    trp_influences *influences =
        shares ? TRP_NEW(reader->scratch, trp_influences, (size_t)mesh->vertex_count * sets) : NULL;
    if (!influences)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        gather_vertex(mesh, vertex, palette_entries, shares, sets, &influences[(size_t)vertex * sets]);
    skin->influences = influences;
    return TRP_OK;
}

/* Adds each vertex's number of deltas to next[vertex], and stores them there on the way if there is room. */
static uint64_t scatter_deltas(const trp_source_mesh *mesh, uint32_t *next, trp_morph_delta *room)
{
    uint64_t total = 0;
    for (uint32_t t = 0; t < mesh->targets.count; t++) {
        const trp_source_target *target = &mesh->targets.items[t];
        for (uint32_t i = 0; i < target->count; i++) {
            const trp_vec3 none = {0, 0, 0};
            const trp_morph_delta delta = {target->morph, target->positions ? target->positions[i] : none,
                                           target->normals ? target->normals[i] : none};
            if (trp_vec3_dot(delta.position, delta.position) == 0 && trp_vec3_dot(delta.normal, delta.normal) == 0)
                continue;
            const uint32_t place = next[target->vertices ? target->vertices[i] : i]++;
            if (room)
                room[place] = delta;
            total++;
        }
    }
    return total;
}

static trp_status gather_morphs(const trp_reader *reader, const trp_source_mesh *mesh, trp_vertex_skin *skin)
{
    /* Counted two places up and summed, starts[v + 1] is where vertex v begins; storing then moves it to v's end. */
    uint32_t *starts = TRP_NEW(reader->scratch, uint32_t, (size_t)mesh->vertex_count + 2);
    if (!starts)
        return TRP_FAIL_MEMORY(reader->err);
    const uint64_t total = scatter_deltas(mesh, starts + 2, NULL);
    if (total == 0)
        return TRP_OK;
    trp_morph_delta *deltas = total <= UINT32_MAX ? TRP_NEW(reader->scratch, trp_morph_delta, (size_t)total) : NULL;
    if (!deltas)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        starts[vertex + 2] += starts[vertex + 1];
    scatter_deltas(mesh, starts + 1, deltas);
    skin->morph_deltas = deltas;
    skin->morph_starts = starts;
    return TRP_OK;
}

trp_status trp_gather_vertex_skin(trp_reader *reader, const trp_source_mesh *mesh, const uint32_t *palette_entries,
                                  trp_vertex_skin *skin)
{
    *skin = (trp_vertex_skin){0};
    TRP_TRY(gather_influences(reader, mesh, palette_entries, skin));
    return gather_morphs(reader, mesh, skin);
}
