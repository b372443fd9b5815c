/* Keeps the characters in the picture, wherever their clips or the user take them. */
#ifndef VIEWER_CAMERA_H
#define VIEWER_CAMERA_H

#include "model.h"

/* For a scene that is new: follows if there is only one character, and comes close to it if it travels. */
trp_status camera_start(viewer_model *model, stage *set, float zoom, trp_error *err);

/* Finds where the layers' clips go, and stretches the shadows over all of it. The camera stays. */
trp_status camera_survey(viewer_model *model, stage *set, trp_error *err);

/* The same for the chosen instance alone, once it has moved. */
trp_status camera_cover_instance(const viewer_model *model, stage *set, trp_error *err);

/* Moves with the chosen instance if the model says to. Call it between the step and the draw. */
trp_status camera_follow(viewer_model *model, stage *set, trp_error *err);

/* If the chosen instance travels, frames it when following, and every path when not. A camera that the user has aimed
 * stays. */
trp_status camera_keep_in_view(viewer_model *model, stage *set, trp_error *err);

/* Frames the active instances. With several, it stops following. */
trp_status camera_frame_all(viewer_model *model, stage *set, trp_error *err);

/* Frames the chosen instance, with its whole path unless the camera follows it. */
trp_status camera_frame_instance(viewer_model *model, stage *set, trp_error *err);

#endif
