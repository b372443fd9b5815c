/* Which transition a layer's machine is in. Only its number is kept: the records say whether it is still running. */
#include "play/machine/machine.h"
#include "play/modify/cuts.h"

static float fade_progress(const trp_animator *animator, const trp_layer_record *record, bool shows)
{
    const float fade = trp_ramp_progress(record->fade_rate, trp_elapsed(animator, record));
    float coming = 0, leaving = 0;
    for (const trp_slot_record *slot = trp_slots_of(record); slot != trp_slots_of(record) + record->slot_count; slot++)
        *(slot->flags & TRP_SLOT_CURRENT ? &coming : &leaving) += trp_slot_weight(slot, fade);
    return trp_slot_coverage(shows ? coming : 1 - leaving);
}

static float ease_progress(const trp_animator *animator, uint32_t character, uint32_t layer)
{
    float progress = 1;
    const trp_cut_block *block = trp_cuts_of(animator, character);
    for (const trp_cut *cut = NULL; (cut = trp_next_cut(block, cut)) != NULL;) {
        if (cut->changed_layers >> layer & 1)
            progress = trp_ramp_progress(cut->rate, trp_own_clock(animator, character) - cut->tick);
    }
    return progress;
}

uint32_t trp_running_transition(const trp_animator *animator, uint32_t layer_index, float *progress)
{
    const trp_layer_record *record = trp_record_at(animator, layer_index);
    *progress = 1;
    if (!(record->control & TRP_CONTROL_MACHINE))
        return TRP_NONE;
    const trp_state_machine *machine = trp_machine_at(animator, animator->storage.controls[layer_index].machine);
    const uint32_t index = animator->storage.transitions[layer_index] - 1U;
    if (index >= machine->transition_count)
        return TRP_NONE;
    const trp_machine_transition *transition = &machine->transitions[index];
    *progress = transition->play_flags & TRP_PLAY_INERTIAL
                    ? ease_progress(animator, layer_index / animator->layer_count, layer_index % animator->layer_count)
                    : fade_progress(animator, record, machine->states[transition->to].shows);
    return *progress < 1 ? index : TRP_NONE;
}
