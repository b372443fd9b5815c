/* Imports a project file. docs/projects.md describes it. */
#ifndef TRP_BAKE_PROJECT_PROJECT_H
#define TRP_BAKE_PROJECT_PROJECT_H

#include "bake/parts.h"
#include "import/reader.h"

/* The reader has the project's bytes. Whatever *asset is left as, the caller destroys it on failure. */
trp_status trp_import_project(trp_reader *reader, trp_file_importer *import_sources, trp_asset **asset);

#endif
