#include "play/snapshot/fingerprint.h"

#include "play/blend_space/blend_space.h"
#include "play/machine/machine.h"

/* Only joints whose weight differs from their parent's count, and as a sum, which has no order. */
uint32_t trp_mask_fingerprint(const trp_asset *asset, const float *weights)
{
    uint32_t sum = 0;
    for (uint32_t i = 0; i < asset->info.joint_count; i++) {
        const trp_joint *joint = &asset->joints[i];
        const float inherited = joint->authored_parent == TRP_NONE ? 0 : weights[joint->authored_parent];
        if (joint->owner == i && weights[i] != inherited)
            sum += trp_fingerprint_text(0, joint->name) * (trp_fingerprint(0, &weights[i], sizeof *weights) | 1);
    }
    for (uint32_t i = 0; i < asset->info.morph_count; i++) {
        const float *weight = &weights[trp_morph_column(asset, i)];
        if (*weight != weights[asset->morphs[i].joint])
            sum += trp_fingerprint_text(1, asset->morphs[i].name) * (trp_fingerprint(0, weight, sizeof *weight) | 1);
    }
    return sum;
}

/* Of the description alone, since a patch may change how far the clips travel. */
uint32_t trp_space_fingerprint(const trp_asset *asset, const trp_blend_space *space)
{
    const double shape[] = {space->sync, space->smoothing_s};
    uint32_t print = trp_fingerprint(space->axes, shape, sizeof shape);
    for (uint32_t i = 0; i < space->point_count; i++) {
        print = trp_fingerprint(print, &space->given[i], sizeof *space->given);
        print = trp_fingerprint_text(print, asset->clips[space->points[i].clip].info.name);
    }
    return trp_fingerprint(print, space->speeds, space->point_count * sizeof *space->speeds);
}

static uint32_t add_transitions(uint32_t so_far, const trp_state_machine *machine)
{
    return trp_fingerprint(so_far, machine->transitions, machine->transition_count * sizeof *machine->transitions);
}

uint32_t trp_machine_fingerprint(const trp_asset *asset, const trp_state_machine *machine)
{
    uint32_t print = 0;
    for (uint32_t i = 0; i < machine->state_count; i++) {
        trp_machine_state state = machine->states[i];
        if (trp_state_plays_clip(&state))
            print = trp_fingerprint_text(print, asset->clips[state.request.clip].info.name);
        state.request.clip = 0;
        print = trp_fingerprint(print, &state, sizeof state);
    }
    return add_transitions(print, machine);
}

/* NULL if the layer neither plays a blend space nor waits to. */
static const trp_blend_space *space_of(const trp_animator *animator, const trp_saved_layer *layer)
{
    const trp_space space = layer->control.request.space;
    const bool requested = layer->record.control & (TRP_CONTROL_SPACE | TRP_CONTROL_WAITING);
    return requested && space ? trp_space_at(animator, space) : NULL;
}

static const trp_state_machine *machine_of(const trp_animator *animator, const trp_saved_layer *layer)
{
    return layer->record.control & TRP_CONTROL_MACHINE ? trp_machine_at(animator, layer->control.machine) : NULL;
}

uint32_t trp_snapshot_fingerprint(const trp_animator *animator, const trp_saved_layer *layers)
{
    uint32_t print = animator->parameter_fingerprint;
    for (const trp_saved_layer *layer = layers; layer != layers + animator->layer_count; layer++) {
        const trp_blend_space *space = space_of(animator, layer);
        const trp_state_machine *machine = machine_of(animator, layer);
        const uint32_t handles[] = {layer->record.mask ? animator->mask_fingerprints.items[layer->record.mask] : 0,
                                    space ? space->fingerprint : 0, machine ? machine->fingerprint : 0};
        print = trp_fingerprint(print, handles, sizeof handles);
    }
    return print;
}

static uint32_t layer_1_fingerprint(const trp_animator *animator, const trp_saved_layer *layer)
{
    const trp_layer_record *record = &layer->record;
    const trp_blend_space *space = space_of(animator, layer);
    const trp_state_machine *machine = machine_of(animator, layer);
    const trp_clip *clips = animator->clips;
    uint32_t print = animator->asset->info.joint_count;
    if (record->mask)
        print = trp_fingerprint(print, trp_mask_weights(animator, record->mask),
                                trp_morph_column(animator->asset, 0) * sizeof(float));
    for (uint32_t i = 0; i < record->slot_count; i++)
        print = trp_fingerprint_text(print, clips[layer->slots[i].clip].info.name);
    if (record->reference_clip < TRP_REFERENCE_OWN_CLIP)
        print = trp_fingerprint_text(print, clips[record->reference_clip].info.name);
    if (space)
        print ^= trp_fingerprint(0, space, offsetof(trp_blend_space, fingerprint));
    else if (record->control & TRP_CONTROL_WAITING)
        print = trp_fingerprint_text(print, clips[layer->control.request.clip].info.name);
    if (machine)
        print ^= add_transitions(trp_fingerprint(0, machine->states, machine->state_count * sizeof *machine->states),
                                 machine);
    return print;
}

uint32_t trp_snapshot_1_fingerprint(const trp_animator *animator, const trp_saved_layer *layers)
{
    uint32_t of_layers[TRP_MAX_LAYERS] = {0};
    for (uint32_t i = 0; i < animator->layer_count; i++)
        of_layers[i] = layer_1_fingerprint(animator, &layers[i]);
    uint32_t print = trp_fingerprint(0, of_layers, animator->layer_count * sizeof *of_layers);
    for (uint32_t i = 0; i < animator->parameter_count; i++)
        print = trp_fingerprint_text(print, animator->parameters[i].name);
    return print;
}
