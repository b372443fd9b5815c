/* The project that a model's file would have, which exists only in memory until it is saved. */
#ifndef VIEWER_EDITOR_DRAFT_H
#define VIEWER_EDITOR_DRAFT_H

#include "options/import_options.h"
#include "project_file.h"

/* It is named after the file and lies beside it, under a name that no project has yet. It holds the options, and
 * *beside is left with those that a project cannot. */
trp_status open_draft(project_file *project, const char *path, const import_options *options, import_options *beside,
                      trp_error *err);

/* Whether hero.glb has a hero.troupe.json beside it already. */
bool find_own_project(const char *path, char name[LONGEST_PATH]);

#endif
