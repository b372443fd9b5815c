/* The project that is being edited, and how far the scene has caught up with it. */
#ifndef VIEWER_EDITOR_EDITOR_H
#define VIEWER_EDITOR_EDITOR_H

#include "baker.h"
#include "project_file.h"
#include "viewer/document.h"

/* Zero has nothing to edit. It must stay where it is. */
typedef struct editor {
    project_file project;
    import_options import; /* what is given beside the project */
    bool is_draft;         /* the document still shows the plain file that the project was drafted for */
    baker baking;
    bool bake_due;
    uint32_t tried_revision; /* the last that was sent to be shown */
    char *loading_text;
    json_t *shown; /* the tree that the scene was made from */
    char added_clips[LONGEST_PATH];
} editor;

void editor_close(editor *self);

/* Whether a bake that the user asked for has yet to end. */
bool editor_is_writing(const editor *self);

/* Call it every frame, in place of document_update. It takes up a finished edit, and keeps the scene in step. */
trp_status editor_update(editor *self, document *open, viewer_model *model, trp_error *err);

/* Makes what the panel has changed a step of the history, even if the user still holds on. */
trp_status editor_commit(editor *self, viewer_model *model, trp_error *err);

/* Brings model->editing up to date. */
void editor_describe(editor *self, viewer_model *model);

/* Shown in the editor's pane until the next edit. */
#define editor_tell(model, ...) fill_error(&(model)->editing.notice, TRP_OK, __VA_ARGS__)

#endif
