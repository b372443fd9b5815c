/* Everything that differs between operating systems. Paths are UTF-8 everywhere. */
#ifndef TRP_BASE_PLATFORM_H
#define TRP_BASE_PLATFORM_H

#include <stdio.h>

#include "base/compiler.h"

/* Opens a regular file for reading and gives its size. NULL with errno set otherwise. */
FILE *trp_platform_open_for_reading(const char *path, uint64_t *size);

/* Creates a file that must not exist yet. NULL with errno set otherwise. */
FILE *trp_platform_create(const char *path);

/* Pushes what was written to the disk itself. */
bool trp_platform_sync(FILE *file);

/* Renames over whatever is at `to`, in one step. */
bool trp_platform_replace(const char *from, const char *to);

void trp_platform_remove(const char *path);

/* The absolute path with links followed and '/' between its parts. False if it is missing or does not fit. */
TRP_PRIVATE_API bool trp_platform_real_path(const char *path, char *real_path, size_t capacity);

/* Whether both the processor and the system support AVX2 and FMA. */
bool trp_platform_has_avx2(void);

/* Asks for large pages under a block that has not been touched yet. Only a hint. */
void trp_platform_prefer_large_pages(void *block, size_t size);

/* At least 1. */
uint32_t trp_platform_processor_count(void);

/* Eases off for a moment inside a loop that waits for another thread. */
void trp_platform_pause(void);

/* A counter that threads share without a lock. It orders no other memory. */
typedef struct trp_atomic {
    volatile uint32_t value;
} trp_atomic;

uint32_t trp_atomic_load(const trp_atomic *counter);
void trp_atomic_store(trp_atomic *counter, uint32_t value);
uint32_t trp_atomic_increment(trp_atomic *counter); /* gives the value before */

/* A lock with one condition to wait on. The caller gives it trp_monitor_size() bytes, aligned as malloc's are. */
typedef struct trp_monitor trp_monitor;

size_t trp_monitor_size(void);
bool trp_monitor_init(trp_monitor *monitor); /* false when the system runs out */
void trp_monitor_destroy(trp_monitor *monitor);
void trp_monitor_lock(trp_monitor *monitor);
void trp_monitor_unlock(trp_monitor *monitor);
void trp_monitor_wait(trp_monitor *monitor); /* gives up the lock meanwhile, and may return early */
void trp_monitor_wake_all(trp_monitor *monitor);

/* The caller gives it trp_thread_size() bytes, and joins it if it has started. */
typedef struct trp_thread trp_thread;

size_t trp_thread_size(void);
bool trp_thread_start(trp_thread *thread, void (*function)(void *argument), void *argument);
void trp_thread_join(trp_thread *thread);

#endif
