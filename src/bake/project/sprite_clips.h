/* The clips of a project whose sources are sprites. */
#ifndef TRP_BAKE_PROJECT_SPRITE_CLIPS_H
#define TRP_BAKE_PROJECT_SPRITE_CLIPS_H

#include "asset/asset.h"
#include "bake/project/field.h"

/* Also takes the pivot that the options give as a point. */
void trp_apply_project_sprites(const trp_field *root, trp_asset *asset);

#endif
