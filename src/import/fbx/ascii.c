/* The ASCII encoding: `Name: value, value { children }`, where line ends only close comments. */
#include "import/fbx/tree.h"

#include <math.h>

#include "import/bytes.h"
#include "import/text/number.h"
#include "import/text/text.h"

typedef struct parser {
    trp_reader *reader;
    const char *start, *at, *end;
    TRP_LIST(fbx_record **) tails; /* of each open list of records */
    TRP_LIST(fbx_value) values;    /* of the record being read */
} parser;

static bool is_space(char c)
{
    return (uint8_t)c <= ' ';
}

static bool ends_word(char c)
{
    return is_space(c) || c == ',' || c == ':' || c == ';' || c == '{' || c == '}' || c == '"';
}

static const char *skip_blanks(const char *at, const char *end)
{
    while (at < end && (is_space(*at) || *at == ';')) {
        if (*at++ != ';')
            continue;
        while (at < end && *at != '\n' && *at != '\r')
            at++;
    }
    return at;
}

static trp_bytes word_at(const char *at, const char *end)
{
    const char *stop = at;
    while (stop < end && !ends_word(*stop))
        stop++;
    return (trp_bytes){(const uint8_t *)at, (size_t)(stop - at)};
}

bool trp_fbx_is_ascii(trp_bytes start)
{
    const char *at = (const char *)start.data, *end = at + start.size;
    while (at < end && is_space(*at))
        at++;
    if (end - at >= 5 && memcmp(at, "; FBX", 5) == 0)
        return true;
    return fbx_is(word_at(skip_blanks(at, end), end), "FBXHeaderExtension");
}

static trp_status fail(const parser *p, trp_status status, const char *fault)
{
    uint32_t line = 1;
    for (const char *c = p->start; c < p->at; c++)
        line += *c == '\n';
    return TRP_FAIL_AT(p->reader->err, status, (uint64_t)(p->at - p->start), "line %u: %s", line, fault);
}

/* Ids and times need all 64 bits, so integers never pass through a double. */
static bool parse_integer(trp_bytes word, int64_t *integer)
{
    const bool negative = word.data[0] == '-';
    if (word.size == negative || word.size - negative > 19)
        return false;
    uint64_t magnitude = 0;
    for (size_t i = negative; i < word.size; i++) {
        if (word.data[i] < '0' || word.data[i] > '9')
            return false;
        magnitude = magnitude * 10 + (uint64_t)(word.data[i] - '0');
    }
    *integer = (int64_t)(negative ? 0 - magnitude : magnitude);
    return true;
}

/* C libraries spell these in many ways: nan, -nan(ind), inf, 1.#QNAN, -1.#INF. */
static bool is_broken_number(trp_bytes word)
{
    const char first = (char)word.data[0];
    return first == '-' || first == '+' || trp_is_digit(first) || trp_starts_with(word, "nan") ||
           trp_starts_with(word, "NaN") || trp_starts_with(word, "NAN") || trp_starts_with(word, "inf") ||
           trp_starts_with(word, "Inf") || trp_starts_with(word, "INF");
}

static fbx_value parse_word(trp_bytes word)
{
    const char *start = (const char *)word.data, *end = start + word.size;
    fbx_value value = {.kind = FBX_INTEGER};
    if (parse_integer(word, &value.integer))
        return value;
    value.kind = FBX_REAL;
    if (trp_parse_number(start, end, false, &value.real) == end)
        return value;
    if (is_broken_number(word))
        return (fbx_value){FBX_REAL, .real = NAN};
    return (fbx_value){FBX_TEXT, (uint32_t)word.size, .data = word.data};
}

static trp_status parse_string(parser *p, fbx_value *value)
{
    const char *start = p->at + 1;
    const char *close = memchr(start, '"', (size_t)(p->end - start));
    if (!close)
        return fail(p, TRP_ERR_TRUNCATED, "the file ends inside a string");
    *value = (fbx_value){FBX_TEXT, (uint32_t)(close - start), .data = (const uint8_t *)start};
    p->at = close + 1;
    return TRP_OK;
}

/* Stops at a brace, the next record's name or the end of the file. */
static trp_status parse_values(parser *p, fbx_record *record)
{
    p->values.count = 0;
    for (;;) {
        p->at = skip_blanks(p->at, p->end);
        if (*p->at == ',') {
            p->at++;
            continue;
        }
        const trp_bytes word = word_at(p->at, p->end);
        if (*p->at != '"' && (word.size == 0 || p->at[word.size] == ':'))
            break;
        fbx_value *value = TRP_PUSH(p->reader->scratch, &p->values);
        if (!value)
            return TRP_FAIL_MEMORY(p->reader->err);
        if (*p->at == '"') {
            TRP_TRY(parse_string(p, value));
        } else {
            *value = parse_word(word);
            p->at += word.size;
        }
    }
    record->value_count = p->values.count;
    record->values = TRP_COPY(p->reader->scratch, fbx_value, p->values.items, p->values.count);
    return record->values ? TRP_OK : TRP_FAIL_MEMORY(p->reader->err);
}

/* Skips the punctuation that must come next. */
static trp_status expect(parser *p, char mark, const char *fault)
{
    p->at = skip_blanks(p->at, p->end);
    if (p->at == p->end)
        return fail(p, TRP_ERR_TRUNCATED, "the file ends inside a record");
    if (*p->at != mark)
        return fail(p, TRP_ERR_CORRUPT, fault);
    p->at++;
    return TRP_OK;
}

/* `*count { a: values }` becomes a plain list of values. The count is compared with them, and used for nothing else. */
static trp_status parse_array(parser *p, fbx_record *record)
{
    const trp_bytes count = word_at(++p->at, p->end);
    p->at += count.size;
    TRP_TRY(expect(p, '{', "expected '{' after an array's size"));
    p->at = skip_blanks(p->at, p->end);
    if (*p->at != '}') {
        p->at += word_at(p->at, p->end).size;
        TRP_TRY(expect(p, ':', "expected 'a:' at the start of an array"));
        TRP_TRY(parse_values(p, record));
    }
    TRP_TRY(expect(p, '}', "expected '}' at the end of an array"));
    int64_t stated = 0;
    if (count.size == 0 || !parse_integer(count, &stated) || stated == record->value_count)
        return TRP_OK;
    return trp_warn(p->reader, "an array of %.*s is not as long as it says, so the file may be damaged",
                    FBX_QUOTE(record->name));
}

static trp_status open_children(parser *p, fbx_record *record)
{
    TRP_TRY(TRP_CHECK_LIMIT(p->reader, max_nesting, p->tails.count, "levels of nested records"));
    fbx_record ***tail =
        trp_list_push(p->reader->scratch, &p->tails.items, &p->tails.count, &p->tails.capacity, sizeof(fbx_record **));
    if (!tail)
        return TRP_FAIL_MEMORY(p->reader->err);
    *tail = &record->first_child;
    return TRP_OK;
}

static trp_status parse_record(parser *p)
{
    fbx_record *record = TRP_NEW(p->reader->scratch, fbx_record, 1);
    if (!record)
        return TRP_FAIL_MEMORY(p->reader->err);
    fbx_record ***tail = &p->tails.items[p->tails.count - 1];
    **tail = record;
    *tail = &record->next;

    record->name = word_at(p->at, p->end);
    p->at += record->name.size;
    TRP_TRY(expect(p, ':', "expected a record's name and ':'"));
    p->at = skip_blanks(p->at, p->end);
    if (*p->at == '*')
        return parse_array(p, record);
    TRP_TRY(parse_values(p, record));
    if (*p->at != '{')
        return TRP_OK;
    p->at++;
    return open_children(p, record);
}

/* From the header or, failing that, from the first comment: "; FBX 7.4.0 project file". */
static uint32_t find_version(const fbx_tree *tree, trp_text text)
{
    const fbx_record *header = trp_fbx_child(&tree->root, "FBXHeaderExtension");
    const int64_t stated = trp_fbx_integer(trp_fbx_child(header, "FBXVersion"), 0, 0);
    if (stated > 0 && stated <= UINT32_MAX)
        return (uint32_t)stated;
    const char *comment = strstr(text.chars, "; FBX ");
    if (comment && comment[6] >= '1' && comment[6] <= '9' && comment[7] == '.' && comment[8] >= '0' &&
        comment[8] <= '9')
        return (uint32_t)((comment[6] - '0') * 1000 + (comment[8] - '0') * 100);
    return 7400;
}

trp_status trp_fbx_parse_ascii(fbx_tree *tree)
{
    trp_text text;
    TRP_TRY(trp_read_legacy_text(tree->reader, tree->reader->bytes, &text));
    parser p = {.reader = tree->reader, .start = text.chars, .at = text.chars, .end = text.chars + text.size};
    TRP_TRY(open_children(&p, &tree->root));
    for (p.at = skip_blanks(p.at, p.end); p.at < p.end; p.at = skip_blanks(p.at, p.end)) {
        if (*p.at != '}') {
            TRP_TRY(parse_record(&p));
            continue;
        }
        if (--p.tails.count == 0)
            return fail(&p, TRP_ERR_CORRUPT, "'}' closes nothing");
        p.at++;
    }
    if (p.tails.count > 1)
        return fail(&p, TRP_ERR_TRUNCATED, "the file ends inside a record");
    tree->version = find_version(tree, text);
    return TRP_OK;
}
