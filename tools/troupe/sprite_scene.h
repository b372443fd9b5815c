/* The half of a scene that shows sprite files, or the 2D demo. */
#ifndef TOOL_SPRITE_SCENE_H
#define TOOL_SPRITE_SCENE_H

#include "scene.h"

/* Sets shown->is_2d from the loaded files. Sprites beside models are an error. */
trp_status choose_dimensions(scene *shown, const scene_options *options, trp_error *err);

/* As scene_start. */
trp_status start_sprite_scene(scene *shown, const scene_options *options,
                              trp_gl_function (*get_function)(const char *name), float aspect, trp_error *err);

trp_status step_and_draw_sprites(scene *shown, double step_s, trp_error *err);

#endif
