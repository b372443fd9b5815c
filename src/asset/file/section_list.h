/* What follows the header of a .troupe file: a list of tagged sections. */
#ifndef TRP_ASSET_FILE_SECTION_LIST_H
#define TRP_ASSET_FILE_SECTION_LIST_H

#include "asset/asset.h"
#include "asset/file/archive.h"

enum {
    TRP_FORMAT_VERSION = 2
};

void trp_save_sections(trp_archive *archive, const trp_asset *asset);
void trp_load_sections(trp_archive *archive, trp_asset *asset);

#endif
