#include "tree.h"

#include <math.h>
#include <string.h>

const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

float number_of(const json_t *object, const char *key, float fallback)
{
    const json_t *number = json_object_get(object, key);
    return json_is_number(number) ? (float)json_number_value(number) : fallback;
}

static void set_or_delete(json_t *object, const char *key, json_t *value)
{
    if (value)
        json_object_set_new(object, key, value);
    else
        json_object_del(object, key);
}

void set_text(json_t *object, const char *key, const char *text)
{
    set_or_delete(object, key, text[0] != '\0' ? json_string(text) : NULL);
}

void set_number(json_t *object, const char *key, float value, float fallback)
{
    if (value == number_of(object, key, fallback) || !isfinite(value))
        return;
    const double rounded = round((double)value * 1e4) / 1e4;
    if ((float)rounded == fallback)
        json_object_del(object, key);
    else if (rounded == floor(rounded) && fabs(rounded) < 1e15)
        json_object_set_new(object, key, json_integer((json_int_t)rounded));
    else
        json_object_set_new(object, key, json_real(rounded));
}

void set_flag(json_t *object, const char *key, bool set)
{
    set_or_delete(object, key, set ? json_true() : NULL);
}

uint32_t count_items(const json_t *object, const char *key)
{
    return (uint32_t)json_array_size(json_object_get(object, key));
}

json_t *item_at(const json_t *object, const char *key, uint32_t index)
{
    return json_array_get(json_object_get(object, key), index);
}

uint32_t find_item(const json_t *object, const char *key, const char *name)
{
    for (uint32_t i = 0; i < count_items(object, key); i++) {
        if (strcmp(text_of(item_at(object, key, i), "name"), name) == 0)
            return i;
    }
    return UINT32_MAX;
}

json_t *item_named(const json_t *object, const char *key, const char *name)
{
    return item_at(object, key, find_item(object, key, name));
}

json_t *append_item(json_t *object, const char *key, json_t *item)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    return json_array_append_new(json_object_get(object, key), item) == 0 ? item : NULL;
}

void remove_item(json_t *object, const char *key, size_t index)
{
    if (json_array_remove(json_object_get(object, key), index) == 0 && count_items(object, key) == 0)
        json_object_del(object, key);
}

void move_item(json_t *object, const char *key, uint32_t from, uint32_t to)
{
    json_t *list = json_object_get(object, key), *item = json_array_get(list, from);
    if (item && json_array_insert(list, to + (to > from), item) == 0)
        json_array_remove(list, from + (to <= from));
}

json_t *append_named(json_t *object, const char *key, const char *name)
{
    json_t *free_name = json_string(name);
    for (uint32_t i = 2; free_name && item_named(object, key, json_string_value(free_name)); i++) {
        json_decref(free_name);
        free_name = json_sprintf("%s %u", name, i);
    }
    return append_item(object, key, json_pack("{so}", "name", free_name));
}
