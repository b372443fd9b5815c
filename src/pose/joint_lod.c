#include "pose/joint_lod.h"

#include <stdlib.h>

#include "base/math3d.h"

typedef struct ranked_joint {
    float reach; /* at rest, how far away the things that it moves can be */
    uint32_t joint;
} ranked_joint;

static void reach_for_skin(const trp_asset *asset, const trp_mesh *mesh, const trp_mat34 *model, ranked_joint *ranks)
{
    for (size_t set = 0; set < (size_t)mesh->vertex_count * mesh->influence_sets; set++) {
        const trp_influences *influences = &mesh->influences[set];
        for (uint32_t i = 0; i < 4 && influences->weight[i] > 0; i++) {
            const trp_binding *binding = &asset->bindings[influences->palette_index[i]];
            const trp_vec3 arm = trp_mat34_point(&binding->inverse_bind, mesh->positions[set / mesh->influence_sets]);
            const float reach =
                influences->weight[i] * trp_vec3_length(trp_mat34_direction(&model[binding->joint], arm));
            ranks[binding->joint].reach = fmaxf(ranks[binding->joint].reach, reach);
        }
    }
}

static void reach_for_children(const trp_asset *asset, const trp_mat34 *model, ranked_joint *ranks)
{
    for (uint32_t joint = asset->info.joint_count; joint-- > 0;) {
        const uint32_t parent = asset->joints[joint].parent;
        if (parent == TRP_NONE)
            continue;
        const float bone = trp_vec3_distance(trp_mat34_column(&model[joint], 3), trp_mat34_column(&model[parent], 3));
        ranks[parent].reach = fmaxf(ranks[parent].reach, ranks[joint].reach + fmaxf(bone, 0));
    }
}

/* A parent reaches at least as far as its child, and wins a tie. */
static int farthest_first(const void *left, const void *right)
{
    const ranked_joint *a = left, *b = right;
    if (a->reach != b->reach)
        return a->reach > b->reach ? -1 : 1;
    return (a->joint > b->joint) - (a->joint < b->joint);
}

bool trp_keep_main_joints(const trp_asset *asset, uint32_t limit, trp_arena *scratch, bool *posed)
{
    const uint32_t count = asset->info.joint_count;
    trp_mat34 *model = TRP_NEW(scratch, trp_mat34, count);
    ranked_joint *ranks = TRP_NEW(scratch, ranked_joint, count);
    if (!model || !ranks)
        return false;
    for (uint32_t joint = 0; joint < count; joint++) {
        const uint32_t parent = asset->joints[joint].parent;
        const trp_mat34 local = trp_mat34_from_transform(&asset->joints[joint].rest);
        model[joint] = parent == TRP_NONE ? local : trp_mat34_mul(&model[parent], &local);
        ranks[joint] = (ranked_joint){0, joint};
    }
    for (uint32_t mesh = 0; mesh < asset->info.mesh_count; mesh++)
        reach_for_skin(asset, &asset->meshes[mesh], model, ranks);
    reach_for_children(asset, model, ranks);
    qsort(ranks, count, sizeof *ranks, farthest_first);

    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t joint = ranks[i].joint;
        if (asset->joints[joint].parent == TRP_NONE)
            continue;
        posed[joint] = posed[joint] && kept < limit;
        kept += posed[joint];
    }
    return true;
}
