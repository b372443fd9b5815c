/* Morphing runs of vertices by the few morphs that are in use, without a look at the others' deltas. */
#ifndef TRP_POSE_KERNEL_WIDE_MORPH_VERTICES_H
#define TRP_POSE_KERNEL_WIDE_MORPH_VERTICES_H

#include "pose/kernel/wide/interleave.h"
#include "pose/skin.h"

enum {
    RUN_BLOCKS = 16,
    RUN_VERTICES = RUN_BLOCKS * TRP_BLOCK_VERTICES,
    MAX_ACTIVE_MORPHS = 128
};

typedef struct active_morph {
    uint32_t next, end; /* its deltas that are still to be added */
    float weight;
} active_morph;

typedef struct active_morphs {
    uint32_t count; /* at the most, there may be more: then each vertex goes through all its own deltas */
    active_morph morphs[MAX_ACTIVE_MORPHS];
} active_morphs;

/* A vertex's deltas, in one vector. The last two floats mean nothing. */
typedef struct delta_sum {
    _Alignas(sizeof(float[8])) float floats[8];
} delta_sum;

static void find_active_morphs(const trp_skin_job *job, active_morphs *active)
{
    const trp_morph_index *index = &job->blocks->morphs;
    uint32_t count = 0;
    for (uint32_t i = 0; i < index->morph_count && count < MAX_ACTIVE_MORPHS; i++) {
        const float weight = trp_morph_weight(job, index->first_morph + i);
        if (weight != 0 && index->starts[i] != index->starts[i + 1])
            active->morphs[count++] = (active_morph){index->starts[i], index->starts[i + 1], weight};
    }
    active->count = count;
}

static bool is_morphed(const trp_skin_job *job, const active_morphs *active, uint32_t first, uint32_t end)
{
    if (active->count == MAX_ACTIVE_MORPHS)
        return job->mesh->morph_starts[first] != job->mesh->morph_starts[end];
    for (const active_morph *morph = active->morphs; morph != active->morphs + active->count; morph++) {
        if (morph->next != morph->end && job->blocks->morphs.vertices[morph->next] < end)
            return true;
    }
    return false;
}

TRP_VECTOR void add_deltas(trp_morph_index index, active_morph *morph, size_t first, uint32_t end, delta_sum *sums)
{
    const trp_wf weight = trp_wf_splat(morph->weight);
    size_t i = morph->next;
    for (const size_t last = morph->end; i != last && index.vertices[i] < end; i++) {
        float *sum = sums[index.vertices[i] - first].floats;
        trp_wf_store(sum, trp_wf_madd(trp_wf_load((const float *)&index.deltas[i]), weight, trp_wf_load(sum)));
    }
    morph->next = (uint32_t)i;
}

/* Takes the runs in order. Returns the blocks of the vertices from `first` up to `end`, which are in `room` if any is
 * morphed. */
static const trp_block_vertices *morph_run(const trp_skin_job *job, active_morphs *active, uint32_t first, uint32_t end,
                                           trp_block_vertices room[RUN_BLOCKS])
{
    const trp_block_vertices *rest = &job->blocks->vertices[first / TRP_BLOCK_VERTICES];
    if (!is_morphed(job, active, first, end))
        return rest;
    delta_sum sums[RUN_VERTICES] = {0};
    if (active->count < MAX_ACTIVE_MORPHS) {
        for (uint32_t i = 0; i < active->count; i++)
            add_deltas(job->blocks->morphs, &active->morphs[i], first, end, sums);
    } else {
        for (uint32_t vertex = first; vertex < end; vertex++) {
            const trp_vertex_delta sum = trp_morph_vertex(job, vertex);
            memcpy(&sums[vertex - first], &sum, sizeof sum);
        }
    }
    for (size_t block = 0; block < trp_group_count(end - first); block++) {
        const float *floats = (const float *)&sums[block * TRP_BLOCK_VERTICES];
        trp_wf deltas[8];
        gather(floats, 8, deltas);
        gather(floats + 4, 8, deltas + 4);
        TRP_UNROLLED
        for (uint32_t c = 0; c < 6; c++)
            store_plane((float *)&room[block], c, trp_wf_add(load_plane((const float *)&rest[block], c), deltas[c]));
    }
    return room;
}

#endif
