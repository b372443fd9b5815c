/* Bakes a project's text on a thread. For a preview its sources are imported once and kept as a .troupe file in memory,
 * so an edit to events or the graph costs only the loading of that. */
#ifndef VIEWER_EDITOR_BAKER_H
#define VIEWER_EDITOR_BAKER_H

#include <SDL.h>
#include <jansson.h>

#include "options/import_options.h"
#include "output/paths.h"

typedef enum baker_job {
    KEEP_SOURCES, /* ahead of the first edit */
    BAKE_PREVIEW,
    BAKE_TO_FILE /* from the sources themselves, as `troupe bake` does */
} baker_job;

/* Zero is idle. It must stay where it is while it works. */
typedef struct baker {
    SDL_Thread *thread; /* NULL: idle */
    SDL_atomic_t done;
    baker_job job;
    char *text;
    char path[LONGEST_PATH], output[LONGEST_PATH];

    /* The thread's alone, until it is joined. */
    import_options import;
    bool tried_sources;
    char *sources; /* the .troupe file; NULL if it could not be made */
    size_t sources_size;
    trp_asset *preview;
    trp_status status;
    trp_error err;
} baker;

/* All of a project that a preview cannot change, as a new tree. */
json_t *sources_of_project(json_t *root);

/* It must be idle. `path` is the project's, and `text` is read in its place. */
trp_status baker_start(baker *self, baker_job job, const char *path, const char *text, const import_options *import,
                       trp_error *err);

bool baker_is_working(baker *self);

/* Waits, and is idle again. The caller destroys *preview, which is NULL for the other jobs. */
trp_status baker_finish(baker *self, trp_asset **preview, trp_error *err);

/* Waits, and frees all. Call it when the sources have changed, too. */
void baker_reset(baker *self);

#endif
