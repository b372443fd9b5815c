/* The morph weights that the user has set, over those of the clips. */
#ifndef VIEWER_CONTROLS_MORPHS_H
#define VIEWER_CONTROLS_MORPHS_H

#include "viewer/model.h"

/* Gives them to all of a file's instances. One that cannot be set is left to the clips. */
trp_status morphs_apply(const file_settings *file, const character_group *group, trp_error *err);

#endif
