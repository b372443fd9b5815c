/* A project's clips: their names, modes, events and footfalls. */
#ifndef TRP_BAKE_PROJECT_CLIPS_H
#define TRP_BAKE_PROJECT_CLIPS_H

#include "bake/project/field.h"

/* Checks the shape of each item, before the import. */
void trp_check_project_clips(const trp_field *clips);

void trp_apply_project_clips(const trp_field *clips, trp_asset *asset);

/* Last, since a mirror takes all that its original has. */
void trp_add_project_mirrors(const trp_field *clips, trp_asset *asset);

#endif
