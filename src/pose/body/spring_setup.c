/* Works out which of an asset's joints swing, and where their bones end. */
#include "base/math3d.h"
#include "pose/body/springs.h"

/* A joint's place among those that swing. */
typedef struct claim {
    uint32_t spring; /* one more than its index; 0: none */
    uint32_t level;  /* below the joint that the spring names */
    uint32_t child;  /* its first, or 0 */
    uint32_t rank;   /* how many swinging joints it is or hangs from */
    uint32_t swing;  /* that of the nearest of those, or 0 */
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

static void add_joint(const trp_asset *asset, uint32_t joint, const claim *own, uint32_t index, trp_springs *springs)
{
    const trp_spring *spring = &asset->body.springs[own->spring - 1];
    trp_spring_pack *pack = &springs->packs[index];
    const uint32_t lane = pack->count++;
    pack->joints[lane] =
        (trp_swinging_joint){joint, own->child != 0 ? own->child : TRP_NONE, leaf_tip(&asset->joints[joint].rest)};
    pack->above[lane] = own->swing;
    pack->stiffness[lane] = spring->stiffness;
    pack->radius[lane] = spring->radius;
    pack->retained[lane] = 1 / (1 + spring->drag * TRP_SPRING_STEP_S);
    pack->limit_cos[lane] = spring->max_angle > 0 && spring->max_angle < TRP_PI ? trp_cosf(spring->max_angle) : -2;
    pack->limit_sin[lane] = trp_sinf(spring->max_angle);
    trp_set_pack_lane(&pack->gravity, lane, spring->gravity);
    for (uint32_t i = 0; i < springs->collider_count; i++) {
        const uint64_t groups = springs->colliders[i].collider->groups;
        springs->meets[(size_t)index * springs->collider_count + i][lane] =
            (float)(spring->groups == 0 || groups == 0 || (spring->groups & groups));
    }
}

/* next_lanes has the first free lane for each rank, counted over all the packs. */
static void list_joints(const trp_asset *asset, claim *claims, uint32_t *next_lanes, trp_springs *springs)
{
    for (uint32_t joint = 0; joint < asset->info.joint_count; joint++) {
        const uint32_t parent = asset->joints[joint].parent;
        claim *own = &claims[joint];
        own->swing = parent == TRP_NONE ? 0 : claims[parent].swing;
        if (own->spring == 0)
            continue;
        const uint32_t lane = next_lanes[own->rank - 1]++;
        add_joint(asset, joint, own, lane / TRP_PACK_LANES, springs);
        own->swing = 1 + lane;
    }
}

/* Leaves the first lane of each rank in next_lanes, and gives the number of packs. */
static uint32_t claim_joints(const trp_asset *asset, claim *claims, uint32_t *next_lanes)
{
    for (uint32_t i = 0; i < asset->body.spring_count; i++) {
        const uint32_t joint = trp_asset_find_joint(asset, asset->body.springs[i].joint);
        if (joint != TRP_NONE)
            claims[joint].spring = i + 1;
    }
    for (uint32_t joint = 0; joint < asset->info.joint_count; joint++) {
        const uint32_t parent = asset->joints[joint].parent;
        inherit_claim(asset, claims, joint);
        claims[joint].rank = parent == TRP_NONE ? 0 : claims[parent].rank;
        if (claims[joint].spring != 0)
            next_lanes[claims[joint].rank++]++;
        if (parent != TRP_NONE && claims[parent].child == 0 &&
            trp_vec3_length(asset->joints[joint].rest.translation) > 0)
            claims[parent].child = joint;
    }
    uint32_t pack_count = 0;
    for (uint32_t rank = 0; rank < asset->info.joint_count; rank++) {
        const uint32_t count = next_lanes[rank];
        next_lanes[rank] = pack_count * TRP_PACK_LANES;
        pack_count += (count + TRP_PACK_LANES - 1) / TRP_PACK_LANES;
    }
    return pack_count;
}

bool trp_springs_make(const trp_asset *asset, trp_arena *arena, trp_springs *springs)
{
    const trp_body *body = &asset->body;
    if (body->spring_count == 0)
        return true;
    claim *claims = TRP_NEW(arena, claim, asset->info.joint_count);
    uint32_t *next_lanes = TRP_NEW(arena, uint32_t, asset->info.joint_count);
    if (!claims || !next_lanes)
        return false;
    const size_t count = springs->pack_count = claim_joints(asset, claims, next_lanes);
    springs->packs = TRP_NEW(arena, trp_spring_pack, count);
    springs->particles = TRP_NEW(arena, trp_particles, count);
    springs->swings = TRP_NEW(arena, trp_joint_swing, 1 + count * TRP_PACK_LANES);
    springs->meets = (trp_pack_floats *)TRP_NEW(arena, float, count * body->collider_count * TRP_PACK_LANES);
    springs->colliders = TRP_NEW(arena, trp_placed_collider, body->collider_count);
    springs->colliders_before = TRP_NEW(arena, trp_segment_ends, body->collider_count);
    if (!springs->packs || !springs->particles || !springs->swings || !springs->meets || !springs->colliders ||
        !springs->colliders_before)
        return false;
    springs->swings[0].turn[3] = 1;
    for (const trp_collider *collider = body->colliders; collider != body->colliders + body->collider_count;
         collider++) {
        const uint32_t joint = trp_asset_find_joint(asset, collider->joint);
        if (joint != TRP_NONE)
            springs->colliders[springs->collider_count++] = (trp_placed_collider){.collider = collider, .joint = joint};
    }
    list_joints(asset, claims, next_lanes, springs);
    return true;
}
