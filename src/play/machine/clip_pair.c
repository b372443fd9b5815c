#include "play/machine/clip_pair.h"

#include "play/events/shared_queue.h"

static void read_transitions(const trp_state_machine *machine, uint32_t state, uint32_t parameter, trp_clip_pair *pair)
{
    for (uint32_t number = 0; number < machine->transition_count; number++) {
        const trp_machine_transition *transition = &machine->transitions[number];
        if (transition->from != state && transition->from != TRP_NONE)
            continue;
        pair->has_exit_time |= transition->exit_time != 0;
        for (uint32_t i = 0; i < transition->condition_count; i++)
            pair->is_tested |= transition->conditions[i].parameter == parameter;
    }
}

static void find_line(const trp_slot_record *slots, trp_clip_pair *pair)
{
    const trp_blend_space *space = pair->space;
    for (uint32_t i = 0; space->axes == TRP_AXES_FREE && space->scale.y == 0 && i < space->cell_count; i++) {
        const trp_space_point *first = &space->points[space->cells[i].corners[0]];
        const trp_space_point *last = &space->points[space->cells[i].corners[1]];
        const uint32_t last_slot = last->clip == slots[1].clip;
        if (first->clip == slots[1 - last_slot].clip && last->clip == slots[last_slot].clip) {
            pair->line = trp_space_line_of(first->place, last->place);
            pair->last_slot = last_slot;
            pair->cycles_s[1 - last_slot] = first->cycle_s;
            pair->cycles_s[last_slot] = last->cycle_s;
        }
    }
}

void trp_describe_pair(const trp_animator *animator, const trp_slot_record slots[2], const trp_layer_control *control,
                       uint32_t parameter, trp_clip_pair *pair)
{
    const trp_state_machine *machine = trp_machine_at(animator, control->machine);
    const trp_machine_state *state = &machine->states[control->state];
    *pair = (trp_clip_pair){.key = trp_pair_key_of(slots, control),
                            .is_plain = state->x == parameter && state->y == TRP_NONE && state->speed != parameter,
                            .travels_evenly = true,
                            .has_cues = trp_is_listening(animator),
                            .space = trp_space_at(animator, control->request.space),
                            .y = state->request.y};
    for (uint32_t i = 0; i < 2; i++) {
        trp_slot_record slot = slots[i];
        const trp_clip *clip = &animator->clips[slot.clip];
        pair->is_plain = pair->is_plain && (slot.flags & ~TRP_SLOT_BY_FOOTFALLS) == TRP_SLOT_CURRENT &&
                         slot.mode == TRP_PLAY_LOOP && trp_keeps_step(pair->space, clip) && clip->info.duration_s > 0 &&
                         clip->info.window_count == 0;
        if (trp_travels_evenly(&slot, clip))
            pair->strides[i] = trp_stride_of(clip);
        else
            pair->travels_evenly = pair->travels_evenly && clip->motion_count == 0;
        slot.rate = 1;
        const trp_cue_list *cues = trp_cues_of(&animator->listener.cues, &slot);
        pair->has_cues = pair->has_cues && cues;
        pair->cues[i] = cues ? *cues : (trp_cue_list){0};
    }
    read_transitions(machine, control->state, parameter, pair);
    find_line(slots, pair);
}
