#include "pose/kernel/plan.h"

#include "base/math3d.h"
#include "pose/joint_lod.h"
#include "pose/kernel/pair_plan.h"

typedef struct joint_draft {
    uint32_t anchor;       /* the joint itself if it is posed, or else its nearest posed ancestor */
    trp_mat34 from_anchor; /* at rest */
    uint32_t waiting_children;
    uint32_t output_count, next_output;
    uint16_t stack_index;
} joint_draft;

typedef struct planner {
    const trp_asset *asset;
    trp_matrices matrices;
    uint32_t output_count;
    bool *posed;
    joint_draft *joints;
    uint16_t *free_stack_indices;
} planner;

static trp_binding wanted_output(const planner *p, uint32_t index)
{
    return p->matrices == TRP_MATRICES_PALETTE ? p->asset->bindings[index] : (trp_binding){TRP_MAT34_IDENTITY, index};
}

static void mark_needed_joints(const planner *p)
{
    for (uint32_t i = 0; i < p->output_count; i++)
        p->posed[wanted_output(p, i).joint] = true;
    for (uint32_t joint = p->asset->info.joint_count; joint-- > 0;) {
        const uint32_t parent = p->asset->joints[joint].parent;
        if (p->posed[joint] && parent != TRP_NONE)
            p->posed[parent] = true;
    }
}

static void find_anchors(const planner *p)
{
    for (uint32_t joint = 0; joint < p->asset->info.joint_count; joint++) {
        const uint32_t parent = p->asset->joints[joint].parent;
        joint_draft *draft = &p->joints[joint];
        if (p->posed[joint] || parent == TRP_NONE) {
            *draft = (joint_draft){.anchor = joint, .from_anchor = TRP_MAT34_IDENTITY};
            if (parent != TRP_NONE)
                p->joints[parent].waiting_children++;
        } else {
            const trp_mat34 rest = trp_mat34_from_transform(&p->asset->joints[joint].rest);
            draft->anchor = p->joints[parent].anchor;
            draft->from_anchor = trp_mat34_mul(&p->joints[parent].from_anchor, &rest);
        }
    }
}

/* A group's outputs are written once all its joints are posed, so only then are the places that it is done with freed.
 */
static void place_stack(const planner *p, trp_plan *plan)
{
    uint32_t free_count = 0, done_count = 0;
    uint16_t done[2 * TRP_GROUP_LANES];
    for (uint32_t joint = 0; joint < p->asset->info.joint_count; joint++) {
        while (joint % TRP_GROUP_LANES == 0 && done_count != 0)
            p->free_stack_indices[free_count++] = done[--done_count];
        if (!p->posed[joint])
            continue;
        const uint32_t parent = p->asset->joints[joint].parent;
        if (parent != TRP_NONE && --p->joints[parent].waiting_children == 0)
            done[done_count++] = p->joints[parent].stack_index;

        joint_draft *draft = &p->joints[joint];
        draft->stack_index = free_count != 0 ? p->free_stack_indices[--free_count] : (uint16_t)plan->stack_size++;
        if (draft->waiting_children == 0)
            done[done_count++] = draft->stack_index;
    }
}

static trp_plan_output make_output(trp_mat34 offset, uint32_t index, uint32_t stack_index)
{
    bool only_shifts = true;
    for (uint32_t k = 0; k < 12; k++) {
        float *element = &offset.m[k / 4][k % 4];
        *element = trp_flush_tiny(*element);
        only_shifts = only_shifts && (k % 4 == 3 || *element == (k / 4 == k % 4 ? 1.0F : 0.0F));
    }
    return (trp_plan_output){offset, index * sizeof offset, stack_index, only_shifts};
}

/* A counting sort by anchor. */
static void list_outputs(const planner *p, trp_plan_output *outputs)
{
    for (uint32_t i = 0; i < p->output_count; i++)
        p->joints[p->joints[wanted_output(p, i).joint].anchor].output_count++;
    for (uint32_t joint = 1; joint < p->asset->info.joint_count; joint++)
        p->joints[joint].next_output = p->joints[joint - 1].next_output + p->joints[joint - 1].output_count;
    for (uint32_t i = 0; i < p->output_count; i++) {
        const trp_binding wanted = wanted_output(p, i);
        const joint_draft *joint = &p->joints[wanted.joint];
        joint_draft *anchor = &p->joints[joint->anchor];
        outputs[anchor->next_output++] =
            make_output(trp_mat34_mul(&joint->from_anchor, &wanted.inverse_bind), i, anchor->stack_index);
    }
}

static void list_steps(const planner *p, trp_plan_step *steps, trp_plan *plan)
{
    for (uint32_t joint = 0; joint < p->asset->info.joint_count; joint++) {
        if (!p->posed[joint])
            continue;
        const uint32_t parent = p->asset->joints[joint].parent;
        steps[plan->step_count++] =
            (trp_plan_step){.joint = (uint16_t)joint,
                            .stack_index = p->joints[joint].stack_index,
                            .parent_stack_index = parent == TRP_NONE ? 0 : p->joints[parent].stack_index,
                            .outputs_end = plan->outputs + p->joints[joint].next_output};
    }
}

static uint8_t scaled_lanes(const trp_transform_lanes *rest)
{
    uint32_t lanes = 0;
    for (uint32_t i = 0; i < 3 * TRP_GROUP_LANES; i++)
        lanes |= (uint32_t)(rest->scale[i / TRP_GROUP_LANES][i % TRP_GROUP_LANES] != 1) << i % TRP_GROUP_LANES;
    return (uint8_t)lanes;
}

static void list_groups(trp_plan_group *groups, trp_plan *plan)
{
    for (uint32_t i = 0; i < plan->step_count; i++) {
        const uint16_t index = plan->steps[i].joint / TRP_GROUP_LANES;
        if (i == 0 || groups[plan->group_count - 1].index != index)
            groups[plan->group_count++] = (trp_plan_group){index, 0, scaled_lanes(&plan->asset->rest_lanes[index])};
        groups[plan->group_count - 1].step_count++;
    }
}

static bool make(planner *p, uint32_t joint_limit, trp_arena *arena, trp_arena *scratch, trp_plan *plan)
{
    const uint32_t joint_count = p->asset->info.joint_count;
    p->posed = TRP_NEW(scratch, bool, joint_count);
    p->joints = TRP_NEW(scratch, joint_draft, joint_count);
    p->free_stack_indices = TRP_NEW(scratch, uint16_t, joint_count);
    trp_plan_group *groups = TRP_NEW(arena, trp_plan_group, trp_group_count(joint_count));
    trp_plan_step *steps = TRP_NEW(arena, trp_plan_step, joint_count);
    trp_plan_output *outputs = TRP_NEW(arena, trp_plan_output, p->output_count);
    if (!p->posed || !p->joints || !p->free_stack_indices || !groups || !steps || !outputs)
        return false;

    mark_needed_joints(p);
    if (joint_limit != 0 && !trp_keep_main_joints(p->asset, joint_limit, scratch, p->posed))
        return false;
    *plan = (trp_plan){p->asset, groups, steps, outputs, .output_count = p->output_count, .stack_size = 1};
    find_anchors(p);
    place_stack(p, plan);
    list_outputs(p, outputs);
    list_steps(p, steps, plan);
    list_groups(groups, plan);
    return trp_plan_pairs(plan, arena, scratch);
}

bool trp_plan_make(const trp_asset *asset, trp_matrices matrices, uint32_t joint_limit, trp_arena *arena,
                   trp_plan *plan)
{
    planner p = {.asset = asset, .matrices = matrices};
    p.output_count = matrices == TRP_MATRICES_PALETTE ? asset->info.palette_count : asset->info.joint_count;
    trp_arena scratch = trp_arena_make(&arena->allocator);
    const bool made = make(&p, joint_limit, arena, &scratch, plan);
    trp_arena_free(&scratch);
    return made;
}
