/* Turns the animator's modifiers into the table that crowd_modify.glsl follows, and into bounds. */
#include <string.h>

#include "base/error.h"
#include "base/math3d.h"
#include "crowd/extras/extras.h"
#include "crowd/frame.h"
#include "play/modify/modifiers.h"

_Static_assert(RULE_AIM == TRP_MODIFIER_AIM && RULE_ROTATION == TRP_MODIFIER_ROTATION &&
                   RULE_TRANSLATION == TRP_MODIFIER_TRANSLATION && RULE_MORPH == TRP_MODIFIER_MORPH &&
                   RULE_FEET == TRP_MODIFIER_FEET,
               "a rule's kind is its modifier's");

/* The words of a joint's cell. */
enum {
    PARENT,
    PLACE,
    DEPTH,
    CHAIN_CHILDREN /* that have yet to be given a slot; only used here */
};

static void join_chain(trp_cell *joints, uint32_t joint)
{
    for (; joint != TRP_NONE && joints[joint].words[PLACE] == NOT_IN_CHAIN; joint = joints[joint].words[PARENT]) {
        joints[joint].words[PLACE] = 0;
        if (joints[joint].words[PARENT] != TRP_NONE)
            joints[joints[joint].words[PARENT]].words[CHAIN_CHILDREN]++;
    }
}

/* Parents come first. A joint's last child takes over its slot, and each other child has a new one. */
static void write_chain(const trp_asset *asset, trp_rule_table *table, struct trp_extras_layout *layout)
{
    trp_cell *joints = table->cells, *chain = table->cells + layout->chain;
    for (uint32_t joint = 0; joint < asset->info.joint_count; joint++) {
        if (joints[joint].words[PLACE] == NOT_IN_CHAIN)
            continue;
        trp_cell *parent = joints[joint].words[PARENT] == TRP_NONE ? NULL : &joints[joints[joint].words[PARENT]];
        const uint32_t parent_slot = parent ? chain[parent->words[PLACE]].words[2] : TRP_NONE;
        const bool is_last = parent && --parent->words[CHAIN_CHILDREN] == 0;
        joints[joint].words[PLACE] = layout->chain_count;
        chain[layout->chain_count++] = (trp_cell){{joint, parent_slot, is_last ? parent_slot : table->slot_count++}};
    }
    table->cell_count += layout->chain_count;
}

/* From the root down to the joint. */
static uint32_t add_path(trp_rule_table *table, uint32_t joint)
{
    const uint32_t first = table->cell_count;
    table->cell_count += table->cells[joint].words[DEPTH] + 1;
    for (; joint != TRP_NONE; joint = table->cells[joint].words[PARENT])
        table->cells[first + table->cells[joint].words[DEPTH]].words[0] = table->cells[joint].words[PLACE];
    return first;
}

static void write_feet(trp_rule_table *table, const trp_modifier_rule *rule, trp_cell *cells)
{
    trp_cell *legs = &table->cells[table->cell_count];
    cells[0].words[2] = table->cell_count;
    cells[0].words[3] = rule->link_count / 3;
    cells[1].floats[0] = rule->max_step_m;
    cells[1].words[1] = table->cells[rule->joint].words[DEPTH];
    table->cell_count += rule->link_count / 3;
    for (uint32_t i = 0; i < rule->link_count; i++) {
        legs[i / 3].words[1 + i % 3] = table->cells[rule->links[i].joint].words[DEPTH];
        if (i % 3 == 2)
            legs[i / 3].words[0] = add_path(table, rule->links[i].joint);
    }
}

static void write_rule(trp_rule_table *table, const trp_modifier_rule *rule, trp_cell *cells)
{
    cells[0] = (trp_cell){
        {rule->kind, rule->kind == TRP_MODIFIER_MORPH ? rule->joint : table->cells[rule->joint].words[PLACE]}};
    if (rule->kind == TRP_MODIFIER_FEET)
        write_feet(table, rule, cells);
    if (rule->kind != TRP_MODIFIER_AIM)
        return;
    const uint32_t path = add_path(table, rule->joint);
    cells[0].words[2] = path;
    cells[0].words[3] = table->cell_count - path;
    cells[1] = (trp_cell){.floats = {rule->origin.x, rule->origin.y, rule->origin.z, rule->max_angle}};
    cells[2] = (trp_cell){.floats = {rule->forward.x, rule->forward.y, rule->forward.z, rule->give_up_angle}};
    for (uint32_t i = 0; i < rule->link_count; i++)
        table->cells[path + table->cells[rule->links[i].joint].words[DEPTH]].floats[1] =
            trp_link_part(rule->links, rule->link_count, i);
}

static void write_joints(const trp_crowd_model *model, trp_cell *cells)
{
    const trp_asset *asset = model->asset;
    for (uint32_t joint = 0; joint < asset->info.joint_count; joint++) {
        const uint32_t parent = asset->joints[joint].parent;
        cells[joint] = (trp_cell){{parent, NOT_IN_CHAIN, parent == TRP_NONE ? 0 : cells[parent].words[DEPTH] + 1}};
    }
    for (uint32_t morph = 0; morph < asset->info.morph_count; morph++)
        cells[asset->info.joint_count + morph].floats[0] = model->bounds.morph_reach[morph];
}

trp_status trp_rule_table_build(trp_crowd *crowd, trp_error *err)
{
    const trp_asset_info *info = &crowd->asset->info;
    trp_rule_table *table = &crowd->extras.table;
    struct trp_extras_layout *layout = &crowd->extras.layout;
    const trp_modifier_state *modifiers = trp_animator_modifiers(crowd->animator, &layout->rule_count);
    layout->morphs = info->joint_count;
    layout->rules = layout->morphs + info->morph_count;
    layout->chain = layout->rules + RULE_CELLS * layout->rule_count;
    layout->chain_count = 0;

    /* The chain has every joint at most, and so has each of the paths, which are no more than the links. */
    size_t most_cells = (size_t)layout->chain + info->joint_count + 1;
    for (uint32_t i = 0; i < layout->rule_count; i++)
        most_cells += (size_t)modifiers[i].rule.link_count * info->joint_count;
    trp_arena_free(&table->arena);
    *table = (trp_rule_table){.arena = trp_arena_make(&crowd->gpu->allocator), .cell_count = layout->chain};
    table->ranges = TRP_NEW(&table->arena, trp_joint_range, info->joint_count);
    table->cells = table->ranges ? TRP_NEW(&table->arena, trp_cell, most_cells) : NULL;
    if (!table->cells)
        return TRP_FAIL_MEMORY(err);

    write_joints(crowd->model, table->cells);
    for (uint32_t i = 0; i < layout->rule_count; i++) {
        if (modifiers[i].rule.kind != TRP_MODIFIER_MORPH)
            join_chain(table->cells, modifiers[i].rule.joint);
        for (uint32_t link = 0; link < modifiers[i].rule.link_count; link++)
            join_chain(table->cells, modifiers[i].rule.links[link].joint);
    }
    write_chain(crowd->asset, table, layout);
    if (table->slot_count >= NO_STACK_INDEX) {
        table->cells = NULL;
        return TRP_FAIL(err, TRP_ERR_LIMIT, "a crowd's modifiers may turn %u limbs at most", NO_STACK_INDEX - 1);
    }
    for (uint32_t i = 0; i < layout->rule_count; i++)
        write_rule(table, &modifiers[i].rule, &table->cells[layout->rules + RULE_CELLS * i]);
    return TRP_OK;
}

/* Gives how much further it can take vertices from their joints. */
static float widen_by(const trp_model_bounds *bounds, const trp_modifier_rule *rule, trp_joint_range *ranges)
{
    if (rule->kind == TRP_MODIFIER_MORPH)
        return fmaxf(fmaxf(-rule->low.x, rule->high.x), 0) * bounds->morph_reach[rule->joint];
    trp_joint_range *range = &ranges[rule->joint];
    if (rule->kind == TRP_MODIFIER_TRANSLATION) {
        range->low = trp_vec3_min(range->low, rule->low);
        range->high = trp_vec3_max(range->high, rule->high);
    } else if (rule->kind == TRP_MODIFIER_SCALE) {
        range->least_scale = trp_vec3_min(range->least_scale, rule->low);
        range->most_scale = trp_vec3_max(range->most_scale, rule->high);
    }
    range->turns |= rule->kind == TRP_MODIFIER_ROTATION || rule->kind == TRP_MODIFIER_SCALE;
    for (uint32_t i = 0; i < rule->link_count; i++)
        ranges[rule->links[i].joint].turns = true;
    return 0;
}

float trp_modified_radius(const trp_crowd *crowd)
{
    const trp_model_bounds *bounds = &crowd->model->bounds;
    trp_joint_range *ranges = crowd->extras.table.ranges;
    memcpy(ranges, bounds->ranges, crowd->asset->info.joint_count * sizeof *ranges);
    uint32_t count = 0;
    const trp_modifier_state *modifiers = trp_animator_modifiers(crowd->animator, &count);
    float further = 0, steps_m = 0;
    for (uint32_t i = 0; i < count; i++) {
        further += widen_by(bounds, &modifiers[i].rule, ranges);
        steps_m += modifiers[i].rule.max_step_m;
    }
    return trp_model_radius(crowd->model, ranges, further, trp_crowd_additive_layers(crowd)) +
           steps_m * crowd->model->layout.bulge;
}
