/* Makes a scene's sprites play what the model says, and reads back where they are. */
#ifndef VIEWER_CONTROLS_SPRITE_PLAYBACK_H
#define VIEWER_CONTROLS_SPRITE_PLAYBACK_H

#include "viewer/model.h"

/* Starts the sprites afresh from the model's settings and clips, at the timeline's time. */
trp_status sprite_playback_apply(viewer_model *model, sprite_stage *set, trp_error *err);

/* Does a request that is about clips or time. */
trp_status sprite_playback_perform(viewer_model *model, sprite_stage *set, request asked, trp_error *err);

/* Brings the timeline up to date. */
void sprite_playback_observe(viewer_model *model, const sprite_stage *set);

#endif
