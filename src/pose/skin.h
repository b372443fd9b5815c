/* Morphing and skinning, as the kernels see it. */
#ifndef TRP_POSE_SKIN_H
#define TRP_POSE_SKIN_H

#include <troupe/pose.h>

#include "asset/asset.h"

typedef struct trp_vertex_stream {
    uint8_t *bytes; /* NULL if it is not wanted */
    size_t stride;
} trp_vertex_stream;

typedef struct trp_skin_job {
    const trp_mesh *mesh;
    const trp_skin_blocks *blocks;
    const trp_morph *morphs;
    const float *morph_weights; /* NULL: the morphs' rest weights */
    const trp_mat34 *palette;
    trp_vertex_stream positions, normals, tangents;
} trp_skin_job;

static inline float trp_morph_weight(const trp_skin_job *job, uint32_t morph)
{
    return job->morph_weights ? job->morph_weights[morph] : job->morphs[morph].rest_weight;
}

/* The sum of a vertex's morph targets. */
trp_vertex_delta trp_morph_vertex(const trp_skin_job *job, uint32_t vertex);

/* The matrix that skins a vertex: its influences' weighted sum, their dual-quaternion blend, or a mix of the two. */
trp_mat34 trp_vertex_matrix(const trp_skin_job *job, uint32_t vertex);

void trp_reference_skin(const trp_skin_job *job);

#endif
