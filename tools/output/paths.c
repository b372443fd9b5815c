#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): POSIX asks for this name, for realpath */
#include "paths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void folder_of(const char *path, char folder[LONGEST_PATH])
{
    const char *slash = strrchr(path, '/');
    snprintf(folder, LONGEST_PATH, "%.*s", slash ? (int)(slash - path) + 1 : 1, slash ? path : ".");
}

void follow_links(const char *path, char target[LONGEST_PATH])
{
    char *real = realpath(path, NULL);
    snprintf(target, LONGEST_PATH, "%s", real ? real : path);
    free(real);
}

static bool join(const char *folder, const char *name, char joined[LONGEST_PATH])
{
    char *real = realpath(folder, NULL);
    const bool fits = real && snprintf(joined, LONGEST_PATH, "%s/%s", real[1] ? real : "", name) < LONGEST_PATH;
    free(real);
    return fits;
}

bool absolute_path(const char *path, char absolute[LONGEST_PATH])
{
    char folder[LONGEST_PATH];
    folder_of(path, folder);
    const char *slash = strrchr(path, '/');
    return join(folder, slash ? slash + 1 : path, absolute);
}

bool relative_path(const char *from_folder, const char *path, char relative[LONGEST_PATH])
{
    char from[LONGEST_PATH], to[LONGEST_PATH];
    if (!join(from_folder, "", from) || !absolute_path(path, to))
        return false;
    size_t shared = 0;
    for (size_t i = 0; from[i] != '\0' && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    int used = 0;
    for (const char *at = from + shared; (at = strchr(at, '/')) && used < LONGEST_PATH - 4; at++)
        used += snprintf(relative + used, 4, "../");
    return snprintf(relative + used, (size_t)(LONGEST_PATH - used), "%s", to + shared) < LONGEST_PATH - used;
}
