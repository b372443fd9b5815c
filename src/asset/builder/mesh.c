#include <string.h>

#include "asset/builder/builder.h"
#include "base/math3d.h"

enum {
    SET_WEIGHTS = 4,
    MOST_WEIGHTS = 64
};

static trp_status check_triangles(const trp_mesh_desc *desc, trp_error *err)
{
    if (!desc->positions || !desc->indices)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "it needs positions and indices");
    if (desc->index_count == 0 || desc->index_count % 3 != 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "index_count is %u, and must be 3 for each triangle", desc->index_count);
    for (uint32_t i = 0; i < desc->index_count; i++) {
        if (desc->indices[i] >= desc->vertex_count)
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "indices[%u] is %u, but there are %u vertices", i, desc->indices[i],
                            desc->vertex_count);
    }
    for (uint32_t i = 0; i < desc->vertex_count; i++) {
        const char *wrong = !trp_vec3_is_finite(desc->positions[i])                      ? "position"
                            : desc->normals && !trp_vec3_is_finite(desc->normals[i])     ? "normal"
                            : desc->uvs && !trp_all_finite(&desc->uvs[(size_t)2 * i], 2) ? "uv"
                                                                                         : NULL;
        if (wrong)
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "vertex %u: its %s is not finite", i, wrong);
    }
    return TRP_OK;
}

/* Each triangle counts by its area. */
static void sum_face_normals(const trp_mesh_desc *desc, trp_vec3 *sums)
{
    for (const uint32_t *corner = desc->indices; corner != desc->indices + desc->index_count; corner += 3) {
        const trp_vec3 a = desc->positions[corner[0]], b = desc->positions[corner[1]], c = desc->positions[corner[2]];
        const trp_vec3 normal = trp_vec3_cross(trp_vec3_sub(b, a), trp_vec3_sub(c, a));
        for (uint32_t i = 0; i < 3; i++)
            sums[corner[i]] = trp_vec3_add(sums[corner[i]], normal);
    }
}

/* With no normal map to fit, any tangent will do. */
static void finish_normals(uint32_t count, trp_vec3 *normals, float *tangents)
{
    for (size_t i = 0; i < count; i++) {
        const trp_vec3 unit = trp_vec3_normalize(normals[i]);
        normals[i] = trp_vec3_dot(unit, unit) > 0 ? unit : (trp_vec3){0, 1, 0};
        const trp_vec3 tangent = trp_vec3_perpendicular(normals[i]);
        memcpy(&tangents[4 * i], &tangent, sizeof tangent);
        tangents[4 * i + 3] = 1;
    }
}

/* Sorts one vertex's weights, heaviest first, and makes them sum to 1. */
static trp_status weigh_vertex(const trp_builder *builder, const trp_mesh_desc *desc, size_t first, uint32_t count,
                               trp_influences *sets)
{
    uint16_t bones[MOST_WEIGHTS] = {(uint16_t)desc->bone};
    float weights[MOST_WEIGHTS] = {1};
    uint32_t kept = 0;
    double sum = 0;
    for (size_t i = first; i < first + count; i++) {
        const float weight = desc->weights[i];
        if (!(weight >= 0 && isfinite(weight)))
            return TRP_FAIL(builder->err, TRP_ERR_ARGUMENT, "a weight is %g, and must be finite and not negative",
                            weight);
        if (weight == 0)
            continue;
        TRP_TRY(trp_check_bone(builder, desc->bones[i]));
        uint32_t place = kept++;
        for (; place > 0 && weights[place - 1] < weight; place--) {
            weights[place] = weights[place - 1];
            bones[place] = bones[place - 1];
        }
        weights[place] = weight;
        bones[place] = desc->bones[i];
        sum += weight;
    }
    for (uint32_t i = 0; i < TRP_MAX(kept, 1); i++) {
        sets[i / SET_WEIGHTS].palette_index[i % SET_WEIGHTS] = (uint16_t)builder->joint_of_bone[bones[i]];
        sets[i / SET_WEIGHTS].weight[i % SET_WEIGHTS] = kept != 0 ? (float)(weights[i] / sum) : 1;
    }
    return TRP_OK;
}

static trp_status add_influences(const trp_builder *builder, const trp_mesh_desc *desc, trp_mesh *mesh)
{
    if (!desc->weights != !desc->bones)
        return TRP_FAIL(builder->err, TRP_ERR_ARGUMENT, "it needs both bones and weights, or neither");
    if (desc->weights_per_vertex > MOST_WEIGHTS)
        return TRP_FAIL(builder->err, TRP_ERR_LIMIT, "weights_per_vertex is %u, and the limit is %d",
                        desc->weights_per_vertex, MOST_WEIGHTS);
    const uint32_t count = !desc->weights ? 0 : desc->weights_per_vertex ? desc->weights_per_vertex : SET_WEIGHTS;
    const size_t sets = mesh->influence_sets = (TRP_MAX(count, 1) + SET_WEIGHTS - 1) / SET_WEIGHTS;
    trp_influences *influences = trp_arena_alloc(&builder->asset->arena, desc->vertex_count, sets * sizeof *influences);
    if (!influences)
        return TRP_FAIL_MEMORY(builder->err);
    mesh->influences = influences;
    for (uint32_t i = 0; i < desc->vertex_count; i++)
        TRP_TRY(trp_blame(builder, weigh_vertex(builder, desc, (size_t)i * count, count, &influences[i * sets]),
                          "vertex", i, NULL));
    return TRP_OK;
}

trp_status trp_build_mesh(trp_builder *builder, const trp_mesh_desc *desc, uint32_t index)
{
    TRP_TRY(check_triangles(desc, builder->err));
    TRP_TRY(trp_check_bone(builder, desc->bone));
    trp_arena *arena = &builder->asset->arena;
    const size_t count = desc->vertex_count;
    trp_vec3 *normals =
        desc->normals ? TRP_COPY(arena, trp_vec3, desc->normals, count) : TRP_NEW(arena, trp_vec3, count);
    float *tangents = trp_arena_alloc(arena, count, 4 * sizeof(float));
    trp_mesh *mesh = &builder->asset->meshes[index];
    *mesh =
        (trp_mesh){.joint = builder->joint_of_bone[desc->bone],
                   .material = index,
                   .vertex_count = desc->vertex_count,
                   .index_count = desc->index_count,
                   .indices = TRP_COPY(arena, uint32_t, desc->indices, desc->index_count),
                   .positions = TRP_COPY(arena, trp_vec3, desc->positions, count),
                   .normals = normals,
                   .tangents = tangents,
                   .uvs = desc->uvs ? TRP_COPY(arena, float, desc->uvs, 2 * count) : TRP_NEW(arena, float, 2 * count),
                   .colors = desc->colors ? trp_arena_copy(arena, desc->colors, count, 4) : NULL};
    if (!mesh->indices || !mesh->positions || !normals || !tangents || !mesh->uvs || (desc->colors && !mesh->colors))
        return TRP_FAIL_MEMORY(builder->err);
    if (!desc->normals)
        sum_face_normals(desc, normals);
    finish_normals(desc->vertex_count, normals, tangents);
    TRP_TRY(trp_asset_copy_name(builder->asset, desc->name, index, &mesh->name, builder->err));
    return add_influences(builder, desc, mesh);
}
