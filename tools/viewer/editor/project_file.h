/* A project file that is being edited: its text, every earlier text, and how it stands to the file on disk. */
#ifndef VIEWER_EDITOR_PROJECT_FILE_H
#define VIEWER_EDITOR_PROJECT_FILE_H

#include <jansson.h>

#include <troupe/base.h>

#include "output/paths.h"

/* Unsaved edits are also kept in a file named with this ending, so that they outlast a crash. */
#define UNSAVED_ENDING ".unsaved"

/* Zero is none. */
typedef struct project_file {
    char path[LONGEST_PATH];
    json_t *root;             /* the text, parsed. Change it, and then commit. */
    struct project_step *now; /* in the history */
    uint32_t revision;        /* rises whenever the text changes */
    char *saved;              /* the text that needs no saving */
    bool is_on_disk;          /* `saved` is the file's, and not a draft */
    bool in_conflict;         /* the file has changed under unsaved edits */
    bool is_backed_up;        /* there is a file of unsaved edits, and it has the text */
} project_file;

/* Reads the file, or with a draft starts one that is not on disk yet. Edits that were left unsaved come back, as a step
 * that can be undone. Close it whether or not this succeeds. */
trp_status project_open(project_file *project, const char *path, const char *draft, trp_error *err);
void project_close(project_file *project);

const char *project_text(const project_file *project);
bool project_is_unsaved(const project_file *project);

/* Makes the changes to `root` one step of the history. If the backup cannot be written, the step is still made. */
trp_status project_commit(project_file *project, trp_error *err);

/* Undoes a step, or redoes one. */
bool project_can_move(const project_file *project, bool forwards);
trp_status project_move(project_file *project, bool forwards, trp_error *err);

/* Takes up a change to the file as a step. Unsaved edits stay and are in conflict, unless `over_edits`. */
trp_status project_read(project_file *project, bool over_edits, trp_error *err);

/* Atomic. Unless `over_changes`, a file that has changed meanwhile is left, and the project is in conflict. */
trp_status project_save(project_file *project, bool over_changes, trp_error *err);

/* Removes the backup of unsaved edits. */
void project_discard(project_file *project);

#endif
