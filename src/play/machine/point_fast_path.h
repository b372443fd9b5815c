/* The order that a horde gets by the thousand: a parameter that moves a blend point, which stays between the same two
 * clips. It leaves the same record, timers and course as opening the layer does, in a third of the instructions. */
#ifndef TRP_PLAY_MACHINE_POINT_FAST_PATH_H
#define TRP_PLAY_MACHINE_POINT_FAST_PATH_H

#include "play/advance.h"
#include "play/events/shared_queue.h"
#include "play/machine/clip_pair.h"
#include "play/movement/course.h"

enum {
    TRP_PAIR_SET_BITS = 3
};

/* The pairs that a task has met. Zero is none. */
typedef struct trp_pair_cache {
    trp_clip_pair pairs[2 << TRP_PAIR_SET_BITS];
} trp_pair_cache;

static TRP_FORCE_INLINE const trp_clip_pair *trp_find_pair(const trp_animator *animator, trp_pair_cache *cache,
                                                           const trp_slot_record slots[2],
                                                           const trp_layer_control *control, uint32_t parameter)
{
    const trp_pair_key key = trp_pair_key_of(slots, control);
    /* The same clips come in either order, which must not take each other's place. */
    const uint32_t set = (key.slots[0] + key.slots[1] + key.state) * UINT32_C(0x9E3779B1) >> (32 - TRP_PAIR_SET_BITS);
    trp_clip_pair *pair = &cache->pairs[2 * set + (key.slots[0] < key.slots[1])];
    if (((pair->key.slots[0] ^ key.slots[0]) | (pair->key.slots[1] ^ key.slots[1]) | (pair->key.state ^ key.state) |
         (pair->key.space ^ key.space)) != 0)
        trp_describe_pair(animator, slots, control, parameter, pair);
    return pair;
}

/* What the point gives each slot. */
typedef struct trp_pair_blend {
    float weights[2];
    double cycles_s[2];
} trp_pair_blend;

/* Returns false if it wants other clips. */
static TRP_FORCE_INLINE bool trp_blend_pair(const trp_clip_pair *pair, const trp_slot_record *slots, float x,
                                            trp_pair_blend *blend)
{
    const double share =
        trp_share_along(pair->line, (trp_space_place){(x - pair->space->origin.x) * pair->space->scale.x, 0});
    if (share > TRP_FAINT_WEIGHT && 1 - share > TRP_FAINT_WEIGHT) {
        const float by_end[2] = {(float)(1 - share), (float)share};
        *blend = (trp_pair_blend){{by_end[1 - pair->last_slot], by_end[pair->last_slot]},
                                  {pair->cycles_s[0], pair->cycles_s[1]}};
        return true;
    }
    const trp_blend_targets targets = trp_space_targets(pair->space, x, pair->y);
    const uint32_t second = targets.items[1].clip == slots[1].clip;
    const trp_blend_target *of_first = &targets.items[1 - second], *of_second = &targets.items[second];
    *blend = (trp_pair_blend){{of_first->weight, of_second->weight}, {of_first->cycle_s, of_second->cycle_s}};
    return targets.count == 2 && of_first->clip == slots[0].clip && of_second->clip == slots[1].clip;
}

/* Moves the anchor to the present, and sends the weights towards the blend. */
static TRP_FORCE_INLINE void trp_steer_pair(const trp_clip_pair *pair, trp_pair_blend blend, trp_layer_record *record,
                                            trp_layer_control *control, trp_ticks elapsed)
{
    trp_slot_record *slots = (trp_slot_record *)(record + 1);
    if (record->slot_count > 2)
        memmove(slots, slots + 1, 2 * sizeof *slots);
    record->slot_count = 2;
    record->control = TRP_CONTROL_MACHINE | TRP_CONTROL_SPACE;
    const double cycle_s = (blend.weights[0] * blend.cycles_s[0] + blend.weights[1] * blend.cycles_s[1]) /
                           ((double)blend.weights[0] + blend.weights[1]);
    const int64_t rate = trp_rate_for(control->request.speed, cycle_s, TRP_PLAY_LOOP);
    const float fade = trp_ramp_progress(record->fade_rate, elapsed), sum = blend.weights[0] + blend.weights[1];
    float change = 0;
    TRP_UNROLLED
    for (uint32_t i = 0; i < 2; i++) {
        const float weight = blend.weights[i] / sum;
        change = TRP_MAX(change, fabsf(weight - slots[i].weight_to));
        slots[i].position = trp_looped_position(&slots[i], elapsed);
        slots[i].rate = rate;
        slots[i].weight_from = trp_slot_weight(&slots[i], fade);
        slots[i].weight_to = weight;
    }
    record->fade_rate = trp_steering_rate(pair->space, change, trp_remaining_rate(record->fade_rate, fade));
    record->weight_from = record->weight_to;
    record->anchor += elapsed;
    control->hold = TRP_MAX(control->hold - elapsed, 0);
}

/* How far the layer moves the character, or 0 unless it is the only one that does. */
static TRP_FORCE_INLINE float trp_sole_hold(const trp_animator *animator, uint32_t character, uint32_t layer)
{
    float hold = 0;
    for (uint32_t i = 0; i < animator->layer_count; i++) {
        const trp_layer_record *record = trp_record_at(animator, character * animator->layer_count + i);
        if (i == layer)
            hold = trp_hold_on_root(animator, record);
        else if (record->slot_count != 0 && trp_hold_on_root(animator, record) != 0)
            return 0;
    }
    return hold;
}

static TRP_FORCE_INLINE void trp_plan_pair(const trp_clip_pair *pair, const trp_layer_record *record, float hold,
                                           float scale, trp_course *course)
{
    const trp_slot_record *slots = trp_slots_of(record);
    trp_gait first = {0}, last = {0};
    TRP_UNROLLED
    for (uint32_t i = 0; i < 2; i++) {
        const trp_gait own = trp_gait_at_rate(pair->strides[i], slots[0].rate);
        first = trp_mix_gaits(first, 1, own, slots[i].weight_from);
        last = trp_mix_gaits(last, 1, own, slots[i].weight_to);
    }
    hold *= record->weight_to;
    trp_ramp_course(course, trp_lay_gait_over((trp_gait){0}, first, slots[0].weight_from + slots[1].weight_from, hold),
                    trp_lay_gait_over((trp_gait){0}, last, slots[0].weight_to + slots[1].weight_to, hold),
                    trp_ramp_seconds(record->fade_rate, 1), scale);
}

/* The slots of a layer that has nothing going on but a machine's blend of two clips, or NULL. A clip that has faded out
 * may linger before them. */
static TRP_FORCE_INLINE const trp_slot_record *trp_plain_slots(const trp_layer_record *record, trp_ticks elapsed)
{
    const trp_slot_record *slots = trp_slots_of(record);
    if ((record->control & ~TRP_CONTROL_UNMOVED) != (TRP_CONTROL_MACHINE | TRP_CONTROL_SPACE) ||
        (record->flags & TRP_LAYER_INACTIVE) || record->weight_rate != 0 || elapsed == 0 || record->slot_count < 2 ||
        slots[1].rate == 0)
        return NULL;
    if (record->slot_count == 2)
        return slots;
    const bool is_spent = !(slots->flags & (TRP_SLOT_CURRENT | TRP_SLOT_STANDS_IN)) &&
                          trp_slot_weight(slots, trp_ramp_progress(record->fade_rate, elapsed)) == 0;
    return record->slot_count == 3 && is_spent ? slots + 1 : NULL;
}

/* For a worker that owes its ways. Returns false, having changed nothing, if the layer needs the general route. */
static TRP_FORCE_INLINE bool trp_move_point_plainly(trp_animator *worker, trp_pair_cache *cache, uint32_t character,
                                                    uint32_t layer, uint32_t parameter, float x)
{
    const uint32_t index = character * worker->layer_count + layer;
    trp_layer_record *record = trp_record_at(worker, index);
    trp_layer_control *control = &worker->storage.controls[index];
    const trp_ticks now = worker->now, elapsed = now - record->anchor;
    const trp_slot_record *slots = trp_plain_slots(record, elapsed);
    if (!slots || x == control->request.x)
        return false;
    const trp_clip_pair *pair = trp_find_pair(worker, cache, slots, control, parameter);
    trp_pair_blend blend;
    if (!pair->is_plain || !trp_blend_pair(pair, slots, x, &blend))
        return false;

    if (trp_is_listening(worker))
        trp_queue_catch_up(worker, character);
    trp_course *course = trp_is_steered(worker, character) ? &worker->storage.courses[character] : NULL;
    const bool is_arc = course && course->flags == TRP_COURSE_STEERED;
    if (is_arc && course->anchor != now)
        trp_settle_arc(worker, worker->owed_ways, character, now);
    else if (course)
        trp_course_settle(worker, character, now);
    /* A fade makes no jump, so a horde that has never used a cut is spared this. */
    if (worker->undo.shift == 0)
        trp_undo_keep(worker, character, layer);

    control->request.x = x;
    control->request.y = pair->y;
    trp_steer_pair(pair, blend, record, control, elapsed);
    slots = trp_slots_of(record);

    if (pair->is_tested || (pair->has_exit_time && trp_timer_due(&worker->storage.timers, index) != TRP_NEVER))
        trp_schedule(worker, index);
    const uint32_t leader = slots[1].weight_to > slots[0].weight_to;
    if (pair->has_cues && slots[0].rate > 0)
        trp_await_cue(worker, index, trp_first_cue(&worker->listener.cues, pair->cues[leader], &slots[leader], 0, now),
                      control->state);
    else if (trp_is_listening(worker))
        trp_queue_schedule(worker, index);
    const float hold = is_arc && pair->travels_evenly ? trp_sole_hold(worker, character, layer) : 0;
    if (course && hold != 0) {
        trp_plan_pair(pair, record, hold, worker->storage.placements[character].scale, course);
        trp_note_movement(worker, character);
    } else if (course) {
        trp_course_plan(worker, character);
    }
    trp_note_change(worker, index);
    return true;
}

#endif
