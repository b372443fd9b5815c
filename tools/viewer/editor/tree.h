/* Reads and changes a project's tree. Every call takes NULL, or a value of the wrong type, as one that is empty, since
 * a project with a mistake in it stays open. */
#ifndef VIEWER_EDITOR_TREE_H
#define VIEWER_EDITOR_TREE_H

#include <stdbool.h>
#include <stdint.h>

#include <jansson.h>

#ifdef __cplusplus
extern "C" {
#endif

const char *text_of(const json_t *object, const char *key); /* "" if there is none */
float number_of(const json_t *object, const char *key, float fallback);

/* These three leave the key out for "", for the fallback and for false. A number is rounded to four decimals. */
void set_text(json_t *object, const char *key, const char *text);
void set_number(json_t *object, const char *key, float value, float fallback);
void set_flag(json_t *object, const char *key, bool set);

/* These are about the list under a key, which is made for its first item and goes with its last. */
uint32_t count_items(const json_t *object, const char *key);
json_t *item_at(const json_t *object, const char *key, uint32_t index);
uint32_t find_item(const json_t *object, const char *key, const char *name); /* UINT32_MAX if none has that name */
json_t *item_named(const json_t *object, const char *key, const char *name);
json_t *append_item(json_t *object, const char *key, json_t *item); /* takes it over, and lends it back */
void remove_item(json_t *object, const char *key, size_t index);
void move_item(json_t *object, const char *key, uint32_t from, uint32_t to);

/* Appends an object with that name, or with a number after it if the name is taken. */
json_t *append_named(json_t *object, const char *key, const char *name);

#ifdef __cplusplus
}
#endif

#endif
