#include "bake/project/field.h"

#include <math.h>
#include <string.h>

#include "asset/asset.h"
#include "bake/project/place.h"
#include "bake/project/spelling.h"
#include "base/utf8.h"

trp_field trp_member(const trp_field *object, const char *key)
{
    return (trp_field){object->project, object, key, .value = json_object_get(object->value, key)};
}

trp_field trp_item(const trp_field *list, uint32_t index)
{
    return (trp_field){list->project, list, NULL, index, json_array_get(list->value, index)};
}

void trp_field_try(const trp_field *field, trp_status status)
{
    if (status == TRP_OK || !trp_project_ok(field))
        return;
    char place[200];
    trp_describe_place(field, place, sizeof place);
    trp_error_prefix(field->project->reader->err, "%s", place);
    field->project->status = status;
}

void trp_reject(const trp_field *field, trp_status status, const char *format, ...)
{
    if (!trp_project_ok(field))
        return;
    trp_error *err = field->project->reader->err;
    char message[sizeof err->message];
    va_list arguments;
    va_start(arguments, format);
    trp_utf8_format_message(message, sizeof message, format, arguments);
    va_end(arguments);
    trp_field_try(field, TRP_FAIL(err, status, "%s", message));
}

/* Whether there is a value to read, which is so only if it is of the right kind. */
static bool holds(const trp_field *field, bool is_right, const char *wanted)
{
    if (field->value && !is_right)
        trp_reject(field, TRP_ERR_CORRUPT, "it must be %s", wanted);
    return field->value && trp_project_ok(field);
}

/* Steps through a list like "a|*b". False past its end. */
static bool next_word(const char **list, const char **word, size_t *length, bool *starred)
{
    if (**list == '\0')
        return false;
    *starred = **list == '*';
    *word = *list + *starred;
    *length = strcspn(*word, "|");
    *list = *word + *length + ((*word)[*length] == '|');
    return true;
}

static uint32_t find_word(const trp_field *field, const char *text, const char *list, const char *kind)
{
    trp_spelling spelling = {.wrong = text};
    const char *word;
    size_t length;
    bool starred;
    for (uint32_t index = 0; next_word(&list, &word, &length, &starred); index++) {
        if (strlen(text) == length && memcmp(text, word, length) == 0)
            return index;
        trp_offer_spelling(&spelling, word, length);
    }
    trp_reject(field, TRP_ERR_CORRUPT, "there is no %s '%s' here; the nearest is '%.*s'", kind, text,
               spelling.nearest_length, spelling.nearest);
    return 0;
}

static bool is_remark(const char *key)
{
    return strcmp(key, "comment") == 0 || strncmp(key, "x-", 2) == 0;
}

void trp_field_object(const trp_field *field, const char *keys)
{
    if (!holds(field, json_is_object(field->value), "an object, in { }") || !keys)
        return;
    for (void *at = json_object_iter(field->value); at; at = json_object_iter_next(field->value, at)) {
        const char *key = json_object_iter_key(at);
        if (!is_remark(key))
            find_word(TRP_MEMBER(field, key), key, keys, "key");
    }
    const char *word;
    size_t length;
    for (bool needed; next_word(&keys, &word, &length, &needed);) {
        if (needed && !json_object_getn(field->value, word, length))
            trp_reject(field, TRP_ERR_CORRUPT, "it needs '%.*s'", (int)length, word);
    }
}

uint32_t trp_field_length(const trp_field *list)
{
    return holds(list, json_is_array(list->value), "a list, in [ ]") ? (uint32_t)json_array_size(list->value) : 0;
}

const char *trp_field_text(const trp_field *field)
{
    const char *text = json_string_value(field->value);
    const bool is_whole = text && *text != '\0' && strlen(text) == json_string_length(field->value);
    return holds(field, is_whole, "text in quotes, and not empty") ? text : NULL;
}

bool trp_field_flag(const trp_field *field)
{
    return holds(field, json_is_boolean(field->value), "true or false") && json_is_true(field->value);
}

double trp_field_number(const trp_field *field, double lowest, double highest, double otherwise)
{
    if (!holds(field, json_is_number(field->value), "a number"))
        return otherwise;
    const double number = json_number_value(field->value);
    if (number >= lowest && number <= highest)
        return number;
    trp_reject(field, TRP_ERR_CORRUPT, "it must be from %g to %g", lowest, highest);
    return otherwise;
}

uint32_t trp_field_count(const trp_field *field, uint32_t lowest, uint32_t highest)
{
    const double number = trp_field_number(field, lowest, highest, 0);
    return holds(field, number == floor(number), "a whole number") ? (uint32_t)number : 0;
}

uint32_t trp_field_choice(const trp_field *field, const char *choices, uint32_t otherwise)
{
    const char *text = trp_field_text(field);
    return text ? find_word(field, text, choices, "choice") : otherwise;
}

uint32_t trp_field_find(const trp_field *field, const char *name, trp_names names)
{
    if (!name || !trp_project_ok(field))
        return TRP_NONE;
    const uint32_t index = trp_find_named(names.items, names.count, names.item_size, name);
    if (index != TRP_NONE)
        return index;
    trp_spelling spelling = {.wrong = name};
    for (size_t i = 0; i < names.count; i++) {
        const char *offered = *(const char *const *)((const char *)names.items + i * names.item_size);
        trp_offer_spelling(&spelling, offered, strlen(offered));
    }
    if (spelling.nearest)
        trp_reject(field, TRP_ERR_NOT_FOUND, "no %s is named '%s'; the nearest is '%s'", names.kind, name,
                   spelling.nearest);
    else
        trp_reject(field, TRP_ERR_NOT_FOUND, "no %s is named '%s': there are none", names.kind, name);
    return TRP_NONE;
}

uint32_t trp_field_find_key(const trp_field *member, trp_names names)
{
    const bool is_name = trp_find_named(names.items, names.count, names.item_size, member->key) != TRP_NONE;
    return is_name || !is_remark(member->key) ? trp_field_find(member, member->key, names) : TRP_NONE;
}

void *trp_field_alloc(const trp_field *field, trp_arena *arena, size_t count, size_t item_size)
{
    if (!trp_project_ok(field))
        return NULL;
    void *room = trp_arena_alloc(arena, count, item_size);
    if (!room)
        field->project->status = TRP_FAIL_MEMORY(field->project->reader->err);
    return room;
}

const char *trp_field_keep(const trp_field *field, trp_arena *arena)
{
    const char *text = trp_field_text(field);
    char *copy = text ? TRP_FIELD_NEW(field, arena, char, strlen(text) + 1) : NULL;
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}
