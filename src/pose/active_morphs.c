#include "pose/active_morphs.h"

#include <string.h>

#include "base/math3d.h"

enum {
    LOOK_AHEAD = 8 /* deltas; one morph's lie far apart in memory */
};

void trp_find_active_morphs(const trp_skin_job *job, trp_active_morphs *active)
{
    const trp_mesh *mesh = job->mesh;
    const trp_morph_index *index = job->morph_index;
    active->count = 0;
    active->too_many = mesh->morph_starts && !index;
    if (!mesh->morph_starts || !index)
        return;
    uint64_t delta_count = 0;
    for (uint32_t i = 0; i < index->morph_count && !active->too_many; i++) {
        const uint32_t morph = index->first_morph + i;
        const float weight = job->morph_weights ? job->morph_weights[morph] : job->morphs[morph].rest_weight;
        if (weight == 0 || index->starts[i] == index->starts[i + 1])
            continue;
        active->morphs[active->count++] =
            (trp_active_morph){&index->places[index->starts[i]], &index->places[index->starts[i + 1]], weight};
        delta_count += index->starts[i + 1] - index->starts[i];
        active->too_many =
            active->count == TRP_MAX_ACTIVE_MORPHS || 2 * delta_count > mesh->morph_starts[mesh->vertex_count];
    }
}

bool trp_run_is_morphed(const trp_skin_job *job, const trp_active_morphs *active, uint32_t first, uint32_t count)
{
    if (active->too_many)
        return job->mesh->morph_starts[first] != job->mesh->morph_starts[first + count];
    for (const trp_active_morph *morph = active->morphs; morph < active->morphs + active->count; morph++) {
        if (morph->next != morph->end && morph->next->vertex < first + count)
            return true;
    }
    return false;
}

void trp_morph_run(const trp_skin_job *job, trp_active_morphs *active, uint32_t first, uint32_t count,
                   trp_vec3 *positions, trp_vec3 *normals)
{
    if (active->too_many) {
        for (uint32_t i = 0; i < count; i++)
            trp_morph_vertex(job, first + i, &positions[i], &normals[i]);
        return;
    }
    memcpy(positions, &job->mesh->positions[first], count * sizeof *positions);
    memcpy(normals, &job->mesh->normals[first], count * sizeof *normals);
    const trp_morph_delta *deltas = job->mesh->morph_deltas;
    for (trp_active_morph *morph = active->morphs; morph < active->morphs + active->count; morph++) {
        const trp_active_morph held = *morph;
        const trp_delta_place *place = held.next;
        for (; place != held.end && place->vertex < first + count; place++) {
            if (held.end - place > LOOK_AHEAD)
                TRP_PREFETCH(&deltas[place[LOOK_AHEAD].delta]);
            const trp_morph_delta delta = deltas[place->delta];
            const size_t i = place->vertex - first;
            positions[i] = trp_vec3_add(positions[i], trp_vec3_scale(delta.position, held.weight));
            normals[i] = trp_vec3_add(normals[i], trp_vec3_scale(delta.normal, held.weight));
        }
        morph->next = place;
    }
}
