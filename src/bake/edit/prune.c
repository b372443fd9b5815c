/* Leaves out the nodes that nothing uses, such as a control rig. */
#include "bake/edit/rig.h"
#include "bake/edit/stages.h"

static void keep(const trp_rig *rig, bool *kept, uint32_t node)
{
    for (; node != TRP_NONE && !kept[node]; node = rig->nodes[node].parent)
        kept[node] = true;
}

/* Returns whether anything is used at all. */
static bool mark_used(const trp_rig *rig, bool *kept)
{
    const trp_source *source = rig->source;
    bool any = source->meshes.count != 0;
    /* What hangs from a bone may be a socket. */
    for (uint32_t i = 0; i < rig->count; i++) {
        const trp_source_node *node = &rig->nodes[rig->order[i]];
        kept[rig->order[i]] = node->kind == TRP_JOINT_BONE || (node->parent != TRP_NONE && kept[node->parent]);
        any = any || node->kind == TRP_JOINT_BONE;
    }
    for (uint32_t i = 0; i < rig->count; i++) {
        if (kept[i])
            keep(rig, kept, rig->nodes[i].parent);
    }
    for (uint32_t i = 0; i < source->meshes.count; i++) {
        const trp_source_mesh *mesh = &source->meshes.items[i];
        keep(rig, kept, mesh->node);
        for (uint32_t bone = 0; bone < mesh->bone_count; bone++)
            keep(rig, kept, mesh->bones[bone].node);
    }
    for (uint32_t i = 0; i < source->morphs.count; i++)
        keep(rig, kept, source->morphs.items[i].node);
    for (uint32_t i = 0; i < source->skeletons.count; i++)
        keep(rig, kept, source->skeletons.items[i].root_node);
    for (uint32_t i = 0; i < source->springs.count; i++)
        keep(rig, kept, TRP_FIND_NAMED(rig->nodes, rig->count, source->springs.items[i].joint));
    for (uint32_t i = 0; i < source->colliders.count; i++)
        keep(rig, kept, TRP_FIND_NAMED(rig->nodes, rig->count, source->colliders.items[i].joint));
    for (uint32_t i = 0; i < rig->count; i++) {
        if (kept[i] && rig->nodes[i].kind == TRP_JOINT_HELPER)
            keep(rig, kept, rig->nodes[i].owner);
    }
    return any;
}

static void renumber_tracks(trp_source_clip *clip, const uint32_t *new_index)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < clip->tracks.count; i++) {
        trp_source_track track = clip->tracks.items[i];
        if (track.path != TRP_PATH_MORPH)
            track.target = new_index[track.target];
        if (track.target != TRP_NONE)
            clip->tracks.items[kept++] = track;
    }
    clip->tracks.count = kept;
}

/* Meshes may share their bones, so each is given its own. */
static bool renumber_mesh(trp_source_mesh *mesh, const uint32_t *new_index, trp_arena *arena)
{
    mesh->node = new_index[mesh->node];
    mesh->bones = TRP_COPY(arena, trp_source_bone, mesh->bones, mesh->bone_count);
    for (uint32_t bone = 0; mesh->bones && bone < mesh->bone_count; bone++)
        mesh->bones[bone].node = new_index[mesh->bones[bone].node];
    return mesh->bones != NULL;
}

trp_status trp_drop_unused_nodes(trp_reader *reader)
{
    if (!(reader->desc->flags & TRP_IMPORT_DROP_UNUSED))
        return TRP_OK;
    trp_source *source = reader->source;
    trp_rig rig;
    bool *kept = TRP_NEW(reader->scratch, bool, source->nodes.count);
    uint32_t *new_index = TRP_NEW(reader->scratch, uint32_t, source->nodes.count);
    if (!kept || !new_index || !trp_rig_make(&rig, source, reader->scratch))
        return TRP_FAIL_MEMORY(reader->err);
    if (!mark_used(&rig, kept))
        return TRP_OK;

    source->nodes.count = 0;
    for (uint32_t i = 0; i < rig.count; i++)
        new_index[i] = kept[i] ? source->nodes.count++ : TRP_NONE;
    for (uint32_t i = 0; i < rig.count; i++) {
        trp_source_node node = source->nodes.items[i];
        node.parent = node.parent == TRP_NONE ? TRP_NONE : new_index[node.parent];
        node.owner = node.kind == TRP_JOINT_HELPER ? new_index[node.owner] : 0;
        if (kept[i])
            source->nodes.items[new_index[i]] = node;
    }
    for (uint32_t i = 0; i < source->skeletons.count; i++)
        source->skeletons.items[i].root_node = new_index[source->skeletons.items[i].root_node];
    for (uint32_t i = 0; i < source->morphs.count; i++)
        source->morphs.items[i].node = new_index[source->morphs.items[i].node];
    for (uint32_t i = 0; i < source->clips.count; i++)
        renumber_tracks(&source->clips.items[i], new_index);
    for (uint32_t i = 0; i < source->meshes.count; i++) {
        if (!renumber_mesh(&source->meshes.items[i], new_index, reader->arena))
            return TRP_FAIL_MEMORY(reader->err);
    }
    return TRP_OK;
}
