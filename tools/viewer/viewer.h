/* The interactive viewer. */
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "scene.h"
#include "window.h"

/* Shows the scene until the window is closed. */
exit_status run_viewer(const window *screen, const scene_options *options);

#endif
