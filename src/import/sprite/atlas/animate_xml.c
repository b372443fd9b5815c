#include "import/sprite/atlas/animate_xml.h"

#include <string.h>

#include "import/bytes.h"

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_reference(const char *at)
{
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    for (size_t i = 0; i < TRP_COUNT_OF(entities); i++) {
        if (starts_with(at, entities[i]))
            return true;
    }
    const size_t digits = at[1] == '#' ? strspn(at + 2, "0123456789abcdefABCDEFx") : 0;
    return digits != 0 && at[2 + digits] == ';';
}

/* A value's last quote is followed by another attribute, or by the end of the tag or of the text. */
static bool closes_value(const char *quote)
{
    const char *at = quote + 1 + strspn(quote + 1, " \t\n");
    const size_t name = at != quote + 1 && trp_is_letter(*at) ? strcspn(at, "=\"<> \t\n") : 0;
    at += name;
    at += strspn(at, " \t\n");
    if (name != 0)
        return *at == '=' || *at == '\0';
    return *at == '\0' || starts_with(at, "/>") || (*at == '>' && !trp_is_digit(at[1]));
}

/* Gives the size, and writes the result unless `out` is NULL. */
static size_t escape(trp_text text, char *out)
{
    size_t size = 0;
    const char *value = NULL; /* the start of the name that is being copied, or is about to be */
    for (const char *at = text.chars; at < text.chars + text.size; at++) {
        const char *escaped = NULL;
        if (!value) {
            if (starts_with(at, "<SubTexture name=\"") || starts_with(at, "<TextureAtlas imagePath=\""))
                value = strchr(at, '"') + 1;
        } else if (at >= value && (*at == '\n' || (*at == '"' && closes_value(at)))) {
            value = NULL;
        } else if (at >= value) {
            escaped = *at == '<' ? "&lt;" : *at == '"' ? "&quot;" : *at == '&' && !is_reference(at) ? "&amp;" : NULL;
        }
        const size_t length = escaped ? strlen(escaped) : 1;
        for (size_t i = 0; out && i < length; i++)
            out[size + i] = (escaped ? escaped : at)[i];
        size += length;
    }
    return size;
}

trp_status trp_escape_animate_names(trp_reader *reader, trp_text *text)
{
    const size_t size = escape(*text, NULL);
    if (size == text->size)
        return TRP_OK;
    TRP_TRY(trp_reserve_decompressed(reader, size));
    char *escaped = TRP_NEW(reader->scratch, char, size + 1);
    if (!escaped)
        return TRP_FAIL_MEMORY(reader->err);
    escape(*text, escaped);
    *text = (trp_text){escaped, size};
    return TRP_OK;
}
