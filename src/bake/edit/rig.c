#include "bake/edit/rig.h"

#include <stdlib.h>
#include <string.h>

#include "base/math3d.h"

/* Each node brings in those of its ancestors that are not in yet. Their depths are 0 until then, and count from 1. */
static void order_nodes(trp_rig *rig)
{
    uint32_t ordered = 0;
    for (uint32_t first = 0; first < rig->count; first++) {
        uint32_t missing = 0, above = first;
        for (; above != TRP_NONE && rig->depths[above] == 0; above = rig->nodes[above].parent)
            missing++;
        const uint32_t known_depth = above == TRP_NONE ? 0 : rig->depths[above];
        for (uint32_t node = first, place = missing; place > 0; node = rig->nodes[node].parent, place--) {
            rig->order[ordered + place - 1] = node;
            rig->depths[node] = known_depth + place;
        }
        ordered += missing;
    }
}

bool trp_rig_make(trp_rig *rig, const trp_source *source, trp_arena *arena)
{
    const uint32_t count = source->nodes.count;
    const trp_pose_shape shape = {count, source->morphs.count};
    *rig = (trp_rig){.source = source,
                     .nodes = source->nodes.items,
                     .count = count,
                     .shape = shape,
                     .order = TRP_NEW(arena, uint32_t, count),
                     .depths = TRP_NEW(arena, uint32_t, count),
                     .rest = TRP_NEW(arena, trp_value, trp_track_count(shape)),
                     .rest_world = TRP_NEW(arena, trp_mat34, count),
                     .world = TRP_NEW(arena, trp_mat34, count)};
    if (!rig->order || !rig->depths || !rig->rest || !rig->rest_world || !rig->world)
        return false;
    order_nodes(rig);
    for (uint32_t node = 0; node < count; node++)
        trp_set_joint_in(rig->rest, node, &rig->nodes[node].rest);
    for (uint32_t morph = 0; morph < shape.morph_count; morph++)
        rig->rest[trp_morph_track(shape, morph)].c[0] = source->morphs.items[morph].rest_weight;
    trp_rig_place(rig, rig->rest);
    memcpy(rig->rest_world, rig->world, count * sizeof *rig->world);
    return true;
}

void trp_rig_place(trp_rig *rig, const trp_value *pose)
{
    for (uint32_t i = 0; i < rig->count; i++)
        trp_place_joint(pose, rig->order[i], rig->nodes[rig->order[i]].parent, rig->world);
}

bool trp_rig_holds(const trp_rig *rig, uint32_t ancestor, uint32_t node)
{
    while (node != ancestor && node != TRP_NONE)
        node = rig->nodes[node].parent;
    return node == ancestor;
}

uint32_t trp_rig_common_ancestor(const trp_rig *rig, uint32_t a, uint32_t b)
{
    while (a != b && a != TRP_NONE && b != TRP_NONE) {
        if (rig->depths[a] > rig->depths[b])
            a = rig->nodes[a].parent;
        else
            b = rig->nodes[b].parent;
    }
    return a == b ? a : TRP_NONE;
}

trp_mat34 trp_world_of(const trp_mat34 *worlds, uint32_t node)
{
    return node == TRP_NONE ? TRP_MAT34_IDENTITY : worlds[node];
}

trp_mat34 trp_relative_to(const trp_mat34 *space, const trp_mat34 *world)
{
    trp_mat34 inverse;
    return trp_mat34_invert(space, &inverse) ? trp_mat34_mul(&inverse, world) : *world;
}

trp_vec3 trp_rest_position(const trp_rig *rig, uint32_t node)
{
    return trp_mat34_column(&rig->rest_world[node], 3);
}

static int compare_floats(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

float trp_quantile(float *values, uint32_t count, float part)
{
    qsort(values, count, sizeof *values, compare_floats);
    return values[(uint32_t)((float)count * part)];
}

trp_status trp_find_node(const trp_reader *reader, const char *name, uint32_t *node)
{
    const trp_source_node *nodes = reader->source->nodes.items;
    *node = TRP_NONE;
    for (uint32_t i = 0; i < reader->source->nodes.count; i++) {
        const bool better =
            *node == TRP_NONE || (nodes[i].kind == TRP_JOINT_BONE && nodes[*node].kind != TRP_JOINT_BONE);
        if (better && strcmp(nodes[i].name, name) == 0)
            *node = i;
    }
    return *node != TRP_NONE ? TRP_OK : TRP_FAIL(reader->err, TRP_ERR_NOT_FOUND, "there is no joint named '%s'", name);
}
