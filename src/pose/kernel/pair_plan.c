#include "pose/kernel/pair_plan.h"

#include <string.h>

/* A joint and one of its outputs. A joint with several is posed once for each, and its children follow the first. */
typedef struct task {
    uint32_t joint;
    const trp_plan_output *output;            /* NULL if it has none */
    struct task *parent, *children, *sibling; /* the first of the children begins the longest limb */
    uint32_t height;
    uint32_t model; /* floats into pair_models */
} task;

/* The first task stands for the identity, above all roots. Returns the end of the list. */
static task *list_tasks(const trp_plan *plan, task **of_joints, task *tasks)
{
    task *next = tasks + 1;
    const trp_plan_output *output = plan->outputs;
    for (const trp_plan_step *step = plan->steps; step != plan->steps + plan->step_count; step++) {
        const uint32_t parent = plan->asset->joints[step->joint].parent;
        of_joints[step->joint] = next;
        do
            *next++ = (task){.joint = step->joint,
                             .output = output != step->outputs_end ? output++ : NULL,
                             .parent = parent == TRP_NONE ? tasks : of_joints[parent]};
        while (output != step->outputs_end);
    }
    return next;
}

static void link_children(const task *first, task *end)
{
    for (task *child = end - 1; child != first; child--) {
        task *parent = child->parent;
        task **place = child->height >= parent->height ? &parent->children : &parent->children->sibling;
        parent->height = TRP_MAX(parent->height, child->height + 1);
        child->sibling = *place;
        *place = child;
    }
}

/* Each half of the vector keeps to its limb, and then takes the one that has waited longest. With none waiting, it
 * repeats the other half. Writes two tasks for each pair, and returns how many pairs. */
static uint32_t put_in_order(task *top, task **waiting, task **order)
{
    task **end = waiting, *held[2] = {top, top};
    for (uint32_t count = 0;; count++) {
        task *next[2] = {held[0]->children, held[1] != held[0] ? held[1]->children : NULL};
        for (uint32_t half = 0; half < 2; half++) {
            for (task *other = next[half] ? next[half]->sibling : NULL; other; other = other->sibling)
                *end++ = other;
        }
        for (uint32_t half = 0; half < 2; half++)
            next[half] = next[half] || waiting == end ? next[half] : *waiting++;
        if (!next[0] && !next[1])
            return count;
        for (uint32_t half = 0; half < 2; half++) {
            *order++ = held[half] = next[half] ? next[half] : next[1 - half];
            held[half]->model = (count + 1) * 3 * TRP_GROUP_LANES + half * 4;
        }
    }
}

static void fill_half(const task *own, const trp_plan_output *output, size_t half, trp_plan_pair *pair)
{
    for (size_t row = 0; row < 3; row++)
        memcpy(&pair->offsets.rows[row][half * 4], output->offset.m[row], sizeof output->offset.m[row]);
    for (size_t column = 0; column < 4; column++)
        pair->zeros[half * 4 + column] = output->only_shifts ? 0.0F : -0.0F;
    /* Each vector of a group's local matrices holds one row of two joints, four lanes apart. */
    pair->locals[half] = (own->joint / TRP_GROUP_LANES * 12 + own->joint % 4) * TRP_GROUP_LANES + (own->joint & 4);
    pair->parents[half] = own->parent->model;
    pair->first_bytes[half] = (uint32_t)output->first_byte;
}

/* A joint with no output is only posed for one that comes later. It borrows a later output, which is written again. */
static void fill_pairs(task *const *order, const trp_plan *plan, trp_plan_pair *pairs)
{
    const trp_plan_output *later = plan->outputs;
    for (size_t i = plan->pair_count; i-- > 0;) {
        task *const *own = &order[2 * i];
        for (size_t half = 0; half < 2; half++)
            fill_half(own[half], own[half]->output ? own[half]->output : later, half, &pairs[i]);
        pairs[i].follows_parents = i > 0 && own[0]->parent == own[-2] && own[1]->parent == own[-1];
        later = own[0]->output ? own[0]->output : own[1]->output ? own[1]->output : later;
    }
}

bool trp_plan_pairs(trp_plan *plan, trp_arena *arena, trp_arena *scratch)
{
    const size_t most = (size_t)plan->step_count + plan->output_count;
    task *tasks = TRP_NEW(scratch, task, 1 + most);
    task **of_joints = TRP_NEW(scratch, task *, plan->asset->info.joint_count);
    task **waiting = TRP_NEW(scratch, task *, most), **order = TRP_NEW(scratch, task *, 2 * most);
    if (!tasks || !of_joints || !waiting || !order)
        return false;
    link_children(tasks, list_tasks(plan, of_joints, tasks));
    plan->pair_count = put_in_order(tasks, waiting, order);
    trp_plan_pair *pairs = TRP_NEW(arena, trp_plan_pair, plan->pair_count);
    if (pairs)
        fill_pairs(order, plan, pairs);
    plan->pairs = pairs;
    return pairs != NULL;
}
