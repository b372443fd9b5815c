/* Imports a character and the files that it wears, each by itself, and composes them. */
#ifndef TRP_BAKE_PARTS_H
#define TRP_BAKE_PARTS_H

#include <troupe/import.h>

#include "base/file.h"

/* Imports one file. With no bytes given, the file at path is read. */
typedef trp_status trp_file_importer(const char *path, trp_bytes bytes, const trp_import_desc *desc, trp_asset **asset,
                                     trp_error *err);

/* desc is whole. *asset owns all that it was composed from. */
trp_status trp_import_with_parts(trp_file_importer *import_file, const char *path, trp_bytes bytes,
                                 const trp_import_desc *desc, trp_asset **asset, trp_error *err);

#endif
