/* Where a glTF file's bytes are: in the GLB, in a data URI or in a side file, and perhaps compressed. */
#ifndef TRP_IMPORT_GLTF_BUFFER_H
#define TRP_IMPORT_GLTF_BUFFER_H

#include "import/gltf/document.h"

/* Decodes a URI into scratch. A data URI sets *data, and any other sets *path. */
trp_status trp_gltf_decode_uri(const trp_gltf *gltf, const char *uri, trp_bytes *data, const char **path);

/* The bytes of a buffer view, decompressed. */
trp_status trp_gltf_view(trp_gltf *gltf, uint32_t index, trp_bytes *bytes);

#endif
