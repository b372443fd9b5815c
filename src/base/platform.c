#ifndef _WIN32
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): POSIX asks for this very name */
#define _DEFAULT_SOURCE   /* NOLINT(bugprone-reserved-identifier): and Linux for this one, to declare madvise */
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
#include <process.h>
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

uint32_t trp_platform_processor_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

void trp_platform_pause(void)
{
    YieldProcessor();
}

uint32_t trp_atomic_load(const trp_atomic *counter)
{
    return counter->value; /* an aligned volatile word is read whole */
}

uint32_t trp_atomic_increment(trp_atomic *counter)
{
    return (uint32_t)InterlockedExchangeAdd((volatile LONG *)&counter->value, 1);
}

struct trp_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
};

trp_monitor *trp_monitor_create(trp_arena *arena)
{
    trp_monitor *monitor = TRP_NEW(arena, trp_monitor, 1);
    if (monitor) {
        InitializeSRWLock(&monitor->lock);
        InitializeConditionVariable(&monitor->condition);
    }
    return monitor;
}

void trp_monitor_destroy(trp_monitor *monitor)
{
    (void)monitor; /* it holds nothing of the system's */
}

void trp_monitor_lock(trp_monitor *monitor)
{
    AcquireSRWLockExclusive(&monitor->lock);
}

void trp_monitor_unlock(trp_monitor *monitor)
{
    ReleaseSRWLockExclusive(&monitor->lock);
}

void trp_monitor_wait(trp_monitor *monitor)
{
    SleepConditionVariableSRW(&monitor->condition, &monitor->lock, INFINITE, 0);
}

void trp_monitor_wake_all(trp_monitor *monitor)
{
    WakeAllConditionVariable(&monitor->condition);
}

struct trp_thread {
    HANDLE handle;
    void (*function)(void *argument);
    void *argument;
};

static unsigned __stdcall run_thread(void *started)
{
    const trp_thread *thread = started;
    thread->function(thread->argument);
    return 0;
}

trp_status trp_thread_start(void (*function)(void *argument), void *argument, trp_arena *arena, trp_thread **thread)
{
    *thread = TRP_COPY(arena, trp_thread, (&(trp_thread){.function = function, .argument = argument}), 1);
    if (!*thread)
        return TRP_ERR_MEMORY;
    (*thread)->handle = (HANDLE)_beginthreadex(NULL, 0, run_thread, *thread, 0, NULL);
    return (*thread)->handle ? TRP_OK : TRP_ERR_LIMIT;
}

void trp_thread_join(trp_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

#else

#include <fcntl.h>
#include <iconv.h>
#include <pthread.h>
#include <sys/mman.h>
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

uint32_t trp_platform_processor_count(void)
{
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (uint32_t)count : 1;
}

void trp_platform_pause(void)
{
#if TRP_HAS_SSE2
    __builtin_ia32_pause();
#elif TRP_HAS_NEON
    __asm__ volatile("isb");
#endif
}

uint32_t trp_atomic_load(const trp_atomic *counter)
{
    return __atomic_load_n(&counter->value, __ATOMIC_RELAXED);
}

uint32_t trp_atomic_increment(trp_atomic *counter)
{
    return __atomic_fetch_add(&counter->value, 1, __ATOMIC_RELAXED);
}

struct trp_monitor {
    pthread_mutex_t lock;
    pthread_cond_t condition;
};

trp_monitor *trp_monitor_create(trp_arena *arena)
{
    trp_monitor *monitor = TRP_NEW(arena, trp_monitor, 1);
    if (!monitor || pthread_mutex_init(&monitor->lock, NULL) != 0)
        return NULL;
    if (pthread_cond_init(&monitor->condition, NULL) == 0)
        return monitor;
    pthread_mutex_destroy(&monitor->lock);
    return NULL;
}

void trp_monitor_destroy(trp_monitor *monitor)
{
    pthread_cond_destroy(&monitor->condition);
    pthread_mutex_destroy(&monitor->lock);
}

void trp_monitor_lock(trp_monitor *monitor)
{
    pthread_mutex_lock(&monitor->lock);
}

void trp_monitor_unlock(trp_monitor *monitor)
{
    pthread_mutex_unlock(&monitor->lock);
}

void trp_monitor_wait(trp_monitor *monitor)
{
    pthread_cond_wait(&monitor->condition, &monitor->lock);
}

void trp_monitor_wake_all(trp_monitor *monitor)
{
    pthread_cond_broadcast(&monitor->condition);
}

struct trp_thread {
    pthread_t handle;
    void (*function)(void *argument);
    void *argument;
};

static void *run_thread(void *started)
{
    const trp_thread *thread = started;
    thread->function(thread->argument);
    return NULL;
}

trp_status trp_thread_start(void (*function)(void *argument), void *argument, trp_arena *arena, trp_thread **thread)
{
    *thread = TRP_COPY(arena, trp_thread, (&(trp_thread){.function = function, .argument = argument}), 1);
    if (!*thread)
        return TRP_ERR_MEMORY;
    return pthread_create(&(*thread)->handle, NULL, run_thread, *thread) == 0 ? TRP_OK : TRP_ERR_LIMIT;
}

void trp_thread_join(trp_thread *thread)
{
    pthread_join(thread->handle, NULL);
}

#endif

bool trp_platform_has_avx2(void)
{
#if TRP_HAS_SSE2 && defined(_MSC_VER)
    /* Windows is asked, because CPUID is slow under a hypervisor. Every processor with AVX2 has FMA too. */
    const DWORD avx2_instructions = 40; /* older SDKs have no name for it */
    return IsProcessorFeaturePresent(avx2_instructions);
#elif TRP_HAS_SSE2
    __builtin_cpu_init(); /* in case a constructor calls us before the compiler's own has run */
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#else
    return false;
#endif
}

void trp_platform_prefer_large_pages(void *block, size_t size)
{
#ifdef MADV_HUGEPAGE
    const size_t large_page = (size_t)2 << 20, to_first = (0 - (uintptr_t)block) % large_page;
    if (size >= to_first + large_page)
        madvise((uint8_t *)block + to_first, (size - to_first) / large_page * large_page, MADV_HUGEPAGE);
#else
    (void)block;
    (void)size;
#endif
}
