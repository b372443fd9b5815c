#ifndef TRP_BAKE_TEXTURE_CONVERT_H
#define TRP_BAKE_TEXTURE_CONVERT_H

#include "asset/asset.h"
#include "import/reader.h"

#define TRP_TEXTURE_OPTIONS ((trp_import_flags)(TRP_IMPORT_TEXTURE_BLOCKS | TRP_IMPORT_TEXTURE_NAMES))

/* Turns the asset's textures into blocks or names, if the import asks for either. It comes last, since levels of detail
 * need the pixels. */
trp_status trp_convert_textures(trp_reader *reader, trp_asset *asset);

#endif
