/* Joining the sprites of several files into one source. */
#ifndef TRP_BAKE_SPRITE_SPRITE_JOIN_H
#define TRP_BAKE_SPRITE_SPRITE_JOIN_H

#include "import/reader.h"

/* For a file that is one of several, of which `first_path` is the first: its default clip takes the file's name, and
 * its frames and clips get their origin. */
trp_status trp_mark_sprite_origin(trp_reader *reader, const char *first_path);

/* Moves the sprites of another source to the end of the reader's. The slices of the file before, which started at
 * `previous_frame`, end there. */
trp_status trp_join_sprites(trp_reader *reader, const trp_source *more, uint32_t previous_frame);

#endif
