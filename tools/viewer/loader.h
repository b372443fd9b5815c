/* Imports a scene's files on a thread, so that the window lives on. */
#ifndef VIEWER_LOADER_H
#define VIEWER_LOADER_H

#include <SDL.h>

#include "file_watch.h"
#include "scene.h"

/* Zero is idle. It must outlive the assets that it loads, and stay where it is. */
typedef struct loader {
    SDL_Thread *thread; /* NULL: idle */
    SDL_atomic_t done, cancelled;
    trp_allocator allocator;

    /* The thread's alone, until it is joined. */
    scene_options options;
    scene loaded;
    file_watch files;
    trp_status status;
    trp_error err;
} loader;

/* It must be idle. The options are copied, but their text must outlive the import. */
trp_status loader_start(loader *job, const scene_options *options, trp_error *err);

/* Whether finishing would have to wait. */
bool loader_is_working(loader *job);

/* Makes the import fail as soon as it can. It must still be finished. */
void loader_cancel(loader *job);

/* Waits for the import that was started, and is idle again. Whether or not it succeeded, the caller closes *loaded
 * and clears *files, which are all that it looked for. */
trp_status loader_finish(loader *job, scene *loaded, file_watch *files, trp_error *err);

#endif
