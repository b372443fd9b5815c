#include "import/text/json.h"

#include <math.h>
#include <string.h>

#include "import/text/text.h"

enum {
    BYTES_PER_PARSED_VALUE = 64 /* about what jansson spends */
};

/* Walks over the structure of JSON text without parsing its values. */
typedef struct scanner {
    trp_bytes text;
    size_t at;
    size_t string_start; /* of the string that was skipped last, after its quote */
    uint64_t depth;
} scanner;

/* Gives the next character outside a string, a quote for a whole string, or -1 at the end. */
static int next_mark(scanner *s)
{
    if (s->at >= s->text.size)
        return -1;
    const uint8_t mark = s->text.data[s->at++];
    if (mark == '{' || mark == '[') {
        s->depth++;
    } else if ((mark == '}' || mark == ']') && s->depth > 0) {
        s->depth--;
    } else if (mark == '"') {
        s->string_start = s->at;
        while (s->at < s->text.size && s->text.data[s->at] != '"')
            s->at += s->text.data[s->at] == '\\' ? 2 : 1;
        s->at++;
    }
    return mark;
}

static bool is_space(int c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

static bool enter_object(scanner *s)
{
    int mark = next_mark(s);
    while (is_space(mark))
        mark = next_mark(s);
    return mark == '{';
}

bool trp_json_opens_object(trp_bytes text)
{
    return enter_object(&(scanner){.text = text});
}

/* Stops after the colon of a key at the top level. */
static bool find_key(scanner *s, const char *key)
{
    if (!enter_object(s))
        return false;
    const size_t length = strlen(key);
    bool after_key = false;
    for (int mark = next_mark(s); mark >= 0 && s->depth > 0; mark = next_mark(s)) {
        if (mark == ':' && after_key)
            return true;
        if (!is_space(mark))
            after_key = mark == '"' && s->depth == 1 && s->at <= s->text.size &&
                        s->at - s->string_start == length + 1 &&
                        memcmp(s->text.data + s->string_start, key, length) == 0;
    }
    return false;
}

bool trp_json_has_key(trp_bytes text, const char *key)
{
    return find_key(&(scanner){.text = text}, key);
}

/* Changes only marks, so that an error still gives the right place. */
static void turn_into_pairs(char *text, size_t size, const char *key)
{
    scanner s = {.text = {(const uint8_t *)text, size}};
    if (!find_key(&s, key) || !enter_object(&s))
        return;
    text[s.at - 1] = '[';
    for (int mark = 0; mark >= 0 && s.depth > 1;) {
        mark = next_mark(&s);
        if (mark == ':' && s.depth == 2)
            text[s.at - 1] = ',';
        else if (mark == '}' && s.depth == 1)
            text[s.at - 1] = ']';
    }
}

static trp_status check_limits(trp_reader *reader, trp_text text)
{
    scanner s = {.text = {(const uint8_t *)text.chars, text.size}};
    uint64_t deepest = 0, values = 0;
    for (int mark = next_mark(&s); mark >= 0; mark = next_mark(&s)) {
        deepest = TRP_MAX(deepest, s.depth);
        values += mark == ',' || mark == '[' || mark == '{';
    }
    TRP_TRY(TRP_CHECK_LIMIT(reader, max_nesting, deepest, "levels of JSON nesting"));
    return trp_reserve_decompressed(reader, values * BYTES_PER_PARSED_VALUE);
}

static trp_status explain(trp_reader *reader, const json_error_t *error, trp_text text)
{
    const enum json_error_code code = json_error_code(error);
    if (code == json_error_out_of_memory || error->text[0] == '\0')
        return TRP_FAIL_MEMORY(reader->err);
    if (code == json_error_premature_end_of_input || (error->position > 0 && (size_t)error->position >= text.size))
        return TRP_FAIL(reader->err, TRP_ERR_TRUNCATED, "the JSON ends early, at line %d, column %d: %s", error->line,
                        error->column, error->text);
    return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "bad JSON at line %d, column %d: %s", error->line, error->column,
                    error->text);
}

trp_status trp_parse_json(trp_reader *reader, trp_bytes bytes, json_t **root)
{
    return trp_parse_json_with_pairs(reader, bytes, NULL, root);
}

trp_status trp_parse_json_with_pairs(trp_reader *reader, trp_bytes bytes, const char *key, json_t **root)
{
    trp_text text;
    TRP_TRY(trp_read_text(reader, bytes, &text));
    TRP_TRY(trp_repair_strings(reader, &text));
    TRP_TRY(check_limits(reader, text));
    if (key)
        turn_into_pairs((char *)text.chars, text.size, key); /* the text is our own copy */

    json_error_t error = {0};
    json_t *parsed = json_loadb(text.chars, text.size, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    if (!parsed)
        return explain(reader, &error, text);
    if (!json_is_object(parsed)) {
        json_decref(parsed);
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "the JSON is not an object");
    }
    *root = parsed;
    return TRP_OK;
}

bool trp_json_whole_number(const json_t *value, uint32_t *number)
{
    const double real = json_number_value(value);
    if (!json_is_number(value) || real < 0 || real >= UINT32_MAX || real != floor(real))
        return false;
    *number = (uint32_t)real;
    return true;
}

bool trp_json_equals(const json_t *value, const char *text)
{
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}
