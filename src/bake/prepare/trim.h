#ifndef TRP_BAKE_PREPARE_TRIM_H
#define TRP_BAKE_PREPARE_TRIM_H

#include "import/reader.h"

/* With TRP_IMPORT_TRIM, starts each clip at its first key. Without, warns of clips that stand still until then. */
trp_status trp_trim_clips(trp_reader *reader);

#endif
