/* The battle in a window. It has no files or clips to choose from, and so no panel. */
#ifndef VIEWER_BATTLE_WINDOW_H
#define VIEWER_BATTLE_WINDOW_H

#include "scene.h"
#include "window.h"

/* With no count in the options, it takes as many characters as the machine keeps up with. */
exit_status run_battle_window(const window *screen, const scene_options *options);

#endif
