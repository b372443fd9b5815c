/* Skinning, a block of eight vertices to a vector. Each stage runs over many blocks before the next begins, because a
 * processor cannot look far enough ahead to overlap one block's whole chain of arithmetic with the next one's. */
#ifndef TRP_POSE_KERNEL_WIDE_SKIN_H
#define TRP_POSE_KERNEL_WIDE_SKIN_H

#include "pose/active_morphs.h"
#include "pose/kernel/wide/interleave.h"

enum {
    RUN_BLOCKS = 16,
    RUN_VERTICES = RUN_BLOCKS * TRP_BLOCK_VERTICES
};

/* Whole blocks of vertices. Positions and normals have a spare one after the last, both coming in and going out. */
typedef struct vertex_run {
    uint32_t first, block_count;
    const trp_vec3 *positions, *normals;
    const float *tangents;
    trp_vertex_stream new_positions, new_normals, new_tangents;
} vertex_run;

typedef struct skinned_vectors {
    wide_vec3 value;
    trp_wf factor; /* of a direction: first only its sign, and then what gives it unit length too */
    trp_wf fourth; /* of a tangent */
} skinned_vectors;

typedef struct skinned_run {
    skinned_vectors positions[RUN_BLOCKS], normals[RUN_BLOCKS], tangents[RUN_BLOCKS];
} skinned_run;

TRP_VECTOR wide_mat34 sum_influences(const trp_skin_blocks *blocks, size_t block, const trp_mat34 *palette)
{
    wide_mat34 sum;
    TRP_UNROLLED
    for (uint32_t i = 0; i < 12; i++)
        sum.m[i / 4][i % 4] = trp_wf_splat(0);
    const trp_block_influence *end = &blocks->influences[blocks->starts[block + 1]];
    for (const trp_block_influence *next = &blocks->influences[blocks->starts[block]]; next != end; next++) {
        const trp_mat34 *matrix = &palette[next->palette_index];
        const trp_wf weights = trp_wf_load(next->weights);
        TRP_UNROLLED
        for (uint32_t i = 0; i < 12; i++)
            sum.m[i / 4][i % 4] = trp_wf_madd(trp_wf_splat(matrix->m[i / 4][i % 4]), weights, sum.m[i / 4][i % 4]);
    }
    return sum;
}

TRP_VECTOR void transform_block(const wide_mat34 *matrix, const vertex_run *run, size_t block, skinned_run *out)
{
    const size_t first = block * TRP_BLOCK_VERTICES;
    const wide_vec3 x = xyz(matrix->m[0]), y = xyz(matrix->m[1]), z = xyz(matrix->m[2]);
    const wide_vec3 p = gather_vec3(&run->positions[first]);
    out->positions[block].value =
        (wide_vec3){vec3_dot_plus(x, p, matrix->m[0][3]), vec3_dot_plus(y, p, matrix->m[1][3]),
                    vec3_dot_plus(z, p, matrix->m[2][3])};
    if (!run->new_normals.bytes && !run->new_tangents.bytes)
        return;

    /* Normals turn by the cofactors, whose rows are y x z, z x x and x x y. Two of those products can share n x z. */
    const wide_vec3 x_cross_y = vec3_cross(x, y);
    const trp_wf handedness = trp_wf_sign(vec3_dot(x_cross_y, z));
    const wide_vec3 n = gather_vec3(&run->normals[first]), n_cross_z = vec3_cross(n, z);
    out->normals[block].value =
        (wide_vec3){trp_wf_negate(vec3_dot(y, n_cross_z)), vec3_dot(x, n_cross_z), vec3_dot(x_cross_y, n)};
    out->normals[block].factor = handedness;
    if (run->new_tangents.bytes) {
        trp_wf t[4];
        gather(&run->tangents[4 * first], 4, t);
        out->tangents[block] = (skinned_vectors){{vec3_dot(x, xyz(t)), vec3_dot(y, xyz(t)), vec3_dot(z, xyz(t))},
                                                 trp_wf_splat(0),
                                                 trp_wf_xor(t[3], handedness)};
    }
}

static TRP_NO_INLINE void transform_by_blocks(const trp_skin_job *job, vertex_run run, skinned_run *out)
{
    const trp_skin_blocks blocks = {.starts = job->blocks->starts + run.first / TRP_BLOCK_VERTICES,
                                    .influences = job->blocks->influences};
    const trp_mat34 *palette = job->palette;
    for (size_t block = 0; block < run.block_count; block++) {
        const wide_mat34 matrix = sum_influences(&blocks, block, palette);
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

typedef enum vertex_attribute {
    POSITION,
    NORMAL,
    TANGENT
} vertex_attribute;

TRP_VECTOR void scatter_blocks(const skinned_vectors *blocks, size_t count, vertex_attribute kind, bool all_four,
                               trp_vertex_stream stream)
{
    for (size_t i = 0; i < count; i++) {
        const wide_vec3 v = kind == POSITION ? blocks[i].value : vec3_scale(blocks[i].value, blocks[i].factor);
        const trp_wf components[4] = {v.x, v.y, v.z, kind == TANGENT ? blocks[i].fourth : v.z};
        scatter(components, all_four, stream.bytes + i * TRP_BLOCK_VERTICES * stream.stride, stream.stride);
    }
}

TRP_VECTOR void write_blocks(skinned_vectors *blocks, size_t count, vertex_attribute kind, trp_vertex_stream stream)
{
    if (!stream.bytes)
        return;
    for (size_t i = 0; kind != POSITION && i < count; i++)
        blocks[i].factor = trp_wf_xor(vec3_inverse_length(blocks[i].value), blocks[i].factor);
    /* Where vertices are packed, a fourth float only spills on to the next, which is written afterwards. */
    if (kind != TANGENT && stream.stride == sizeof(trp_vec3))
        scatter_blocks(blocks, count, kind, true, (trp_vertex_stream){stream.bytes, sizeof(trp_vec3)});
    else
        scatter_blocks(blocks, count, kind, kind == TANGENT, stream);
}

static void skin_run(const trp_skin_job *job, const vertex_run *run)
{
    skinned_run out;
    if (job->blocks)
        transform_by_blocks(job, *run, &out);
    else
        transform_by_vertices(job, *run, &out);
    write_blocks(out.positions, run->block_count, POSITION, run->new_positions);
    write_blocks(out.normals, run->block_count, NORMAL, run->new_normals);
    write_blocks(out.tangents, run->block_count, TANGENT, run->new_tangents);
}

/* Works on morphed copies of the run's positions and normals, which are padded with zeros. */
static void skin_morphed_run(const trp_skin_job *job, trp_active_morphs *active, vertex_run run, uint32_t vertex_count)
{
    trp_vec3 positions[RUN_VERTICES + 1], normals[RUN_VERTICES + 1];
    trp_morph_run(job, active, run.first, vertex_count, positions, normals);
    for (uint32_t i = vertex_count; i <= run.block_count * TRP_BLOCK_VERTICES; i++)
        positions[i] = normals[i] = (trp_vec3){0};
    run.positions = positions;
    run.normals = normals;
    skin_run(job, &run);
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

/* The last block goes through copies, so that nothing is read or written past the end of an array. */
static void skin_last_block(const trp_skin_job *job, trp_active_morphs *active, uint32_t first)
{
    const uint32_t count = job->mesh->vertex_count - first;
    float tangents[4 * TRP_BLOCK_VERTICES] = {0}, out[3][TRP_BLOCK_VERTICES][4];
    memcpy(tangents, &job->mesh->tangents[(size_t)first * 4], count * sizeof(float[4]));
    const vertex_run run = {first,
                            1,
                            .tangents = tangents,
                            .new_positions = {(uint8_t *)out[POSITION], sizeof(float[4])},
                            .new_normals = {(uint8_t *)out[NORMAL], sizeof(float[4])},
                            .new_tangents = {(uint8_t *)out[TANGENT], sizeof(float[4])}};
    skin_morphed_run(job, active, run, count);
    copy_out(out[POSITION], count, sizeof(trp_vec3), stream_from(job->positions, first));
    copy_out(out[NORMAL], count, sizeof(trp_vec3), stream_from(job->normals, first));
    copy_out(out[TANGENT], count, sizeof(float[4]), stream_from(job->tangents, first));
}

static void skin(const trp_skin_job *job)
{
    const trp_mesh *mesh = job->mesh;
    if (mesh->vertex_count == 0)
        return;
    trp_active_morphs active;
    trp_find_active_morphs(job, &active);
    const uint32_t last_block = (mesh->vertex_count - 1) / TRP_BLOCK_VERTICES * TRP_BLOCK_VERTICES;
    for (uint32_t first = 0, count = 0; first < last_block; first += count) {
        count = TRP_MIN(last_block - first, (uint32_t)RUN_VERTICES);
        const vertex_run run = {first,
                                count / TRP_BLOCK_VERTICES,
                                &mesh->positions[first],
                                &mesh->normals[first],
                                &mesh->tangents[(size_t)first * 4],
                                stream_from(job->positions, first),
                                stream_from(job->normals, first),
                                stream_from(job->tangents, first)};
        if (trp_run_is_morphed(job, &active, first, count))
            skin_morphed_run(job, &active, run, count);
        else
            skin_run(job, &run);
    }
    skin_last_block(job, &active, last_block);
}

#endif
