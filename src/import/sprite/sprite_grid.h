/* Cutting a still image into the caller's grid. */
#ifndef TRP_IMPORT_SPRITE_SPRITE_GRID_H
#define TRP_IMPORT_SPRITE_SPRITE_GRID_H

#include "import/reader.h"

/* Replaces the source's one frame with a frame for each cell, and its clips with the one that the grid plays. The
 * image becomes the only texture, whole, so that a flipbook can be laid over it too. */
trp_status trp_cut_sprite_grid(trp_reader *reader);

/* The same for a source that holds a texture and nothing else. */
trp_status trp_add_sprite_grid(trp_reader *reader);

/* Fails unless there is one frame to cut up. */
trp_status trp_check_still(const trp_reader *reader, uint32_t frame_count);

#endif
