#include "read_file.h"

#include <stdio.h>
#include <stdlib.h>

#include <sys/stat.h>

char *read_file(const char *path, size_t *size)
{
    struct stat found;
    FILE *file = stat(path, &found) == 0 && S_ISREG(found.st_mode) ? fopen(path, "rb") : NULL;
    if (!file)
        return NULL;
    const size_t length = (size_t)found.st_size;
    char *bytes = calloc(length + 1, 1);
    if (bytes && fread(bytes, 1, length, file) != length) {
        free(bytes);
        bytes = NULL;
    }
    fclose(file);
    if (size)
        *size = length;
    return bytes;
}
