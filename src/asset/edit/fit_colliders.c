/* Fits capsules to the skin. Each lies along the axis on which its vertices spread the most. */
#include <string.h>

#include "asset/compose/rest_rig.h"
#include "asset/edit/edit.h"
#include "base/math3d.h"

typedef TRP_LIST(trp_vec3) point_list;

/* Gives each vertex, at rest and in its collider's joint's space, to the collider of its heaviest joint. */
static bool gather(const trp_asset *asset, const uint32_t *joints, const uint32_t *collider_of, trp_arena *arena,
                   point_list *lists)
{
    trp_rest_rig rig;
    if (!trp_rest_rig_make(asset, arena, &rig))
        return false;
    for (const trp_mesh *mesh = asset->meshes; mesh != asset->meshes + asset->info.mesh_count; mesh++) {
        for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            const trp_influences *heaviest = &mesh->influences[(size_t)vertex * mesh->influence_sets];
            const trp_binding *binding = &asset->bindings[heaviest->palette_index[0]];
            const uint32_t collider = collider_of[binding->joint];
            trp_mat34 into_joint;
            if (collider == TRP_NONE || !trp_mat34_invert(&rig.model[joints[collider]], &into_joint))
                continue;
            trp_vec3 *point = TRP_PUSH(arena, &lists[collider]);
            if (!point)
                return false;
            const trp_vec3 bound = trp_mat34_point(&binding->inverse_bind, mesh->positions[vertex]);
            *point = trp_mat34_point(&into_joint, trp_mat34_point(&rig.model[binding->joint], bound));
        }
    }
    return true;
}

/* By power iteration on the points' covariance, from the longest side of their box. */
static trp_vec3 main_axis(const point_list *points, trp_vec3 centre, trp_vec3 box)
{
    trp_vec3 axis = box.x >= box.y && box.x >= box.z ? (trp_vec3){1, 0, 0}
                    : box.y >= box.z                 ? (trp_vec3){0, 1, 0}
                                                     : (trp_vec3){0, 0, 1};
    for (uint32_t round = 0; round < 8; round++) {
        trp_vec3 sum = {0, 0, 0};
        for (uint32_t i = 0; i < points->count; i++) {
            const trp_vec3 offset = trp_vec3_sub(points->items[i], centre);
            sum = trp_vec3_add(sum, trp_vec3_scale(offset, trp_vec3_dot(offset, axis)));
        }
        axis = trp_vec3_normalize(sum);
    }
    return axis;
}

/* The radius is the skin's mean distance from the axis, leaving out the tenth at each end, where a limb closes. */
static void fit(const point_list *points, trp_collider *collider)
{
    trp_vec3 low = points->items[0], high = low;
    for (uint32_t i = 0; i < points->count; i++) {
        low = trp_vec3_min(low, points->items[i]);
        high = trp_vec3_max(high, points->items[i]);
    }
    const trp_vec3 centre = trp_vec3_lerp(low, high, 0.5F), axis = main_axis(points, centre, trp_vec3_sub(high, low));
    float first = 0, last = 0;
    for (uint32_t i = 0; i < points->count; i++) {
        const float along = trp_vec3_dot(trp_vec3_sub(points->items[i], centre), axis);
        first = fminf(first, along);
        last = fmaxf(last, along);
    }
    const float middle = (first + last) / 2, half = (last - first) / 2;
    double distances = 0, weights = 0;
    for (uint32_t i = 0; i < points->count; i++) {
        const trp_vec3 offset = trp_vec3_sub(points->items[i], centre);
        const float along = trp_vec3_dot(offset, axis), weight = fabsf(along - middle) < 0.8F * half ? 1 : 1e-4F;
        distances += weight * trp_vec3_distance(offset, trp_vec3_scale(axis, along));
        weights += weight;
    }
    collider->radius = (float)(distances / weights);
    const float reach = fmaxf(half - collider->radius, 0);
    collider->from = trp_vec3_add(centre, trp_vec3_scale(axis, middle - reach));
    collider->to = trp_vec3_add(centre, trp_vec3_scale(axis, middle + reach));
}

static trp_status fit_all(const trp_asset *asset, trp_collider *colliders, uint32_t count, trp_arena *arena,
                          trp_error *err)
{
    uint32_t *joints = TRP_NEW(arena, uint32_t, count),
             *collider_of = TRP_NEW(arena, uint32_t, asset->info.joint_count);
    point_list *lists = TRP_NEW(arena, point_list, count);
    if (!joints || !collider_of || !lists)
        return TRP_FAIL_MEMORY(err);
    for (uint32_t i = 0; i < count; i++) {
        joints[i] = trp_asset_find_joint(asset, colliders[i].joint);
        if (joints[i] == TRP_NONE)
            return TRP_FAIL(err, TRP_ERR_NOT_FOUND, "no joint is named '%s'",
                            colliders[i].joint ? colliders[i].joint : "");
    }
    for (uint32_t joint = 0; joint < asset->info.joint_count; joint++) {
        const uint32_t parent = asset->joints[joint].parent;
        collider_of[joint] = parent == TRP_NONE ? TRP_NONE : collider_of[parent];
        /* A cape is no part of the back that it hangs from. */
        for (uint32_t i = 0; i < asset->body.spring_count; i++) {
            if (strcmp(asset->body.springs[i].joint, asset->joints[joint].name) == 0)
                collider_of[joint] = TRP_NONE;
        }
        for (uint32_t i = 0; i < count; i++)
            collider_of[joint] = joints[i] == joint ? i : collider_of[joint];
    }
    if (!gather(asset, joints, collider_of, arena, lists))
        return TRP_FAIL_MEMORY(err);
    for (uint32_t i = 0; i < count; i++) {
        if (lists[i].count == 0)
            return TRP_FAIL(err, TRP_ERR_NOT_FOUND, "'%s' moves no skin, or is given twice", colliders[i].joint);
    }
    for (uint32_t i = 0; i < count; i++)
        fit(&lists[i], &colliders[i]);
    return TRP_OK;
}

trp_status trp_asset_fit_colliders(const trp_asset *asset, trp_collider *colliders, uint32_t count, trp_error *err)
{
    if (!asset || (count != 0 && !colliders))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the asset or the colliders are NULL");
    trp_arena scratch = trp_arena_make(&asset->arena.allocator);
    const trp_status status = fit_all(asset, colliders, count, &scratch, err);
    trp_arena_free(&scratch);
    return status;
}
