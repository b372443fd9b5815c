/* The files that the viewer shows. A load that fails leaves the last good scene in place. */
#ifndef VIEWER_DOCUMENT_H
#define VIEWER_DOCUMENT_H

#include "loader.h"
#include "model.h"

typedef struct document {
    scene shown;
    scene_options showing; /* what `shown` was made from */
    scene_options wanted;  /* the same, unless a load is due or has failed */
    bool wants_other_files;
    const char *added_clips; /* the file whose clip plays once it is loaded, or NULL */
    const char *text;        /* that the next load reads in place of the file, or NULL */
    bool load_due;
    uint32_t load_count; /* that succeeded */
    loader job;
    file_watch files; /* all that the last load looked for */
    struct dropped_path *dropped;
} document;

/* Starts with a load due. The options' text must outlive it. */
void document_init(document *open, const scene_options *options);
void document_close(document *open, viewer_model *model);

/* Makes a load due, and takes the last one's error off the screen. */
void document_reload(document *open, viewer_model *model);

/* Wants a file in place of those before it, or beside them. */
trp_status document_want_file(document *open, const char *path, bool replace, trp_error *err);

/* Wants a file's clips added to what is shown, and the first of them played. */
trp_status document_want_clips(document *open, const char *path, trp_error *err);

/* Forgets other files that were wanted and did not load. */
void document_want_what_is_shown(document *open);

/* Says that the one file which is shown is from now on made from this path, with these options. */
trp_status document_rename(document *open, const char *path, const import_options *import, trp_error *err);

/* Shows a later version of the one file, as a reload would. Takes over the asset. */
trp_status document_show_asset(document *open, viewer_model *model, trp_asset *asset, trp_error *err);

/* Waits for a load to give up. */
void document_abandon_load(document *open);

/* Call it every frame. It starts a load that is due, giving up any before it, and shows one that has ended. If that
 * is of what is shown already, the camera and the settings stay. Sets model->loading. */
trp_status document_update(document *open, viewer_model *model, trp_error *err);

/* Stages the same assets afresh, with the model's count and with room for its layers. */
trp_status document_restart(document *open, viewer_model *model, trp_error *err);

#endif
