/* glTF 2.0, as JSON or as GLB. */
#ifndef TRP_IMPORT_GLTF_GLTF_H
#define TRP_IMPORT_GLTF_GLTF_H

#include "import/reader.h"

extern const trp_format trp_gltf_format;

#endif
