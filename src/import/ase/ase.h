/* 3ds Max's ASCII scene export. */
#ifndef TRP_IMPORT_ASE_ASE_H
#define TRP_IMPORT_ASE_ASE_H

#include "import/reader.h"

extern const trp_format trp_ase_format;

#endif
