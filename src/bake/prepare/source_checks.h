/* Refuses a source scene that the bake could not rely on. */
#ifndef TRP_BAKE_PREPARE_SOURCE_CHECKS_H
#define TRP_BAKE_PREPARE_SOURCE_CHECKS_H

#include "import/reader.h"

/* Limits, indices and cycles. Nodes, clips and morphs must have their names. */
trp_status trp_check_source_structure(const trp_reader *reader);

/* Every number is finite, and times are in order. */
trp_status trp_check_source_values(const trp_reader *reader);

#endif
