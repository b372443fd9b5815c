/* The edits to a project's tree that touch more than one value. Each leaves a project that bakes. */
#ifndef VIEWER_EDITOR_EDITS_H
#define VIEWER_EDITOR_EDITS_H

#include <troupe/asset.h>

#include "tree.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The item of "clips" for a clip, which is added if there is none. Tidying removes those that say nothing. */
json_t *edit_clip(json_t *root, const char *clip);
void tidy_clip(json_t *root, const char *clip);

/* Keeps an event, or a window of that length, within its clip. */
void place_event(json_t *event, float time_s, float length_s, double duration_s);

/* `owner` is the root for masks, spaces, parameters and layers, and a layer for its states. What names the item follows
 * it to a new name, which is refused if it is empty or taken. */
void rename_item(json_t *root, json_t *owner, const char *list, uint32_t index, const char *name);

/* A state's transitions go with it. Any other item stays while something names it: see is_in_use. */
void delete_item(json_t *root, json_t *owner, const char *list, uint32_t index);
bool is_in_use(json_t *root, const char *list, const char *name);

/* At least one of the two is "". */
void set_state_source(json_t *state, const char *clip, const char *space);

/* With no `from`, from any state. It is taken at the end of the clip, until it is given a condition. */
void add_transition(json_t *layer, const char *from, const char *to);

/* A point for a clip, beyond those that the space has. */
void add_point(json_t *space, const char *clip);

typedef enum condition_test {
    TEST_SET,
    TEST_CLEAR,
    TEST_ABOVE,
    TEST_BELOW,
    TEST_EQUAL,
    TEST_NOT_EQUAL,
    TEST_COUNT
} condition_test;

typedef struct transition_condition {
    const char *parameter;
    condition_test test;
    float value;
} transition_condition;

/* A transition's "when" as a list, of at most `capacity`. The names last until it is next changed. */
uint32_t read_conditions(json_t *transition, transition_condition *conditions, uint32_t capacity);
void write_conditions(json_t *transition, const transition_condition *conditions, uint32_t count);

/* One on a parameter that it does not test yet, which is added if there is none. */
void add_condition(json_t *root, json_t *transition);

#ifdef __cplusplus
}
#endif

#endif
