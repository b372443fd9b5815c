#ifndef _WIN32
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): POSIX asks for this very name */
#endif

#include "base/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <fcntl.h>
#include <iconv.h>
#include <unistd.h>

FILE *trp_platform_open_for_reading(const char *path, uint64_t *size)
{
    /* Without O_NONBLOCK, opening a named pipe would wait for ever. */
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    struct stat status = {0};
    const bool regular = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    FILE *file = regular ? fdopen(descriptor, "rb") : NULL;
    if (!file) {
        close(descriptor);
        errno = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
        return NULL;
    }
    *size = (uint64_t)status.st_size;
    return file;
}

FILE *trp_platform_create(const char *path)
{
    return fopen(path, "wbx");
}

bool trp_platform_sync(FILE *file)
{
    return fflush(file) == 0 && fsync(fileno(file)) == 0;
}

bool trp_platform_replace(const char *from, const char *to)
{
    /* Renaming would put a plain file in the place of a device such as /dev/null. */
    struct stat status;
    if (stat(to, &status) == 0 && !S_ISREG(status.st_mode)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
        return false;
    }
    return rename(from, to) == 0;
}

void trp_platform_remove(const char *path)
{
    unlink(path);
}

bool trp_platform_real_path(const char *path, char *real_path, size_t capacity)
{
    char *resolved = realpath(path, NULL);
    const bool fits = resolved && strlen(resolved) < capacity;
    if (fits)
        memcpy(real_path, resolved, strlen(resolved) + 1);
    free(resolved);
    return fits;
}

bool trp_platform_to_utf8(const char *code_page, const char *text, size_t size, char *utf8, size_t capacity)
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
