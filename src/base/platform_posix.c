#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): POSIX asks for this very name */
#define _DEFAULT_SOURCE   /* NOLINT(bugprone-reserved-identifier): and Linux for this one, to declare madvise */

#include "base/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <fcntl.h>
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

void trp_atomic_store(trp_atomic *counter, uint32_t value)
{
    __atomic_store_n(&counter->value, value, __ATOMIC_RELAXED);
}

uint32_t trp_atomic_increment(trp_atomic *counter)
{
    return __atomic_fetch_add(&counter->value, 1, __ATOMIC_RELAXED);
}

struct trp_monitor {
    pthread_mutex_t lock;
    pthread_cond_t condition;
};

size_t trp_monitor_size(void)
{
    return sizeof(trp_monitor);
}

bool trp_monitor_init(trp_monitor *monitor)
{
    if (pthread_mutex_init(&monitor->lock, NULL) != 0)
        return false;
    if (pthread_cond_init(&monitor->condition, NULL) == 0)
        return true;
    pthread_mutex_destroy(&monitor->lock);
    return false;
}

void trp_monitor_destroy(trp_monitor *monitor)
{
    pthread_cond_destroy(&monitor->condition);
    pthread_mutex_destroy(&monitor->lock);
}

void trp_monitor_lock(trp_monitor *monitor)
{
    /* It is held for a moment, and sleeping on it would take far longer than that. */
    for (uint32_t i = 0; i < 200; i++) {
        if (pthread_mutex_trylock(&monitor->lock) == 0)
            return;
        trp_platform_pause();
    }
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

size_t trp_thread_size(void)
{
    return sizeof(trp_thread);
}

bool trp_thread_start(trp_thread *thread, void (*function)(void *argument), void *argument)
{
    *thread = (trp_thread){.function = function, .argument = argument};
    return pthread_create(&thread->handle, NULL, run_thread, thread) == 0;
}

void trp_thread_join(trp_thread *thread)
{
    pthread_join(thread->handle, NULL);
}

bool trp_platform_has_avx2(void)
{
#if TRP_HAS_SSE2
    __builtin_cpu_init(); /* in case a constructor calls us before the compiler's own has run */
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#else
    return false;
#endif
}

void trp_platform_prefer_large_pages(void *block, size_t size)
{
#if defined(MADV_HUGEPAGE) && !defined(__EMSCRIPTEN__)
    const size_t large_page = (size_t)2 << 20, to_first = (0 - (uintptr_t)block) % large_page;
    if (size >= to_first + large_page)
        madvise((uint8_t *)block + to_first, (size - to_first) / large_page * large_page, MADV_HUGEPAGE);
#else
    (void)block;
    (void)size;
#endif
}
