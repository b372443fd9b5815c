/* Reads the values of a project file, and says where any mistake is. After the first, every call does nothing and gives
 * its default, so check trp_project_ok only before acting on what was read. A missing value is no mistake. */
#ifndef TRP_BAKE_PROJECT_FIELD_H
#define TRP_BAKE_PROJECT_FIELD_H

#include "import/text/json.h"
#include "import/text/text.h"

typedef struct trp_project {
    trp_reader *reader; /* its arena lasts as long as the JSON */
    trp_text text;
    trp_status status;
} trp_project;

/* A place in the file. It must not outlive its parent. */
typedef struct trp_field {
    trp_project *project;
    const struct trp_field *parent; /* NULL for the whole file */
    const char *key;                /* NULL for an item of a list */
    uint32_t index;
    json_t *value; /* NULL if it is missing */
} trp_field;

static inline bool trp_project_ok(const trp_field *field)
{
    return field->project->status == TRP_OK;
}

trp_field trp_member(const trp_field *object, const char *key);
trp_field trp_item(const trp_field *list, uint32_t index);

/* For one use at once, as in trp_field_text(TRP_MEMBER(clip, "name")). */
#define TRP_MEMBER(object, key) ((const trp_field[]){trp_member(object, key)})
#define TRP_ITEM(list, index) ((const trp_field[]){trp_item(list, index)})

/* Records "line L, column C, at PATH: <message>". */
void trp_reject(const trp_field *field, trp_status status, const char *format, ...) TRP_PRINTF(3, 4);

/* Records a failure that a call left in the reader's err, at this place. */
void trp_field_try(const trp_field *field, trp_status status);

/* It is an object. keys, unless it is NULL, has all that it may hold, like "name|time"; a * before one makes it needed.
 * Any object may also have "comment", and keys that start with "x-". */
void trp_field_object(const trp_field *field, const char *keys);

uint32_t trp_field_length(const trp_field *list);
const char *trp_field_text(const trp_field *field); /* never empty; NULL if it is missing */
bool trp_field_flag(const trp_field *field);
double trp_field_number(const trp_field *field, double lowest, double highest, double otherwise);
uint32_t trp_field_count(const trp_field *field, uint32_t lowest, uint32_t highest); /* 0 if it is missing */

/* choices is like "x|y|z", and they count from 0. */
uint32_t trp_field_choice(const trp_field *field, const char *choices, uint32_t otherwise);

#define TRP_MODE_CHOICES "loop|clamp|ping-pong" /* as trp_play_mode counts them */

/* Structs that begin with their name. */
typedef struct trp_names {
    const char *kind; /* such as "clip" */
    const void *items;
    uint32_t count;
    size_t item_size;
} trp_names;

#define TRP_NAMES(kind, items, count) ((trp_names){kind, items, count, sizeof *(items)})

/* The index of that name, which is the field's text or its key. An unknown one is a mistake, and the message offers
 * the nearest. TRP_NONE then, and for NULL. */
uint32_t trp_field_find(const trp_field *field, const char *name, trp_names names);
/* The same for a member whose key is the name. A comment gives TRP_NONE, and is no mistake. */
uint32_t trp_field_find_key(const trp_field *member, trp_names names);

/* Zeroed room in an arena, or NULL once anything has failed. */
#define TRP_FIELD_NEW(field, arena, type, count) ((type *)trp_field_alloc(field, arena, count, sizeof(type)))
void *trp_field_alloc(const trp_field *field, trp_arena *arena, size_t count, size_t item_size);

/* trp_field_text, copied into an arena. */
const char *trp_field_keep(const trp_field *field, trp_arena *arena);

#endif
