/* The pivots and slices that a project puts on its sprites' frames. */
#ifndef TRP_BAKE_PROJECT_SPRITE_SHAPES_H
#define TRP_BAKE_PROJECT_SPRITE_SHAPES_H

#include "asset/asset.h"
#include "bake/project/field.h"

/* For the frames of one clip, or for all if clip is NULL. */
void trp_set_project_pivot(const trp_field *point, trp_asset *asset, const trp_sprite_clip *clip);

/* finished[i] is the clip that item i of `clips` made. */
void trp_add_project_slices(const trp_field *clips, trp_asset *asset, const trp_sprite_clip *finished);

#endif
