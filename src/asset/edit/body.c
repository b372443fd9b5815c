/* Gives an asset springs, colliders and legs. */
#include "asset/edit/edit.h"
#include "base/desc.h"
#include "base/math3d.h"

/* Far beyond any use, and small enough that no sum of them overflows. */
static const float LARGEST = 1e9F;

static bool is_amount(float value)
{
    return value >= 0 && value <= LARGEST;
}

bool trp_spring_is_sound(const trp_spring *spring)
{
    return is_amount(spring->stiffness) && is_amount(spring->drag) && is_amount(spring->radius) &&
           is_amount(spring->max_angle) && is_amount(trp_vec3_length(spring->gravity));
}

bool trp_collider_is_sound(const trp_collider *collider)
{
    return is_amount(collider->radius) && is_amount(trp_vec3_length(collider->from)) &&
           is_amount(trp_vec3_length(collider->to));
}

static bool is_below(const trp_asset *asset, uint32_t joint, uint32_t ancestor)
{
    while (joint != TRP_NONE && asset->joints[joint].parent != ancestor)
        joint = asset->joints[joint].parent;
    return joint != TRP_NONE && ancestor != TRP_NONE;
}

bool trp_find_leg(const trp_asset *asset, const trp_leg *leg, trp_leg_joints *joints)
{
    *joints = (trp_leg_joints){trp_asset_find_joint(asset, leg->hip), trp_asset_find_joint(asset, leg->knee),
                               trp_asset_find_joint(asset, leg->ankle), trp_asset_find_joint(asset, leg->toe)};
    return is_below(asset, joints->knee, joints->hip) && is_below(asset, joints->ankle, joints->knee) &&
           (joints->toe == joints->ankle || is_below(asset, joints->toe, joints->ankle));
}

/* Replaces *name with the joint's own. */
static trp_status keep_joint(const trp_asset *asset, const char **name, trp_error *err)
{
    const uint32_t joint = trp_asset_find_joint(asset, *name);
    if (joint == TRP_NONE)
        return TRP_FAIL(err, TRP_ERR_NOT_FOUND, "no joint is named '%s'", *name ? *name : "");
    *name = asset->joints[joint].name;
    return TRP_OK;
}

static trp_status keep_spring(const trp_asset *asset, trp_spring *spring, trp_error *err)
{
    TRP_TRY(keep_joint(asset, &spring->joint, err));
    if (!trp_spring_is_sound(spring))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the spring on '%s' has a number out of range", spring->joint);
    return TRP_OK;
}

static trp_status keep_collider(const trp_asset *asset, trp_collider *collider, trp_error *err)
{
    TRP_TRY(trp_check_reserved(collider->reserved, "trp_collider", err));
    TRP_TRY(keep_joint(asset, &collider->joint, err));
    if (!trp_collider_is_sound(collider))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the collider on '%s' has a number out of range", collider->joint);
    return TRP_OK;
}

static trp_status keep_leg(const trp_asset *asset, trp_leg *leg, trp_error *err)
{
    leg->toe = leg->toe ? leg->toe : leg->ankle;
    const char **const names[] = {&leg->hip, &leg->knee, &leg->ankle, &leg->toe};
    for (size_t i = 0; i < TRP_COUNT_OF(names); i++)
        TRP_TRY(keep_joint(asset, names[i], err));
    trp_leg_joints joints;
    if (!trp_find_leg(asset, leg, &joints))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "each joint of leg '%s' must be below the one before", leg->hip);
    return TRP_OK;
}

trp_status trp_edit_body(trp_asset *asset, const trp_edit_desc *desc, trp_error *err)
{
    if (desc->leg_count > TRP_MAX_LEGS)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "an asset has at most %d legs", TRP_MAX_LEGS);
    trp_body *body = &asset->body;
    trp_arena *arena = &asset->arena;
    trp_spring *springs = TRP_LONGER(arena, trp_spring, body->springs, body->spring_count, desc->spring_count);
    trp_collider *colliders =
        TRP_LONGER(arena, trp_collider, body->colliders, body->collider_count, desc->collider_count);
    trp_leg *legs = TRP_COPY(arena, trp_leg, desc->legs, desc->leg_count);
    if (!springs || !colliders || !legs)
        return TRP_FAIL_MEMORY(err);
    body->springs = springs;
    body->colliders = colliders;
    for (uint32_t i = 0; i < desc->spring_count; i++) {
        springs[body->spring_count] = desc->springs[i];
        TRP_TRY(keep_spring(asset, &springs[body->spring_count++], err));
    }
    for (uint32_t i = 0; i < desc->collider_count; i++) {
        colliders[body->collider_count] = desc->colliders[i];
        TRP_TRY(keep_collider(asset, &colliders[body->collider_count++], err));
    }
    for (uint32_t i = 0; i < desc->leg_count; i++) {
        TRP_TRY(keep_leg(asset, &legs[i], err));
        body->legs = legs;
        body->leg_count = desc->leg_count;
    }
    return TRP_OK;
}
