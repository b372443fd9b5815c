/* Buffer views under EXT_meshopt_compression and KHR_meshopt_compression. */
#ifndef TRP_IMPORT_GLTF_MESHOPT_H
#define TRP_IMPORT_GLTF_MESHOPT_H

#include "import/gltf/document.h"

/* Decodes into scratch. A coding that is newer than our meshoptimizer is TRP_ERR_UNSUPPORTED. */
trp_status trp_gltf_decode_meshopt(const trp_gltf *gltf, const json_t *compression, trp_bytes packed, trp_bytes *bytes);

#endif
