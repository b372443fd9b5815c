#include "edits.h"

#include <math.h>
#include <string.h>

json_t *edit_clip(json_t *root, const char *clip)
{
    json_t *item = item_named(root, "clips", clip);
    return item ? item : append_named(root, "clips", clip);
}

void tidy_clip(json_t *root, const char *clip)
{
    if (json_object_size(item_named(root, "clips", clip)) == 1)
        remove_item(root, "clips", find_item(root, "clips", clip));
}

void place_event(json_t *event, float time_s, float length_s, double duration_s)
{
    /* In whole milliseconds, so that rounding never takes it past the end. */
    const float end_ms = (float)floor(duration_s * 1000);
    const float length_ms = fminf(fmaxf(roundf(length_s * 1000), 0), end_ms);
    set_number(event, "time", fminf(fmaxf(roundf(time_s * 1000), 0), end_ms - length_ms) / 1000, NAN);
    set_number(event, "length", length_ms / 1000, 0);
}

/* Where the items of a list are named: under a key of each layer, or of each of its states or transitions. */
static const struct reference {
    const char *list, *within, *key;
} REFERENCES[] = {{"masks", NULL, "mask"},
                  {"spaces", "states", "space"},
                  {"parameters", "states", "x"},
                  {"parameters", "states", "y"},
                  {"parameters", "states", "speed_parameter"},
                  {"parameters", "transitions", "when"},
                  {"states", "transitions", "from"},
                  {"states", "transitions", "to"}};

/* Whether the object names it there. With a new name, it then names that. */
static bool follow(json_t *object, const char *key, const char *name, const char *new_name)
{
    json_t *keyed = json_object_get(object, key), *member = json_object_get(keyed, name);
    const bool names_it = member || strcmp(text_of(object, key), name) == 0;
    if (new_name && member && json_object_set(keyed, new_name, member) == 0)
        json_object_del(keyed, name);
    else if (new_name && names_it)
        set_text(object, key, new_name);
    return names_it;
}

static bool follow_in_layer(json_t *layer, const char *list, const char *name, const char *new_name)
{
    bool found = false;
    for (const struct reference *at = REFERENCES; at != REFERENCES + sizeof REFERENCES / sizeof *at; at++) {
        const uint32_t count = strcmp(at->list, list) != 0 ? 0 : at->within ? count_items(layer, at->within) : 1;
        for (uint32_t i = 0; i < count; i++)
            found |= follow(at->within ? item_at(layer, at->within, i) : layer, at->key, name, new_name);
    }
    return found;
}

void rename_item(json_t *root, json_t *owner, const char *list, uint32_t index, const char *name)
{
    json_t *item = item_at(owner, list, index);
    if (name[0] == '\0' || item_named(owner, list, name))
        return;
    for (uint32_t i = 0; i < count_items(root, "layers"); i++) {
        if (owner == root || owner == item_at(root, "layers", i))
            follow_in_layer(item_at(root, "layers", i), list, text_of(item, "name"), name);
    }
    set_text(item, "name", name);
}

bool is_in_use(json_t *root, const char *list, const char *name)
{
    bool found = false;
    for (uint32_t i = 0; i < count_items(root, "layers") && !found; i++)
        found = follow_in_layer(item_at(root, "layers", i), list, name, NULL);
    return found;
}

void delete_item(json_t *root, json_t *owner, const char *list, uint32_t index)
{
    const char *name = text_of(item_at(owner, list, index), "name");
    if (owner == root && is_in_use(root, list, name))
        return;
    for (uint32_t i = count_items(owner, "transitions"); i-- > 0;) {
        json_t *transition = item_at(owner, "transitions", i);
        if (follow(transition, "from", name, NULL) || follow(transition, "to", name, NULL))
            remove_item(owner, "transitions", i);
    }
    remove_item(owner, list, index);
}

void set_state_source(json_t *state, const char *clip, const char *space)
{
    set_text(state, "clip", clip);
    set_text(state, "space", space);
    if (space[0] == '\0') {
        json_object_del(state, "x");
        json_object_del(state, "y");
    }
}

void add_transition(json_t *layer, const char *from, const char *to)
{
    json_t *transition = append_item(layer, "transitions", json_pack("{ss*ss}", "from", from, "to", to));
    set_number(transition, "exit_time", 1, 0);
}

void add_point(json_t *space, const char *clip)
{
    float x = 0;
    for (uint32_t i = 0; i < count_items(space, "points"); i++)
        x = fmaxf(x, floorf(number_of(item_at(space, "points", i), "x", 0)) + 1);
    set_number(append_item(space, "points", json_pack("{ss}", "clip", clip)), "x", x, 0);
}

static const char *const TEST_KEYS[TEST_COUNT] = {[TEST_ABOVE] = "above", "below", "equal", "not_equal"};

uint32_t read_conditions(json_t *transition, transition_condition *conditions, uint32_t capacity)
{
    uint32_t count = 0;
    const char *parameter;
    json_t *tests;
    json_object_foreach (json_object_get(transition, "when"), parameter, tests) {
        if (json_is_boolean(tests) && count < capacity)
            conditions[count++] = (transition_condition){parameter, json_is_true(tests) ? TEST_SET : TEST_CLEAR, 0};
        for (condition_test test = TEST_ABOVE; test < TEST_COUNT && count < capacity; test++) {
            if (json_object_get(tests, TEST_KEYS[test]))
                conditions[count++] = (transition_condition){parameter, test, number_of(tests, TEST_KEYS[test], 0)};
        }
    }
    return count;
}

void write_conditions(json_t *transition, const transition_condition *conditions, uint32_t count)
{
    json_t *when = json_object(), *before = json_object_get(transition, "when");
    for (const transition_condition *at = conditions; at != conditions + count; at++) {
        if (at->test < TEST_ABOVE) {
            json_object_set_new(when, at->parameter, json_boolean(at->test == TEST_SET));
            continue;
        }
        if (!json_is_object(json_object_get(when, at->parameter))) {
            /* From a copy of the old tests, which may hold a comment. */
            json_t *old = json_object_get(before, at->parameter);
            json_t *tests = json_is_object(old) ? json_copy(old) : json_object();
            for (condition_test test = TEST_ABOVE; test < TEST_COUNT; test++)
                json_object_del(tests, TEST_KEYS[test]);
            json_object_set_new(when, at->parameter, tests);
        }
        set_number(json_object_get(when, at->parameter), TEST_KEYS[at->test], at->value, NAN);
    }
    json_object_set_new(transition, "when", when);
    if (count == 0)
        json_object_del(transition, "when");
}

void add_condition(json_t *root, json_t *transition)
{
    if (!json_object_get(transition, "when")) {
        json_object_set_new(transition, "when", json_object());
        if (number_of(transition, "exit_time", 0) == 1)
            json_object_del(transition, "exit_time");
    }
    json_t *when = json_object_get(transition, "when"), *parameter = NULL;
    for (uint32_t i = 0; (parameter = item_at(root, "parameters", i)); i++) {
        if (!json_object_get(when, text_of(parameter, "name")))
            break;
    }
    parameter = parameter ? parameter : append_named(root, "parameters", "parameter");
    json_object_set_new(when, text_of(parameter, "name"), json_true());
}
