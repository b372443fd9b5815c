/* Skinning, a block of eight vertices to a vector. Directions are given unit length only after a whole run of blocks,
 * because a processor cannot look far enough ahead to overlap one block's square root with the next one's sums. */
#ifndef TRP_POSE_KERNEL_WIDE_SKIN_H
#define TRP_POSE_KERNEL_WIDE_SKIN_H

#include "pose/kernel/wide/morph_vertices.h"

/* Whole blocks of vertices. */
typedef struct vertex_run {
    uint32_t first, block_count;
    const trp_block_vertices *vertices;
    const float *tangents;
    trp_vertex_stream new_positions, new_normals, new_tangents;
} vertex_run;

typedef struct skinned_directions {
    wide_vec3 value;
    trp_wf sign; /* by which to turn a normal round, or a tangent's fourth component */
} skinned_directions;

typedef struct skinned_run {
    skinned_directions normals[RUN_BLOCKS], tangents[RUN_BLOCKS];
} skinned_run;

TRP_VECTOR void write_vectors(wide_vec3 v, trp_vertex_stream stream, size_t block)
{
    const trp_wf components[4] = {v.x, v.y, v.z, v.z};
    if (stream.stride == sizeof(trp_vec3))
        trp_wf_store_triples(stream.bytes + block * TRP_BLOCK_VERTICES * sizeof(trp_vec3), components);
    else
        scatter(components, false, stream.bytes + block * TRP_BLOCK_VERTICES * stream.stride, stream.stride);
}

TRP_VECTOR void add_influence(const trp_block_influence *influence, const trp_mat34 *palette, bool is_first,
                              wide_mat34 *sum)
{
    const trp_mat34 *matrix = &palette[influence->palette_index];
    const trp_wf weights = trp_wf_load(influence->weights);
    TRP_UNROLLED
    for (uint32_t i = 0; i < 12; i++) {
        const trp_wf element = trp_wf_splat(matrix->m[i / 4][i % 4]);
        sum->m[i / 4][i % 4] =
            is_first ? trp_wf_mul(element, weights) : trp_wf_madd(element, weights, sum->m[i / 4][i % 4]);
    }
}

TRP_VECTOR void transform_block(const wide_mat34 *matrix, const vertex_run *run, size_t block, skinned_run *out)
{
    const wide_vec3 x = xyz(matrix->m[0]), y = xyz(matrix->m[1]), z = xyz(matrix->m[2]);
    if (run->new_positions.bytes) {
        const wide_vec3 p = vec3_load((const float *)run->vertices[block].positions);
        write_vectors((wide_vec3){vec3_dot_plus(x, p, matrix->m[0][3]), vec3_dot_plus(y, p, matrix->m[1][3]),
                                  vec3_dot_plus(z, p, matrix->m[2][3])},
                      run->new_positions, block);
    }
    if (!run->new_normals.bytes && !run->new_tangents.bytes)
        return;

    /* Normals turn by the cofactors, whose rows are y x z, z x x and x x y. Two of those products can share n x z. */
    const wide_vec3 x_cross_y = vec3_cross(x, y), n = vec3_load((const float *)run->vertices[block].normals);
    const trp_wf handedness = trp_wf_sign(vec3_dot(x_cross_y, z));
    out->normals[block].sign = handedness;
    out->normals[block].value.z = vec3_dot(x_cross_y, n);
    const wide_vec3 n_cross_z = vec3_cross(n, z);
    out->normals[block].value.x = trp_wf_negate(vec3_dot(y, n_cross_z));
    out->normals[block].value.y = vec3_dot(x, n_cross_z);
    if (run->new_tangents.bytes) {
        trp_wf t[4];
        gather(&run->tangents[4 * block * TRP_BLOCK_VERTICES], 4, t);
        out->tangents[block] = (skinned_directions){{vec3_dot(x, xyz(t)), vec3_dot(y, xyz(t)), vec3_dot(z, xyz(t))},
                                                    trp_wf_xor(t[3], handedness)};
    }
}

static TRP_NO_INLINE void transform_by_blocks(const trp_skin_job *job, vertex_run run, skinned_run *out)
{
    const uint32_t *starts = job->blocks->starts + run.first / TRP_BLOCK_VERTICES;
    const trp_block_influence *next = &job->blocks->influences[starts[0]];
    const trp_mat34 *palette = job->palette;
    for (size_t block = 0; block < run.block_count; block++) {
        wide_mat34 matrix;
        add_influence(next++, palette, true, &matrix);
        for (uint32_t more = starts[block + 1] - starts[block]; --more != 0;)
            add_influence(next++, palette, false, &matrix);
        transform_block(&matrix, &run, block, out);
    }
}

/* Dual quaternions are blended by scalar code. */
static void transform_by_vertices(const trp_skin_job *job, vertex_run run, skinned_run *out)
{
    for (uint32_t block = 0; block < run.block_count; block++) {
        trp_mat34 matrices[TRP_BLOCK_VERTICES] = {0};
        const uint32_t first = run.first + block * TRP_BLOCK_VERTICES;
        for (uint32_t i = 0; i < TRP_BLOCK_VERTICES && i < job->mesh->vertex_count - first; i++)
            matrices[i] = trp_vertex_matrix(job, first + i);
        wide_mat34 matrix;
        for (size_t row = 0; row < 3; row++)
            gather((const float *)matrices + 4 * row, 12, matrix.m[row]);
        transform_block(&matrix, &run, block, out);
    }
}

static void skin_run(const trp_skin_job *job, const vertex_run *run)
{
    skinned_run out;
    if (job->mesh->dual_quaternion_shares)
        transform_by_vertices(job, *run, &out);
    else
        transform_by_blocks(job, *run, &out);
    const trp_vertex_stream normals = run->new_normals, tangents = run->new_tangents;
    const size_t count = run->block_count;
    for (size_t i = 0; normals.bytes && i < count; i++) {
        const wide_vec3 n = out.normals[i].value;
        write_vectors(vec3_scale(n, trp_wf_xor(vec3_inverse_length(n), out.normals[i].sign)), normals, i);
    }
    for (size_t i = 0; tangents.bytes && i < count; i++) {
        const wide_vec3 t = vec3_scale(out.tangents[i].value, vec3_inverse_length(out.tangents[i].value));
        scatter((const trp_wf[]){t.x, t.y, t.z, out.tangents[i].sign}, true,
                tangents.bytes + i * TRP_BLOCK_VERTICES * tangents.stride, tangents.stride);
    }
}

static trp_vertex_stream stream_from(trp_vertex_stream stream, size_t first)
{
    return (trp_vertex_stream){stream.bytes ? stream.bytes + first * stream.stride : NULL, stream.stride};
}

static void copy_out(const void *quads, uint32_t count, size_t size, trp_vertex_stream stream)
{
    for (size_t i = 0; stream.bytes && i < count; i++)
        memcpy(stream.bytes + i * stream.stride, (const float *)quads + 4 * i, size);
}

/* A last block that is not full goes through copies, so that nothing is read or written past the end of an array. */
static void skin_last_block(const trp_skin_job *job, const trp_block_vertices *vertices, uint32_t first)
{
    const uint32_t count = job->mesh->vertex_count - first;
    float tangents[4 * TRP_BLOCK_VERTICES] = {0}, out[3][TRP_BLOCK_VERTICES][4];
    memcpy(tangents, &job->mesh->tangents[(size_t)first * 4], count * sizeof(float[4]));
    const vertex_run run = {first,
                            1,
                            vertices,
                            tangents,
                            {(uint8_t *)out[0], sizeof(float[4])},
                            {(uint8_t *)out[1], sizeof(float[4])},
                            {(uint8_t *)out[2], sizeof(float[4])}};
    skin_run(job, &run);
    copy_out(out[0], count, sizeof(trp_vec3), stream_from(job->positions, first));
    copy_out(out[1], count, sizeof(trp_vec3), stream_from(job->normals, first));
    copy_out(out[2], count, sizeof(float[4]), stream_from(job->tangents, first));
}

static void skin(const trp_skin_job *job)
{
    const trp_mesh *mesh = job->mesh;
    active_morphs active;
    find_active_morphs(job, &active);
    trp_block_vertices morphed[RUN_BLOCKS];
    for (uint32_t first = 0, count = 0; first < mesh->vertex_count; first += count) {
        count = TRP_MIN(mesh->vertex_count - first, (uint32_t)RUN_VERTICES);
        const vertex_run run = {first,
                                count / TRP_BLOCK_VERTICES,
                                morph_run(job, &active, first, first + count, morphed),
                                &mesh->tangents[(size_t)first * 4],
                                stream_from(job->positions, first),
                                stream_from(job->normals, first),
                                stream_from(job->tangents, first)};
        skin_run(job, &run);
        if (count % TRP_BLOCK_VERTICES != 0)
            skin_last_block(job, &run.vertices[run.block_count], first + run.block_count * TRP_BLOCK_VERTICES);
    }
}

#endif
