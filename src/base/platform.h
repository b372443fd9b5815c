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

/* Converts text from a code page such as "CP949". False if that is unknown, or the text is not in it or too long. */
TRP_PRIVATE_API bool trp_platform_to_utf8(const char *code_page, const char *text, size_t size, char *utf8,
                                          size_t capacity);

#endif
