/* Notices when files change, appear or go. */
#ifndef VIEWER_FILE_WATCH_H
#define VIEWER_FILE_WATCH_H

#include <stdbool.h>

/* Zero watches nothing. */
typedef struct file_watch {
    struct watched_file *first;
} file_watch;

/* Notes how the file is now, even if it is missing. Without memory for that, it goes unwatched. */
void file_watch_add(void *files, const char *path);

/* The same for one that may be watched already, and that the caller has just written. */
void file_watch_renew(file_watch *files, const char *path);

void file_watch_clear(file_watch *files);

/* True once a file differs from how it was added and none has changed since the last call, so that an export which is
 * still being written is left to finish. */
bool file_watch_has_settled_change(file_watch *files);

#endif
