/* The formats that hold sprites. Each is defined in its own folder. */
#ifndef TRP_IMPORT_SPRITE_SPRITE_FORMATS_H
#define TRP_IMPORT_SPRITE_SPRITE_FORMATS_H

#include "import/reader.h"

extern const trp_format trp_aseprite_format;
extern const trp_format trp_gdx_atlas_format;
extern const trp_format trp_gif_format;
extern const trp_format trp_json_atlas_format;
extern const trp_format trp_picture_format;
extern const trp_format trp_sparrow_format;

#endif
