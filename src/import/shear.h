/* Local matrices that no single translation, rotation and scale can hold. */
#ifndef TRP_IMPORT_SHEAR_H
#define TRP_IMPORT_SHEAR_H

#include "import/reader.h"

/* Any matrix is outer * inner. A helper node takes `outer`, and its owner, below it, takes `inner`. */
typedef struct trp_shear_split {
    trp_transform outer;
    trp_quat inner;
} trp_shear_split;

/* Whether the columns are further from right angles than `tolerance`, a cosine. */
bool trp_mat34_shears(const trp_mat34 *matrix, float tolerance);

trp_shear_split trp_split_shear(const trp_mat34 *matrix);

/* Appends a helper between a node and its parent, and shares the rest transform between the two. */
trp_status trp_add_shear_helper(trp_reader *reader, uint32_t node, const trp_shear_split *rest);

#endif
