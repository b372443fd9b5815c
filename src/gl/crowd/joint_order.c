/* The order in which a shader poses each level's joints.
 *
 * A walk is depth first, and takes a joint's largest subtree last. That child inherits the joint's slot and the others
 * take the next one, so n joints never need more than log2(n) + 1 slots. */
#include <string.h>

#include "base/math3d.h"
#include "gl/crowd/model_builder.h"

typedef struct walk_joint {
    uint32_t subtree_size; /* 0 if the walk leaves it out */
    uint32_t last_child;   /* 0 if it has none */
    uint32_t step;
    uint32_t next_step; /* where the next of its other children starts */
    uint32_t slot;
    uint32_t first_binding, binding_count;
} walk_joint;

typedef struct walk {
    walk_joint *joints;
    uint32_t step_count;
} walk;

static trp_status add_binding(trp_model_draft *draft, walk_joint *joint, const trp_mat34 *matrix, uint32_t place)
{
    uint32_t first = 0;
    TRP_TRY(trp_draft_reserve(draft, BINDING_CELLS, &first));
    memcpy(&draft->cells[first], matrix, sizeof *matrix);
    draft->cells[first + 3].words[0] = place;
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

static trp_status write_steps(trp_model_draft *draft, walk *order, uint32_t *first_cell)
{
    measure_subtrees(draft->asset, order);
    TRP_TRY(trp_draft_reserve(draft, order->step_count, first_cell));
    walk_joint above_roots = {.slot = NO_SLOT};
    for (uint32_t i = 0; i < draft->asset->info.joint_count; i++) {
        walk_joint *joint = &order->joints[i];
        if (joint->subtree_size == 0)
            continue;
        const bool is_root = draft->asset->joints[i].parent == TRP_NONE;
        walk_joint *parent = is_root ? &above_roots : &order->joints[draft->asset->joints[i].parent];
        if (!is_root && parent->last_child == i) {
            joint->step = parent->step + parent->subtree_size - joint->subtree_size;
            joint->slot = parent->slot;
        } else {
            joint->step = parent->next_step;
            joint->slot = is_root ? 0 : parent->slot + 1;
            parent->next_step += joint->subtree_size;
        }
        joint->next_step = joint->step + 1;
        draft->model->layout.pose_slots = TRP_MAX(draft->model->layout.pose_slots, joint->slot + 1);

        trp_cell *step = &draft->cells[*first_cell + joint->step];
        *step = (trp_cell){{i | parent->slot << 16 | joint->slot << 24, joint->first_binding, joint->binding_count}};
        step->floats[3] = draft->reach[i];
    }
    return TRP_OK;
}

static trp_status start_walk(trp_model_draft *draft, walk *order)
{
    *order = (walk){.joints = TRP_NEW(&draft->arena, walk_joint, draft->asset->info.joint_count)};
    return order->joints ? TRP_OK : TRP_FAIL_MEMORY(draft->err);
}

static trp_status add_level_walk(trp_model_draft *draft, uint32_t level)
{
    walk order;
    TRP_TRY(start_walk(draft, &order));
    for (uint32_t i = 0; i < draft->asset->info.palette_count; i++) {
        const trp_binding *binding = &draft->asset->bindings[i];
        if (draft->levels[level].bindings_used[i])
            TRP_TRY(
                add_binding(draft, &order.joints[binding->joint], &binding->inverse_bind, draft->palette_places[i]));
    }
    struct trp_level_layout *layout = &draft->model->layout.levels[level];
    TRP_TRY(write_steps(draft, &order, &layout->walk));
    layout->step_count = order.step_count;
    return TRP_OK;
}

trp_status trp_draft_walks(trp_model_draft *draft)
{
    draft->model->layout.pose_slots = 1;
    for (uint32_t level = 0; level < draft->model->layout.level_count; level++)
        TRP_TRY(add_level_walk(draft, level));

    walk whole;
    TRP_TRY(start_walk(draft, &whole));
    for (uint32_t i = 0; i < draft->asset->info.joint_count; i++)
        TRP_TRY(add_binding(draft, &whole.joints[i], &TRP_MAT34_IDENTITY, i));
    return write_steps(draft, &whole, &draft->model->whole_walk);
}
