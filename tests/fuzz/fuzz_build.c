/* Whatever trp_asset_build accepts must be safe to use. Each byte of the input is one count, index or float. */
#include <float.h>
#include <math.h>
#include <string.h>

#include <troupe/build.h>

#include "fuzz_asset.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    BONES = 4,
    CLIPS = 2,
    TRACKS = 3,
    KEYS = 4,
    VERTICES = 4,
    INDICES = 6,
    WEIGHTS = 5
};

typedef struct input {
    const uint8_t *at, *end;
} input;

static uint32_t next(input *in)
{
    return in->at != in->end ? *in->at++ : 0;
}

static void next_floats(input *in, void *floats, size_t count)
{
    static const float extremes[] = {NAN, INFINITY, FLT_MAX, -1e19F, 1e19F, 1e9F, 1e-9F, 1e-19F, FLT_MIN, FLT_TRUE_MIN};
    for (size_t i = 0; i < count; i++) {
        const uint32_t byte = next(in), extreme = byte - 128;
        const float value = extreme < sizeof extremes / sizeof *extremes ? extremes[extreme] : (float)(int8_t)byte / 16;
        memcpy((uint8_t *)floats + i * sizeof value, &value, sizeof value);
    }
}

typedef struct clip_arrays {
    trp_track tracks[TRACKS];
    float times_s[TRACKS][KEYS], values[TRACKS][4 * KEYS];
} clip_arrays;

static trp_clip_desc next_clip(input *in, clip_arrays *arrays)
{
    float duration_s;
    next_floats(in, &duration_s, 1);
    const uint32_t track_count = next(in) % (TRACKS + 1);
    for (uint32_t i = 0; i < TRACKS; i++) {
        trp_track *track = &arrays->tracks[i];
        track->bone = next(in);
        track->kind = next(in);
        track->key_count = next(in) % (KEYS + 1);
        const uint32_t flags = next(in);
        track->stepped = flags & 1;
        track->times_s = flags & 2 ? NULL : arrays->times_s[i];
        track->values = arrays->values[i];
        next_floats(in, arrays->times_s[i], KEYS);
        next_floats(in, arrays->values[i], (size_t)4 * KEYS);
    }
    return (trp_clip_desc){sizeof(trp_clip_desc), track_count, arrays->tracks, .duration_s = duration_s};
}

typedef struct mesh_arrays {
    uint32_t indices[INDICES];
    trp_vec3 positions[VERTICES];
    uint16_t bones[VERTICES * WEIGHTS];
    float weights[VERTICES * WEIGHTS];
} mesh_arrays;

static trp_mesh_desc next_mesh(input *in, mesh_arrays *arrays)
{
    trp_mesh_desc mesh = {sizeof mesh, .indices = arrays->indices, .positions = arrays->positions};
    mesh.vertex_count = next(in) % (VERTICES + 1);
    mesh.index_count = next(in) % (INDICES + 1);
    mesh.weights_per_vertex = next(in) % (WEIGHTS + 1);
    mesh.bone = next(in);
    const uint32_t given = next(in);
    mesh.bones = given & 1 ? arrays->bones : NULL;
    mesh.weights = given & 2 ? arrays->weights : NULL;
    mesh.normals = given & 4 ? arrays->positions : NULL;
    mesh.uvs = given & 8 ? arrays->weights : NULL;
    for (uint32_t i = 0; i < INDICES; i++)
        arrays->indices[i] = next(in);
    next_floats(in, arrays->positions, (size_t)3 * VERTICES);
    for (uint32_t i = 0; i < VERTICES * WEIGHTS; i++)
        arrays->bones[i] = (uint16_t)next(in);
    next_floats(in, arrays->weights, (size_t)VERTICES * WEIGHTS);
    return mesh;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    input in = {data, data + size};
    trp_bone bones[BONES] = {0};
    trp_mat34 inverse_binds[BONES];
    trp_clip_desc clips[CLIPS];
    trp_mesh_desc mesh;
    trp_build_desc desc = {sizeof desc, .bones = bones, .clips = clips, .meshes = &mesh};
    desc.bone_count = next(&in) % (BONES + 1);
    desc.clip_count = next(&in) % (CLIPS + 1);
    desc.mesh_count = next(&in) % 2;
    desc.inverse_binds = next(&in) % 2 ? inverse_binds : NULL;
    for (uint32_t i = 0; i < BONES; i++) {
        const uint32_t parent = next(&in);
        bones[i].parent = parent == UINT8_MAX ? TRP_NONE : parent;
        next_floats(&in, &bones[i].rest, sizeof bones[i].rest / sizeof(float));
    }
    clip_arrays keys[CLIPS];
    for (uint32_t i = 0; i < CLIPS; i++)
        clips[i] = next_clip(&in, &keys[i]);
    mesh_arrays vertices;
    mesh = next_mesh(&in, &vertices);
    next_floats(&in, inverse_binds, (size_t)12 * BONES);

    trp_asset *asset = NULL;
    if (trp_asset_build(&desc, &asset, NULL) == TRP_OK)
        fuzz_asset(asset);
    trp_asset_destroy(asset);
    return 0;
}
