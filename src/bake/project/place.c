#include "bake/project/place.h"

#include <stdio.h>
#include <string.h>

/* These walk text that has been parsed already, so it is well formed. */

static const char *skip_space(const char *at)
{
    return at + strspn(at, " \t\r\n");
}

static const char *skip_string(const char *at)
{
    for (at++; *at != '"' && *at != '\0'; at++)
        at += at[0] == '\\' && at[1] != '\0';
    return at + (*at != '\0');
}

/* Stops at the comma or the bracket after the value. */
static const char *skip_value(const char *at)
{
    for (uint32_t depth = 0; *at != '\0' && (depth != 0 || !strchr(",]}", *at));) {
        depth += *at == '{' || *at == '[';
        depth -= *at == '}' || *at == ']';
        at = *at == '"' ? skip_string(at) : at + 1;
    }
    return at;
}

/* The parser keeps an object's members in the order of the text. */
static uint32_t index_in_parent(const trp_field *field)
{
    if (!field->key)
        return field->index;
    json_t *object = field->parent->value;
    uint32_t index = 0;
    for (void *member = json_object_iter(object); member && strcmp(json_object_iter_key(member), field->key) != 0;
         member = json_object_iter_next(object, member))
        index++;
    return index;
}

static const char *find_value(const trp_field *field)
{
    if (!field->parent)
        return skip_space(field->project->text.chars);
    const char *at = find_value(field->parent);
    if (!field->value || *at == '\0')
        return at;
    at++;
    for (uint32_t i = index_in_parent(field); i > 0 && *at != '\0'; i--) {
        at = skip_value(at);
        at += *at != '\0';
    }
    at = skip_space(at);
    if (!field->key || *at != '"')
        return at;
    at = skip_space(skip_string(at));
    return skip_space(at + (*at == ':'));
}

static void write_path(const trp_field *field, char *text, size_t capacity)
{
    if (!field->parent)
        return;
    write_path(field->parent, text, capacity);
    const size_t used = strlen(text);
    if (field->key)
        snprintf(text + used, capacity - used, "%s%s", field->parent->parent ? "." : ", at ", field->key);
    else
        snprintf(text + used, capacity - used, "[%u]", field->index);
}

void trp_describe_place(const trp_field *field, char *text, size_t capacity)
{
    uint32_t line = 1, column = 1;
    for (const char *at = field->project->text.chars, *end = find_value(field); at != end; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + ((*at & 0xC0) != 0x80);
    }
    snprintf(text, capacity, "line %u, column %u", line, column);
    write_path(field, text, capacity);
}
