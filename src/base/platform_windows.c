#include "base/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

void trp_atomic_store(trp_atomic *counter, uint32_t value)
{
    counter->value = value;
}

uint32_t trp_atomic_increment(trp_atomic *counter)
{
    return (uint32_t)InterlockedExchangeAdd((volatile LONG *)&counter->value, 1);
}

struct trp_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
};

size_t trp_monitor_size(void)
{
    return sizeof(trp_monitor);
}

bool trp_monitor_init(trp_monitor *monitor)
{
    InitializeSRWLock(&monitor->lock);
    InitializeConditionVariable(&monitor->condition);
    return true;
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

size_t trp_thread_size(void)
{
    return sizeof(trp_thread);
}

bool trp_thread_start(trp_thread *thread, void (*function)(void *argument), void *argument)
{
    *thread = (trp_thread){.function = function, .argument = argument};
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, run_thread, thread, 0, NULL);
    return thread->handle != NULL;
}

void trp_thread_join(trp_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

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
    (void)block; /* Windows gives them only to a process with a special privilege */
    (void)size;
}
