/* Adobe Animate writes names into its XML as they are, even those with <, & or ". */
#ifndef TRP_IMPORT_SPRITE_ATLAS_ANIMATE_XML_H
#define TRP_IMPORT_SPRITE_ATLAS_ANIMATE_XML_H

#include "import/text/text.h"

/* Replaces the text with a copy in scratch that has those escaped. Well-formed XML stays as it is, and so do lines. */
trp_status trp_escape_animate_names(trp_reader *reader, trp_text *text);

#endif
