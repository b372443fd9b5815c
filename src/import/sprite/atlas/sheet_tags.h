/* Finding the frames of an Aseprite sheet that each of its tags and slices means. */
#ifndef TRP_IMPORT_SPRITE_ATLAS_SHEET_TAGS_H
#define TRP_IMPORT_SPRITE_ATLAS_SHEET_TAGS_H

#include "import/sprite/sprites.h"

typedef struct trp_sheet_tags {
    const trp_tag *items;
    uint32_t count;
    bool from_aseprite;     /* other tools that write tags count frames as the sheet lists them */
    bool may_be_renumbered; /* as some releases of Aseprite 1.2 do after leaving frames out */
} trp_sheet_tags;

/* Adds a clip for each tag, once the source has its frames and slices, and moves the slices to match. */
trp_status trp_add_sheet_tags(trp_reader *reader, const trp_sheet_tags *tags);

#endif
