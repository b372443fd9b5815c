/* Every format that we read, and the choice between them. */
#ifndef TRP_IMPORT_FORMATS_H
#define TRP_IMPORT_FORMATS_H

#include "import/reader.h"

/* Recognises reader->bytes by their content, and fills reader->source, which need not be initialised. */
trp_status trp_read_source(trp_reader *reader);

#endif
