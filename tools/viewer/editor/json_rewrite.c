#include "json_rewrite.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct span {
    const char *start, *end;
} span;

/* An item of a list, or a member of an object with its key. */
typedef struct item {
    const char *start, *value, *end;
} item;

typedef struct writer {
    FILE *out;
    const char *text_end;
    const char *line_end;
    span indent_step;
    bool failed;
} writer;

/* A list or an object that is being written. */
typedef struct container {
    const item *items;
    span separator;
    size_t written;
} container;

static const char *skip_space(const char *at)
{
    return at + strspn(at, " \t\r\n");
}

static const char *skip_mark(const char *text)
{
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
}

json_t *parse_object(const char *text)
{
    return *skip_space(skip_mark(text)) == '{' ? json_loads(skip_mark(text), JSON_REJECT_DUPLICATES, NULL) : NULL;
}

static const char *skip_value(writer *w, const char *at)
{
    json_error_t stop;
    json_t *value = json_loadb(at, (size_t)(w->text_end - at), JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &stop);
    w->failed = w->failed || !value;
    json_decref(value);
    return at + stop.position;
}

static void copy(const writer *w, span text)
{
    fwrite(text.start, 1, (size_t)(text.end - text.start), w->out);
}

/* What follows the last line end in some space. Its start is NULL if the space stays on one line. */
static span indent_in(span space)
{
    const char *at = space.end;
    while (at != space.start && at[-1] != '\n')
        at--;
    return (span){at != space.start ? at : NULL, space.end};
}

static void write_on_one_line(writer *w, const json_t *value)
{
    w->failed = json_dumpf(value, w->out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)) != 0 || w->failed;
}

static void write_key(writer *w, const char *key)
{
    json_t *text = json_string(key);
    write_on_one_line(w, text);
    json_decref(text);
    fputs(": ", w->out);
}

static void start_line(const writer *w, span indent, size_t depth)
{
    fputs(w->line_end, w->out);
    copy(w, indent);
    while (depth-- != 0)
        copy(w, w->indent_step);
}

static bool holds_list_of_objects(json_t *value)
{
    bool holds = json_is_object(json_array_get(value, 0));
    for (void *at = json_object_iter(value); at && !holds; at = json_object_iter_next(value, at))
        holds = holds_list_of_objects(json_object_iter_value(at));
    return holds;
}

/* Each object in a list gets a line, so that a later change to it is a diff of that line. */
static void write_new(writer *w, json_t *value, span indent, size_t depth)
{
    if (!indent.start || !holds_list_of_objects(value)) {
        write_on_one_line(w, value);
        return;
    }
    fputc(json_is_array(value) ? '[' : '{', w->out);
    void *member = json_object_iter(value);
    for (size_t i = 0; member || i < json_array_size(value); i++) {
        fputs(i != 0 ? "," : "", w->out);
        start_line(w, indent, depth + 1);
        if (member)
            write_key(w, json_object_iter_key(member));
        write_new(w, member ? json_object_iter_value(member) : json_array_get(value, i), indent, depth + 1);
        member = json_object_iter_next(value, member);
    }
    start_line(w, indent, depth);
    fputc(json_is_array(value) ? ']' : '}', w->out);
}

static void separate(const writer *w, container *c, span space)
{
    if (c->written++ == 0)
        return;
    if (!memchr(space.start, ',', (size_t)(space.end - space.start)))
        fputs(space.start == space.end ? ", " : ",", w->out);
    copy(w, space);
}

static void rewrite(writer *w, span text, json_t *old, json_t *edited, span indent);

static void keep_item(writer *w, container *c, size_t index, json_t *old, json_t *edited)
{
    const item *kept = &c->items[index];
    separate(w, c, index != 0 ? (span){kept[-1].end, kept->start} : c->separator);
    copy(w, (span){kept->start, kept->value});
    rewrite(w, (span){kept->value, kept->end}, old, edited, indent_in(c->separator));
}

static void add_item(writer *w, container *c, const char *key, json_t *value)
{
    separate(w, c, c->separator);
    if (key)
        write_key(w, key);
    write_new(w, value, indent_in(c->separator), 0);
}

static void rewrite_members(writer *w, container *c, json_t *old, json_t *edited)
{
    const char *key;
    json_t *value;
    size_t index = 0;
    json_object_foreach (old, key, value) {
        if (json_object_get(edited, key))
            keep_item(w, c, index, value, json_object_get(edited, key));
        index++;
    }
    json_object_foreach (edited, key, value) {
        if (!json_object_get(old, key))
            add_item(w, c, key, value);
    }
}

static bool comes_after(const json_t *list, size_t index, const json_t *value)
{
    while (++index < json_array_size(list) && !json_equal(json_array_get(list, index), value))
        continue;
    return index < json_array_size(list);
}

/* Where the lists differ, the item was removed or added if what stands opposite comes later, and otherwise changed. */
static void rewrite_items(writer *w, container *c, json_t *old, json_t *edited)
{
    for (size_t i = 0, j = 0; j < json_array_size(edited);) {
        json_t *was = json_array_get(old, i), *is = json_array_get(edited, j);
        const size_t old_left = json_array_size(old) - i, left = json_array_size(edited) - j;
        const bool differs = !json_equal(was, is);
        if (differs && old_left > left && comes_after(old, i, is)) {
            i++;
            continue;
        }
        if (!was || (differs && left > old_left && comes_after(edited, j, was)))
            add_item(w, c, NULL, is);
        else
            keep_item(w, c, i++, was, is);
        j++;
    }
}

static void rewrite_container(writer *w, span text, json_t *old, json_t *edited, size_t count)
{
    item *items = calloc(count, sizeof *items);
    w->failed = w->failed || !items;
    const char *at = text.start;
    for (item *next = items; !w->failed && next != items + count; next++) {
        next->start = next->value = skip_space(at + 1);
        if (json_is_object(old))
            next->value = skip_space(skip_space(skip_value(w, next->start)) + 1);
        next->end = skip_value(w, next->value);
        at = skip_space(next->end);
    }
    if (!w->failed) {
        const item *last = &items[count - 1];
        container c = {items, {count > 1 ? last[-1].end : text.start + 1, last->start}, 0};
        copy(w, (span){text.start, items[0].start});
        (json_is_object(old) ? rewrite_members : rewrite_items)(w, &c, old, edited);
        copy(w, (span){last->end, text.end});
    }
    free(items);
}

static size_t size_of(const json_t *value)
{
    return json_array_size(value) + json_object_size(value);
}

static void rewrite(writer *w, span text, json_t *old, json_t *edited, span indent)
{
    if (json_equal(old, edited))
        copy(w, text);
    else if (json_typeof(old) == json_typeof(edited) && size_of(old) != 0 && size_of(edited) != 0)
        rewrite_container(w, text, old, edited, size_of(old));
    else
        write_new(w, edited, indent, 0);
}

char *rewrite_json(const char *text, json_t *edited)
{
    char *result = NULL;
    size_t size;
    json_t *old = parse_object(text);
    writer w = {.out = old ? open_memstream(&result, &size) : NULL,
                .text_end = text + strlen(text),
                .line_end = strstr(text, "\r\n") ? "\r\n" : "\n"};
    if (w.out) {
        const char *start = strchr(text, '{'), *end = strrchr(text, '}') + 1;
        static const char two_spaces[] = "  ";
        w.indent_step = indent_in((span){start + 1, skip_space(start + 1)});
        if (!w.indent_step.start)
            w.indent_step = (span){two_spaces, two_spaces + 2};
        copy(&w, (span){text, start});
        rewrite(&w, (span){start, end}, old, edited, (span){start, start});
        copy(&w, (span){end, w.text_end});
        w.failed = ferror(w.out) || w.failed;
        w.failed = fclose(w.out) != 0 || w.failed;
    }
    json_decref(old);
    if (!w.failed)
        return result;
    free(result);
    return NULL;
}
