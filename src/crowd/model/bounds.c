/* A sphere that holds every vertex in every pose that playback can make.
 *
 * Bounds gathered from the clips' own poses would not do: a fade or a masked layer makes poses that no clip has. So
 * every joint that ever turns is taken to turn any way at all, and only lengths and scales come from the clips. */
#include "crowd/model/bounds.h"

#include "base/math3d.h"
#include "crowd/model/model_builder.h"

/* An additive layer divides by its reference's scale, which could be next to nothing. */
static const float MOST_ADDITIVE_GROWTH = 8;

/* Dual quaternions move a vertex along an arc between two places, and half a circle leaves their sphere by this much.
 */
static const float ARC_BULGE = 1.4143F;

static void widen(trp_joint_range *range, const trp_transform *key, const trp_transform *rest)
{
    range->low = trp_vec3_min(range->low, key->translation);
    range->high = trp_vec3_max(range->high, key->translation);
    range->least_scale = trp_vec3_min(range->least_scale, key->scale);
    range->most_scale = trp_vec3_max(range->most_scale, key->scale);
    range->turns |=
        trp_quat_angle(key->rotation, rest->rotation) > 1e-6F || trp_vec3_distance(key->scale, rest->scale) > 0;
}

static bool ever_moves(const trp_clip *clip, uint32_t joint)
{
    return trp_clip_joint_moves(clip, joint, TRP_CHANNEL_ROTATION) ||
           trp_clip_joint_moves(clip, joint, TRP_CHANNEL_TRANSLATION) ||
           trp_clip_joint_moves(clip, joint, TRP_CHANNEL_SCALE);
}

static trp_joint_range range_of(const trp_asset *asset, uint32_t joint)
{
    const trp_transform *rest = &asset->joints[joint].rest;
    trp_joint_range range = {rest->translation, rest->translation, rest->scale, rest->scale, .turns = false};
    for (const trp_clip *clip = asset->clips; clip != asset->clips + asset->info.clip_count; clip++) {
        const uint32_t key_count = ever_moves(clip, joint) ? clip->info.key_count : 1;
        for (uint32_t i = 0; i < key_count; i++) {
            const trp_transform key = trp_clip_joint_key(clip, i, joint);
            widen(&range, &key, rest);
        }
    }
    return range;
}

/* A scale of 0, which hides a joint, may be stored as slightly less. */
static bool changes_sign(const trp_joint_range *range)
{
    const trp_vec3 margin = trp_vec3_scale(trp_vec3_sub(range->most_scale, range->least_scale), 0.01F);
    const trp_vec3 product =
        trp_vec3_mul(trp_vec3_add(range->least_scale, margin), trp_vec3_sub(range->most_scale, margin));
    return product.x < 0 || product.y < 0 || product.z < 0;
}

static float largest_scale(float least, float most, uint32_t additive_layers)
{
    const float largest = fmaxf(fabsf(least), fabsf(most));
    const float smallest = least * most > 0 ? fminf(fabsf(least), fabsf(most)) : 0;
    const float growth = least == most ? 1 : fminf(largest / smallest, MOST_ADDITIVE_GROWTH);
    return largest * powf(growth, (float)additive_layers);
}

static void place_joint(const trp_transform *rest, const trp_joint_range *parent, uint32_t additive_layers,
                        trp_joint_range *joint)
{
    const trp_vec3 middle = trp_vec3_lerp(joint->low, joint->high, 0.5F);
    const float wander = trp_vec3_distance(joint->low, joint->high) * (0.5F + (float)additive_layers);
    joint->origin = parent->origin;
    if (parent->is_steady)
        joint->origin.center = trp_vec3_add(joint->origin.center, trp_mat34_direction(&parent->axes, middle));
    joint->origin.radius += parent->stretch * (wander + (parent->is_steady ? 0 : trp_vec3_length(middle)));

    const trp_vec3 least = joint->least_scale, most = joint->most_scale;
    joint->stretch = parent->stretch * fmaxf(largest_scale(least.x, most.x, additive_layers),
                                             fmaxf(largest_scale(least.y, most.y, additive_layers),
                                                   largest_scale(least.z, most.z, additive_layers)));
    const trp_mat34 local = trp_mat34_from_transform(rest);
    joint->is_steady = parent->is_steady && !joint->turns;
    joint->axes = trp_mat34_mul(&parent->axes, &local);
}

static void place_joints(const trp_asset *asset, trp_joint_range *ranges, uint32_t additive_layers)
{
    const trp_joint_range world = {.stretch = 1, .is_steady = true, .axes = TRP_MAT34_IDENTITY};
    for (uint32_t i = 0; i < asset->drawn_joint_count; i++) {
        const uint32_t parent = asset->joints[i].parent;
        place_joint(&asset->joints[i].rest, parent == TRP_NONE ? &world : &ranges[parent], additive_layers, &ranges[i]);
    }
}

/* That of the joint that reaches furthest. */
static void choose_center(const trp_asset *asset, trp_model_bounds *bounds)
{
    place_joints(asset, bounds->ranges, 0);
    float furthest = 0;
    for (uint32_t i = 0; i < asset->drawn_joint_count; i++) {
        const float radius = bounds->ranges[i].origin.radius + bounds->ranges[i].stretch * bounds->reach[i];
        if (bounds->reach[i] > 0 && radius > furthest) {
            furthest = radius;
            bounds->center = bounds->ranges[i].origin.center;
        }
    }
}

float trp_model_radius(const trp_crowd_model *model, trp_joint_range *ranges, float further, uint32_t additive_layers)
{
    const trp_model_bounds *bounds = &model->bounds;
    place_joints(model->asset, ranges, additive_layers);
    float radius = 0;
    for (uint32_t i = 0; i < model->asset->drawn_joint_count; i++) {
        const float own = ranges[i].origin.radius + ranges[i].stretch * (bounds->reach[i] + further);
        if (bounds->reach[i] > 0)
            radius = fmaxf(radius, own + trp_vec3_distance(bounds->center, ranges[i].origin.center));
    }
    return fminf(radius * model->layout.bulge, 1e18F);
}

static float largest_morph_weight(const trp_asset *asset, uint32_t morph, uint32_t additive_layers)
{
    float least = asset->morphs[morph].rest_weight, most = least;
    for (const trp_clip *clip = asset->clips; clip != asset->clips + asset->info.clip_count; clip++) {
        for (uint32_t key = 0; key < clip->info.key_count; key++) {
            const float weight = trp_clip_morph_key(clip, key, morph);
            least = fminf(least, weight);
            most = fmaxf(most, weight);
        }
    }
    return fmaxf(fabsf(least), fabsf(most)) + (most - least) * (float)additive_layers;
}

static float reach_of(const trp_mesh *mesh, uint32_t vertex, const trp_mat34 *inverse_bind, const float *morph_weights,
                      float *morph_reach)
{
    float reach = trp_vec3_length(trp_mat34_point(inverse_bind, mesh->positions[vertex]));
    if (!mesh->morph_starts)
        return reach;
    for (uint32_t i = mesh->morph_starts[vertex]; i < mesh->morph_starts[vertex + 1]; i++) {
        const trp_morph_delta *delta = &mesh->morph_deltas[i];
        const float length = trp_vec3_length(trp_mat34_direction(inverse_bind, delta->position));
        reach += length * morph_weights[delta->morph];
        morph_reach[delta->morph] = fmaxf(morph_reach[delta->morph], length);
    }
    return reach;
}

static void take_in(trp_box *box, const trp_mesh *mesh, uint32_t vertex, const float *morph_weights)
{
    float slack = 0;
    const uint32_t *starts = mesh->morph_starts;
    for (uint32_t i = starts ? starts[vertex] : 0; starts && i < starts[vertex + 1]; i++)
        slack += trp_vec3_length(mesh->morph_deltas[i].position) * morph_weights[mesh->morph_deltas[i].morph];
    box->low = trp_vec3_min(box->low, trp_vec3_sub(mesh->positions[vertex], (trp_vec3){slack, slack, slack}));
    box->high = trp_vec3_max(box->high, trp_vec3_add(mesh->positions[vertex], (trp_vec3){slack, slack, slack}));
}

static void measure_reach(const trp_model_builder *builder, const trp_mesh *mesh, const float *morph_weights,
                          trp_box *boxes)
{
    const trp_model_bounds *bounds = &builder->model->bounds;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const trp_influences *sets = &mesh->influences[(size_t)vertex * mesh->influence_sets];
        for (uint32_t i = 0; i < 4 * mesh->influence_sets; i++) {
            if (sets[i / 4].weight[i % 4] <= 0)
                continue;
            const trp_binding *binding = &builder->asset->bindings[sets[i / 4].palette_index[i % 4]];
            const float reach =
                fmaxf(reach_of(mesh, vertex, &binding->inverse_bind, morph_weights, bounds->morph_reach), 1e-20F);
            bounds->reach[binding->joint] = fmaxf(bounds->reach[binding->joint], reach);
            take_in(&boxes[sets[i / 4].palette_index[i % 4]], mesh, vertex, morph_weights);
        }
    }
    if (mesh->dual_quaternion_shares)
        builder->model->layout.bulge = ARC_BULGE;
}

static trp_status measure_level(trp_model_builder *builder, trp_model_level *level, const float *morph_weights)
{
    level->boxes = TRP_NEW(&builder->arena, trp_box, builder->asset->info.palette_count);
    if (!level->boxes)
        return TRP_FAIL_MEMORY(builder->err);
    for (uint32_t i = 0; i < builder->asset->info.palette_count; i++)
        level->boxes[i] = (trp_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < level->part_count; i++)
        measure_reach(builder, level->parts[i].mesh, morph_weights, level->boxes);
    return TRP_OK;
}

trp_status trp_build_bounds(trp_model_builder *builder, uint32_t layer_count)
{
    const trp_asset *asset = builder->asset;
    trp_crowd_model *model = builder->model;
    trp_model_bounds *bounds = &model->bounds;
    bounds->ranges = TRP_NEW(&model->arena, trp_joint_range, asset->info.joint_count);
    bounds->reach = TRP_NEW(&model->arena, float, asset->info.joint_count);
    bounds->morph_reach = TRP_NEW(&model->arena, float, asset->info.morph_count);
    float *morph_weights = TRP_NEW(&builder->arena, float, asset->info.morph_count);
    builder->changes_sign = TRP_NEW(&builder->arena, bool, asset->info.joint_count);
    if (!bounds->ranges || !bounds->reach || !bounds->morph_reach || !morph_weights || !builder->changes_sign)
        return TRP_FAIL_MEMORY(builder->err);

    for (uint32_t i = 0; i < asset->info.morph_count; i++)
        morph_weights[i] = largest_morph_weight(asset, i, layer_count);
    model->layout.bulge = 1;
    for (uint32_t level = 0; level < model->layout.level_count; level++)
        TRP_TRY(measure_level(builder, &builder->levels[level], morph_weights));
    for (uint32_t i = 0; i < asset->drawn_joint_count; i++) {
        bounds->ranges[i] = range_of(asset, i);
        builder->changes_sign[i] = changes_sign(&bounds->ranges[i]);
    }
    choose_center(asset, bounds);
    for (uint32_t additive_layers = 0; additive_layers <= layer_count; additive_layers++)
        bounds->radius[additive_layers] = trp_model_radius(model, bounds->ranges, 0, additive_layers);
    model->layout.level_radius_m = model->bounds.radius[0];
    return TRP_OK;
}
