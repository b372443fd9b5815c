/* FBX, binary or ASCII. docs/fbx.md says what is supported. */
#ifndef TRP_IMPORT_FBX_FBX_H
#define TRP_IMPORT_FBX_FBX_H

#include "import/reader.h"

extern const trp_format trp_fbx_format;

#endif
