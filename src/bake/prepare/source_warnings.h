#ifndef TRP_BAKE_PREPARE_SOURCE_WARNINGS_H
#define TRP_BAKE_PREPARE_SOURCE_WARNINGS_H

#include "import/reader.h"

/* Warns of what a prepared source of any format may hold that can be baked, but not as its author meant. */
trp_status trp_warn_of_source_flaws(trp_reader *reader);

/* Comes before anything normalises them. */
trp_status trp_warn_of_zero_rotations(trp_reader *reader);

#endif
