/* Expresses FBX's three ways of inheriting scale with joints that only multiply matrices.
 *
 * Where the parent's scale is the same on every axis it commutes with rotation, so the ways differ at most by a
 * number, and if that never changes it goes into the child's scale. Otherwise the parent is split: a helper has its
 * translation and rotation, and the parent itself, below that, only its scale. The child is then detached: it hangs
 * from the helper, and carries in its own translation and scale whatever it inherits. */
#include "import/fbx/playback.h"

/* Scales that differ by less than this share are taken as equal. Exporters leave noise of a few millionths. */
#define SCALE_TOLERANCE 5e-5F

/* A smaller scale is never divided by. */
#define SMALLEST_DIVISOR 1e-3F

static bool nearly_equal(float a, float b)
{
    return fabsf(a - b) <= SCALE_TOLERANCE * fmaxf(fabsf(a), fabsf(b));
}

static void note_scale(fbx_node *node, trp_vec3 scale)
{
    node->scale_uneven |= !nearly_equal(scale.x, scale.y) || !nearly_equal(scale.x, scale.z);
    node->scale_varies |= !nearly_equal(scale.x, node->chain.parts[FBX_SCALING].x);
}

static trp_status survey_scales(fbx_playback *playback)
{
    fbx_scene *scene = playback->scene;
    for (uint32_t n = 0; n < scene->nodes.count; n++)
        note_scale(&scene->nodes.items[n], scene->nodes.items[n].chain.parts[FBX_SCALING]);
    for (uint32_t take = 0; take < scene->takes.count; take++) {
        TRP_TRY(trp_fbx_select_take(playback, &scene->takes.items[take]));
        for (uint32_t n = 0; n < scene->nodes.count; n++) {
            trp_fbx_start_timeline(playback);
            TRP_TRY(trp_fbx_watch_slot(playback, fbx_node_slot(n, FBX_SCALING)));
            TRP_TRY(trp_fbx_finish_timeline(playback));
            for (uint32_t i = 0; i < playback->instants.count; i++)
                note_scale(&scene->nodes.items[n],
                           trp_fbx_part_at(playback, n, FBX_SCALING, playback->instants.items[i].time));
        }
    }
    return trp_fbx_select_take(playback, NULL);
}

static void choose_attachment(fbx_node *node, const fbx_node *parent)
{
    const bool uneven = parent->scale_uneven || parent->carries_uneven_scale;
    const float parent_scale = parent->chain.parts[FBX_SCALING].x;
    if (node->inherit == FBX_INHERIT_ALONG_OWN_AXES) {
        node->detached = node->carries_uneven_scale = uneven;
    } else if (node->inherit == FBX_INHERIT_COMPENSATED) {
        node->detached = uneven || parent->scale_varies || fabsf(parent_scale) < SMALLEST_DIVISOR;
        node->carries_uneven_scale = parent->carries_uneven_scale;
        if (!node->detached && !nearly_equal(parent_scale, 1))
            node->compensation = 1 / parent_scale;
    }
}

/* Puts a helper between a node and whatever it hangs from. */
static trp_status add_helper(fbx_scene *scene, uint32_t owner)
{
    trp_reader *reader = scene->reader;
    const trp_source_node node = reader->source->nodes.items[owner];
    const char *name = node.name ? trp_arena_printf(reader->arena, "%s$unscaled", node.name)
                                 : trp_arena_printf(reader->arena, "#%u$unscaled", owner);
    trp_source_node *helper = TRP_PUSH(reader->arena, &reader->source->nodes);
    if (!name || !helper)
        return TRP_FAIL_MEMORY(reader->err);
    *helper = (trp_source_node){.name = name, .parent = node.parent, .owner = owner, .kind = TRP_JOINT_HELPER};
    scene->nodes.items[owner].helper = reader->source->nodes.items[owner].parent = reader->source->nodes.count - 1;
    return TRP_OK;
}

/* The scale that a node carries for its ancestors. */
static trp_vec3 carried_scale(const fbx_playback *playback, uint32_t index, double time)
{
    const fbx_node *nodes = playback->scene->nodes.items;
    trp_vec3 scale = {1, 1, 1};
    for (; nodes[index].detached; index = nodes[index].parent) {
        if (nodes[index].inherit == FBX_INHERIT_ALONG_OWN_AXES)
            scale = trp_vec3_mul(scale, trp_fbx_part_at(playback, nodes[index].parent, FBX_SCALING, time));
    }
    return trp_vec3_scale(scale, nodes[index].compensation);
}

trp_transform trp_fbx_joint_transform(const fbx_playback *playback, uint32_t index, double time)
{
    const fbx_node *node = &playback->scene->nodes.items[index];
    fbx_chain chain = node->chain;
    for (fbx_part part = FBX_TRANSLATION; part < FBX_PART_COUNT; part++) {
        if (playback->drivers[fbx_node_slot(index, part)])
            chain.parts[part] = trp_fbx_part_at(playback, index, part, time);
    }
    trp_transform local = trp_fbx_chain_transform(&chain);
    local.scale = trp_vec3_mul(local.scale, carried_scale(playback, index, time));
    if (node->detached) {
        const trp_vec3 parent_scale = trp_vec3_mul(carried_scale(playback, node->parent, time),
                                                   trp_fbx_part_at(playback, node->parent, FBX_SCALING, time));
        local.translation = trp_vec3_mul(local.translation, parent_scale);
    }
    return local;
}

trp_status trp_fbx_watch_joint(fbx_playback *playback, uint32_t index)
{
    const fbx_node *nodes = playback->scene->nodes.items;
    for (fbx_part part = FBX_TRANSLATION; part < FBX_PART_COUNT; part++)
        TRP_TRY(trp_fbx_watch_slot(playback, fbx_node_slot(index, part)));
    for (; nodes[index].detached; index = nodes[index].parent)
        TRP_TRY(trp_fbx_watch_slot(playback, fbx_node_slot(nodes[index].parent, FBX_SCALING)));
    return TRP_OK;
}

static void set_rest(const fbx_playback *playback, uint32_t index)
{
    trp_source_node *made = playback->scene->reader->source->nodes.items;
    const uint32_t helper = playback->scene->nodes.items[index].helper;
    const trp_transform rest = trp_fbx_joint_transform(playback, index, 0);
    made[index].rest = rest;
    if (helper != TRP_NONE) {
        made[helper].rest = (trp_transform){rest.translation, rest.rotation, {1, 1, 1}};
        made[index].rest = (trp_transform){{0, 0, 0}, TRP_QUAT_IDENTITY, rest.scale};
    }
}

trp_status trp_fbx_resolve_inheritance(fbx_scene *scene)
{
    fbx_playback playback;
    TRP_TRY(trp_fbx_start_playback(scene, &playback));
    TRP_TRY(survey_scales(&playback));
    for (uint32_t i = 0; i < scene->nodes.count; i++) {
        const uint32_t index = scene->parents_first[i];
        fbx_node *node = &scene->nodes.items[index];
        if (node->parent == TRP_NONE)
            continue;
        const fbx_node *parent = &scene->nodes.items[node->parent];
        choose_attachment(node, parent);
        if (node->detached && parent->helper == TRP_NONE)
            TRP_TRY(add_helper(scene, node->parent));
        scene->reader->source->nodes.items[index].parent = node->detached ? parent->helper : node->parent;
    }
    for (uint32_t i = 0; i < scene->nodes.count; i++)
        set_rest(&playback, i);
    return TRP_OK;
}
