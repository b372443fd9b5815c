#ifndef _WIN32
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): POSIX asks for this very name */
#endif

#include "base/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <share.h>

enum {
    LONGEST_TEXT = 4096 /* in UTF-16 units */
};

/* Sets errno, as the callers promise. */
static bool widen(const char *path, wchar_t wide[LONGEST_TEXT])
{
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, LONGEST_TEXT) > 0)
        return true;
    errno = GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EILSEQ;
    return false;
}

static bool narrow(const wchar_t *wide, char *utf8, size_t capacity)
{
    const int room = (int)TRP_MIN(capacity, (size_t)INT32_MAX);
    return room > 0 && WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, -1, utf8, room, NULL, NULL) > 0;
}

static bool is_folder(const wchar_t *path)
{
    const DWORD attributes = GetFileAttributesW(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
}

/* Refuses folders, and devices such as NUL, whose names are valid in every folder. */
static FILE *open_regular(const char *path, int flags, const char *mode, uint64_t *size)
{
    wchar_t wide[LONGEST_TEXT];
    int descriptor = -1;
    if (!widen(path, wide))
        return NULL;
    const int fault = _wsopen_s(&descriptor, wide, flags | _O_BINARY | _O_NOINHERIT, _SH_DENYNO, _S_IREAD | _S_IWRITE);
    if (fault) {
        errno = is_folder(wide) ? EISDIR : fault;
        return NULL;
    }
    struct _stat64 status = {0};
    const bool regular = _fstat64(descriptor, &status) == 0 && (status.st_mode & _S_IFMT) == _S_IFREG;
    FILE *file = regular ? _fdopen(descriptor, mode) : NULL;
    if (!file) {
        _close(descriptor);
        errno = EINVAL;
        return NULL;
    }
    *size = (uint64_t)status.st_size;
    return file;
}

FILE *trp_platform_open_for_reading(const char *path, uint64_t *size)
{
    return open_regular(path, _O_RDONLY, "rb", size);
}

FILE *trp_platform_create(const char *path)
{
    uint64_t size = 0;
    return open_regular(path, _O_WRONLY | _O_CREAT | _O_EXCL, "wb", &size);
}

bool trp_platform_sync(FILE *file)
{
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

bool trp_platform_replace(const char *from, const char *to)
{
    wchar_t wide_from[LONGEST_TEXT], wide_to[LONGEST_TEXT];
    if (!widen(from, wide_from) || !widen(to, wide_to))
        return false;
    if (MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        return true;
    const DWORD cause = GetLastError();
    const bool denied = cause == ERROR_ACCESS_DENIED || cause == ERROR_SHARING_VIOLATION;
    errno = is_folder(wide_to) ? EISDIR : denied ? EACCES : EIO;
    return false;
}

void trp_platform_remove(const char *path)
{
    wchar_t wide[LONGEST_TEXT];
    if (widen(path, wide))
        DeleteFileW(wide);
}

bool trp_platform_real_path(const char *path, char *real_path, size_t capacity)
{
    wchar_t wide[LONGEST_TEXT];
    if (!widen(path, wide))
        return false;
    /* Only with the backup flag can a folder be opened. */
    const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    HANDLE file = CreateFileW(wide, 0, sharing, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    const DWORD length = GetFinalPathNameByHandleW(file, wide, LONGEST_TEXT, FILE_NAME_NORMALIZED);
    CloseHandle(file);
    if (length == 0 || length >= LONGEST_TEXT || !narrow(wide, real_path, capacity))
        return false;
    for (char *separator = real_path; (separator = strchr(separator, '\\')) != NULL;)
        *separator = '/';
    return true;
}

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

bool trp_platform_to_utf8(const char *code_page, const char *text, size_t size, char *utf8, size_t capacity)
{
    wchar_t wide[LONGEST_TEXT];
    const UINT number = code_page_number(code_page);
    if (!IsValidCodePage(number) || size >= LONGEST_TEXT)
        return false;
    const int length = MultiByteToWideChar(number, MB_ERR_INVALID_CHARS, text, (int)size, wide, LONGEST_TEXT - 1);
    wide[length] = L'\0';
    return (length > 0 || size == 0) && narrow(wide, utf8, capacity);
}

#else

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

#endif
