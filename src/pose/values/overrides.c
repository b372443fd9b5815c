#include "pose/values/overrides.h"

#include "asset/recipe.h"
#include "pose/body/frame.h"

bool trp_overrides_make(const trp_asset *asset, trp_arena *arena, trp_overrides *overrides)
{
    overrides->items = TRP_NEW(arena, trp_override, trp_item_count(asset));
    overrides->baseline =
        (trp_locals){asset, TRP_NEW(arena, trp_transform_lanes, trp_group_count(asset->info.joint_count)),
                     TRP_NEW(arena, float, asset->info.morph_count)};
    return overrides->items && overrides->baseline.joints && overrides->baseline.morphs;
}

static trp_gap mixed(const trp_gap *a, float of_a, const trp_gap *b, float of_b)
{
    trp_gap sum;
    for (uint32_t i = 0; i < TRP_GAP_PARTS; i++)
        sum.parts[i] = trp_vec3_add(trp_vec3_scale(a->parts[i], of_a), trp_vec3_scale(b->parts[i], of_b));
    return sum;
}

static void measure(trp_pose *pose, uint32_t index, bool is_cut, float until_cut_s, bool has_moved)
{
    const trp_override_state *state = &pose->overrides.state;
    trp_override *item = &pose->overrides.items[index];
    const trp_gap shown =
        trp_gap_between(&pose->locals, &pose->overrides.baseline, index, item->has_before ? &item->before : NULL);
    if (is_cut) {
        const float rate = item->has_before && state->step_s > 0 ? 1 / state->step_s : 0;
        item->speed = mixed(&shown, rate, &item->before, -rate);
        item->gap = mixed(&shown, 1, &item->speed, until_cut_s);
        item->is_carried = true;
    }
    if (has_moved) {
        item->before = shown;
        item->has_before = true;
    }
}

static void carry_on(trp_pose *pose, const trp_moment *next, trp_ticks step)
{
    trp_override_state *state = &pose->overrides.state;
    const trp_ticks age_then = next->cut_age - step;
    const bool goes_on = age_then >= 0 && state->is_easing && (uint32_t)age_then == state->cut_age;
    const bool is_cut = next->cut_age >= 0 && age_then <= 0 && !goes_on && step <= TRP_LONGEST_FRAME;
    state->is_busy = false;
    for (uint32_t i = 0; i < trp_item_count(pose->asset); i++) {
        trp_override *item = &pose->overrides.items[i];
        const bool was_changed = item->kind != TRP_NOT_OVERRIDDEN || item->is_carried;
        item->is_carried = item->is_carried && goes_on;
        if (was_changed)
            measure(pose, i, is_cut, trp_frame_seconds(-age_then), step > 0);
        else if (step > 0)
            item->has_before = false;
        item->kind_at_cut = is_cut ? item->kind : TRP_NOT_OVERRIDDEN;
        item->kind = TRP_NOT_OVERRIDDEN;
        state->is_busy |= item->is_carried | item->has_before;
    }
    state->step_s = step > 0 ? (float)step / (float)TRP_TICKS_PER_SECOND : state->step_s;
    state->waits = is_cut ? state->reads_first : 0;
}

void trp_overrides_end_frame(trp_pose *pose, const trp_moment *next)
{
    trp_overrides *own = &pose->overrides;
    trp_overrides_finish(pose, true);
    const trp_ticks step = next->now - (own->animator ? own->tick : next->restored_at);
    const bool is_same = !own->animator || (own->animator == next->animator && own->character == next->character);
    if (own->state.is_busy && own->state.is_evaluated && is_same && step >= 0) {
        carry_on(pose, next, step);
    } else if (own->state.is_busy) {
        memset(own->items, 0, trp_item_count(pose->asset) * sizeof *own->items);
        own->state = (trp_override_state){0};
    }
    own->state = (trp_override_state){.step_s = own->state.is_busy ? own->state.step_s : 0,
                                      .ease_s = (float)next->cut_age / (float)TRP_TICKS_PER_SECOND,
                                      .done = next->done,
                                      .cut_age = (uint32_t)next->cut_age,
                                      .is_evaluated = true,
                                      .is_busy = own->state.is_busy,
                                      .is_easing = next->cut_age >= 0,
                                      .waits = own->state.waits};
    own->animator = next->animator;
    own->character = next->character;
    own->tick = next->now;
}

static void keep_baseline(trp_pose *pose)
{
    if (!pose->overrides.state.has_baseline)
        trp_copy_locals(&pose->overrides.baseline, &pose->locals);
    pose->overrides.state.has_baseline = pose->overrides.state.is_busy = true;
}

/* Adds what is left of an item's gap, or with a sign of -1 takes that off again. */
static void show(trp_pose *pose, uint32_t index, float sign)
{
    const trp_override_state *state = &pose->overrides.state;
    const trp_override *item = &pose->overrides.items[index];
    const trp_gap left = mixed(&item->gap, sign * trp_gap_left(state->done), &item->speed,
                               sign * trp_gap_speed_left(state->done) * state->ease_s);
    keep_baseline(pose);
    trp_gap_add(&pose->locals, index, &left);
    trp_pose_changed(pose);
}

static void show_range(trp_pose *pose, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        if (pose->overrides.items[i].is_carried)
            show(pose, i, 1);
    }
}

/* Morphs never wait, since no call asks for them as finished. */
void trp_overrides_begin_frame(trp_pose *pose)
{
    const trp_override_state *state = &pose->overrides.state;
    if (state->is_busy && state->is_easing)
        show_range(pose, state->waits ? pose->asset->info.joint_count : 0, trp_item_count(pose->asset));
}

void trp_overrides_finish(trp_pose *pose, bool for_palette)
{
    trp_override_state *state = &pose->overrides.state;
    state->was_modelled |= !for_palette;
    if (state->waits && state->is_evaluated && (for_palette || !(state->waits & TRP_READS_MODEL))) {
        state->waits = 0;
        show_range(pose, 0, pose->asset->info.joint_count);
    }
}

void trp_note_read(const trp_pose *pose)
{
    trp_atomic *reads = (trp_atomic *)&pose->overrides.state.reads;
    if (trp_atomic_load(reads) == 0)
        trp_atomic_increment(reads);
}

void trp_note_override(trp_pose *pose, uint32_t index, trp_override_kind kind)
{
    trp_override_state *state = &pose->overrides.state;
    trp_override *item = &pose->overrides.items[index];
    if (!state->is_evaluated)
        return;
    keep_baseline(pose);
    const bool is_joint = index < pose->asset->info.joint_count;
    if (is_joint)
        state->reads_first |= (state->reads.value ? TRP_READS_JOINTS : 0) | (state->was_modelled ? TRP_READS_MODEL : 0);
    if (item->is_carried && item->kind_at_cut != TRP_NOT_OVERRIDDEN && kind >= item->kind_at_cut) {
        if (!state->waits || !is_joint)
            show(pose, index, -1);
        item->is_carried = false;
    }
    item->kind = (uint8_t)TRP_MAX(item->kind, kind);
}
