#include "asset/compose/rest_rig.h"

#include <string.h>

#include "asset/joint_names.h"
#include "base/math3d.h"

/* Bodies of one rig differ in a few limbs, such as where a short collarbone starts. Rigs differ in many, and by more.
 */
static const float SAME_AXES_COSINE = 0.5F, SAME_STANCE_COSINE = 0.9F;
enum {
    LIMBS_PER_ODD_ONE = 12
};

bool trp_rest_rig_make(const trp_asset *asset, trp_arena *arena, trp_rest_rig *rig)
{
    const uint32_t count = asset->info.joint_count;
    *rig = (trp_rest_rig){asset->joints, count, TRP_NEW(arena, trp_mat34, count), TRP_NEW(arena, trp_quat, count),
                          TRP_NEW(arena, const char *, count)};
    if (!rig->model || !rig->rotations || !rig->bare_names)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const trp_joint *joint = &asset->joints[i];
        const trp_mat34 local = trp_mat34_from_transform(&joint->rest);
        const bool is_root = joint->parent == TRP_NONE;
        rig->model[i] = is_root ? local : trp_mat34_mul(&rig->model[joint->parent], &local);
        rig->rotations[i] =
            is_root ? joint->rest.rotation : trp_quat_mul(rig->rotations[joint->parent], joint->rest.rotation);
        rig->bare_names[i] = trp_bare_name(joint->name);
    }
    return true;
}

static bool has_same_parent(const trp_rest_rig *of, const trp_joint *a, const trp_rest_rig *in, const trp_joint *b,
                            const uint32_t *matches)
{
    if (a->parent == TRP_NONE || b->parent == TRP_NONE)
        return a->parent == b->parent;
    if (matches[a->parent] != TRP_NONE)
        return matches[a->parent] == b->parent;
    return trp_bare_names_agree(of->bare_names[a->parent], in->bare_names[b->parent]);
}

uint32_t trp_find_namesake(const trp_rest_rig *of, uint32_t joint, const trp_rest_rig *in, const bool *offered,
                           const uint32_t *matches)
{
    const trp_joint *wanted = &of->joints[joint];
    uint32_t best = TRP_NONE, best_score = 0;
    for (uint32_t i = 0; i < in->count; i++) {
        if ((offered && !offered[i]) || !trp_bare_names_agree(of->bare_names[joint], in->bare_names[i]))
            continue;
        const bool same_parent = has_same_parent(of, wanted, in, &in->joints[i], matches);
        const uint32_t score = 1U + (in->joints[i].kind == wanted->kind) + 2U * same_parent +
                               4U * (strcmp(in->joints[i].name, wanted->name) == 0);
        /* An unnamed joint has only its number, which means little elsewhere in a tree. */
        if (score > best_score && (wanted->name[0] != '#' || same_parent)) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

uint32_t trp_matched_ancestor(const trp_rest_rig *rig, const uint32_t *matches, uint32_t joint)
{
    do
        joint = rig->joints[joint].parent;
    while (joint != TRP_NONE && matches[joint] == TRP_NONE);
    return joint;
}

bool trp_rest_rig_holds(const trp_rest_rig *rig, uint32_t above, uint32_t joint)
{
    do
        joint = rig->joints[joint].parent;
    while (joint != TRP_NONE && joint != above);
    return joint == above;
}

float trp_rest_scale(const trp_rest_rig *rig, uint32_t joint)
{
    const float scale = joint == TRP_NONE ? 1 : trp_vec3_length(trp_mat34_column(&rig->model[joint], 0));
    return isnormal(scale) ? scale : 1;
}

typedef struct limb {
    trp_vec3 in_model, in_own_axes; /* of unit length */
    float length;
} limb;

static limb measure_limb(const trp_rest_rig *rig, uint32_t from, uint32_t to)
{
    const trp_vec3 end = trp_mat34_column(&rig->model[to], 3);
    const trp_vec3 way = trp_vec3_sub(end, trp_mat34_column(&rig->model[from], 3));
    const trp_vec3 direction = trp_vec3_normalize(way);
    const float length = trp_vec3_length(way);
    /* What is left of a zero offset after rounding has no direction. */
    return (limb){direction, trp_quat_rotate(trp_quat_conjugate(rig->rotations[from]), direction),
                  length > 1e-4F * trp_vec3_length(end) ? length : 0};
}

trp_limb_comparison trp_compare_limbs(const trp_rest_rig *of, const trp_rest_rig *in, const uint32_t *matches)
{
    uint32_t limb_count = 0, other_axes = 0, other_stance = 0, odd_joint = TRP_NONE;
    float own_length = 0, other_length = 0;
    for (uint32_t joint = 0; joint < of->count; joint++) {
        const uint32_t above = matches[joint] == TRP_NONE ? TRP_NONE : trp_matched_ancestor(of, matches, joint);
        if (above == TRP_NONE || !trp_rest_rig_holds(in, matches[above], matches[joint]))
            continue;
        const limb own = measure_limb(of, above, joint), other = measure_limb(in, matches[above], matches[joint]);
        if (own.length == 0 || other.length == 0)
            continue;
        limb_count++;
        own_length += own.length;
        other_length += other.length;
        other_stance += trp_vec3_dot(own.in_model, other.in_model) < SAME_STANCE_COSINE;
        if (trp_vec3_dot(own.in_own_axes, other.in_own_axes) < SAME_AXES_COSINE && other_axes++ == 0)
            odd_joint = joint;
    }
    const float ratio = own_length / other_length;
    return (trp_limb_comparison){other_axes * LIMBS_PER_ODD_ONE <= limb_count,
                                 other_stance * LIMBS_PER_ODD_ONE <= limb_count, odd_joint,
                                 isnormal(ratio) ? ratio : 1};
}

static trp_vec3 rest_position(const trp_mesh *mesh, size_t vertex, const trp_mat34 *palette)
{
    const trp_influences *sets = &mesh->influences[vertex * mesh->influence_sets];
    trp_vec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < 4 * mesh->influence_sets; i++) {
        const trp_vec3 moved = trp_mat34_point(&palette[sets[i / 4].palette_index[i % 4]], mesh->positions[vertex]);
        sum = trp_vec3_add(sum, trp_vec3_scale(moved, sets[i / 4].weight[i % 4]));
    }
    return sum;
}

bool trp_widen_rest_box(trp_asset *asset, uint32_t first_mesh, trp_arena *scratch)
{
    trp_asset_info *info = &asset->info;
    trp_rest_rig rig;
    trp_mat34 *palette = TRP_NEW(scratch, trp_mat34, info->palette_count);
    if (!palette || !trp_rest_rig_make(asset, scratch, &rig))
        return false;
    for (uint32_t i = 0; i < info->palette_count; i++)
        palette[i] = trp_mat34_mul(&rig.model[asset->bindings[i].joint], &asset->bindings[i].inverse_bind);
    for (uint32_t i = first_mesh; i < info->mesh_count; i++) {
        for (uint32_t vertex = 0; vertex < asset->meshes[i].vertex_count; vertex++) {
            const trp_vec3 position = rest_position(&asset->meshes[i], vertex, palette);
            info->rest_min = trp_vec3_min(info->rest_min, position);
            info->rest_max = trp_vec3_max(info->rest_max, position);
        }
    }
    info->size_m = trp_vec3_distance(info->rest_min, info->rest_max);
    return true;
}
