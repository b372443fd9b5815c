/* The files that the viewer shows. A load that fails leaves the last good scene in place. */
#ifndef VIEWER_DOCUMENT_H
#define VIEWER_DOCUMENT_H

#include "model.h"
#include "scene.h"
#include "watch.h"

typedef struct document {
    scene shown;
    scene_options showing; /* what `shown` was made from */
    scene_options wanted;  /* the same, unless a load is due or has failed */
    bool wants_other_files;
    watch files; /* all that the last load looked for */
    struct dropped_path *dropped;
} document;

/* Shows nothing until it is loaded. The options' text must outlive it. */
void document_init(document *open, const scene_options *options);
void document_close(document *open, viewer_model *model);

/* Wants a file in place of those before it, or beside them. */
trp_status document_want_file(document *open, const char *path, bool replace, trp_error *err);

/* Wants a file's clips added to what is shown. */
trp_status document_want_clips(document *open, const char *path, trp_error *err);

/* Imports what is wanted. If that is what is shown already, the camera and the choices stay. */
trp_status document_load(document *open, viewer_model *model, trp_error *err);

/* Stages the same assets afresh, with the model's count and with room for its layers. */
trp_status document_restart(document *open, viewer_model *model, trp_error *err);

#endif
