/* Applies the import options to a prepared source. */
#ifndef TRP_BAKE_EDIT_EDIT_H
#define TRP_BAKE_EDIT_EDIT_H

#include "import/reader.h"

/* Refuses options that are wrong whatever the file. */
trp_status trp_check_edits(const trp_import_desc *desc, trp_error *err);

/* Runs the stages of stages.h in turn. */
trp_status trp_edit_source(trp_reader *reader);

#endif
