#include "import/sprite/atlas/gdx_entries.h"

#include <math.h>
#include <string.h>

#include "import/bytes.h"
#include "import/text/number.h"
#include "import/text/text.h"

/* A count of 0 means words that matter only to a renderer. */
static const struct {
    const char *name;
    uint32_t value_count;
} KEYS[TRP_GDX_KEY_COUNT] = {
    [TRP_GDX_SIZE] = {"size", 2},     [TRP_GDX_FORMAT] = {"format", 0}, [TRP_GDX_FILTER] = {"filter", 0},
    [TRP_GDX_REPEAT] = {"repeat", 1}, [TRP_GDX_PMA] = {"pma", 1},       [TRP_GDX_SCALE] = {"scale", 1},
    [TRP_GDX_BOUNDS] = {"bounds", 4}, [TRP_GDX_XY] = {"xy", 2},         [TRP_GDX_OFFSETS] = {"offsets", 4},
    [TRP_GDX_OFFSET] = {"offset", 2}, [TRP_GDX_ORIG] = {"orig", 2},     [TRP_GDX_ROTATE] = {"rotate", 1},
    [TRP_GDX_INDEX] = {"index", 1},   [TRP_GDX_ORIGIN] = {"origin", 2}, [TRP_GDX_SPLIT] = {"split", 4},
    [TRP_GDX_PAD] = {"pad", 4}};

typedef struct span {
    const char *start, *end;
} span;

static size_t length_of(span text)
{
    return (size_t)(text.end - text.start);
}

/* Takes what comes before the mark, or else all, off the front of the text, and gives it without blanks round it. */
static span take_until(span *text, char mark)
{
    const char *found = memchr(text->start, mark, length_of(*text));
    span taken = {text->start, found ? found : text->end};
    text->start = taken.end + (found != NULL);
    while (taken.start < taken.end && trp_is_blank(*taken.start))
        taken.start++;
    while (taken.start < taken.end && trp_is_blank(taken.end[-1]))
        taken.end--;
    return taken;
}

static bool is_word(span text, const char *word)
{
    return length_of(text) == strlen(word) && memcmp(text.start, word, length_of(text)) == 0;
}

static trp_gdx_key find_key(span name)
{
    trp_gdx_key key = 0;
    while (key < TRP_GDX_KEY_COUNT && !is_word(name, KEYS[key].name))
        key++;
    return key;
}

static bool parse_value(trp_gdx_key key, span text, double *value)
{
    const bool is_switch = key == TRP_GDX_PMA || key == TRP_GDX_ROTATE;
    if (key == TRP_GDX_REPEAT || (is_switch && (is_word(text, "true") || is_word(text, "false")))) {
        *value = !is_word(text, "false") && !is_word(text, "none");
        return true;
    }
    return trp_parse_number(text.start, text.end, false, value) == text.end && fabs(*value) <= INT32_MAX;
}

static trp_status read_field(const trp_gdx_cursor *in, span name, span values, trp_gdx_entry *entry)
{
    const trp_gdx_key key = find_key(name);
    if (key == TRP_GDX_KEY_COUNT || !entry->name)
        return trp_warn(in->reader, "left out the field '%.*s'", (int)TRP_MIN(length_of(name), 100), name.start);
    if (entry->has[key])
        return TRP_FAIL(in->reader->err, TRP_ERR_CORRUPT, "line %zu: '%s' has '%s' twice", in->line, entry->name,
                        KEYS[key].name);
    const uint32_t count = KEYS[key].value_count;
    bool valid = true;
    for (uint32_t i = 0; i < count && valid; i++)
        valid = parse_value(key, take_until(&values, ','), &entry->values[key][i]);
    if (!valid || (count != 0 && length_of(values) != 0))
        return TRP_FAIL(in->reader->err, TRP_ERR_CORRUPT, "line %zu: '%s' has no valid '%s', which takes %u %s",
                        in->line, entry->name, KEYS[key].name, count,
                        count == 1 ? "value" : "numbers with commas between");
    entry->has[key] = true;
    entry->is_page &= key < TRP_GDX_BOUNDS;
    return TRP_OK;
}

/* The older dialect lets a name hold a colon, and indents its fields. */
static bool is_field(const trp_gdx_cursor *in, const trp_gdx_entry *entry, span name, span values)
{
    double number = 0;
    const span first = take_until(&values, ',');
    return find_key(name) != TRP_GDX_KEY_COUNT || name.start != in->at || (!entry->name && in->line == 1) ||
           parse_value(TRP_GDX_KEY_COUNT, first, &number);
}

trp_status trp_gdx_next_entry(trp_gdx_cursor *in, trp_gdx_entry *entry)
{
    *entry = (trp_gdx_entry){0};
    while (in->at < in->end) {
        span rest = {in->at, in->end};
        const span line = take_until(&rest, '\n');
        span values = line;
        const span name = take_until(&values, ':');
        if (name.end != line.end && length_of(line) != 0 && is_field(in, entry, name, values)) {
            TRP_TRY(read_field(in, name, values, entry));
        } else if (length_of(line) != 0) {
            if (entry->name)
                return TRP_OK;
            *entry = (trp_gdx_entry){.line = in->line, .is_page = in->after_blank};
            TRP_TRY(trp_read_name(in->reader, line.start, length_of(line), &entry->name));
        }
        in->after_blank = length_of(line) == 0 || !entry->name;
        in->at = rest.start;
        in->line++;
    }
    return TRP_OK;
}

bool trp_gdx_has_region(trp_bytes text)
{
    /* A picture's bytes could spell anything, but there is a zero early among them. */
    span rest = {(const char *)text.data, (const char *)text.data + text.size};
    const char end_of_line = memchr(text.data, '\n', text.size) ? '\n' : '\r';
    while (length_of(rest) != 0) {
        span values = take_until(&rest, end_of_line);
        if (memchr(values.start, '\0', length_of(values)))
            return false;
        const trp_gdx_key key = find_key(take_until(&values, ':'));
        if ((key == TRP_GDX_BOUNDS || key == TRP_GDX_XY) && length_of(values) != 0)
            return true;
    }
    return false;
}
