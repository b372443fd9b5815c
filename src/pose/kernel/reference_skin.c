#include "pose/skin.h"

#include <string.h>

#include "base/math3d.h"

trp_vertex_delta trp_morph_vertex(const trp_skin_job *job, uint32_t vertex)
{
    const trp_mesh *mesh = job->mesh;
    trp_vertex_delta sum = {0};
    if (!mesh->morph_starts)
        return sum;
    for (uint32_t i = mesh->morph_starts[vertex]; i < mesh->morph_starts[vertex + 1]; i++) {
        const trp_morph_delta *delta = &mesh->morph_deltas[i];
        const float weight = trp_morph_weight(job, delta->morph);
        sum.position = trp_vec3_add(sum.position, trp_vec3_scale(delta->position, weight));
        sum.normal = trp_vec3_add(sum.normal, trp_vec3_scale(delta->normal, weight));
    }
    return sum;
}

static void add_weighted(trp_mat34 *sum, const trp_mat34 *matrix, float weight)
{
    for (uint32_t row = 0; row < 3; row++) {
        for (uint32_t column = 0; column < 4; column++)
            sum->m[row][column] += weight * matrix->m[row][column];
    }
}

/* Scales are blended apart and applied first, since a dual quaternion holds only a rigid motion. */
static trp_mat34 blend_dual_quaternions(const trp_mat34 *palette, const trp_influences *sets, uint32_t set_count)
{
    trp_quat heaviest = TRP_QUAT_IDENTITY, real = {0}, dual = {0};
    trp_vec3 scale = {0};
    for (uint32_t i = 0; i < 4 * set_count; i++) {
        const float weight = sets[i / 4].weight[i % 4];
        if (weight == 0)
            continue;
        const trp_transform part = trp_mat34_decompose(&palette[sets[i / 4].palette_index[i % 4]]);
        if (i == 0)
            heaviest = part.rotation;
        const trp_quat rotation = trp_quat_scale(trp_quat_align(part.rotation, heaviest), weight);
        const trp_quat translation = {part.translation.x, part.translation.y, part.translation.z, 0};
        real = trp_quat_add(real, rotation);
        dual = trp_quat_add(dual, trp_quat_mul(translation, rotation));
        scale = trp_vec3_add(scale, trp_vec3_scale(part.scale, weight));
    }
    const float norm = fmaxf(trp_quat_dot(real, real), 1e-20F);
    const trp_quat shift = trp_quat_scale(trp_quat_mul(dual, trp_quat_conjugate(real)), 1 / norm);
    return trp_mat34_from_transform(&(trp_transform){{shift.x, shift.y, shift.z}, trp_quat_normalize(real), scale});
}

trp_mat34 trp_vertex_matrix(const trp_skin_job *job, uint32_t vertex)
{
    const trp_mesh *mesh = job->mesh;
    const trp_influences *sets = &mesh->influences[(size_t)vertex * mesh->influence_sets];
    const float share = mesh->dual_quaternion_shares ? mesh->dual_quaternion_shares[vertex] : 0;
    trp_mat34 sum = {0};
    for (uint32_t i = 0; i < 4 * mesh->influence_sets; i++)
        add_weighted(&sum, &job->palette[sets[i / 4].palette_index[i % 4]], sets[i / 4].weight[i % 4] * (1 - share));
    if (share > 0) {
        const trp_mat34 rigid = blend_dual_quaternions(job->palette, sets, mesh->influence_sets);
        add_weighted(&sum, &rigid, share);
    }
    return sum;
}

/* By the matrix's cofactors, which keep a normal at right angles to a stretched surface and need no inverse. */
static trp_vec3 turn_normal(const trp_mat34 *matrix, trp_vec3 normal)
{
    const trp_vec3 x = trp_mat34_column(matrix, 0), y = trp_mat34_column(matrix, 1), z = trp_mat34_column(matrix, 2);
    const trp_mat34 cofactors =
        trp_mat34_from_columns(trp_vec3_cross(y, z), trp_vec3_cross(z, x), trp_vec3_cross(x, y), (trp_vec3){0});
    return trp_vec3_normalize(trp_mat34_direction(&cofactors, normal));
}

static void write_vertex(trp_vertex_stream stream, uint32_t vertex, const void *value, size_t size)
{
    memcpy(stream.bytes + vertex * stream.stride, value, size);
}

void trp_reference_skin(const trp_skin_job *job)
{
    const trp_mesh *mesh = job->mesh;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const trp_vertex_delta delta = trp_morph_vertex(job, vertex);
        trp_vec3 position = trp_vec3_add(mesh->positions[vertex], delta.position),
                 normal = trp_vec3_add(mesh->normals[vertex], delta.normal);
        const trp_mat34 matrix = trp_vertex_matrix(job, vertex);
        const float handedness = trp_mat34_determinant(&matrix) < 0 ? -1.0F : 1.0F;

        if (job->positions.bytes) {
            position = trp_mat34_point(&matrix, position);
            write_vertex(job->positions, vertex, &position, sizeof position);
        }
        if (job->normals.bytes) {
            normal = trp_vec3_scale(turn_normal(&matrix, normal), handedness);
            write_vertex(job->normals, vertex, &normal, sizeof normal);
        }
        if (job->tangents.bytes) {
            const float *source = &mesh->tangents[(size_t)vertex * 4];
            const trp_vec3 along =
                trp_vec3_normalize(trp_mat34_direction(&matrix, (trp_vec3){source[0], source[1], source[2]}));
            const float tangent[4] = {along.x, along.y, along.z, source[3] * handedness};
            write_vertex(job->tangents, vertex, tangent, sizeof tangent);
        }
    }
}
