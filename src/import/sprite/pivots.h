/* Pivots that come from slices, or from the caller's choice. */
#ifndef TRP_IMPORT_SPRITE_PIVOTS_H
#define TRP_IMPORT_SPRITE_PIVOTS_H

#include "import/reader.h"

/* The value of trp_import_desc.pivot that names no slice. */
#define TRP_CENTER_PIVOT "center"

/* Once a file has been read, sets its frames' pivots as the caller chose. With no choice, frames that have none take
 * that of the slice called "pivot", or else, with a warning, of the first slice that has one. */
trp_status trp_choose_pivots(trp_reader *reader);

/* Once all files have been read, fails if none has the slice that the caller chose. */
trp_status trp_check_chosen_pivot(const trp_reader *reader);

#endif
