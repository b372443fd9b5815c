#include "import/text/text.h"

#include <stdio.h>
#include <string.h>

#include "base/utf8.h"
#include "import/bytes.h"
#include "import/text/code_page.h"

typedef enum encoding {
    ENCODING_BYTES,
    ENCODING_UTF16_LE,
    ENCODING_UTF16_BE
} encoding;

static bool skip_prefix(trp_bytes *bytes, const char *prefix)
{
    if (!trp_starts_with(*bytes, prefix))
        return false;
    *bytes = (trp_bytes){bytes->data + strlen(prefix), bytes->size - strlen(prefix)};
    return true;
}

static bool is_text_character(uint8_t byte)
{
    return (byte >= ' ' && byte < 0x7F) || byte == '\t' || byte == '\r' || byte == '\n';
}

/* Without a byte order mark, UTF-16 shows as ASCII in every other byte. */
static bool starts_with_wide_ascii(trp_bytes bytes, size_t low_byte)
{
    const size_t evidence = 8;
    for (size_t i = 0; i < evidence; i += 2) {
        if (bytes.size < evidence || !is_text_character(bytes.data[i + low_byte]) || bytes.data[i + 1 - low_byte] != 0)
            return false;
    }
    return true;
}

static encoding take_encoding(trp_bytes *bytes)
{
    if (skip_prefix(bytes, "\xFF\xFE") || starts_with_wide_ascii(*bytes, 0))
        return ENCODING_UTF16_LE;
    if (skip_prefix(bytes, "\xFE\xFF") || starts_with_wide_ascii(*bytes, 1))
        return ENCODING_UTF16_BE;
    while (skip_prefix(bytes, "\xEF\xBB\xBF")) {
    }
    return ENCODING_BYTES;
}

/* Also drops the Ctrl-Z and NUL bytes that old tools leave at the end. */
static size_t unify_line_ends(char *chars, size_t size)
{
    while (size > 0 && (chars[size - 1] == '\x1A' || chars[size - 1] == '\0'))
        size--;
    const char *first = memchr(chars, '\r', size);
    size_t kept = first ? (size_t)(first - chars) : size;
    for (size_t i = kept; i < size; i++) {
        if (chars[i] != '\r')
            chars[kept++] = chars[i];
        else if (i + 1 == size || chars[i + 1] != '\n')
            chars[kept++] = '\n';
    }
    chars[kept] = '\0';
    return kept;
}

/* Into scratch, with room for a NUL. *chars is NULL if the bytes are not in that encoding. */
static trp_status convert(const trp_reader *reader, const char *name, trp_bytes bytes, char **chars, size_t *size)
{
    char *utf8 = trp_arena_alloc(reader->scratch, bytes.size + 1, TRP_UTF8_PER_BYTE);
    if (!utf8)
        return TRP_FAIL_MEMORY(reader->err);
    *size = trp_convert_to_utf8(name, (const char *)bytes.data, bytes.size, utf8);
    *chars = *size != SIZE_MAX ? utf8 : NULL;
    return TRP_OK;
}

trp_status trp_apply_code_page(trp_reader *reader, trp_bytes *bytes)
{
    const char *code_page = reader->desc->code_page;
    size_t ascii = 0;
    while (code_page && ascii < bytes->size && bytes->data[ascii] < 0x80)
        ascii++;
    if (!code_page || ascii == bytes->size)
        return TRP_OK;
    char *chars = NULL;
    size_t size = 0;
    TRP_TRY(convert(reader, code_page, *bytes, &chars, &size));
    if (!chars)
        return trp_warn(reader, "not all of the text is in the code page '%s', so names that can be are read as UTF-8",
                        code_page);
    *bytes = (trp_bytes){(const uint8_t *)chars, size};
    return TRP_OK;
}

trp_status trp_read_text(trp_reader *reader, trp_bytes bytes, trp_text *text)
{
    const encoding found = take_encoding(&bytes);
    size_t size = bytes.size;
    char *chars = NULL;
    if (found == ENCODING_BYTES) {
        chars = trp_arena_string(reader->scratch, (const char *)bytes.data, size);
    } else {
        bytes.size -= size % 2;
        TRP_TRY(convert(reader, found == ENCODING_UTF16_LE ? "UTF-16LE" : "UTF-16BE", bytes, &chars, &size));
        if (!chars)
            return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED, "this system cannot convert UTF-16: save it as UTF-8");
    }
    if (!chars)
        return TRP_FAIL_MEMORY(reader->err);
    *text = (trp_text){chars, unify_line_ends(chars, size)};
    return TRP_OK;
}

trp_status trp_read_legacy_text(trp_reader *reader, trp_bytes bytes, trp_text *text)
{
    trp_bytes unmarked = bytes;
    if (take_encoding(&unmarked) == ENCODING_BYTES && unmarked.size == bytes.size)
        TRP_TRY(trp_apply_code_page(reader, &bytes));
    return trp_read_text(reader, bytes, text);
}

size_t trp_narrow_start(trp_bytes bytes, uint8_t *start, size_t capacity)
{
    const encoding found = take_encoding(&bytes);
    const size_t low = found == ENCODING_UTF16_BE, step = found == ENCODING_BYTES ? 1 : 2;
    const size_t size = TRP_MIN(bytes.size / step, capacity);
    for (size_t i = 0; i < size; i++)
        start[i] = step == 1 || bytes.data[2 * i + 1 - low] == 0 ? bytes.data[step * i + low] : '?';
    return size;
}

static void escape_stray_bytes(const char *chars, size_t size, char *out)
{
    /* Every high byte, since a code page's pairs can happen to be well-formed UTF-8. */
    for (size_t i = 0; i < size; i++) {
        const uint8_t byte = (uint8_t)chars[i];
        if (byte < 0x80)
            *out++ = chars[i];
        else
            out += snprintf(out, sizeof "%FF", "%%%02X", byte);
    }
    *out = '\0';
}

trp_status trp_read_name(trp_reader *reader, const char *chars, size_t size, const char **name)
{
    if (trp_utf8_is_valid(chars, size)) {
        *name = trp_arena_string(reader->arena, chars, size);
        return *name ? TRP_OK : TRP_FAIL_MEMORY(reader->err);
    }
    const size_t capacity = size * TRP_UTF8_PER_BYTE + 1;
    char *converted = TRP_NEW(reader->arena, char, capacity);
    if (!converted)
        return TRP_FAIL_MEMORY(reader->err);
    *name = converted;

    const char *code_page = reader->desc->code_page;
    if (code_page && trp_convert_to_utf8(code_page, chars, size, converted) != SIZE_MAX)
        return TRP_OK;
    escape_stray_bytes(chars, size, converted);
    if (code_page)
        return TRP_FAIL(reader->err, TRP_ERR_ARGUMENT, "cannot read the name '%s' in the code page '%s'", converted,
                        code_page);
    return trp_warn(reader, "some names are not UTF-8, so their bytes are shown as %%XX: give the code page that the "
                            "file was saved in, such as --code-page CP949");
}

trp_status trp_repair_strings(trp_reader *reader, trp_text *text)
{
    if (trp_utf8_is_valid(text->chars, text->size))
        return TRP_OK;
    trp_bytes bytes = {(const uint8_t *)text->chars, text->size};
    TRP_TRY(trp_apply_code_page(reader, &bytes));
    char *repaired = trp_arena_alloc(reader->scratch, bytes.size + 1, TRP_UTF8_PER_BYTE);
    if (!repaired)
        return TRP_FAIL_MEMORY(reader->err);
    size_t size = 0;
    for (const char *at = (const char *)bytes.data, *end = at + bytes.size; at < end;) {
        const size_t length = TRP_MIN(strcspn(at, "\"") + 1, (size_t)(end - at));
        const char *piece = at;
        if (!trp_utf8_is_valid(at, length))
            TRP_TRY(trp_read_name(reader, at, length, &piece));
        const size_t piece_size = piece == at ? length : strlen(piece);
        memcpy(repaired + size, piece, piece_size);
        repaired[size + piece_size] = '\0';
        size += piece_size;
        at += length;
    }
    *text = (trp_text){repaired, size};
    return TRP_OK;
}
