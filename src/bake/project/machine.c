#include "bake/project/machine.h"

#include <float.h>

const char *trp_read_new_name(const trp_field *item, trp_asset *asset, trp_names earlier)
{
    const char *name = trp_field_keep(TRP_MEMBER(item, "name"), &asset->arena);
    if (name && trp_find_named(earlier.items, earlier.count, earlier.item_size, name) != TRP_NONE)
        trp_reject(TRP_MEMBER(item, "name"), TRP_ERR_CORRUPT, "an earlier %s has that name", earlier.kind);
    return name;
}

static const char *name_at(trp_names names, uint32_t index)
{
    return index == TRP_NONE ? NULL : *(const char *const *)((const char *)names.items + index * names.item_size);
}

const char *trp_read_known_name(const trp_field *field, trp_names names)
{
    return name_at(names, trp_field_find(field, trp_field_text(field), names));
}

static trp_names parameters_of(const trp_asset *asset)
{
    return TRP_NAMES("parameter", asset->graph.parameters, asset->graph.parameter_count);
}

static trp_state read_state(const trp_field *field, trp_asset *asset, trp_names earlier)
{
    trp_field_object(field, "*name|clip|space|x|y|mode|speed|speed_parameter");
    const trp_field clip = trp_member(field, "clip"), space = trp_member(field, "space");
    trp_state state = {.name = trp_read_new_name(field, asset, earlier)};
    const uint32_t index =
        trp_field_find(&clip, trp_field_text(&clip), TRP_NAMES("clip", asset->clips, asset->info.clip_count));
    state.clip = index == TRP_NONE ? NULL : asset->clips[index].info.name;
    state.space = 1 + trp_field_find(&space, trp_field_text(&space),
                                     TRP_NAMES("space", asset->graph.spaces, asset->graph.space_count));
    state.x = trp_read_known_name(TRP_MEMBER(field, "x"), parameters_of(asset));
    state.y = trp_read_known_name(TRP_MEMBER(field, "y"), parameters_of(asset));
    state.speed_parameter = trp_read_known_name(TRP_MEMBER(field, "speed_parameter"), parameters_of(asset));
    state.mode = trp_field_choice(TRP_MEMBER(field, "mode"), TRP_MODE_CHOICES,
                                  index == TRP_NONE ? TRP_PLAY_LOOP : asset->clips[index].info.mode);
    const trp_field speed = trp_member(field, "speed");
    state.speed = (float)trp_field_number(&speed, -FLT_MAX, FLT_MAX, 0);
    if (speed.value && state.speed == 0)
        state.speed = FLT_MIN; /* which stands still, where a descriptor's 0 would mean 1 */
    return state;
}

static void add_condition(const trp_field *field, trp_condition condition, trp_transition *transition, uint32_t *count)
{
    if (*count < TRP_MAX_CONDITIONS)
        transition->when[(*count)++] = condition;
    else
        trp_reject(field, TRP_ERR_LIMIT, "a transition has at most %d conditions", TRP_MAX_CONDITIONS);
}

/* Such as {"aim": true, "speed": {"above": 0.1}}. */
static void read_conditions(const trp_field *when, const trp_asset *asset, trp_transition *transition)
{
    static const char *const comparisons[] = {"above", "below", "equal", "not_equal"}; /* from TRP_IS_ABOVE on */
    uint32_t count = 0;
    trp_field_object(when, NULL);
    for (void *at = json_object_iter(when->value); at; at = json_object_iter_next(when->value, at)) {
        const trp_field test = trp_member(when, json_object_iter_key(at));
        const uint32_t index = trp_field_find_key(&test, parameters_of(asset));
        if (index == TRP_NONE)
            continue;
        const char *parameter = asset->graph.parameters[index].name;
        if (asset->graph.parameters[index].kind == TRP_PARAMETER_TRIGGER && !json_is_true(test.value))
            trp_reject(&test, TRP_ERR_CORRUPT, "it is a trigger, so it must be true");
        if (json_is_boolean(test.value)) {
            add_condition(&test, (trp_condition){parameter, trp_field_flag(&test) ? TRP_IS_SET : TRP_IS_CLEAR, 0},
                          transition, &count);
            continue;
        }
        const uint32_t count_before = count;
        if (json_is_object(test.value))
            trp_field_object(&test, "above|below|equal|not_equal");
        for (uint32_t i = 0; i < TRP_COUNT_OF(comparisons); i++) {
            const trp_field limit = trp_member(&test, comparisons[i]);
            const float value = (float)trp_field_number(&limit, -FLT_MAX, FLT_MAX, 0);
            if (limit.value)
                add_condition(&limit, (trp_condition){parameter, TRP_IS_ABOVE + i, value}, transition, &count);
        }
        if (count == count_before)
            trp_reject(&test, TRP_ERR_CORRUPT, "it must be true, false or a comparison, such as {\"above\": 0.1}");
    }
}

static trp_transition read_transition(const trp_field *field, const trp_asset *asset, trp_names states)
{
    trp_field_object(field, "from|*to|when|exit_time|fade|keep_phase|inertial|uninterruptible|restart");
    trp_transition transition = {.from = trp_read_known_name(TRP_MEMBER(field, "from"), states)};
    transition.to = trp_read_known_name(TRP_MEMBER(field, "to"), states);
    read_conditions(TRP_MEMBER(field, "when"), asset, &transition);
    transition.exit_time = (float)trp_field_number(TRP_MEMBER(field, "exit_time"), 0, FLT_MAX, 0);
    const trp_field fade = trp_member(field, "fade");
    transition.fade_s = (float)trp_field_number(&fade, 0, FLT_MAX, 0);
    transition.play_flags = (fade.value || asset->timelines) && transition.fade_s == 0 ? TRP_PLAY_CUT : 0;
    transition.play_flags |= trp_field_flag(TRP_MEMBER(field, "keep_phase")) ? TRP_PLAY_KEEP_PHASE : 0;
    transition.play_flags |= trp_field_flag(TRP_MEMBER(field, "inertial")) ? TRP_PLAY_INERTIAL : 0;
    transition.flags = trp_field_flag(TRP_MEMBER(field, "uninterruptible")) ? TRP_TRANSITION_UNINTERRUPTIBLE : 0;
    transition.flags |= trp_field_flag(TRP_MEMBER(field, "restart")) ? TRP_TRANSITION_RESTART : 0;
    return transition;
}

void trp_read_machine(const trp_field *field, trp_asset *asset, trp_graph_layer *layer)
{
    enum {
        MOST_STATES = 4096
    };
    const trp_field states = trp_member(field, "states"), transitions = trp_member(field, "transitions");
    if (trp_field_length(&states) > MOST_STATES)
        trp_reject(&states, TRP_ERR_LIMIT, "a layer has at most %d states", MOST_STATES);
    layer->states = TRP_FIELD_NEW(field, &asset->arena, trp_state, trp_field_length(&states));
    for (uint32_t i = 0; layer->states && i < trp_field_length(&states); i++)
        layer->states[layer->state_count++] =
            read_state(TRP_ITEM(&states, i), asset, TRP_NAMES("state", layer->states, i));
    layer->transitions = TRP_FIELD_NEW(field, &asset->arena, trp_transition, trp_field_length(&transitions));
    for (uint32_t i = 0; layer->states && layer->transitions && i < trp_field_length(&transitions); i++)
        layer->transitions[layer->transition_count++] =
            read_transition(TRP_ITEM(&transitions, i), asset, TRP_NAMES("state", layer->states, layer->state_count));
}
