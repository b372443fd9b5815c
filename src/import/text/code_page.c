#include "import/text/code_page.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <stdlib.h>
#include <string.h>

/* Windows knows code pages by number alone. 0 if the name is unknown. */
static UINT code_page_number(const char *name)
{
    static const struct {
        const char *name;
        UINT number;
    } named[] = {{"SHIFT_JIS", 932}, {"SJIS", 932},      {"GBK", 936},      {"GB2312", 936},
                 {"EUC-KR", 949},    {"BIG5", 950},      {"KOI8-R", 20866}, {"EUC-JP", 20932},
                 {"LATIN1", 28591},  {"GB18030", 54936}, {"UTF-8", CP_UTF8}},
      numbered[] = {{"CP", 0}, {"WINDOWS-", 0}, {"ISO-8859-", 28590}};

    for (size_t i = 0; i < TRP_COUNT_OF(named); i++) {
        if (_stricmp(name, named[i].name) == 0)
            return named[i].number;
    }
    for (size_t i = 0; i < TRP_COUNT_OF(numbered); i++) {
        const size_t length = strlen(numbered[i].name);
        if (_strnicmp(name, numbered[i].name, length) != 0)
            continue;
        char *end = NULL;
        const UINT number = (UINT)strtoul(name + length, &end, 10);
        return *end == '\0' && number > 0 ? numbered[i].number + number : 0;
    }
    return 0;
}

size_t trp_convert_to_utf8(const char *encoding, const char *text, size_t size, char *utf8)
{
    wchar_t *wide = size <= INT32_MAX / TRP_UTF8_PER_BYTE ? malloc((size + 1) * sizeof *wide) : NULL;
    if (!wide)
        return SIZE_MAX;
    int length = (int)size / 2;
    if (strcmp(encoding, "UTF-16LE") == 0)
        memcpy(wide, text, size);
    else if (strcmp(encoding, "UTF-16BE") == 0)
        _swab((char *)text, (char *)wide, 2 * length);
    else if (IsValidCodePage(code_page_number(encoding)))
        length =
            MultiByteToWideChar(code_page_number(encoding), MB_ERR_INVALID_CHARS, text, (int)size, wide, (int)size);
    else
        length = 0;
    const int used = WideCharToMultiByte(CP_UTF8, 0, wide, length, utf8, (int)size * TRP_UTF8_PER_BYTE, NULL, NULL);
    free(wide);
    return used > 0 || size == 0 ? (size_t)used : SIZE_MAX;
}

#else

#include <iconv.h>
#include <string.h>
#include <strings.h>

size_t trp_convert_to_utf8(const char *encoding, const char *text, size_t size, char *utf8)
{
    static const char replacement[] = {'\xEF', '\xBF', '\xBD'};
    const bool is_utf16 = strncmp(encoding, "UTF-16", 6) == 0;
    /* iconv's own Shift JIS makes a yen sign of each backslash in a path. Windows, which wrote the file, does not. */
    const bool is_shift_jis = strcasecmp(encoding, "SHIFT_JIS") == 0 || strcasecmp(encoding, "SJIS") == 0;
    iconv_t converter = iconv_open("UTF-8", is_shift_jis ? "CP932" : encoding);
    if ((intptr_t)converter == -1)
        return SIZE_MAX;
    char *input = (char *)text, *output = utf8;
    size_t room = size * TRP_UTF8_PER_BYTE;
    while (iconv(converter, &input, &size, &output, &room) == (size_t)-1 && is_utf16 && size >= 2) {
        memcpy(output, replacement, sizeof replacement);
        output += sizeof replacement;
        room -= sizeof replacement;
        input += 2;
        size -= 2;
    }
    /* Some code pages hold a letter back in case an accent follows. */
    const bool complete = size == 0 && iconv(converter, NULL, NULL, &output, &room) != (size_t)-1;
    iconv_close(converter);
    return complete ? (size_t)(output - utf8) : SIZE_MAX;
}

#endif
