#include "text_file.h"

#include <errno.h>
#include <iconv.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_BYTES = 4 << 20
};

static bool convert_utf16(char *bytes, size_t size, char *text)
{
    size_t room = 2 * size;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return false;
    const bool converted = iconv(converter, &bytes, &size, &text, &room) != (size_t)-1;
    iconv_close(converter);
    return converted;
}

static char *decode(char *bytes, size_t size)
{
    char *text = calloc(size + 1, 2);
    if (strncmp(bytes, "\xFF\xFE", 2) != 0 && strncmp(bytes, "\xFE\xFF", 2) != 0) {
        const size_t mark = strncmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
        return text ? memcpy(text, bytes + mark, size - mark) : NULL;
    }
    if (text && convert_utf16(bytes, size, text))
        return text;
    free(text);
    return NULL;
}

char *read_text_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    char *bytes = calloc(MOST_BYTES, 1), *text = NULL;
    const size_t size = bytes ? fread(bytes, 1, MOST_BYTES, file) : 0;
    if (size == MOST_BYTES)
        errno = EFBIG;
    else if (bytes && !ferror(file))
        text = decode(bytes, size);
    const int cause = errno;
    free(bytes);
    fclose(file);
    errno = cause;
    return text;
}

char *split_line(char *text)
{
    char *end = text + strcspn(text, "\r\n");
    char *next = *end == '\0' ? NULL : end + (strncmp(end, "\r\n", 2) == 0 ? 2 : 1);
    *end = '\0';
    return next;
}
