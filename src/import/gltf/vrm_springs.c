/* A VRM's spring bones and colliders, in versions 0.x and 1.0. */
#include <string.h>

#include "base/math3d.h"
#include "import/gltf/document.h"

/* A VRM gives forces as the speed gained in a frame, and drag as the share of speed lost in one. */
static const float FRAMES_PER_SECOND = 60;

/* Collider groups share 63 bits. The last is for springs that meet none. */
#define NO_GROUP (UINT64_C(1) << 63)

static uint64_t group_bit(size_t group)
{
    return UINT64_C(1) << group % 63;
}

static float number_in(const json_t *object, const char *key, float fallback)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? (float)fmin(fmax(json_number_value(value), -1e6), 1e6) : fallback;
}

/* Version 0.x has objects, and 1.0 arrays. */
static trp_status read_vector(const trp_gltf *gltf, const json_t *object, const char *key, trp_vec3 *vector)
{
    const json_t *value = json_object_get(object, key);
    float xyz[3] = {number_in(value, "x", vector->x), number_in(value, "y", vector->y),
                    number_in(value, "z", vector->z)};
    if (!json_is_object(value) && trp_gltf_floats(gltf, object, key, 3, xyz) != TRP_OK)
        return trp_warn(gltf->reader, "the %s of a spring bone or a collider is not three numbers, and is dropped",
                        key);
    *vector = (trp_vec3){xyz[0], xyz[1], xyz[2]};
    return TRP_OK;
}

/* *name is NULL, with a warning, if the node cannot be known by its name. */
static trp_status name_node(const trp_gltf *gltf, const json_t *index, const char **name)
{
    trp_reader *reader = gltf->reader;
    const trp_source_node *nodes = reader->source->nodes.items;
    uint32_t node = 0;
    *name = NULL;
    if (!trp_json_whole_number(index, &node) || node >= trp_gltf_count(gltf, "nodes"))
        return trp_warn(reader, "a spring bone or a collider names no node, and is dropped");
    TRP_TRY(trp_reserve_decompressed(reader, node));
    for (uint32_t i = 0; nodes[node].name && i < node; i++) {
        if (nodes[i].name && strcmp(nodes[i].name, nodes[node].name) == 0)
            return trp_warn(reader, "several nodes are named '%s', so only the first can swing or collide",
                            nodes[i].name);
    }
    *name = nodes[node].name ? nodes[node].name : trp_arena_printf(reader->arena, "#%u", node);
    return *name ? TRP_OK : TRP_FAIL_MEMORY(reader->err);
}

static trp_status add_spring(const trp_gltf *gltf, const json_t *node, const json_t *settings, const json_t *groups,
                             bool is_old)
{
    const float kept = 1 - trp_clamp(number_in(settings, "dragForce", 0.5F), 0, 0.999F);
    trp_spring spring = {.groups = NO_GROUP,
                         .stiffness =
                             fmaxf(number_in(settings, is_old ? "stiffiness" : "stiffness", 1), 0) * FRAMES_PER_SECOND,
                         .drag = (1 / sqrtf(kept) - 1) * 2 * FRAMES_PER_SECOND, /* we take two steps to its frame */
                         .gravity = {0, -1, 0},
                         .radius = fmaxf(number_in(settings, "hitRadius", 0), 0),
                         .depth = is_old ? 0 : 1};
    TRP_TRY(read_vector(gltf, settings, "gravityDir", &spring.gravity));
    spring.gravity =
        trp_vec3_scale(trp_vec3_normalize(spring.gravity), number_in(settings, "gravityPower", 0) * FRAMES_PER_SECOND);
    for (uint32_t i = 0, group = 0; i < json_array_size(groups); i++)
        spring.groups |= trp_json_whole_number(json_array_get(groups, i), &group) ? group_bit(group) : 0;
    TRP_TRY(name_node(gltf, node, &spring.joint));
    trp_spring *added = spring.joint ? TRP_PUSH(gltf->reader->arena, &gltf->reader->source->springs) : &spring;
    if (!added)
        return TRP_FAIL_MEMORY(gltf->reader->err);
    *added = spring;
    return TRP_OK;
}

static trp_status add_collider(const trp_gltf *gltf, const json_t *node, const json_t *shape, size_t group, bool is_old)
{
    trp_collider collider = {.groups = group_bit(group), .radius = fmaxf(number_in(shape, "radius", 0), 0)};
    TRP_TRY(read_vector(gltf, shape, "offset", &collider.from));
    collider.from.z *= is_old ? -1 : 1; /* 0.x left these in Unity's axes */
    collider.to = collider.from;
    TRP_TRY(read_vector(gltf, shape, "tail", &collider.to));
    TRP_TRY(name_node(gltf, node, &collider.joint));
    trp_collider *added = collider.joint ? TRP_PUSH(gltf->reader->arena, &gltf->reader->source->colliders) : &collider;
    if (!added)
        return TRP_FAIL_MEMORY(gltf->reader->err);
    *added = collider;
    return TRP_OK;
}

/* Version 0.x has the shapes in the group, and 1.0 their numbers. */
static trp_status read_group(const trp_gltf *gltf, const json_t *root, const json_t *group, size_t number, bool is_old)
{
    const json_t *members = json_object_get(group, "colliders");
    for (size_t i = 0; i < json_array_size(members); i++) {
        uint32_t index = TRP_NONE;
        const json_t *shape = json_array_get(members, i), *owner = group;
        if (trp_json_whole_number(shape, &index)) {
            owner = json_array_get(json_object_get(root, "colliders"), index);
            const json_t *shapes = json_object_get(owner, "shape"), *sphere = json_object_get(shapes, "sphere");
            shape = sphere ? sphere : json_object_get(shapes, "capsule");
        }
        TRP_TRY(add_collider(gltf, json_object_get(owner, "node"), shape, number, is_old));
    }
    return TRP_OK;
}

/* Version 0.x lists the tops of its chains. 1.0 lists each joint, and then the node at the last one's tip. */
static trp_status read_chain(const trp_gltf *gltf, const json_t *chain, bool is_old)
{
    const json_t *joints = json_object_get(chain, is_old ? "bones" : "joints");
    for (size_t i = 0; i + !is_old < json_array_size(joints); i++) {
        const json_t *joint = json_array_get(joints, i);
        TRP_TRY(add_spring(gltf, is_old ? joint : json_object_get(joint, "node"), is_old ? chain : joint,
                           json_object_get(chain, "colliderGroups"), is_old));
    }
    const json_t *centre = json_object_get(chain, "center");
    if (json_is_number(centre) && json_number_value(centre) >= 0)
        return trp_warn(gltf->reader, "the VRM's spring bones swing in the world: their centres are dropped");
    return TRP_OK;
}

trp_status trp_gltf_read_vrm_springs(trp_gltf *gltf)
{
    const json_t *root = trp_gltf_extension(gltf->root, "VRMC_springBone");
    const bool is_old = !root;
    root = is_old ? json_object_get(trp_gltf_extension(gltf->root, "VRM"), "secondaryAnimation") : root;
    const json_t *groups = json_object_get(root, "colliderGroups"),
                 *chains = json_object_get(root, is_old ? "boneGroups" : "springs");
    for (size_t i = 0; i < json_array_size(groups); i++)
        TRP_TRY(
            trp_gltf_within(gltf, "colliderGroups", i, read_group(gltf, root, json_array_get(groups, i), i, is_old)));
    for (size_t i = 0; i < json_array_size(chains); i++)
        TRP_TRY(trp_gltf_within(gltf, "springs", i, read_chain(gltf, json_array_get(chains, i), is_old)));
    return TRP_OK;
}
