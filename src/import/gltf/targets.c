/* Morph targets. Most move few of a mesh's vertices, so only those are kept. */
#include <string.h>

#include "import/gltf/primitive.h"

typedef struct vertex_delta {
    trp_vec3 position, normal;
    bool listed;
} vertex_delta;

/* The target in hand. Between targets, every delta is zero. */
typedef struct target_reader {
    trp_gltf_primitive *primitive;
    vertex_delta *deltas;
    uint32_t *moved;
    uint32_t moved_count;
} target_reader;

static void set_delta(target_reader *t, uint32_t vertex, bool is_normal, trp_vec3 value)
{
    vertex_delta *delta = &t->deltas[vertex];
    *(is_normal ? &delta->normal : &delta->position) = value;
    if (!delta->listed && (value.x != 0 || value.y != 0 || value.z != 0)) {
        delta->listed = true;
        t->moved[t->moved_count++] = vertex;
    }
}

static trp_status gather(target_reader *t, const json_t *attributes, bool is_normal)
{
    const trp_gltf_primitive *p = t->primitive;
    const char *name = is_normal ? "NORMAL" : "POSITION";
    if (!json_object_get(attributes, name))
        return TRP_OK;
    trp_gltf_sparse_accessor stored;
    TRP_TRY(trp_gltf_open_sparse(p->gltf, attributes, name, 3, &stored));
    TRP_TRY(trp_gltf_check_count(p, name, stored.base.count));
    const uint32_t dense_count = stored.base.data ? p->mesh.vertex_count : 0;
    /* One accessor can be read any number of times, so the work counts even where nothing is kept. */
    TRP_TRY(trp_reserve_decompressed(p->gltf->reader, (uint64_t)dense_count + stored.indices.count));
    for (uint32_t v = 0; v < dense_count; v++)
        set_delta(t, v, is_normal, trp_gltf_vec3_at(&stored.base, p->first_vertex + v));
    for (uint32_t i = 0; i < stored.indices.count; i++) {
        const uint32_t index = trp_gltf_uint_at(&stored.indices, i, 0);
        if (index >= p->first_vertex && index - p->first_vertex < p->mesh.vertex_count)
            set_delta(t, index - p->first_vertex, is_normal, trp_gltf_vec3_at(&stored.values, i));
    }
    return TRP_OK;
}

static trp_status read_target(target_reader *t, const json_t *attributes, uint32_t morph)
{
    trp_gltf *gltf = t->primitive->gltf;
    trp_source_mesh *mesh = &t->primitive->mesh;
    const bool has_normals = mesh->normals && json_object_get(attributes, "NORMAL");
    t->moved_count = 0;
    TRP_TRY(gather(t, attributes, false));
    if (has_normals)
        TRP_TRY(gather(t, attributes, true));
    if (t->moved_count == 0)
        return TRP_OK;

    trp_source_target *target = TRP_PUSH(gltf->reader->arena, &mesh->targets);
    if (!target)
        return TRP_FAIL_MEMORY(gltf->reader->err);
    *target = (trp_source_target){.morph = morph, .count = t->moved_count};
    TRP_TRY(TRP_GLTF_NEW(gltf, target->vertices, target->count));
    TRP_TRY(TRP_GLTF_NEW(gltf, target->positions, target->count));
    if (has_normals)
        TRP_TRY(TRP_GLTF_NEW(gltf, target->normals, target->count));
    for (uint32_t i = 0; i < target->count; i++) {
        vertex_delta *delta = &t->deltas[t->moved[i]];
        target->vertices[i] = t->moved[i];
        target->positions[i] = delta->position;
        if (has_normals)
            target->normals[i] = delta->normal;
        *delta = (vertex_delta){0};
    }
    return TRP_OK;
}

static trp_status warn_of_other_attributes(const trp_gltf_primitive *p, const json_t *attributes)
{
    const char *name;
    const json_t *accessor;
    json_object_foreach ((json_t *)attributes, name, accessor) {
        if (strcmp(name, "POSITION") != 0 && (strcmp(name, "NORMAL") != 0 || !p->mesh.normals))
            TRP_TRY(trp_warn(p->gltf->reader, "mesh '%s' morphs its %s, which is dropped", p->mesh.name, name));
    }
    return TRP_OK;
}

trp_status trp_gltf_read_targets(trp_gltf_primitive *p)
{
    const json_t *targets = json_object_get(p->json, "targets");
    if (json_array_size(targets) == 0)
        return TRP_OK;
    trp_reader *reader = p->gltf->reader;
    target_reader t = {.primitive = p,
                       .deltas = TRP_NEW(reader->scratch, vertex_delta, p->mesh.vertex_count),
                       .moved = TRP_NEW(reader->scratch, uint32_t, p->mesh.vertex_count)};
    if (!t.deltas || !t.moved)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < json_array_size(targets); i++) {
        TRP_TRY(read_target(&t, json_array_get(targets, i), p->gltf->nodes[p->mesh.node].first_morph + i));
        TRP_TRY(warn_of_other_attributes(p, json_array_get(targets, i)));
    }
    return TRP_OK;
}
