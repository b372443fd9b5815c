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

static uint32_t utf16_unit(trp_bytes bytes, size_t index, encoding order)
{
    const uint8_t *pair = bytes.data + 2 * index;
    return order == ENCODING_UTF16_LE ? pair[0] | (uint32_t)pair[1] << 8 : pair[1] | (uint32_t)pair[0] << 8;
}

static size_t put_utf8(uint32_t code_point, char *out)
{
    static const uint8_t lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    const size_t length = code_point < 0x80 ? 1 : code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code_point >>= 6)
        out[i] = (char)(0x80 | (code_point & 0x3F));
    out[0] = (char)(lead[length] | code_point);
    return length;
}

static size_t convert_utf16(trp_bytes bytes, encoding order, char *out)
{
    const size_t count = bytes.size / 2;
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t code_point = utf16_unit(bytes, i, order);
        const uint32_t next = i + 1 < count ? utf16_unit(bytes, i + 1, order) : 0;
        if ((code_point & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            code_point = 0x10000 + ((code_point & 0x3FF) << 10 | (next & 0x3FF));
            i++;
        } else if ((code_point & 0xF800) == 0xD800) {
            code_point = 0xFFFD;
        }
        size += put_utf8(code_point, out + size);
    }
    return size;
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

trp_status trp_read_text(trp_reader *reader, trp_bytes bytes, trp_text *text)
{
    const encoding found = take_encoding(&bytes);
    char *chars = TRP_NEW(reader->scratch, char, (found == ENCODING_BYTES ? bytes.size : bytes.size / 2 * 3) + 1);
    if (!chars)
        return TRP_FAIL_MEMORY(reader->err);
    size_t size = bytes.size;
    if (found != ENCODING_BYTES)
        size = convert_utf16(bytes, found, chars);
    else if (size != 0)
        memcpy(chars, bytes.data, size);
    *text = (trp_text){chars, unify_line_ends(chars, size)};
    return TRP_OK;
}

size_t trp_narrow_start(trp_bytes bytes, uint8_t *start, size_t capacity)
{
    const encoding found = take_encoding(&bytes);
    const size_t size = TRP_MIN(found == ENCODING_BYTES ? bytes.size : bytes.size / 2, capacity);
    for (size_t i = 0; i < size; i++) {
        const uint32_t unit = found == ENCODING_BYTES ? bytes.data[i] : utf16_unit(bytes, i, found);
        start[i] = (uint8_t)(unit <= UINT8_MAX ? unit : '?');
    }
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
    const size_t capacity = size * 3 + 1;
    char *converted = TRP_NEW(reader->arena, char, capacity);
    if (!converted)
        return TRP_FAIL_MEMORY(reader->err);
    *name = converted;

    const char *code_page = reader->desc->code_page;
    if (code_page && trp_code_page_to_utf8(code_page, chars, size, converted, capacity))
        return TRP_OK;
    escape_stray_bytes(chars, size, converted);
    if (code_page)
        return TRP_FAIL(reader->err, TRP_ERR_ARGUMENT, "cannot read the name '%s' in the code page '%s'", converted,
                        code_page);
    return trp_warn(reader, "some names are not UTF-8, so their bytes are shown as %%XX: give the code page that the "
                            "file was saved in, such as --code-page CP949");
}
