#include "bake/project/body.h"

#include <float.h>

#include <troupe/edit.h>

#include "bake/project/machine.h"

enum {
    GROUP_COUNT = 64
};

static const char *read_joint(const trp_field *item, const char *key, const trp_asset *asset)
{
    return trp_read_known_name(TRP_MEMBER(item, key), TRP_NAMES("joint", asset->joints, asset->info.joint_count));
}

static float read_amount(const trp_field *item, const char *key)
{
    return (float)trp_field_number(TRP_MEMBER(item, key), 0, FLT_MAX, 0);
}

static trp_vec3 read_vector(const trp_field *field, trp_vec3 otherwise)
{
    if (!field->value)
        return otherwise;
    if (trp_field_length(field) != 3)
        trp_reject(field, TRP_ERR_CORRUPT, "it must be a list of x, y and z");
    float parts[3];
    for (uint32_t i = 0; i < 3; i++)
        parts[i] = (float)trp_field_number(TRP_ITEM(field, i), -FLT_MAX, FLT_MAX, 0);
    return (trp_vec3){parts[0], parts[1], parts[2]};
}

static uint64_t read_groups(const trp_field *list)
{
    uint64_t groups = 0;
    for (uint32_t i = 0; i < trp_field_length(list); i++)
        groups |= UINT64_C(1) << trp_field_count(TRP_ITEM(list, i), 0, GROUP_COUNT - 1);
    return groups;
}

static trp_spring read_spring(const trp_field *item, const trp_asset *asset)
{
    trp_field_object(item, "*joint|*stiffness|*drag|gravity|radius|depth|max_angle|groups");
    trp_spring spring = {.joint = read_joint(item, "joint", asset)};
    spring.groups = read_groups(TRP_MEMBER(item, "groups"));
    spring.stiffness = read_amount(item, "stiffness");
    spring.drag = read_amount(item, "drag");
    spring.gravity = read_vector(TRP_MEMBER(item, "gravity"), (trp_vec3){0, -9.81F, 0});
    spring.radius = read_amount(item, "radius");
    spring.depth = trp_field_count(TRP_MEMBER(item, "depth"), 1, TRP_MAX_JOINTS);
    spring.max_angle = read_amount(item, "max_angle");
    return spring;
}

static trp_collider read_collider(const trp_field *item, const trp_asset *asset)
{
    trp_field_object(item, "*joint|*radius|from|to|groups");
    trp_collider collider = {.joint = read_joint(item, "joint", asset)};
    collider.groups = read_groups(TRP_MEMBER(item, "groups"));
    collider.from = read_vector(TRP_MEMBER(item, "from"), (trp_vec3){0, 0, 0});
    collider.to = read_vector(TRP_MEMBER(item, "to"), collider.from);
    collider.radius = read_amount(item, "radius");
    return collider;
}

static trp_leg read_leg(const trp_field *item, const trp_asset *asset)
{
    trp_field_object(item, "*hip|*knee|*ankle|toe");
    trp_leg leg = {.hip = read_joint(item, "hip", asset)};
    leg.knee = read_joint(item, "knee", asset);
    leg.ankle = read_joint(item, "ankle", asset);
    leg.toe = read_joint(item, "toe", asset);
    return leg;
}

static void apply(const trp_field *list, trp_asset *asset, trp_edit_desc edit)
{
    edit.struct_size = sizeof edit;
    if (trp_field_length(list) != 0 && trp_project_ok(list))
        trp_field_try(list, trp_asset_edit(asset, &edit, list->project->reader->err));
}

void trp_apply_project_body(const trp_field *root, trp_asset *asset)
{
    trp_arena *arena = root->project->reader->arena;
    trp_field list = trp_member(root, "springs");
    uint32_t count = trp_field_length(&list);
    trp_spring *springs = TRP_FIELD_NEW(&list, arena, trp_spring, count);
    for (uint32_t i = 0; springs && i < count; i++)
        springs[i] = read_spring(TRP_ITEM(&list, i), asset);
    apply(&list, asset, (trp_edit_desc){.springs = springs, .spring_count = count});

    list = trp_member(root, "colliders");
    count = trp_field_length(&list);
    trp_collider *colliders = TRP_FIELD_NEW(&list, arena, trp_collider, count);
    for (uint32_t i = 0; colliders && i < count; i++)
        colliders[i] = read_collider(TRP_ITEM(&list, i), asset);
    apply(&list, asset, (trp_edit_desc){.colliders = colliders, .collider_count = count});

    list = trp_member(root, "legs");
    count = trp_field_length(&list);
    trp_leg *legs = TRP_FIELD_NEW(&list, arena, trp_leg, count);
    for (uint32_t i = 0; legs && i < count; i++)
        legs[i] = read_leg(TRP_ITEM(&list, i), asset);
    apply(&list, asset, (trp_edit_desc){.legs = legs, .leg_count = count});
}
