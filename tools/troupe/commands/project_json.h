/* The project file that says what a command line's files and import options say. */
#ifndef TOOL_PROJECT_JSON_H
#define TOOL_PROJECT_JSON_H

#include <jansson.h>

#include "options/import_options.h"

bool is_project_path(const char *path);

/* Paths become relative to `folder`, and *leaves_folder says whether any is outside it. NULL when memory runs out, or
 * if a name is not UTF-8. Write it with JSON_REAL_PRECISION(15), which gives numbers as they were typed. */
json_t *project_json(const char *path, const import_options *options, const char *folder, bool *leaves_folder);

#endif
