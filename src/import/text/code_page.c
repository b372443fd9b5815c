#include "import/text/code_page.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_TEXT = 4096 /* in UTF-16 units */
};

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

bool trp_code_page_to_utf8(const char *code_page, const char *text, size_t size, char *utf8, size_t capacity)
{
    wchar_t wide[LONGEST_TEXT];
    const UINT number = code_page_number(code_page);
    if (!IsValidCodePage(number) || size >= LONGEST_TEXT)
        return false;
    const int length = MultiByteToWideChar(number, MB_ERR_INVALID_CHARS, text, (int)size, wide, LONGEST_TEXT - 1);
    wide[length] = L'\0';
    const int room = (int)TRP_MIN(capacity, (size_t)INT32_MAX);
    return (length > 0 || size == 0) && room > 0 &&
           WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, -1, utf8, room, NULL, NULL) > 0;
}

#else

#include <iconv.h>

bool trp_code_page_to_utf8(const char *code_page, const char *text, size_t size, char *utf8, size_t capacity)
{
    iconv_t converter = iconv_open("UTF-8", code_page);
    if ((intptr_t)converter == -1)
        return false;
    char *input = (char *)text;
    size_t room = capacity - 1;
    const bool converted = iconv(converter, &input, &size, &utf8, &room) != (size_t)-1;
    *utf8 = '\0';
    iconv_close(converter);
    return converted;
}

#endif
