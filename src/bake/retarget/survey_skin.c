/* Which nodes move how much of the skin, and the pose in which it was bound. */
#include "bake/mesh/palette.h"
#include "bake/retarget/survey.h"

enum {
    BODY_BONES = 4 /* fewer than this are a prop's */
};

static const float LEADING_WEIGHT = 0.3F;
static const float SAME_POSE_RADIANS = 0.03F;

/* A baked mesh's skin as a source's. */
static bool view_baked_mesh(const trp_asset *asset, const trp_mesh *baked, trp_arena *arena, trp_source_mesh *mesh)
{
    const uint32_t count = baked->flags & TRP_MESH_BONES ? 0 : baked->vertex_count;
    *mesh = (trp_source_mesh){.node = baked->joint,
                              .vertex_count = count,
                              .bone_count = asset->info.palette_count,
                              .positions = (trp_vec3 *)baked->positions,
                              .bones = TRP_NEW(arena, trp_source_bone, asset->info.palette_count),
                              .influence_starts = TRP_NEW(arena, uint32_t, (size_t)count + 1),
                              .influences = TRP_NEW(arena, trp_source_influence, (size_t)count * 4)};
    if (!mesh->bones || !mesh->influence_starts || !mesh->influences)
        return false;
    for (uint32_t bone = 0; bone < mesh->bone_count; bone++)
        mesh->bones[bone] = (trp_source_bone){asset->bindings[bone].joint, asset->bindings[bone].inverse_bind};
    for (uint32_t i = 0; i < 4 * count; i++) {
        const trp_influences *heaviest = &baked->influences[(size_t)(i / 4) * baked->influence_sets];
        const uint32_t bone = heaviest->palette_index[i % 4];
        mesh->influences[i] = (trp_source_influence){bone, heaviest->weight[i % 4]};
        mesh->influence_starts[i / 4 + 1] = i + 1;
    }
    return true;
}

/* A rigid mesh on a plain node counts as the skin of the bone that carries it. */
static void add_vertex(const trp_survey *survey, uint32_t node, trp_vec3 local, float weight)
{
    const trp_rig *rig = survey->rig;
    for (; !survey->nodes[node].in_shape && rig->nodes[node].parent != TRP_NONE; node = rig->nodes[node].parent) {
        const trp_mat34 up = trp_mat34_from_transform(&rig->nodes[node].rest);
        local = trp_mat34_point(&up, local);
    }
    trp_surveyed_node *owner = &survey->nodes[node];
    owner->weight += weight;
    if (weight >= LEADING_WEIGHT) {
        owner->low = trp_vec3_min(owner->low, local);
        owner->high = trp_vec3_max(owner->high, local);
    }
}

/* Returns how many bones the mesh uses. Only those keep a node in `used`, since exporters give others any bind matrix.
 */
static uint32_t add_mesh(const trp_survey *survey, const trp_source_mesh *mesh, trp_source_bone *used)
{
    uint32_t used_count = 0;
    for (uint32_t bone = 0; bone < mesh->bone_count; bone++)
        used[bone].node = TRP_NONE;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const trp_influence_range range = trp_source_influences(mesh, vertex);
        if (range.first == range.end)
            add_vertex(survey, mesh->node, mesh->positions[vertex], 1);
        for (const trp_source_influence *influence = range.first; influence != range.end; influence++) {
            const trp_source_bone *bone = &mesh->bones[influence->bone];
            if (!(influence->weight > 0))
                continue;
            add_vertex(survey, bone->node, trp_mat34_point(&bone->inverse_bind, mesh->positions[vertex]),
                       influence->weight);
            used_count += used[influence->bone].node == TRP_NONE;
            used[influence->bone] = *bone;
        }
    }
    for (uint32_t bone = 0; used_count >= BODY_BONES && bone < mesh->bone_count; bone++) {
        if (used[bone].node != TRP_NONE)
            survey->nodes[used[bone].node].in_body_mesh = true;
    }
    return used_count;
}

/* Each mesh has a space of its own. The first sets the pose's, and a later one is placed by a bone that it shares. */
static void bind_mesh(const trp_source_mesh *mesh, bool first, trp_mat34 *pose, bool *bound)
{
    trp_mat34 space = TRP_MAT34_IDENTITY, inverse;
    bool placed = first;
    for (const trp_source_bone *bone = mesh->bones; !placed && bone < mesh->bones + mesh->bone_count; bone++) {
        placed = bone->node != TRP_NONE && bound[bone->node];
        space = placed ? trp_mat34_mul(&pose[bone->node], &bone->inverse_bind) : space;
    }
    for (const trp_source_bone *bone = mesh->bones; placed && bone < mesh->bones + mesh->bone_count; bone++) {
        if (bone->node != TRP_NONE && !bound[bone->node] && trp_mat34_invert(&bone->inverse_bind, &inverse)) {
            pose[bone->node] = trp_mat34_mul(&space, &inverse);
            bound[bone->node] = true;
        }
    }
}

/* The nodes that move no skin keep their places beside the nearest child that has one, or else their parent. */
static void bind_the_rest(const trp_rig *rig, trp_mat34 *pose, bool *bound, float *gaps)
{
    for (uint32_t i = rig->count; i-- > 0;) {
        const uint32_t node = rig->order[i], parent = rig->nodes[node].parent;
        if (!bound[node] || parent == TRP_NONE)
            continue;
        const float gap = trp_vec3_distance(trp_rest_position(rig, node), trp_rest_position(rig, parent));
        if (!bound[parent] || gap < gaps[parent]) {
            gaps[parent] = gap;
            const trp_mat34 step = trp_relative_to(&rig->rest_world[node], &rig->rest_world[parent]);
            pose[parent] = trp_mat34_mul(&pose[node], &step);
            bound[parent] = true;
        }
    }
    for (uint32_t i = 0; i < rig->count; i++) {
        const uint32_t node = rig->order[i];
        const trp_mat34 parent = trp_world_of(pose, rig->nodes[node].parent);
        const trp_mat34 local = trp_mat34_from_transform(&rig->nodes[node].rest);
        pose[node] = bound[node] ? pose[node] : trp_mat34_mul(&parent, &local);
    }
}

/* Whether the skin is bent at rest, and not merely turned as a whole. */
static bool differs_from_rest(const trp_survey *survey, const trp_mat34 *pose)
{
    trp_quat first = {0};
    for (uint32_t node = 0; node < survey->rig->count; node++) {
        if (!survey->nodes[node].in_body_mesh)
            continue;
        const trp_quat turn = trp_quat_mul(trp_rotation_in(survey->rig->rest_world, node),
                                           trp_quat_conjugate(trp_rotation_in(pose, node)));
        first = trp_quat_dot(first, first) == 0 ? turn : first;
        if (trp_quat_angle(first, turn) > SAME_POSE_RADIANS)
            return true;
    }
    return false;
}

static bool find_bind_pose(trp_survey *survey, const trp_source_mesh *meshes, uint32_t count, uint32_t body,
                           trp_arena *arena)
{
    trp_mat34 *pose = TRP_NEW(arena, trp_mat34, survey->rig->count);
    bool *bound = TRP_NEW(arena, bool, survey->rig->count);
    float *gaps = TRP_NEW(arena, float, survey->rig->count);
    if (!pose || !bound || !gaps)
        return false;
    bind_mesh(&meshes[body], true, pose, bound);
    for (uint32_t i = 0; i < count; i++)
        bind_mesh(&meshes[i], false, pose, bound);
    bind_the_rest(survey->rig, pose, bound, gaps);
    survey->bind = differs_from_rest(survey, pose) ? pose : NULL;
    return true;
}

static void sum_weights(trp_survey *survey)
{
    const trp_rig *rig = survey->rig;
    uint32_t skinned = 0;
    for (uint32_t i = rig->count; i-- > 0;) {
        trp_surveyed_node *node = &survey->nodes[rig->order[i]];
        if (!(node->low.x <= node->high.x))
            node->low = node->high = (trp_vec3){0, 0, 0};
        skinned += node->weight > 0 && node->in_shape;
        node->held_weight += node->weight;
        if (rig->nodes[rig->order[i]].parent != TRP_NONE)
            survey->nodes[rig->nodes[rig->order[i]].parent].held_weight += node->held_weight;
    }
    survey->has_skin = skinned >= BODY_BONES;
}

bool trp_survey_skin(trp_survey *survey, trp_arena *arena, trp_arena *scratch)
{
    const trp_source *source = survey->rig->source;
    const trp_asset *baked = source->baked;
    const uint32_t count = baked ? baked->info.mesh_count : source->meshes.count;
    trp_source_mesh *meshes = baked ? TRP_NEW(scratch, trp_source_mesh, count)
                                    : TRP_COPY(scratch, trp_source_mesh, source->meshes.items, count);
    for (uint32_t node = 0; node < survey->rig->count; node++) {
        survey->nodes[node].low = (trp_vec3){INFINITY, INFINITY, INFINITY};
        survey->nodes[node].high = (trp_vec3){-INFINITY, -INFINITY, -INFINITY};
    }
    if (!meshes)
        return false;
    uint32_t body = 0, most_bones = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (baked && !view_baked_mesh(baked, &baked->meshes[i], scratch, &meshes[i]))
            return false;
        trp_source_bone *used = TRP_NEW(scratch, trp_source_bone, meshes[i].bone_count);
        if (!used)
            return false;
        const uint32_t bones = add_mesh(survey, &meshes[i], used);
        meshes[i].bones = used;
        body = bones > most_bones ? i : body;
        most_bones = TRP_MAX(most_bones, bones);
    }
    sum_weights(survey);
    return most_bones < BODY_BONES || find_bind_pose(survey, meshes, count, body, arena);
}
