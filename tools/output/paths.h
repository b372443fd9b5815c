/* Paths as other files must state them. */
#ifndef OUTPUT_PATHS_H
#define OUTPUT_PATHS_H

#include <stdbool.h>

enum {
    LONGEST_PATH = 4096
};

/* "." if the path names none. */
void folder_of(const char *path, char folder[LONGEST_PATH]);

/* The path as it is, if there is no such file. */
void follow_links(const char *path, char target[LONGEST_PATH]);

/* These two follow links among the folders, but keep the file's own name. False if a folder is missing, or the result
 * is too long. */
bool absolute_path(const char *path, char absolute[LONGEST_PATH]);
bool relative_path(const char *from_folder, const char *path, char relative[LONGEST_PATH]);

#endif
