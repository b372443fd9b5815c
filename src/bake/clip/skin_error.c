#include "bake/clip/skin_error.h"

#include "bake/baker.h"

/* 3 cm on a human of 1.8 m. */
static const float SHELL_PER_SIZE = 1.0F / 60;

static float largest_component(trp_vec3 v)
{
    return TRP_MAX(TRP_MAX(fabsf(v.x), fabsf(v.y)), fabsf(v.z));
}

static float longest_axis(const trp_mat34 *matrix)
{
    return largest_component((trp_vec3){trp_vec3_length(trp_mat34_column(matrix, 0)),
                                        trp_vec3_length(trp_mat34_column(matrix, 1)),
                                        trp_vec3_length(trp_mat34_column(matrix, 2))});
}

/* Morphs may carry the vertex anywhere in the box that all their deltas span. */
static void add_influence(trp_skin_meter *meter, const trp_mesh *mesh, uint32_t vertex, const trp_binding *binding)
{
    trp_joint_skin *skin = &meter->skins[binding->joint];
    const trp_vec3 zero = {0, 0, 0};
    trp_vec3 low = trp_mat34_point(&binding->inverse_bind, mesh->positions[vertex]), high = low;
    if (mesh->morph_starts) {
        for (uint32_t i = mesh->morph_starts[vertex]; i < mesh->morph_starts[vertex + 1]; i++) {
            const trp_morph_delta *delta = &mesh->morph_deltas[i];
            const trp_vec3 moved = trp_mat34_direction(&binding->inverse_bind, delta->position);
            low = trp_vec3_add(low, trp_vec3_min(moved, zero));
            high = trp_vec3_add(high, trp_vec3_max(moved, zero));
            float *longest = &meter->longest_deltas[delta->morph];
            *longest = fmaxf(*longest, trp_vec3_length(delta->position));
        }
        skin->morph_gain = fmaxf(skin->morph_gain, longest_axis(&binding->inverse_bind));
    }
    skin->low = skin->has_vertices ? trp_vec3_min(skin->low, low) : low;
    skin->high = skin->has_vertices ? trp_vec3_max(skin->high, high) : high;
    skin->has_vertices = true;
}

static void add_mesh(trp_skin_meter *meter, const trp_mesh *mesh)
{
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        for (uint32_t i = 0; i < 4 * mesh->influence_sets; i++) {
            const trp_influences *set = &mesh->influences[(size_t)vertex * mesh->influence_sets + i / 4];
            if (set->weight[i % 4] != 0)
                add_influence(meter, mesh, vertex, &meter->asset->bindings[set->palette_index[i % 4]]);
        }
    }
}

static float local_scale(const trp_value *pose, uint32_t joint)
{
    return largest_component(pose[joint * TRP_JOINT_CHANNELS + TRP_CHANNEL_SCALE].vector);
}

static void find_scales(trp_skin_meter *meter, const trp_value *pose)
{
    for (uint32_t joint = 0; joint < meter->shape.joint_count; joint++) {
        const uint32_t parent = meter->asset->joints[joint].parent;
        meter->scales[joint] = local_scale(pose, joint) * (parent == TRP_NONE ? 1 : meter->scales[parent]);
    }
}

bool trp_skin_meter_make(trp_skin_meter *meter, const trp_asset *asset, trp_arena *arena)
{
    const trp_pose_shape shape = {asset->info.joint_count, asset->info.morph_count};
    *meter = (trp_skin_meter){
        .asset = asset,
        .shape = shape,
        .shell_m = trp_working_size(asset) * SHELL_PER_SIZE,
        .rest = TRP_NEW(arena, trp_value, trp_track_count(shape)),
        .skins = TRP_NEW(arena, trp_joint_skin, shape.joint_count),
        .longest_deltas = TRP_NEW(arena, float, shape.morph_count),
        .models = {TRP_NEW(arena, trp_mat34, shape.joint_count), TRP_NEW(arena, trp_mat34, shape.joint_count)},
        .scales = TRP_NEW(arena, float, shape.joint_count),
        .reaches = TRP_NEW(arena, float, shape.joint_count),
        .worst_m = TRP_NEW(arena, float, shape.joint_count)};
    if (!meter->rest || !meter->skins || !meter->longest_deltas || !meter->models[0] || !meter->models[1] ||
        !meter->scales || !meter->reaches || !meter->worst_m)
        return false;

    for (uint32_t joint = 0; joint < shape.joint_count; joint++)
        trp_set_joint_in(meter->rest, joint, &asset->joints[joint].rest);
    for (uint32_t morph = 0; morph < shape.morph_count; morph++)
        meter->rest[trp_morph_track(shape, morph)].c[0] = asset->morphs[morph].rest_weight;
    find_scales(meter, meter->rest);
    for (uint32_t joint = 0; joint < shape.joint_count; joint++)
        meter->skins[joint].rest_scale = meter->scales[joint];
    for (uint32_t i = 0; i < asset->info.mesh_count; i++) {
        if (!(asset->meshes[i].flags & TRP_MESH_BONES))
            add_mesh(meter, &asset->meshes[i]);
    }
    return true;
}

/* Until the scales end, `reaches` holds each joint's largest. */
void trp_skin_meter_begin_scales(trp_skin_meter *meter)
{
    for (uint32_t joint = 0; joint < meter->shape.joint_count; joint++)
        meter->reaches[joint] = 0;
}

void trp_skin_meter_see_scales(trp_skin_meter *meter, const trp_value *pose)
{
    find_scales(meter, pose);
    for (uint32_t joint = 0; joint < meter->shape.joint_count; joint++)
        meter->reaches[joint] = TRP_MAX(meter->reaches[joint], meter->scales[joint]);
}

/* The shell has its full size when the joint is at its largest, and shrinks with it. */
void trp_skin_meter_end_scales(trp_skin_meter *meter)
{
    meter->morph_gain = 0;
    for (uint32_t joint = 0; joint < meter->shape.joint_count; joint++) {
        trp_joint_skin *skin = &meter->skins[joint];
        const float largest = meter->reaches[joint];
        const float scale = largest > 1e-12F ? largest : skin->rest_scale > 1e-12F ? skin->rest_scale : 1;
        skin->shell_radius = meter->asset->joints[joint].kind == TRP_JOINT_HELPER ? 0 : meter->shell_m / scale;
        meter->morph_gain = fmaxf(meter->morph_gain, skin->morph_gain * scale);
    }
}

static float morph_leverage(const trp_skin_meter *meter, uint32_t morph)
{
    return fmaxf(meter->longest_deltas[morph] * meter->morph_gain, meter->shell_m);
}

static float squared(trp_vec3 v)
{
    return trp_vec3_dot(v, v);
}

/* Distance is convex, so over the box it is largest at a corner. */
static float box_error(const trp_mat34 *difference, const trp_joint_skin *skin)
{
    const trp_vec3 size = trp_vec3_sub(skin->high, skin->low);
    const trp_vec3 x = trp_vec3_scale(trp_mat34_column(difference, 0), size.x);
    const trp_vec3 y = trp_vec3_scale(trp_mat34_column(difference, 1), size.y);
    const trp_vec3 z = trp_vec3_scale(trp_mat34_column(difference, 2), size.z);
    const trp_vec3 first = trp_mat34_point(difference, skin->low);
    const trp_vec3 face[4] = {first, trp_vec3_add(first, x), trp_vec3_add(first, y),
                              trp_vec3_add(trp_vec3_add(first, x), y)};
    float worst = 0;
    for (uint32_t i = 0; i < 4; i++) {
        const float near_corner = squared(face[i]), far_corner = squared(trp_vec3_add(face[i], z));
        worst = TRP_MAX(worst, TRP_MAX(near_corner, far_corner));
    }
    return sqrtf(worst);
}

static float joint_error(const trp_mat34 *a, const trp_mat34 *b, const trp_joint_skin *skin)
{
    trp_mat34 difference;
    for (uint32_t row = 0; row < 3; row++) {
        for (uint32_t column = 0; column < 4; column++)
            difference.m[row][column] = a->m[row][column] - b->m[row][column];
    }
    const float stretch = sqrtf(squared(trp_mat34_column(&difference, 0)) + squared(trp_mat34_column(&difference, 1)) +
                                squared(trp_mat34_column(&difference, 2)));
    const float shift = trp_vec3_length(trp_mat34_column(&difference, 3));
    if (!isfinite(shift + stretch))
        return INFINITY;
    const float at_shell = skin->shell_radius > 0 ? shift + stretch * skin->shell_radius : 0;
    const float at_vertices = skin->has_vertices ? box_error(&difference, skin) : 0;
    return TRP_MAX(at_shell, at_vertices);
}

float trp_skin_error(trp_skin_meter *meter, const trp_value *a, const trp_value *b)
{
    float worst = 0;
    for (uint32_t joint = 0; joint < meter->shape.joint_count; joint++) {
        const uint32_t parent = meter->asset->joints[joint].parent;
        const float error = joint_error(trp_place_joint(a, joint, parent, meter->models[0]),
                                        trp_place_joint(b, joint, parent, meter->models[1]), &meter->skins[joint]);
        worst = TRP_MAX(worst, error);
        meter->worst_m[joint] = TRP_MAX(meter->worst_m[joint], error);
    }
    /* Any vertex might be in every morph. */
    for (uint32_t morph = 0; morph < meter->shape.morph_count; morph++) {
        const uint32_t track_index = trp_morph_track(meter->shape, morph);
        worst += fabsf(a[track_index].c[0] - b[track_index].c[0]) * morph_leverage(meter, morph);
    }
    return isnan(worst) ? INFINITY : worst;
}

float trp_skin_reach(const trp_joint_skin *skin)
{
    const trp_vec3 corner = {TRP_MAX(-skin->low.x, skin->high.x), TRP_MAX(-skin->low.y, skin->high.y),
                             TRP_MAX(-skin->low.z, skin->high.z)};
    const float to_corner = trp_vec3_length(corner), to_shell = 1.5F * skin->shell_radius;
    return TRP_MAX(to_corner, to_shell);
}

static void raise_to(float *value, float floor)
{
    *value = TRP_MAX(*value, floor);
}

void trp_skin_leverage(trp_skin_meter *meter, const trp_value *pose, float *leverage)
{
    find_scales(meter, pose);
    for (uint32_t joint = 0; joint < meter->shape.joint_count; joint++)
        meter->reaches[joint] = trp_skin_reach(&meter->skins[joint]);

    for (uint32_t joint = meter->shape.joint_count; joint-- > 0;) {
        const uint32_t parent = meter->asset->joints[joint].parent;
        const float reach = meter->reaches[joint], scale = local_scale(pose, joint);
        /* A joint that this clip shrinks away may be shown by another that it is blended with. */
        const float above = parent == TRP_NONE ? 1 : TRP_MAX(meter->scales[parent], meter->skins[parent].rest_scale);
        const float own = TRP_MAX(above * scale, meter->skins[joint].rest_scale);
        float *channels = &leverage[joint * TRP_JOINT_CHANNELS];
        raise_to(&channels[TRP_CHANNEL_ROTATION], 2 * own * reach); /* a quaternion moves half its angle */
        raise_to(&channels[TRP_CHANNEL_TRANSLATION], above);
        raise_to(&channels[TRP_CHANNEL_SCALE], above * reach);
        if (parent != TRP_NONE) {
            const trp_vec3 offset = pose[joint * TRP_JOINT_CHANNELS + TRP_CHANNEL_TRANSLATION].vector;
            raise_to(&meter->reaches[parent], trp_vec3_length(offset) + scale * reach);
        }
    }
    for (uint32_t morph = 0; morph < meter->shape.morph_count; morph++)
        leverage[trp_morph_track(meter->shape, morph)] = morph_leverage(meter, morph);
}
