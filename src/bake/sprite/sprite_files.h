/* Sprites that come from several files, or from a baked one. */
#ifndef TRP_BAKE_SPRITE_SPRITE_FILES_H
#define TRP_BAKE_SPRITE_SPRITE_FILES_H

#include "asset/asset.h"
#include "import/reader.h"

/* Reads the further files of a sprite source into it. */
trp_status trp_add_sprite_files(trp_reader *reader);

/* If the caller lays a grid over baked sprites, fills the source to be baked instead. Otherwise it stays empty. */
trp_status trp_reopen_sprites(trp_reader *reader, const trp_asset *baked);

#endif
