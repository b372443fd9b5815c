/* Skinning. Each vertex's matrix is summed a row at a time, and then eight are applied at once. */
#ifndef TRP_POSE_WIDE_SKIN_H
#define TRP_POSE_WIDE_SKIN_H

#include "pose/skin.h"
#include "pose/wide/algebra.h"

enum {
    BLOCK = TRP_GROUP_LANES /* vertices */
};

typedef struct vertex_matrix {
    trp_wf top_rows;
    trp_quad last_row;
} vertex_matrix;

TRP_VECTOR vertex_matrix load_vertex_matrix(const trp_mat34 *matrix)
{
    return (vertex_matrix){trp_wf_load((const float *)matrix), trp_quad_load(matrix->m[2])};
}

TRP_VECTOR vertex_matrix add_influence(vertex_matrix sum, const trp_mat34 *palette, const trp_influences *set,
                                       uint32_t i)
{
    const vertex_matrix matrix = load_vertex_matrix(&palette[set->palette_index[i]]);
    const trp_wf weight = trp_wf_splat(set->weight[i]);
    return (vertex_matrix){trp_wf_madd(matrix.top_rows, weight, sum.top_rows),
                           trp_quad_madd(matrix.last_row, trp_wf_low(weight), sum.last_row)};
}

TRP_VECTOR vertex_matrix sum_influences(const trp_mat34 *palette, const trp_influences *sets, uint32_t set_count)
{
    vertex_matrix sum = {trp_wf_splat(0), trp_quad_splat(0)};
    for (uint32_t set = 0; set < set_count; set++) {
        TRP_UNROLLED
        for (uint32_t i = 0; i < 4; i++)
            sum = add_influence(sum, palette, &sets[set], i);
    }
    return sum;
}

/* Puts two vertices' rows where transposing the halves will take them to lanes `lane` and `lane + 4`. */
TRP_VECTOR void place_pair(vertex_matrix low, vertex_matrix high, uint32_t lane, wide_mat34 *block)
{
    block->m[0][lane] = trp_wf_join(trp_wf_low(low.top_rows), trp_wf_low(high.top_rows));
    block->m[1][lane] = trp_wf_join_highs(low.top_rows, high.top_rows);
    block->m[2][lane] = trp_wf_join(low.last_row, high.last_row);
}

TRP_VECTOR void sum_block(const trp_mat34 *palette, const trp_influences *sets, uint32_t set_count, wide_mat34 *block)
{
    TRP_UNROLLED
    for (uint32_t lane = 0; lane < 4; lane++) {
        place_pair(sum_influences(palette, sets + lane * set_count, set_count),
                   sum_influences(palette, sets + (lane + 4) * set_count, set_count), lane, block);
    }
}

/* Meshes with more than four weights, or with dual quaternions, whose blend is scalar. */
static void sum_unusual_block(const trp_skin_job *job, uint32_t first, wide_mat34 *block)
{
    const trp_mesh *mesh = job->mesh;
    if (!mesh->dual_quaternion_shares) {
        sum_block(job->palette, &mesh->influences[(size_t)first * mesh->influence_sets], mesh->influence_sets, block);
        return;
    }
    for (uint32_t lane = 0; lane < 4; lane++) {
        const trp_mat34 low = trp_vertex_matrix(job, first + lane), high = trp_vertex_matrix(job, first + lane + 4);
        place_pair(load_vertex_matrix(&low), load_vertex_matrix(&high), lane, block);
    }
}

/* Reads four floats of each item, so an item of three needs another after it. */
TRP_VECTOR wide_quat gather(const void *items, size_t floats_each)
{
    const float *values = items;
    trp_wf rows[4];
    TRP_UNROLLED
    for (size_t i = 0; i < 4; i++)
        rows[i] = trp_wf_join(trp_quad_load(values + i * floats_each), trp_quad_load(values + (i + 4) * floats_each));
    trp_wf_transpose_halves(rows);
    return (wide_quat){rows[0], rows[1], rows[2], rows[3]};
}

TRP_VECTOR wide_vec3 gather_vec3(const trp_vec3 *items)
{
    const wide_quat four = gather(items, 3);
    return (wide_vec3){four.x, four.y, four.z};
}

TRP_VECTOR void scatter(trp_vertex_stream stream, uint32_t first, wide_quat values, bool all_four)
{
    trp_wf rows[4] = {values.x, values.y, values.z, values.w};
    trp_wf_transpose_halves(rows);
    uint8_t *bytes = stream.bytes + first * stream.stride;
    TRP_UNROLLED
    for (uint32_t i = 0; i < BLOCK; i++) {
        const trp_quad item = i < 4 ? trp_wf_low(rows[i % 4]) : trp_wf_high(rows[i % 4]);
        if (all_four)
            trp_quad_store_four(bytes + i * stream.stride, item);
        else
            trp_quad_store_three(bytes + i * stream.stride, item);
    }
}

/* Where vertices are packed, a fourth float only spills on to the next, which is written afterwards. */
TRP_VECTOR void scatter_vec3(trp_vertex_stream stream, uint32_t first, wide_vec3 v)
{
    if (stream.stride == sizeof(trp_vec3))
        scatter((trp_vertex_stream){stream.bytes, sizeof(trp_vec3)}, first, (wide_quat){v.x, v.y, v.z, v.z}, true);
    else
        scatter(stream, first, (wide_quat){v.x, v.y, v.z, v.z}, false);
}

TRP_VECTOR wide_vec3 matrix_row(const wide_mat34 *matrix, uint32_t row)
{
    return (wide_vec3){matrix->m[row][0], matrix->m[row][1], matrix->m[row][2]};
}

TRP_VECTOR void skin_block(const trp_skin_job *job, uint32_t first, const wide_mat34 *matrix, const trp_vec3 *positions,
                           const trp_vec3 *normals)
{
    const wide_vec3 x = matrix_row(matrix, 0), y = matrix_row(matrix, 1), z = matrix_row(matrix, 2);
    if (job->positions.bytes) {
        const wide_vec3 p = gather_vec3(positions);
        scatter_vec3(job->positions, first,
                     (wide_vec3){vec3_dot_plus(x, p, matrix->m[0][3]), vec3_dot_plus(y, p, matrix->m[1][3]),
                                 vec3_dot_plus(z, p, matrix->m[2][3])});
    }
    const wide_vec3 x_cross_y = vec3_cross(x, y);
    const trp_wf handedness = trp_wf_sign(vec3_dot(x_cross_y, z));
    if (job->normals.bytes) {
        /* The cofactors' rows are y x z, z x x and x x y. Two of the triple products can share n x z. */
        const wide_vec3 n = gather_vec3(normals);
        const wide_vec3 n_cross_z = vec3_cross(n, z);
        const wide_vec3 turned = {trp_wf_negate(vec3_dot(y, n_cross_z)), vec3_dot(x, n_cross_z),
                                  vec3_dot(x_cross_y, n)};
        scatter_vec3(job->normals, first, vec3_scale(turned, trp_wf_xor(vec3_inverse_length(turned), handedness)));
    }
    if (job->tangents.bytes) {
        const wide_quat source = gather(&job->mesh->tangents[(size_t)first * 4], 4);
        const wide_vec3 t = {source.x, source.y, source.z}, turned = {vec3_dot(x, t), vec3_dot(y, t), vec3_dot(z, t)};
        const wide_vec3 unit = vec3_scale(turned, vec3_inverse_length(turned));
        scatter(job->tangents, first, (wide_quat){unit.x, unit.y, unit.z, trp_wf_xor(source.w, handedness)}, true);
    }
}

static void skin(const trp_skin_job *shared_job)
{
    const trp_skin_job job = *shared_job;
    const trp_mesh mesh = *job.mesh;
    trp_vec3 morphed_positions[BLOCK + 1] = {0}, morphed_normals[BLOCK + 1] = {0};

    /* The last vertex is always left to the reference, so no block reads or writes past the end of an array. */
    uint32_t first = 0;
    for (; mesh.vertex_count - first > BLOCK; first += BLOCK) {
        const trp_vec3 *positions = &mesh.positions[first], *normals = &mesh.normals[first];
        if (mesh.morph_starts && mesh.morph_starts[first] != mesh.morph_starts[first + BLOCK]) {
            for (uint32_t i = 0; i < BLOCK; i++)
                trp_morph_vertex(shared_job, first + i, &morphed_positions[i], &morphed_normals[i]);
            positions = morphed_positions;
            normals = morphed_normals;
        }
        wide_mat34 matrix;
        if (mesh.influence_sets == 1 && !mesh.dual_quaternion_shares) {
            sum_block(job.palette, &mesh.influences[first], 1, &matrix);
        } else {
            wide_mat34 unusual;
            sum_unusual_block(shared_job, first, &unusual);
            matrix = unusual;
        }
        TRP_UNROLLED
        for (uint32_t row = 0; row < 3; row++)
            trp_wf_transpose_halves(matrix.m[row]);
        skin_block(&job, first, &matrix, positions, normals);
    }
    trp_reference_skin_from(shared_job, first);
}

#endif
