#include "play/machine/machine.h"

#include <float.h>
#include <string.h>

#include "play/advance.h"
#include "play/blend_space/play.h"
#include "play/speed_and_seek.h"
#include "play/start.h"

/* States that hand over to each other in a ring would otherwise do so for ever within one tick. */
#define SHORTEST_STAY (TRP_TICKS_PER_SECOND / 120)

uint32_t trp_find_parameter(const trp_parameter *parameters, uint32_t count, const char *name)
{
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(parameters[i].name, name) == 0)
            return i;
    }
    return TRP_NONE;
}

static bool holds(const trp_machine_condition *condition, float value)
{
    switch (condition->test) {
    case TRP_IS_SET:
        return value != 0;
    case TRP_IS_CLEAR:
        return value == 0;
    case TRP_IS_ABOVE:
        return value > condition->value;
    case TRP_IS_BELOW:
        return value < condition->value;
    case TRP_IS_EQUAL:
        return value == condition->value;
    default:
        return value != condition->value;
    }
}

static bool is_open(const trp_machine_transition *transition, uint32_t state, const float *parameters)
{
    const bool from_any =
        transition->from == TRP_NONE && (transition->to != state || (transition->flags & TRP_TRANSITION_RESTART));
    bool open = from_any || transition->from == state;
    for (uint32_t i = 0; open && i < transition->condition_count; i++)
        open = holds(&transition->conditions[i], parameters[transition->conditions[i].parameter]);
    return open;
}

/* The first moment, from `earliest` on, at which a state's leading slot is at an exit time. */
static trp_ticks exit_due(const trp_machine_state *state, const trp_slot_record *slot, float exit_time,
                          trp_ticks earliest)
{
    if (!slot)
        return TRP_NEVER;
    const bool forwards = slot->rate != 0 ? slot->rate > 0 : state->request.speed > 0;
    const int64_t played = (int64_t)((double)exit_time * (double)TRP_CYCLE);
    const int64_t exit = forwards ? played : TRP_CYCLE - played;
    if (slot->rate == 0) {
        const bool past = forwards ? slot->position >= exit : slot->position <= exit;
        return slot->mode == TRP_PLAY_CLAMP && past ? earliest : TRP_NEVER;
    }
    if (slot->mode == TRP_PLAY_CLAMP) {
        const trp_ticks arrival = trp_slot_arrival(slot, exit);
        return TRP_MAX(arrival, earliest);
    }
    /* Positions wrap, hence the unsigned arithmetic. The exit comes round every cycle, once it is in reach. */
    const uint64_t before = (uint64_t)trp_slot_position(slot, TRP_MAX(earliest - 1, 0));
    uint64_t ahead = forwards ? (uint64_t)exit - before : before - (uint64_t)exit;
    if ((int64_t)ahead <= 0 || exit_time <= 1)
        ahead = (ahead - 1) % TRP_CYCLE + 1;
    return trp_slot_arrival(slot, (int64_t)(forwards ? before + ahead : before - ahead));
}

trp_next_transition trp_machine_next(const trp_animator *animator, uint32_t layer_index)
{
    trp_next_transition next = {NULL, TRP_NEVER};
    const trp_layer_record *record = trp_record_at(animator, layer_index);
    if (!(record->control & TRP_CONTROL_MACHINE))
        return next;
    const trp_layer_control *control = &animator->storage.controls[layer_index];
    const trp_state_machine *machine = trp_machine_at(animator, control->machine);
    const trp_machine_state *state = &machine->states[control->state];
    const float *parameters = trp_parameters_of(animator, layer_index / animator->layer_count);
    const trp_ticks earliest = TRP_MAX(trp_elapsed(animator, record), control->hold);
    for (uint32_t i = 0; i < machine->transition_count; i++) {
        const trp_machine_transition *transition = &machine->transitions[i];
        if (!is_open(transition, control->state, parameters))
            continue;
        const trp_ticks due = transition->exit_time == 0
                                  ? earliest
                                  : exit_due(state, trp_leading_slot(record), transition->exit_time, earliest);
        if (due < next.due)
            next = (trp_next_transition){transition, due};
    }
    return next;
}

/* A state's request, with the character's parameters in it. */
static trp_request request_of(const trp_layer *layer, const trp_machine_state *state)
{
    const float *parameters = trp_parameters_of(layer->animator, layer->character);
    trp_request request = state->request;
    if (state->x != TRP_NONE)
        request.x = parameters[state->x];
    if (state->y != TRP_NONE)
        request.y = parameters[state->y];
    if (state->speed != TRP_NONE)
        request.speed = trp_clamp(request.speed * parameters[state->speed], -FLT_MAX, FLT_MAX);
    if (request.speed == 0 && state->request.speed < 0)
        request.start_s = FLT_MAX; /* it stands still for now, at the end that it will play from */
    return request;
}

/* How long a layer stays in the state that a transition has just started. */
static trp_ticks stay_after(const trp_layer_record *record, const trp_machine_transition *transition)
{
    const bool fades = (transition->play_flags & TRP_PLAY_INERTIAL) || !(transition->play_flags & TRP_PLAY_CUT);
    if (!fades || !(transition->flags & TRP_TRANSITION_UNINTERRUPTIBLE))
        return SHORTEST_STAY;
    const trp_ticks wait = record->control & TRP_CONTROL_WAITING ? trp_ramp_end(record->fade_rate) : 0;
    return TRP_MAX(wait + trp_ticks_from_seconds(transition->fade_s), SHORTEST_STAY);
}

/* number is what storage.transitions keeps. */
static void enter(const trp_layer *layer, const trp_machine_transition *transition, uint16_t number)
{
    trp_animator *animator = layer->animator;
    const trp_state_machine *machine = trp_machine_at(animator, layer->control->machine);
    const trp_machine_state *state = &machine->states[transition->to];
    trp_request request = request_of(layer, state);
    request.flags = (uint16_t)transition->play_flags;
    request.fade_s = transition->fade_s;
    if (state->shows)
        trp_layer_start(layer, &request);
    else
        trp_layer_start_nothing(layer, &request);

    layer->control->hold = stay_after(layer->record, transition);
    layer->control->state = (uint16_t)transition->to;
    animator->storage.transitions[layer->index] = number;
    trp_layer_tell(layer, &(trp_event){.name = machine->state_names[transition->to], .kind = TRP_EVENT_STATE});

    /* Another layer's machine may have been about to act on the same trigger. */
    bool spent_trigger = false;
    for (uint32_t i = 0; i < transition->condition_count; i++) {
        const uint32_t parameter = transition->conditions[i].parameter;
        if (animator->parameters[parameter].kind == TRP_PARAMETER_TRIGGER) {
            trp_parameters_of(animator, layer->character)[parameter] = 0;
            spent_trigger = true;
        }
    }
    for (uint32_t i = 0; spent_trigger && i < animator->layer_count; i++) {
        const uint32_t other = layer->character * animator->layer_count + i;
        if (other != layer->index && trp_layer_state(animator, other) != TRP_NONE)
            trp_schedule(animator, other);
    }
}

void trp_machine_take(const trp_layer *layer, const trp_machine_transition *transition)
{
    const ptrdiff_t index = transition - trp_machine_at(layer->animator, layer->control->machine)->transitions;
    enter(layer, transition, (uint16_t)(index < UINT16_MAX ? index + 1 : 0));
}

static void send_to(const trp_layer *layer, uint32_t state, float fade_s)
{
    if (fade_s == 0)
        trp_undo_note_jump(layer->animator, layer->character);
    enter(layer, &(trp_machine_transition){.to = state, .fade_s = fade_s, .play_flags = fade_s > 0 ? 0 : TRP_PLAY_CUT},
          0);
}

trp_status trp_animator_set_state(trp_animator *animator, uint32_t character, uint32_t layer, const char *state,
                                  float fade_s, trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, layer, err));
    TRP_TRY(trp_check_seconds(fade_s, "fade_s", err));
    const uint32_t index = character * animator->layer_count + layer;
    if (trp_layer_state(animator, index) == TRP_NONE)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "layer %u of character %u runs no state machine", layer, character);
    const trp_state_machine *machine = trp_machine_at(animator, animator->storage.controls[index].machine);
    const uint32_t found = TRP_FIND_NAMED(machine->state_names, machine->state_count, state);
    if (found == TRP_NONE)
        return TRP_FAIL(err, TRP_ERR_NOT_FOUND, "no state is named '%s'", state ? state : "");
    const trp_layer opened = trp_layer_open(animator, character, layer);
    send_to(&opened, found, fade_s);
    trp_layer_close(&opened);
    return TRP_OK;
}

trp_status trp_animator_start_machine(trp_animator *animator, uint32_t character, uint32_t layer, trp_machine machine,
                                      float fade_s, trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, layer, err));
    TRP_TRY(trp_check_seconds(fade_s, "fade_s", err));
    if (machine == 0 || machine > animator->machines.count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "no state machine %u in this animator", machine);
    TRP_TRY(trp_check_inertial(animator, trp_machine_at(animator, machine)->inertial, err));

    const trp_layer opened = trp_layer_open(animator, character, layer);
    animator->machine_layers |= (uint8_t)(1U << layer);
    opened.record->control |= TRP_CONTROL_MACHINE;
    opened.control->machine = (uint16_t)machine;
    send_to(&opened, 0, fade_s);
    trp_layer_close(&opened);
    return TRP_OK;
}

/* A layer is opened only if its state plays by the parameter, so that a change tracker uploads no more than it must. */
void trp_machine_follow_parameter(trp_animator *animator, uint32_t character, uint32_t layer, uint32_t parameter)
{
    const uint32_t index = character * animator->layer_count + layer;
    const trp_layer_control *control = &animator->storage.controls[index];
    const trp_machine_state *state = &trp_machine_at(animator, control->machine)->states[control->state];
    if (state->x != parameter && state->y != parameter && state->speed != parameter) {
        trp_schedule(animator, index);
        return;
    }
    const trp_layer opened = trp_layer_open(animator, character, layer);
    const trp_request request = request_of(&opened, state);
    if (state->speed == parameter)
        trp_layer_set_speed(&opened, request.speed);
    if (state->x == parameter || state->y == parameter)
        trp_space_move_point(&opened, request.x, request.y);
    trp_layer_close(&opened);
}
