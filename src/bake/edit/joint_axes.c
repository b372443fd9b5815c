#include "bake/edit/joint_axes.h"

#include <stdlib.h>

#include "base/math3d.h"

/* Means of the cosines between matching bones. */
static const float SAME = 0.995F, ALIKE = 0.8F, AS_GOOD = 0.02F;

/* Bodies differ by less than this, so a larger ratio of lengths is a difference of units. */
static const float UNIT_RATIO = 2.2F;

/* From a matched node's anchor to the node, in each file. */
typedef struct limb {
    trp_vec3 local[2], world[2]; /* the further file's, then the main one's; of unit length */
} limb;

typedef struct comparison {
    const trp_clip_file *file;
    trp_bound_node *bound;
    limb *limbs;
    float *length_ratios;
    uint32_t limb_count;
} comparison;

static float measure_limb(const trp_rig *rig, uint32_t anchor, uint32_t node, trp_vec3 *local, trp_vec3 *world)
{
    const trp_mat34 relative = trp_relative_to(&rig->rest_world[anchor], &rig->rest_world[node]);
    const trp_vec3 way = trp_vec3_sub(trp_rest_position(rig, node), trp_rest_position(rig, anchor));
    *local = trp_vec3_normalize(trp_mat34_column(&relative, 3));
    *world = trp_vec3_normalize(way);
    const float length = trp_vec3_length(way);
    /* What is left of a zero offset after rounding has no direction. */
    return length > 1e-4F * trp_vec3_length(trp_rest_position(rig, node)) ? length : 0;
}

static void find_limbs(comparison *c)
{
    const trp_rig *from = &c->file->from, *to = &c->file->to;
    for (uint32_t node = 0; node < to->count; node++) {
        const trp_bound_node *b = &c->bound[node];
        if (b->from == TRP_NONE || b->anchor == TRP_NONE || !trp_rig_holds(from, c->bound[b->anchor].from, b->from))
            continue;
        limb *l = &c->limbs[c->limb_count];
        const float from_length = measure_limb(from, c->bound[b->anchor].from, b->from, &l->local[0], &l->world[0]);
        const float ratio = measure_limb(to, b->anchor, node, &l->local[1], &l->world[1]) / from_length;
        if (isnormal(ratio))
            c->length_ratios[c->limb_count++] = ratio;
    }
}

static float median_or_one(float *values, uint32_t count)
{
    return count != 0 ? trp_quantile(values, count, 0.5F) : 1;
}

/* BVH and ASE state no unit. */
static float guess_scene_scale(const comparison *c)
{
    static const float usual[] = {0.001F, 0.01F, 0.0254F, 0.1F, 10, 1 / 0.0254F, 100, 1000};
    const float ratio = median_or_one(c->length_ratios, c->limb_count);
    if (ratio < UNIT_RATIO && ratio > 1 / UNIT_RATIO)
        return 1;
    for (uint32_t i = 0; i < TRP_COUNT_OF(usual); i++) {
        if (fabsf(ratio / usual[i] - 1) < 0.01F)
            return usual[i];
    }
    return ratio;
}

static float parent_scale(const trp_rig *rig, uint32_t node)
{
    const trp_mat34 parent = trp_world_of(rig->rest_world, rig->nodes[node].parent);
    return trp_vec3_length(trp_mat34_column(&parent, 0));
}

/* One exporter scales an Armature node where another scales the bones' lengths. */
static float joint_scale_ratio(const comparison *c)
{
    uint32_t count = 0;
    for (uint32_t node = 0; node < c->file->to.count; node++) {
        if (c->bound[node].from == TRP_NONE)
            continue;
        const float ratio = parent_scale(&c->file->to, node) / parent_scale(&c->file->from, c->bound[node].from);
        if (isnormal(ratio))
            c->length_ratios[count++] = ratio;
    }
    const float ratio = median_or_one(c->length_ratios, count);
    return ratio < UNIT_RATIO && ratio > 1 / UNIT_RATIO ? 1 : ratio;
}

/* With no turn, how alike the rest poses are in model space. */
static float likeness(const comparison *c, const trp_mat34 *turn)
{
    float sum = 0;
    for (const limb *l = c->limbs; l < c->limbs + c->limb_count; l++)
        sum += turn ? trp_vec3_dot(l->local[0], trp_mat34_direction(turn, l->local[1]))
                    : trp_vec3_dot(l->world[0], l->world[1]);
    return c->limb_count != 0 ? sum / (float)c->limb_count : 1;
}

static trp_quat rest_rotation(const trp_rig *rig, uint32_t node)
{
    return trp_mat34_decompose(&rig->rest_world[node]).rotation;
}

static trp_quat rest_turn(const comparison *c, uint32_t node)
{
    return trp_quat_mul(trp_quat_conjugate(rest_rotation(&c->file->from, c->bound[node].from)),
                        rest_rotation(&c->file->to, node));
}

/* From 0 to 1. */
static float rest_agreement(const comparison *c, const trp_mat34 *turn)
{
    const trp_quat rotation = trp_mat34_decompose(turn).rotation;
    float sum = 0;
    for (uint32_t node = 0; node < c->file->to.count; node++)
        sum += c->bound[node].from == TRP_NONE ? 0 : fabsf(trp_quat_dot(rest_turn(c, node), rotation));
    return sum / (float)c->file->to.count;
}

static trp_vec3 axis_vector(int32_t axis)
{
    const float sign = axis < 0 ? -1.0F : 1.0F;
    return (trp_vec3){abs(axis) == TRP_AXIS_X ? sign : 0, abs(axis) == TRP_AXIS_Y ? sign : 0,
                      abs(axis) == TRP_AXIS_Z ? sign : 0};
}

static trp_mat34 to_file_axes(const trp_source *source)
{
    return trp_mat34_from_columns(axis_vector(source->axes[0]), axis_vector(source->axes[1]),
                                  axis_vector(source->axes[2]), (trp_vec3){0, 0, 0});
}

static bool same_turn(const trp_mat34 *a, const trp_mat34 *b)
{
    return trp_vec3_dot(trp_mat34_column(a, 0), trp_mat34_column(b, 0)) > 0.5F &&
           trp_vec3_dot(trp_mat34_column(a, 1), trp_mat34_column(b, 1)) > 0.5F;
}

/* Exporters swap every bone's axes in the same way. Of the swaps that the bones' directions allow, the likeliest are
 * none at all, and the one that comes of the two files' different up axes. The rest poses settle what is left. */
static trp_mat34 choose_axis_swap(const comparison *c)
{
    trp_mat34 swaps[24];
    uint32_t count = 0;
    float best_likeness = -1;
    for (int32_t x = TRP_AXIS_NEGATIVE_Z; x <= TRP_AXIS_Z; x++) {
        for (int32_t y = TRP_AXIS_NEGATIVE_Z; y <= TRP_AXIS_Z; y++) {
            if (x == 0 || y == 0 || abs(x) == abs(y))
                continue;
            swaps[count] = trp_mat34_from_columns(axis_vector(x), axis_vector(y),
                                                  trp_vec3_cross(axis_vector(x), axis_vector(y)), (trp_vec3){0, 0, 0});
            best_likeness = fmaxf(best_likeness, likeness(c, &swaps[count++]));
        }
    }
    const trp_mat34 from_axes = to_file_axes(c->file->from.source), to_axes = to_file_axes(c->file->to.source);
    const trp_mat34 native = trp_relative_to(&from_axes, &to_axes);
    trp_mat34 best = TRP_MAT34_IDENTITY;
    float best_score = -1;
    for (const trp_mat34 *swap = swaps; swap < swaps + count; swap++) {
        if (best_likeness >= ALIKE && likeness(c, swap) < best_likeness - AS_GOOD)
            continue;
        const bool likely = same_turn(swap, &native) || same_turn(swap, &TRP_MAT34_IDENTITY);
        const float score = rest_agreement(c, swap) + (likely ? 2.0F : 0);
        if (score > best_score) {
            best = *swap;
            best_score = score;
        }
    }
    return best;
}

trp_status trp_compare_frames(const trp_clip_file *file, trp_bound_node *bound, float *scene_scale)
{
    comparison c = {.file = file,
                    .bound = bound,
                    .limbs = TRP_NEW(file->arena, limb, file->to.count),
                    .length_ratios = TRP_NEW(file->arena, float, file->to.count)};
    if (!c.limbs || !c.length_ratios)
        return TRP_FAIL_MEMORY(file->reader->err);
    find_limbs(&c);
    *scene_scale = guess_scene_scale(&c);
    const float scale = joint_scale_ratio(&c) / *scene_scale;
    const trp_mat34 swap = choose_axis_swap(&c);

    /* If no one swap explains the bones but the two stand alike, each joint differs as it does at rest. */
    const float swapped_likeness = likeness(&c, &swap);
    const bool by_rest_pose = swapped_likeness < SAME && likeness(&c, NULL) >= SAME;
    for (uint32_t node = 0; node < file->to.count; node++) {
        if (bound[node].from == TRP_NONE)
            continue;
        const trp_transform offset = {.rotation = by_rest_pose ? rest_turn(&c, node) : TRP_QUAT_IDENTITY,
                                      .scale = {scale, scale, scale}};
        const trp_mat34 matrix = trp_mat34_from_transform(&offset);
        bound[node].offset = by_rest_pose ? matrix : trp_mat34_mul(&swap, &matrix);
    }

    if (*scene_scale != 1)
        TRP_TRY(trp_warn(file->reader, "%s: its bones are %.0f times as %s as the character's, so it is scaled to fit",
                         file->name, fmaxf(*scene_scale, 1 / *scene_scale), *scene_scale < 1 ? "long" : "short"));
    if (by_rest_pose || swapped_likeness >= ALIKE)
        return TRP_OK;
    return trp_warn(file->reader, "%s: its bones point other ways than the character's; retargeting may suit it better",
                    file->name);
}
