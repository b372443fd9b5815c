/* Works out which of an asset's joints swing, and where their bones end. */
#include "base/math3d.h"
#include "pose/body/springs.h"

/* A joint's place among those that swing. */
typedef struct claim {
    uint32_t spring;  /* one more than its index; 0: none */
    uint32_t level;   /* below the joint that the spring names */
    uint32_t child;   /* its first, or 0 */
    uint32_t swinger; /* one more than the index of the swinging joint that it is or hangs from; 0: none */
} claim;

static void inherit_claim(const trp_asset *asset, claim *claims, uint32_t joint)
{
    const uint32_t parent = asset->joints[joint].parent;
    if (parent == TRP_NONE || claims[parent].spring <= claims[joint].spring)
        return;
    const uint32_t depth = asset->body.springs[claims[parent].spring - 1].depth;
    if (depth == 0 || claims[parent].level + 1 < depth) {
        claims[joint].spring = claims[parent].spring;
        claims[joint].level = claims[parent].level + 1;
    }
}

/* The last bone of a chain goes on as the one before it did. */
static trp_vec3 leaf_tip(const trp_transform *rest)
{
    trp_mat34 inverse;
    const trp_mat34 matrix = trp_mat34_from_transform(rest);
    return trp_mat34_invert(&matrix, &inverse) ? trp_mat34_direction(&inverse, rest->translation) : (trp_vec3){0, 0, 0};
}

static void list_joints(const trp_asset *asset, claim *claims, trp_springs *springs)
{
    for (uint32_t joint = 0; joint < asset->info.joint_count; joint++) {
        const uint32_t parent = asset->joints[joint].parent;
        claim *own = &claims[joint];
        own->swinger = parent == TRP_NONE ? 0 : claims[parent].swinger;
        if (own->spring == 0)
            continue;
        const trp_spring *spring = &asset->body.springs[own->spring - 1];
        springs->joints[springs->joint_count++] =
            (trp_swinging_joint){.spring = spring,
                                 .joint = joint,
                                 .child = own->child != 0 ? own->child : TRP_NONE,
                                 .above = own->swinger - 1,
                                 .tip = leaf_tip(&asset->joints[joint].rest),
                                 .retained = 1 / (1 + spring->drag * TRP_SPRING_STEP_S)};
        own->swinger = springs->joint_count;
    }
}

bool trp_springs_make(const trp_asset *asset, trp_arena *arena, trp_springs *springs)
{
    const trp_body *body = &asset->body;
    if (body->spring_count == 0)
        return true;
    claim *claims = TRP_NEW(arena, claim, asset->info.joint_count);
    if (!claims)
        return false;
    for (uint32_t i = 0; i < body->spring_count; i++) {
        const uint32_t joint = trp_asset_find_joint(asset, body->springs[i].joint);
        if (joint != TRP_NONE)
            claims[joint].spring = i + 1;
    }
    uint32_t count = 0;
    for (uint32_t joint = 0; joint < asset->info.joint_count; joint++) {
        const uint32_t parent = asset->joints[joint].parent;
        inherit_claim(asset, claims, joint);
        count += claims[joint].spring != 0;
        if (parent != TRP_NONE && claims[parent].child == 0 &&
            trp_vec3_length(asset->joints[joint].rest.translation) > 0)
            claims[parent].child = joint;
    }
    springs->joints = TRP_NEW(arena, trp_swinging_joint, count);
    springs->particles = TRP_NEW(arena, trp_particle, count);
    springs->colliders = TRP_NEW(arena, trp_placed_collider, body->collider_count);
    springs->colliders_before = TRP_NEW(arena, trp_segment_ends, body->collider_count);
    if (!springs->joints || !springs->particles || !springs->colliders || !springs->colliders_before)
        return false;
    list_joints(asset, claims, springs);
    for (const trp_collider *collider = body->colliders; collider != body->colliders + body->collider_count;
         collider++) {
        const uint32_t joint = trp_asset_find_joint(asset, collider->joint);
        if (joint != TRP_NONE)
            springs->colliders[springs->collider_count++] = (trp_placed_collider){.collider = collider, .joint = joint};
    }
    return true;
}
