/* The clips of a source that holds sprites, and their names. */
#ifndef TRP_BAKE_SPRITE_SPRITE_CLIPS_H
#define TRP_BAKE_SPRITE_SPRITE_CLIPS_H

#include "import/reader.h"

/* Adds a clip for each stem among the frames that group by name, in the order in which the stems first appear, or else
 * one of all frames. A clip whose name an earlier file has taken becomes "origin/name". */
trp_status trp_complete_sprite_clips(trp_reader *reader);

#endif
