/* The step between a reader and the bake. */
#ifndef TRP_BAKE_PREPARE_PREPARE_H
#define TRP_BAKE_PREPARE_PREPARE_H

#include "import/reader.h"

/* Checks a source scene and brings it into our units and axes. Afterwards every node, clip and morph has a name,
 * rest rotations have unit length, and nodes that a skin uses are bones. */
trp_status trp_prepare_source(trp_reader *reader);

#endif
