#ifndef VIEWER_EDITOR_READ_FILE_H
#define VIEWER_EDITOR_READ_FILE_H

#include <stddef.h>

/* A whole regular file with a zero after it, which the caller frees; NULL if it cannot be read. size may be NULL. */
char *read_file(const char *path, size_t *size);

#endif
