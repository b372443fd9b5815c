/* Makes a scene's characters play what the model says, and reads back where they are. */
#ifndef VIEWER_CONTROLS_PLAYBACK_H
#define VIEWER_CONTROLS_PLAYBACK_H

#include "scene.h"
#include "viewer/model.h"

/* Sets a file's settings to what the command line has set playing. */
void playback_read_options(file_settings *file, const scene *shown, const scene_options *options, uint32_t index);

/* Makes a new group go on as the old one played. `chosen` is cut to the file's settings, and the others keep their
 * leads from it, or what they were given themselves. Those that ran the graph start it afresh. */
trp_status playback_carry_on(const file_settings *file, const character_group *group, const character_group *old,
                             uint32_t chosen, trp_error *err);

trp_status playback_show_meshes(const file_settings *file, const character_group *group, trp_error *err);

/* Does a request that is about clips, time, layers or masks. */
trp_status playback_perform(viewer_model *model, const character_group *group, request asked, trp_error *err);

/* Brings the timeline and the layers' times up to date. */
void playback_observe(viewer_model *model, const scene *shown);

#endif
