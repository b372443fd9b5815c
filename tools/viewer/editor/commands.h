/* What the user asks of the editor: opening, saving, baking, undoing and quitting. */
#ifndef VIEWER_EDITOR_COMMANDS_H
#define VIEWER_EDITOR_COMMANDS_H

#include "editor.h"

/* Does a request from ASK_OPEN on. */
trp_status editor_perform(editor *self, document *open, viewer_model *model, request asked, trp_error *err);

/* As document_want_file, unless that would lose unsaved edits. */
trp_status editor_want_file(editor *self, document *open, viewer_model *model, const char *path, bool replace,
                            trp_error *err);

/* As document_want_clips, but a project gains the file as a source. */
trp_status editor_want_clips(editor *self, document *open, viewer_model *model, const char *path, trp_error *err);

#endif
