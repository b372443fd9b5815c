#include "file_watch.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <sys/stat.h>

/* All zero for a file that is missing. */
typedef struct stamp {
    int64_t identity, size, changed_s, changed_ns;
} stamp;

typedef struct watched_file {
    struct watched_file *next;
    stamp when_added, when_last_seen;
    char path[];
} watched_file;

/* The time of the last status change is one that no copying tool can preserve. */
static stamp stamp_of(const char *path)
{
    struct stat found;
    if (stat(path, &found) != 0)
        return (stamp){0};
    return (stamp){(int64_t)found.st_ino, found.st_size, found.st_ctim.tv_sec, found.st_ctim.tv_nsec};
}

void file_watch_add(void *files, const char *path)
{
    file_watch *list = files;
    for (const watched_file *file = list->first; file; file = file->next) {
        if (strcmp(file->path, path) == 0)
            return;
    }
    const size_t size = strlen(path) + 1;
    watched_file *added = malloc(sizeof *added + size);
    if (!added)
        return;
    added->next = list->first;
    added->when_added = added->when_last_seen = stamp_of(path);
    memcpy(added->path, path, size);
    list->first = added;
}

void file_watch_renew(file_watch *files, const char *path)
{
    for (watched_file *file = files->first; file; file = file->next) {
        if (strcmp(file->path, path) == 0)
            file->when_added = file->when_last_seen = stamp_of(path);
    }
    file_watch_add(files, path);
}

void file_watch_clear(file_watch *files)
{
    while (files->first) {
        watched_file *next = files->first->next;
        free(files->first);
        files->first = next;
    }
}

bool file_watch_has_settled_change(file_watch *files)
{
    bool changed = false, settled = true;
    for (watched_file *file = files->first; file; file = file->next) {
        const stamp now = stamp_of(file->path);
        changed = changed || memcmp(&now, &file->when_added, sizeof now) != 0;
        settled = settled && memcmp(&now, &file->when_last_seen, sizeof now) == 0;
        file->when_last_seen = now;
    }
    return changed && settled;
}
