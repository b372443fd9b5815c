/* The order in which a shader poses each level's joints.
 *
 * A walk is depth first, and takes a joint's largest subtree last. That child inherits the joint's stack index and the
 * others take the next one, so n joints never need more than log2(n) + 1 stack entries. */
#include <string.h>

#include "base/math3d.h"
#include "crowd/model/bounds.h"
#include "crowd/model/model_builder.h"

typedef struct walk_joint {
    uint32_t subtree_size; /* 0 if the walk leaves it out */
    uint32_t last_child;   /* 0 if it has none */
    uint32_t step;
    uint32_t next_step; /* where the next of its other children starts */
    uint32_t stack_index;
    uint32_t first_binding, binding_count;
} walk_joint;

typedef struct walk {
    walk_joint *joints;
    uint32_t step_count;
} walk;

static trp_status add_binding(trp_model_builder *builder, walk_joint *joint, const trp_mat34 *matrix, trp_box box,
                              uint32_t place)
{
    uint32_t first = 0;
    TRP_TRY(trp_model_reserve(builder, INVERSE_BIND_CELLS, &first));
    memcpy(&builder->cells[first], matrix, sizeof *matrix);
    const trp_vec3 center = trp_vec3_lerp(box.low, box.high, 0.5F), half = trp_vec3_sub(box.high, center);
    builder->cells[first + 3] = (trp_cell){.floats = {center.x, center.y, center.z}};
    builder->cells[first + 3].words[3] = place;
    builder->cells[first + 4] = (trp_cell){.floats = {half.x, half.y, half.z}};
    if (joint->binding_count++ == 0)
        joint->first_binding = first;
    return TRP_OK;
}

/* Takes in the joints that have bindings, and their ancestors. */
static void measure_subtrees(const trp_asset *asset, walk *order)
{
    for (uint32_t i = asset->info.joint_count; i-- > 0;) {
        walk_joint *joint = &order->joints[i];
        if (joint->binding_count == 0 && joint->subtree_size == 0)
            continue;
        joint->subtree_size++;
        order->step_count++;
        if (asset->joints[i].parent == TRP_NONE)
            continue;
        walk_joint *parent = &order->joints[asset->joints[i].parent];
        parent->subtree_size += joint->subtree_size;
        if (parent->last_child == 0 || joint->subtree_size > order->joints[parent->last_child].subtree_size)
            parent->last_child = i;
    }
}

static trp_status write_steps(trp_model_builder *builder, walk *order, uint32_t *first_cell)
{
    measure_subtrees(builder->asset, order);
    TRP_TRY(trp_model_reserve(builder, order->step_count, first_cell));
    walk_joint above_roots = {.stack_index = NO_STACK_INDEX};
    for (uint32_t i = 0; i < builder->asset->info.joint_count; i++) {
        walk_joint *joint = &order->joints[i];
        if (joint->subtree_size == 0)
            continue;
        const bool is_root = builder->asset->joints[i].parent == TRP_NONE;
        walk_joint *parent = is_root ? &above_roots : &order->joints[builder->asset->joints[i].parent];
        if (!is_root && parent->last_child == i) {
            joint->step = parent->step + parent->subtree_size - joint->subtree_size;
            joint->stack_index = parent->stack_index;
        } else {
            joint->step = parent->next_step;
            joint->stack_index = is_root ? 0 : parent->stack_index + 1;
            parent->next_step += joint->subtree_size;
        }
        joint->next_step = joint->step + 1;
        builder->model->layout.stack_size = TRP_MAX(builder->model->layout.stack_size, joint->stack_index + 1);

        builder->cells[*first_cell + joint->step] = (trp_cell){
            {i | parent->stack_index << 16 | joint->stack_index << 24, joint->first_binding, joint->binding_count}};
    }
    return TRP_OK;
}

static trp_status start_walk(trp_model_builder *builder, walk *order)
{
    *order = (walk){.joints = TRP_NEW(&builder->arena, walk_joint, builder->asset->info.joint_count)};
    return order->joints ? TRP_OK : TRP_FAIL_MEMORY(builder->err);
}

static trp_status add_level_walk(trp_model_builder *builder, uint32_t level)
{
    walk order;
    TRP_TRY(start_walk(builder, &order));
    for (uint32_t i = 0; i < builder->asset->info.palette_count; i++) {
        const trp_binding *binding = &builder->asset->bindings[i];
        if (builder->levels[level].bindings_used[i])
            TRP_TRY(add_binding(builder, &order.joints[binding->joint], &binding->inverse_bind,
                                builder->levels[level].boxes[i], builder->palette_places[i]));
    }
    struct trp_level_layout *layout = &builder->model->layout.levels[level];
    TRP_TRY(write_steps(builder, &order, &layout->walk));
    layout->step_count = order.step_count;
    return TRP_OK;
}

static trp_status mark_moving_joints(trp_model_builder *builder)
{
    const trp_asset *asset = builder->asset;
    uint32_t *first = &builder->model->layout.moving_joints;
    TRP_TRY(trp_model_reserve(builder, asset->info.joint_count, first));
    for (uint32_t i = 0; i < asset->info.joint_count; i++) {
        const trp_joint_range *range = &builder->model->bounds.ranges[i];
        const float rounding = 1e-6F * trp_vec3_length(asset->joints[i].rest.translation);
        builder->cells[*first + i].words[0] =
            i >= asset->drawn_joint_count || range->turns || trp_vec3_distance(range->low, range->high) > rounding;
    }
    return TRP_OK;
}

trp_status trp_build_joint_orders(trp_model_builder *builder)
{
    TRP_TRY(mark_moving_joints(builder));
    builder->model->layout.stack_size = 1;
    for (uint32_t level = 0; level < builder->model->layout.level_count; level++)
        TRP_TRY(add_level_walk(builder, level));

    walk whole;
    TRP_TRY(start_walk(builder, &whole));
    for (uint32_t i = 0; i < builder->asset->info.joint_count; i++)
        TRP_TRY(add_binding(builder, &whole.joints[i], &TRP_MAT34_IDENTITY, (trp_box){0}, i));
    return write_steps(builder, &whole, &builder->model->whole_walk);
}
