/* A state machine with its names resolved, and how it runs on a layer. */
#ifndef TRP_PLAY_MACHINE_MACHINE_H
#define TRP_PLAY_MACHINE_MACHINE_H

#include <troupe/machine.h>

#include "play/layer/layer.h"

/* Parameters and states are indices here, and TRP_NONE is none or any. Snapshots hash the bytes of states and
 * transitions, so their layouts stay. */

typedef struct trp_machine_state {
    trp_request request;
    uint32_t x, y, speed;
    uint32_t shows; /* 0 for a state that plays nothing */
} trp_machine_state;

typedef struct trp_machine_condition {
    uint32_t parameter;
    trp_test test;
    float value;
} trp_machine_condition;

typedef struct trp_machine_transition {
    uint32_t from, to;
    trp_machine_condition conditions[TRP_MAX_CONDITIONS];
    uint32_t condition_count;
    float exit_time;
    float fade_s;
    trp_play_flags play_flags;
    trp_transition_flags flags;
} trp_machine_transition;

typedef struct trp_state_machine {
    trp_machine_state *states;
    const char *const *state_names;
    const trp_machine_transition *transitions;
    uint32_t state_count, transition_count;
    uint32_t fingerprint;
    bool inertial;
} trp_state_machine;

static inline const trp_state_machine *trp_machine_at(const trp_animator *animator, trp_machine machine)
{
    return &animator->machines.items[machine - 1];
}

static inline bool trp_state_plays_clip(const trp_machine_state *state)
{
    return state->shows && !state->request.space;
}

static inline bool trp_runs_inertial_machine(const trp_animator *animator, const trp_layer_record *record,
                                             const trp_layer_control *control)
{
    return (record->control & TRP_CONTROL_MACHINE) && trp_machine_at(animator, control->machine)->inertial;
}

/* NULL while the animator has none. */
static inline float *trp_parameters_of(const trp_animator *animator, uint32_t character)
{
    return animator->parameter_count ? animator->storage.parameters + (size_t)character * animator->parameter_count
                                     : NULL;
}

uint32_t trp_find_parameter(const trp_parameter *parameters, uint32_t count, const char *name);

/* The transition that a layer's machine takes next unless a parameter changes, and when, counted from the anchor. */
typedef struct trp_next_transition {
    const trp_machine_transition *transition;
    trp_ticks due; /* TRP_NEVER if there is none */
} trp_next_transition;

trp_next_transition trp_machine_next(const trp_animator *animator, uint32_t layer_index);
void trp_machine_take(const trp_layer *layer, const trp_machine_transition *transition);

/* For a layer that runs a machine, once one of the character's parameters has changed. */
void trp_machine_follow_parameter(trp_animator *animator, uint32_t character, uint32_t layer, uint32_t parameter);

/* The index of the transition that a layer is still fading or easing through, or TRP_NONE. */
uint32_t trp_running_transition(const trp_animator *animator, uint32_t layer_index, float *progress);

#endif
