/* The files that a bake read, as a rule for Make and Ninja. */
#ifndef TOOL_DEPFILE_H
#define TOOL_DEPFILE_H

#include <stdio.h>

#include <troupe/base.h>

typedef struct depfile {
    FILE *stream; /* NULL if memory ran out */
    char *text;
    size_t size;
} depfile;

void depfile_begin(depfile *rule, const char *target);

/* Adds a file if it exists. It suits trp_import_desc's side_file. */
void depfile_add(void *rule, const char *path);

/* Writes it unless path is NULL, and frees it. */
trp_status depfile_end(depfile *rule, const char *path, trp_error *err);

#endif
