/* The part of a scene that shows the battle. */
#ifndef TOOL_BATTLE_SCENE_H
#define TOOL_BATTLE_SCENE_H

#include "scene.h"

/* The scene's first three assets are the body and the gear. */
trp_status load_battle_scene(scene *shown, const scene_options *options, trp_error *err);

/* It may be started again, with another count. */
trp_status start_battle_scene(scene *shown, const scene_options *options,
                              trp_gl_function (*get_function)(const char *name), trp_error *err);
void close_battle_scene(scene *shown);

trp_status step_and_draw_battle(scene *shown, double step_s, trp_error *err);

#endif
