/* The half of a project that says how to import: its files and options. */
#ifndef TRP_BAKE_PROJECT_OPTIONS_H
#define TRP_BAKE_PROJECT_OPTIONS_H

#include "bake/project/field.h"

/* Adds to desc, which starts as the caller's. Its lists go after the project's, and its other options win. Gives the
 * path of the first source. Everything lies in the reader's arena. */
const char *trp_read_project_options(const trp_field *root, trp_import_desc *desc);

/* The member of a clip that has the name which the import gives it. */
trp_field trp_imported_name(const trp_field *clip);

/* After an import that did not find a name: looks for the mistake among what the sources hold. */
void trp_check_option_names(const trp_field *root, const trp_asset *unedited);

#endif
