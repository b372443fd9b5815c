/* Warnings for what atlas JSON holds and an asset does not. */
#ifndef TRP_IMPORT_SPRITE_ATLAS_JSON_OMISSIONS_H
#define TRP_IMPORT_SPRITE_ATLAS_JSON_OMISSIONS_H

#include "import/text/json.h"

/* For each member of a frame that is not read, such as a polygon's vertices. */
trp_status trp_warn_of_frame_members(trp_reader *reader, json_t *frame);

/* For the members of the whole file, and for Aseprite's user data. */
trp_status trp_warn_of_file_members(trp_reader *reader, json_t *root);

#endif
