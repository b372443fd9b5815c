/* Checking a state machine's description, and resolving its names. */
#include <string.h>

#include "base/desc.h"
#include "base/name_index.h"
#include "play/machine/machine.h"
#include "play/request.h"
#include "play/snapshot/fingerprint.h"

enum {
    MAX_STATES = 4096,
    MAX_EXIT_TIME = 1000000,
    TRANSITION_PLAY_FLAGS = TRP_PLAY_CUT | TRP_PLAY_KEEP_PHASE | TRP_PLAY_INERTIAL,
    TRANSITION_FLAGS = TRP_TRANSITION_UNINTERRUPTIBLE | TRP_TRANSITION_RESTART
};

typedef struct machine_draft {
    const trp_animator *animator;
    const trp_machine_desc *desc;
    trp_parameter parameters[TRP_MAX_PARAMETERS]; /* the animator's, and then the new ones */
    uint32_t parameter_count;
    trp_machine_state *states;
    trp_machine_transition *transitions;
    trp_name_index state_names, clip_names;
} machine_draft;

static trp_status declare_parameter(machine_draft *draft, const trp_parameter *given, trp_error *err)
{
    if (!given->name)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a parameter has no name");
    if (given->kind > TRP_PARAMETER_TRIGGER || !isfinite(given->initial))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "parameter '%s' needs a known kind and a finite value", given->name);
    const uint32_t known = trp_find_parameter(draft->parameters, draft->parameter_count, given->name);
    if (known != TRP_NONE) {
        if (draft->parameters[known].kind != given->kind || draft->parameters[known].initial != given->initial)
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "parameter '%s' already has another kind or value", given->name);
        return TRP_OK;
    }
    if (draft->parameter_count == TRP_MAX_PARAMETERS)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "an animator's limit is %d parameters", TRP_MAX_PARAMETERS);
    draft->parameters[draft->parameter_count++] = *given;
    return TRP_OK;
}

/* These two give TRP_NONE for NULL. */
static trp_status find_parameter(const machine_draft *draft, const char *name, uint32_t *parameter, trp_error *err)
{
    *parameter = name ? trp_find_parameter(draft->parameters, draft->parameter_count, name) : TRP_NONE;
    return name && *parameter == TRP_NONE ? TRP_FAIL(err, TRP_ERR_NOT_FOUND, "no parameter is named '%s'", name)
                                          : TRP_OK;
}

static trp_status find_state(const machine_draft *draft, const char *name, uint32_t *state, trp_error *err)
{
    *state = name ? trp_name_index_find(&draft->state_names, name) : TRP_NONE;
    return name && *state == TRP_NONE ? TRP_FAIL(err, TRP_ERR_NOT_FOUND, "no state is named '%s'", name) : TRP_OK;
}

static trp_status find_value(const machine_draft *draft, const char *name, uint32_t *parameter, trp_error *err)
{
    TRP_TRY(find_parameter(draft, name, parameter, err));
    if (*parameter != TRP_NONE && draft->parameters[*parameter].kind == TRP_PARAMETER_TRIGGER)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "'%s' is a trigger, and has no value to play by", name);
    return TRP_OK;
}

static trp_status read_state(const machine_draft *draft, uint32_t index, trp_error *err)
{
    const trp_state *given = &draft->desc->states[index];
    trp_machine_state *state = &draft->states[index];
    uint32_t first_of_name;
    TRP_TRY(find_state(draft, given->name, &first_of_name, err));
    if (first_of_name != index)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "an earlier state has the same name");
    TRP_TRY(trp_check_reserved(given->reserved, "trp_state", err));
    if (given->clip && given->space)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "it has both a clip and a blend space");
    if ((given->x || given->y) && !given->space)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "it has x or y, but no blend space");
    TRP_TRY(find_value(draft, given->x, &state->x, err));
    TRP_TRY(find_value(draft, given->y, &state->y, err));
    TRP_TRY(find_value(draft, given->speed_parameter, &state->speed, err));

    state->shows = given->clip || given->space;
    const uint32_t clip = given->clip ? trp_name_index_find(&draft->clip_names, given->clip) : 0;
    if (clip == TRP_NONE)
        return TRP_FAIL(err, TRP_ERR_NOT_FOUND, "no clip is named '%s'", given->clip);
    const trp_play_desc play = {.clip = clip, .space = given->space, .mode = given->mode, .speed = given->speed};
    return state->shows ? trp_request_make(draft->animator, &play, &state->request, err) : TRP_OK;
}

static trp_status read_conditions(const machine_draft *draft, const trp_condition *given,
                                  trp_machine_transition *transition, trp_error *err)
{
    for (uint32_t i = 0; i < TRP_MAX_CONDITIONS; i++) {
        uint32_t parameter;
        TRP_TRY(find_parameter(draft, given[i].parameter, &parameter, err));
        const bool compares = given[i].test >= TRP_IS_ABOVE;
        if (given[i].test > TRP_IS_NOT_EQUAL || !isfinite(given[i].value) || (!compares && given[i].value != 0))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "condition %u's test and value do not go together", i);
        if (parameter == TRP_NONE && given[i].test != TRP_IS_SET)
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "condition %u has a test, but no parameter", i);
        if (parameter == TRP_NONE)
            continue;
        if (draft->parameters[parameter].kind == TRP_PARAMETER_TRIGGER && given[i].test != TRP_IS_SET)
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the only test of trigger '%s' is TRP_IS_SET", given[i].parameter);
        transition->conditions[transition->condition_count++] =
            (trp_machine_condition){parameter, given[i].test, given[i].value};
    }
    return TRP_OK;
}

static trp_status check_exit_time(const machine_draft *draft, const trp_machine_transition *transition, trp_error *err)
{
    if (!(transition->exit_time >= 0 && transition->exit_time <= MAX_EXIT_TIME))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "exit_time must be from 0 to %d", MAX_EXIT_TIME);
    if (transition->exit_time == 0 && transition->condition_count == 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "it has neither a condition nor an exit_time");
    if (transition->exit_time == 0 || transition->from == TRP_NONE)
        return TRP_OK;
    const trp_machine_state *from = &draft->states[transition->from];
    if (!from->shows)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "it has an exit_time, but leaves a state that plays nothing");
    if (from->request.mode == TRP_PLAY_CLAMP && transition->exit_time > 1)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a clamped state never reaches an exit_time above 1");
    if (from->request.mode != TRP_PLAY_CLAMP && !from->request.space &&
        draft->animator->clips[from->request.clip].info.duration_s <= 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a single pose reaches its exit_time only with TRP_PLAY_CLAMP");
    return TRP_OK;
}

static trp_status read_transition(const machine_draft *draft, uint32_t index, trp_error *err)
{
    const trp_transition *given = &draft->desc->transitions[index];
    trp_machine_transition *transition = &draft->transitions[index];
    if (!given->to)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "it leads to no state");
    if (given->play_flags & ~(uint32_t)TRANSITION_PLAY_FLAGS)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "play_flags may be TRP_PLAY_CUT, _KEEP_PHASE or _INERTIAL");
    if (given->flags & ~(uint32_t)TRANSITION_FLAGS)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "unknown flags 0x%x", given->flags & ~(uint32_t)TRANSITION_FLAGS);
    TRP_TRY(trp_check_seconds(given->fade_s, "fade_s", err));
    *transition = (trp_machine_transition){.exit_time = given->exit_time,
                                           .fade_s = given->fade_s != 0 ? given->fade_s : TRP_DEFAULT_FADE_S,
                                           .play_flags = given->play_flags,
                                           .flags = given->flags};
    TRP_TRY(find_state(draft, given->from, &transition->from, err));
    TRP_TRY(find_state(draft, given->to, &transition->to, err));
    TRP_TRY(read_conditions(draft, given->when, transition, err));
    return check_exit_time(draft, transition, err);
}

static trp_status read_machine(machine_draft *draft, trp_arena *scratch, trp_error *err)
{
    const trp_machine_desc *desc = draft->desc;
    const trp_asset *asset = draft->animator->asset;
    if (!trp_name_index_make(scratch, desc->states, desc->state_count, sizeof *desc->states, &draft->state_names) ||
        !trp_name_index_make(scratch, asset->clips, asset->info.clip_count, sizeof *asset->clips, &draft->clip_names))
        return TRP_FAIL_MEMORY(err);
    for (uint32_t i = 0; i < desc->parameter_count; i++)
        TRP_TRY(declare_parameter(draft, &desc->parameters[i], err));
    for (uint32_t i = 0; i < desc->state_count; i++) {
        if (!desc->states[i].name)
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "state %u has no name", i);
        const trp_status status = read_state(draft, i, err);
        if (status != TRP_OK) {
            trp_error_prefix(err, "state '%s'", desc->states[i].name);
            return status;
        }
    }
    for (uint32_t i = 0; i < desc->transition_count; i++) {
        const trp_status status = read_transition(draft, i, err);
        if (status != TRP_OK) {
            trp_error_prefix(err, "transition %u", i);
            return status;
        }
    }
    return TRP_OK;
}

static bool own_name(trp_arena *arena, const char **name)
{
    *name = trp_arena_string(arena, *name, strlen(*name));
    return *name != NULL;
}

/* Gives every character the draft's new parameters. */
static trp_status keep_parameters(trp_animator *animator, machine_draft *draft, trp_error *err)
{
    const uint32_t old_count = animator->parameter_count;
    if (draft->parameter_count == old_count)
        return TRP_OK;
    for (uint32_t i = old_count; i < draft->parameter_count; i++) {
        if (!own_name(&animator->arena, &draft->parameters[i].name))
            return TRP_FAIL_MEMORY(err);
    }
    trp_storage_shape shape = animator->storage.shape;
    shape.parameter_count = draft->parameter_count;
    TRP_TRY(trp_storage_reshape(animator, shape, err));
    memcpy(animator->parameters, draft->parameters, sizeof draft->parameters);
    animator->parameter_count = draft->parameter_count;
    for (uint32_t i = old_count; i < draft->parameter_count; i++)
        animator->parameter_fingerprint =
            trp_fingerprint_text(animator->parameter_fingerprint, draft->parameters[i].name);
    for (uint32_t character = 0; character < animator->character_count; character++) {
        for (uint32_t i = old_count; i < draft->parameter_count; i++)
            trp_parameters_of(animator, character)[i] = draft->parameters[i].initial;
    }
    return TRP_OK;
}

static trp_status keep_machine(trp_animator *animator, machine_draft *draft, trp_error *err)
{
    const trp_machine_desc *desc = draft->desc;
    const char **names = TRP_NEW(&animator->arena, const char *, desc->state_count);
    bool named = names != NULL;
    for (uint32_t i = 0; named && i < desc->state_count; i++) {
        names[i] = desc->states[i].name;
        named = own_name(&animator->arena, &names[i]);
    }
    trp_state_machine *machine = named ? TRP_PUSH(&animator->arena, &animator->machines) : NULL;
    if (!machine)
        return TRP_FAIL_MEMORY(err);
    *machine = (trp_state_machine){.states = draft->states,
                                   .state_names = names,
                                   .transitions = draft->transitions,
                                   .state_count = desc->state_count,
                                   .transition_count = desc->transition_count};
    machine->fingerprint = trp_machine_fingerprint(animator->asset, machine);
    for (uint32_t i = 0; i < desc->transition_count; i++)
        machine->inertial = machine->inertial || (draft->transitions[i].play_flags & TRP_PLAY_INERTIAL);

    trp_status status = trp_undo_reserve(animator, animator->storage.shape.capacity, machine->inertial, err);
    if (status == TRP_OK)
        status = keep_parameters(animator, draft, err);
    if (status != TRP_OK)
        animator->machines.count--;
    else if (machine->inertial)
        animator->has_inertial_machine = true;
    return status;
}

trp_status trp_animator_add_machine(trp_animator *animator, const trp_machine_desc *desc, trp_machine *machine,
                                    trp_error *err)
{
    if (!animator || !machine)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the animator or machine is NULL");
    trp_machine_desc ours;
    TRP_TRY(TRP_DESC_COPY(trp_machine_desc, &ours, desc, err));
    if (!ours.states || ours.state_count == 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a state machine needs states");
    if ((ours.parameter_count && !ours.parameters) || (ours.transition_count && !ours.transitions))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a list in the state machine is NULL, and its count is not 0");
    if (ours.state_count > MAX_STATES || animator->machines.count == UINT16_MAX)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "the limits are %d states and %d machines", MAX_STATES, UINT16_MAX);

    machine_draft draft = {.animator = animator,
                           .desc = &ours,
                           .parameter_count = animator->parameter_count,
                           .states = TRP_NEW(&animator->arena, trp_machine_state, ours.state_count),
                           .transitions = TRP_NEW(&animator->arena, trp_machine_transition, ours.transition_count)};
    if (!draft.states || !draft.transitions)
        return TRP_FAIL_MEMORY(err);
    memcpy(draft.parameters, animator->parameters, sizeof draft.parameters);
    trp_arena scratch = trp_arena_make(&animator->arena.allocator);
    const trp_status status = read_machine(&draft, &scratch, err);
    trp_arena_free(&scratch);
    TRP_TRY(status);
    trp_storage_shape shape = animator->storage.shape;
    shape.has_machines = true;
    TRP_TRY(trp_storage_reshape(animator, shape, err));
    TRP_TRY(keep_machine(animator, &draft, err));
    *machine = animator->machines.count;
    return TRP_OK;
}
