/* Makes a clip's mirror image, as a clip like any other, so that every evaluator plays it at no cost. */
#include <string.h>

#include "asset/clip/encode.h"
#include "asset/clip/layout.h"
#include "asset/edit/mirror_marks.h"
#include "base/math3d.h"

/* The part of the bake's bound that coding the keys again may add. */
static const float RECODING = 0.125F;

typedef struct mirroring {
    trp_asset *asset;
    const trp_clip *clip;
    trp_arena scratch;
    trp_sides sides;
    float tolerance;    /* of each track, as a part of the asset's size; some eight tracks' errors add up in a limb */
    trp_mat34 *bridges; /* for each joint: from its own axes, through the reflection, into its twin's */
} mirroring;

static trp_mat34 scaling(trp_vec3 scale)
{
    return trp_mat34_from_transform(&(trp_transform){.rotation = TRP_QUAT_IDENTITY, .scale = scale});
}

static trp_mat34 transposed(const trp_mat34 *a)
{
    const float(*m)[4] = a->m;
    return (trp_mat34){
        {{m[0][0], m[1][0], m[2][0], 0}, {m[0][1], m[1][1], m[2][1], 0}, {m[0][2], m[1][2], m[2][2], 0}}};
}

static trp_vec3 signs_of(trp_vec3 v)
{
    return (trp_vec3){copysignf(1, v.x), copysignf(1, v.y), copysignf(1, v.z)};
}

static trp_mat34 rest_axes(const trp_sides *sides, uint32_t joint)
{
    const trp_transform rest = trp_mat34_decompose(&sides->rig.model[joint]);
    return trp_mat34_from_transform(&(trp_transform){.rotation = rest.rotation, .scale = signs_of(rest.scale)});
}

static trp_mat34 bridge_of(const mirroring *m, uint32_t joint)
{
    const trp_mat34 own = rest_axes(&m->sides, joint), twin = rest_axes(&m->sides, m->sides.twins[joint]);
    const trp_mat34 flip = scaling(m->sides.flip), reflected = trp_mat34_mul(&flip, &own), back = transposed(&twin);
    const trp_mat34 bridge = trp_mat34_mul(&back, &reflected);
    const trp_vec3 place = trp_mat34_column(&m->sides.rig.model[joint], 3);
    const bool is_centred =
        trp_vec3_distance(place, trp_vec3_mul(place, m->sides.flip)) <= 0.05F * m->asset->info.size_m;
    if (m->sides.twins[joint] != joint || is_centred)
        return bridge;
    /* A prop rests at any angle, and is taken to be symmetrical about the nearest of its own planes. */
    const float x = bridge.m[0][0], y = bridge.m[1][1], z = bridge.m[2][2];
    return scaling(x <= y && x <= z ? (trp_vec3){-1, 1, 1} : y <= z ? (trp_vec3){1, -1, 1} : (trp_vec3){1, 1, -1});
}

/* A joint's transform, given its twin's. */
static trp_transform reflect(const mirroring *m, uint32_t joint, const trp_transform *from)
{
    const trp_joint *own = &m->asset->joints[joint], *twin = &m->asset->joints[m->sides.twins[joint]];
    const trp_mat34 *bridge = &m->bridges[joint];
    const trp_mat34 out = own->parent == TRP_NONE ? scaling(m->sides.flip) : transposed(&m->bridges[own->parent]);

    /* Scales keep the signs that they have at rest, so that a fade to another clip does not pass through zero. */
    const trp_vec3 signs = signs_of(twin->rest.scale), size = trp_vec3_mul(from->scale, signs);
    const trp_mat34 turn = trp_mat34_from_transform(&(trp_transform){.rotation = from->rotation, .scale = signs});
    const trp_mat34 own_signs = scaling(signs_of(own->rest.scale)), outer = trp_mat34_mul(&out, &turn);
    const trp_mat34 inner = trp_mat34_mul(bridge, &own_signs), axes = trp_mat34_mul(&outer, &inner);
    float scale[3];
    for (uint32_t i = 0; i < 3; i++) {
        const trp_vec3 axis = trp_mat34_column(bridge, i);
        const float x = fabsf(axis.x), y = fabsf(axis.y), z = fabsf(axis.z);
        scale[i] = (x >= y && x >= z ? size.x : y >= z ? size.y : size.z) * own_signs.m[i][i];
    }

    /* A twin moves from its own rest, so that limbs keep their lengths where the two sides differ a little. */
    const trp_vec3 none = {0, 0, 0};
    const trp_vec3 moved = trp_vec3_sub(from->translation, own == twin ? none : twin->rest.translation);
    return (trp_transform){trp_vec3_add(own == twin ? none : own->rest.translation, trp_mat34_direction(&out, moved)),
                           trp_mat34_decompose(&axes).rotation,
                           {scale[0], scale[1], scale[2]}};
}

static trp_track_keys track_of(const float *values, uint32_t stride, float tolerance)
{
    return (trp_track_keys){values, stride, {tolerance, tolerance, tolerance, tolerance}};
}

static bool mirror_joint(mirroring *m, uint32_t joint, trp_track_keys tracks[TRP_JOINT_CHANNELS])
{
    const uint32_t twin = m->sides.twins[joint], key_count = m->clip->info.key_count;
    trp_transform *keys = TRP_NEW(&m->scratch, trp_transform, key_count);
    if (!keys)
        return false;
    if (twin != TRP_NONE)
        m->bridges[joint] = bridge_of(m, joint);
    for (uint32_t key = 0; key < key_count; key++) {
        const trp_transform from = trp_clip_joint_key(m->clip, key, twin == TRP_NONE ? joint : twin);
        keys[key] = twin == TRP_NONE ? from : reflect(m, joint, &from);
        const float largest = fmaxf(trp_vec3_length(keys[key].translation), trp_vec3_length(keys[key].scale));
        keys[key] =
            largest < TRP_LARGEST_KEY_VALUE ? keys[key] : TRP_TRANSFORM_IDENTITY; /* only a damaged file's is not */
    }
    const uint32_t stride = sizeof *keys / sizeof(float), parent = m->asset->joints[joint].parent;
    const float length = m->asset->info.size_m / trp_rest_scale(&m->sides.rig, parent);
    tracks[TRP_CHANNEL_ROTATION] = track_of(&keys->rotation.x, stride, m->tolerance / 2);
    tracks[TRP_CHANNEL_TRANSLATION] = track_of(&keys->translation.x, stride, m->tolerance * length);
    tracks[TRP_CHANNEL_SCALE] = track_of(&keys->scale.x, stride, m->tolerance);
    return true;
}

static bool mirror_morph(mirroring *m, uint32_t morph, trp_track_keys *track)
{
    const trp_morph *morphs = m->asset->morphs;
    const char *other_name = trp_other_side_name(&m->scratch, morphs[morph].name);
    float *keys = TRP_NEW(&m->scratch, float, m->clip->info.key_count);
    if (!other_name || !keys)
        return false;
    /* Its twin is on the twin of its node, or for a name that says a side, on any. */
    uint32_t twin = strcmp(other_name, morphs[morph].name) != 0 ? trp_asset_find_morph(m->asset, other_name) : morph;
    for (uint32_t i = 0; i < m->asset->info.morph_count; i++) {
        if (morphs[i].joint == m->sides.twins[morphs[morph].joint] && strcmp(morphs[i].name, other_name) == 0)
            twin = morphs[i].joint == morphs[morph].joint && twin == morph ? morph : i;
    }
    for (uint32_t key = 0; key < m->clip->info.key_count; key++)
        keys[key] = trp_clip_morph_key(m->clip, key, twin == TRP_NONE ? morph : twin);
    *track = track_of(keys, 1, m->tolerance);
    return true;
}

static trp_status make_mirror(mirroring *m, trp_clip *mirror, trp_error *err)
{
    const trp_asset_info *info = &m->asset->info;
    TRP_TRY(trp_find_sides(m->asset, &m->scratch, &m->sides, err));
    m->tolerance = info->size_m > 0 ? RECODING * info->max_error_m / info->size_m / 8 : 0;
    m->bridges = TRP_NEW(&m->scratch, trp_mat34, info->joint_count);
    trp_track_keys *joints = TRP_NEW(&m->scratch, trp_track_keys, (size_t)info->joint_count * TRP_JOINT_CHANNELS);
    trp_track_keys *morphs = TRP_NEW(&m->scratch, trp_track_keys, info->morph_count);
    bool has_memory = m->bridges && joints && morphs;
    for (uint32_t joint = 0; has_memory && joint < info->joint_count; joint++)
        has_memory = mirror_joint(m, joint, &joints[joint * TRP_JOINT_CHANNELS]);
    for (uint32_t morph = 0; has_memory && morph < info->morph_count; morph++)
        has_memory = mirror_morph(m, morph, &morphs[morph]);
    if (!has_memory)
        return TRP_FAIL_MEMORY(err);

    const trp_clip_keys keys = {.name = mirror->info.name,
                                .duration_s = m->clip->info.duration_s,
                                .key_count = m->clip->info.key_count,
                                .key_phases = m->clip->key_phases,
                                .joints = joints,
                                .morphs = morphs,
                                .segment_shift = TRP_MAX_SEGMENT_SHIFT};
    TRP_TRY(trp_clip_encode(m->asset, &keys, &m->asset->arena, mirror, err));
    if (!trp_mirror_marks(m->asset, &m->sides, m->clip, mirror))
        return TRP_FAIL_MEMORY(err);
    mirror->info.error_m = m->clip->info.error_m + RECODING * info->max_error_m;
    mirror->info.memory_bytes = trp_clip_memory_bytes(m->asset, mirror);
    return TRP_OK;
}

trp_status trp_mirror_clip(trp_asset *asset, const trp_clip *clip, trp_clip *mirror, trp_error *err)
{
    mirroring m = {.asset = asset, .clip = clip, .scratch = trp_arena_make(&asset->arena.allocator)};
    const trp_status status = make_mirror(&m, mirror, err);
    trp_arena_free(&m.scratch);
    return status;
}
