/* A carried mesh is skinned and then moved by its own node. The runtime has no such step, so the mesh gets hidden
 * copies of its bones, hung from that node. This comes last, so that the copies have the clips of further files too. */
#include <string.h>

#include "bake/edit/stages.h"
#include "base/math3d.h"
#include "import/shear.h"

/* The copies under one mesh node. */
typedef struct carrier {
    trp_reader *reader;
    uint32_t original_count;
    uint32_t node;
    uint32_t top;      /* stands for the world as it was at binding */
    uint32_t *copy_of; /* for each original node; 0: none yet */
    uint32_t *path;    /* room for a node's ancestors */
} carrier;

/* A copy has its original's owner, so masks weigh the two alike. */
static trp_status add_helper(const carrier *job, uint32_t original, uint32_t parent, trp_transform rest,
                             uint32_t *added)
{
    trp_reader *reader = job->reader;
    const trp_source_node like = reader->source->nodes.items[original];
    *added = reader->source->nodes.count;
    TRP_TRY(trp_check_limit(reader, *added + 1, TRP_MIN(reader->limits.max_joints, TRP_MAX_JOINTS), "joints",
                            "max_joints"));
    const char *name = trp_arena_printf(reader->arena, "%s$carried%u", like.name, *added);
    trp_source_node *helper = name ? TRP_PUSH(reader->arena, &reader->source->nodes) : NULL;
    if (!helper)
        return TRP_FAIL_MEMORY(reader->err);
    *helper = (trp_source_node){name, parent, like.kind == TRP_JOINT_HELPER ? like.owner : original, TRP_JOINT_HELPER,
                                rest, NULL};
    return TRP_OK;
}

static trp_status copy_tracks(const carrier *job, uint32_t original, uint32_t copy)
{
    trp_reader *reader = job->reader;
    for (uint32_t c = 0; c < reader->source->clips.count; c++) {
        trp_source_clip *clip = &reader->source->clips.items[c];
        for (uint32_t t = 0, count = clip->tracks.count; t < count; t++) {
            trp_source_track track = clip->tracks.items[t];
            if (track.path == TRP_PATH_MORPH || track.target != original)
                continue;
            const size_t float_count = trp_track_value_count(&track) * trp_path_components(track.path);
            TRP_TRY(trp_reserve_decompressed(reader, float_count * sizeof(float)));
            track.target = copy;
            track.values = TRP_COPY(reader->arena, float, track.values, float_count);
            trp_source_track *added = track.values ? TRP_PUSH(reader->arena, &clip->tracks) : NULL;
            if (!added)
                return TRP_FAIL_MEMORY(reader->err);
            *added = track;
        }
    }
    return TRP_OK;
}

static trp_status copy_bone(const carrier *job, uint32_t *bone)
{
    const trp_source *source = job->reader->source;
    uint32_t depth = 0, above = *bone;
    for (; above != TRP_NONE && job->copy_of[above] == 0; above = source->nodes.items[above].parent)
        job->path[depth++] = above;
    *bone = above == TRP_NONE ? job->top : job->copy_of[above];
    while (depth != 0) {
        const uint32_t original = job->path[--depth];
        TRP_TRY(add_helper(job, original, *bone, source->nodes.items[original].rest, bone));
        TRP_TRY(copy_tracks(job, original, *bone));
        job->copy_of[original] = *bone;
    }
    return TRP_OK;
}

static trp_status start_carrier(carrier *job, const trp_source_mesh *mesh)
{
    const trp_shear_split split = trp_split_shear(&mesh->world_to_carrier);
    const trp_transform inner = {{0, 0, 0}, split.inner, {1, 1, 1}};
    if (!trp_transform_is_finite(&split.outer) || !trp_transform_is_finite(&inner))
        return TRP_FAIL(job->reader->err, TRP_ERR_CORRUPT, "a skin's bind pose overflows");
    job->node = mesh->node;
    memset(job->copy_of, 0, job->original_count * sizeof *job->copy_of);
    TRP_TRY(add_helper(job, mesh->node, mesh->node, split.outer, &job->top));
    TRP_TRY(add_helper(job, mesh->node, job->top, inner, &job->top));
    return trp_warn(
        job->reader,
        "skinned mesh '%s' moved after binding, so it follows hidden copies of its bones, which IK does not move",
        job->reader->source->nodes.items[mesh->node].name);
}

trp_status trp_follow_animated_mesh_nodes(trp_reader *reader)
{
    const trp_source *source = reader->source;
    carrier job = {.reader = reader, .original_count = source->nodes.count, .node = TRP_NONE};
    job.copy_of = TRP_NEW(reader->scratch, uint32_t, job.original_count);
    job.path = TRP_NEW(reader->scratch, uint32_t, job.original_count);
    if (!job.copy_of || !job.path)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < source->meshes.count; i++) {
        const trp_source_mesh *mesh = &source->meshes.items[i];
        if (mesh->carried && mesh->node != job.node)
            TRP_TRY(start_carrier(&job, mesh));
        for (uint32_t b = 0; mesh->carried && b < mesh->bone_count; b++)
            TRP_TRY(copy_bone(&job, &mesh->bones[b].node));
    }
    return TRP_OK;
}
