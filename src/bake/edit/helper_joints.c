/* Whether a reader splits a joint over a helper depends on the file's own clips, so two files of one rig may differ. */
#include "bake/edit/clip_file.h"
#include "bake/edit/names.h"

/* The helper takes the node's translation and rotation, and the node keeps its scale. */
static bool split_node(const trp_clip_file *file, uint32_t node, const char *helper_name)
{
    trp_source *source = file->source;
    trp_source_node *helper = TRP_PUSH(file->arena, &source->nodes);
    if (!helper)
        return false;
    trp_source_node *owner = &source->nodes.items[node];
    *helper = (trp_source_node){helper_name, owner->parent, node, TRP_JOINT_HELPER, owner->rest, NULL};
    helper->rest.scale = (trp_vec3){1, 1, 1};
    owner->rest = (trp_transform){.rotation = TRP_QUAT_IDENTITY, .scale = owner->rest.scale};
    owner->parent = source->nodes.count - 1;
    for (uint32_t c = 0; c < source->clips.count; c++) {
        for (uint32_t i = 0; i < source->clips.items[c].tracks.count; i++) {
            trp_source_track *track = &source->clips.items[c].tracks.items[i];
            if (track->target == node && (track->path == TRP_PATH_ROTATION || track->path == TRP_PATH_TRANSLATION))
                track->target = owner->parent;
        }
    }
    return true;
}

uint32_t *trp_match_clip_file(trp_clip_file *file)
{
    const trp_rig *to = &file->to;
    uint32_t *matches = trp_match_nodes(file->reader->desc, &file->from, to, file->arena);
    for (uint32_t node = 0; matches && node < to->count; node++) {
        const uint32_t helper = to->nodes[node].parent;
        if (matches[node] == TRP_NONE || helper == TRP_NONE || matches[helper] != TRP_NONE ||
            to->nodes[helper].kind != TRP_JOINT_HELPER || to->nodes[helper].owner != node)
            continue;
        matches[helper] = file->source->nodes.count;
        if (!split_node(file, matches[node], to->nodes[helper].name))
            return NULL;
    }
    return trp_rig_make(&file->from, file->source, file->arena) ? matches : NULL;
}
