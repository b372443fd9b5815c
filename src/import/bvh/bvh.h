/* Biovision motion capture files. */
#ifndef TRP_IMPORT_BVH_BVH_H
#define TRP_IMPORT_BVH_BVH_H

#include "import/reader.h"

extern const trp_format trp_bvh_format;

#endif
