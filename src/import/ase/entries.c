#include "import/ase/entries.h"

#include <string.h>

typedef struct parser {
    trp_words words;
    TRP_LIST(trp_ase_entry) entries;
    uint32_t open_block;
    uint32_t depth;
} parser;

/* Up to the next asterisk or brace that is outside quotes. A line's end closes a quote that was left open. */
static const char *end_of_values(const char *at)
{
    for (at += strcspn(at, "*{}\""); *at == '"'; at += strcspn(at, "*{}\"")) {
        at += 1 + strcspn(at + 1, "\"\n");
        at += *at == '"';
    }
    return at;
}

static trp_status add_entry(parser *p)
{
    trp_reader *reader = p->words.reader;
    TRP_TRY(trp_reserve_decompressed(reader, sizeof(trp_ase_entry)));
    trp_ase_entry *entry = TRP_PUSH(reader->scratch, &p->entries);
    if (!entry)
        return TRP_FAIL_MEMORY(reader->err);
    const char *keyword = p->words.at, *values = keyword + strcspn(keyword, " \t\n*{}\"");
    p->words.at = end_of_values(values);
    *entry = (trp_ase_entry){keyword, (uint32_t)(values - keyword), (uint32_t)(p->words.at - values), 0, p->open_block};
    if (*p->words.at != '{')
        return TRP_OK;
    p->words.at++;
    p->open_block = p->entries.count - 1;
    return TRP_CHECK_LIMIT(reader, max_nesting, ++p->depth, "or more nested blocks");
}

static void close_block(parser *p)
{
    trp_ase_entry *block = &p->entries.items[p->open_block];
    block->descendant_count = p->entries.count - 1 - p->open_block;
    p->open_block = block->parent;
    p->depth--;
}

trp_status trp_ase_parse(trp_reader *reader, trp_ase_file *file)
{
    trp_text text;
    TRP_TRY(trp_read_legacy_text(reader, reader->bytes, &text));
    if (text.size >= UINT32_MAX)
        return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED, "an ASE file must be smaller than 4 GiB");
    parser p = {.words = {reader, text.chars, text.chars, text.chars + text.size}};
    trp_ase_entry *root = TRP_PUSH(reader->scratch, &p.entries);
    if (!root)
        return TRP_FAIL_MEMORY(reader->err);
    root->keyword = text.chars;

    while (trp_words_remain(&p.words)) {
        if (trp_take_word(&p.words, "*"))
            TRP_TRY(add_entry(&p));
        else if (p.depth > 0 && trp_take_word(&p.words, "}"))
            close_block(&p);
        else
            return trp_unexpected(&p.words, "a *KEYWORD");
    }
    if (p.depth > 0) {
        const trp_ase_entry *open = &p.entries.items[p.open_block];
        p.words.at = open->keyword;
        return TRP_FAIL(reader->err, TRP_ERR_TRUNCATED, "the file ends early: the *%.*s on line %zu is never closed",
                        (int)TRP_MIN(open->keyword_size, 40), open->keyword, trp_line_number(&p.words));
    }
    close_block(&p);
    *file = (trp_ase_file){reader, text.chars, p.entries.items};
    return TRP_OK;
}

bool trp_ase_is(const trp_ase_entry *entry, const char *keyword)
{
    return strlen(keyword) == entry->keyword_size && memcmp(entry->keyword, keyword, entry->keyword_size) == 0;
}

const trp_ase_entry *trp_ase_next(const trp_ase_entry *block, const trp_ase_entry *after, const char *keyword)
{
    if (!block)
        return NULL;
    const trp_ase_entry *entry = after ? after + after->descendant_count + 1 : block + 1;
    for (; entry <= block + block->descendant_count; entry += entry->descendant_count + 1) {
        if (!keyword || trp_ase_is(entry, keyword))
            return entry;
    }
    return NULL;
}

uint32_t trp_ase_count(const trp_ase_entry *block, const char *keyword)
{
    uint32_t count = 0;
    TRP_ASE_EACH (entry, block, keyword)
        count++;
    return count;
}

trp_words trp_ase_values(const trp_ase_file *file, const trp_ase_entry *entry)
{
    const char *values = entry->keyword + entry->keyword_size;
    return (trp_words){file->reader, file->text, values, values + entry->values_size};
}

static bool find_values(const trp_ase_file *file, const trp_ase_entry *block, const char *keyword, trp_words *values)
{
    const trp_ase_entry *entry = trp_ase_find(block, keyword);
    if (entry)
        *values = trp_ase_values(file, entry);
    return entry != NULL;
}

trp_status trp_ase_float(const trp_ase_file *file, const trp_ase_entry *block, const char *keyword, float *value)
{
    trp_words values;
    return find_values(file, block, keyword, &values) ? trp_expect_float(&values, value) : TRP_OK;
}

trp_status trp_ase_vec3(const trp_ase_file *file, const trp_ase_entry *block, const char *keyword, trp_vec3 *value)
{
    trp_words values;
    return find_values(file, block, keyword, &values) ? trp_expect_vec3(&values, value) : TRP_OK;
}

trp_status trp_ase_whole(const trp_ase_file *file, const trp_ase_entry *block, const char *keyword, uint32_t *value)
{
    trp_words values;
    return find_values(file, block, keyword, &values) ? trp_expect_count(&values, value) : TRP_OK;
}

trp_status trp_ase_name(const trp_ase_file *file, const trp_ase_entry *block, const char *keyword, const char **name)
{
    trp_words values;
    if (!find_values(file, block, keyword, &values) || !trp_words_remain(&values))
        return TRP_OK;
    const bool quoted = trp_take_word(&values, "\"");
    const size_t length = strcspn(values.at, quoted ? "\"\n" : " \t\n*{}");
    return length > 0 ? trp_read_name(file->reader, values.at, length, name) : TRP_OK;
}
