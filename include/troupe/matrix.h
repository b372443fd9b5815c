/* Conversions between Troupe's matrices, its transforms and placements, and the 4x4s of renderers and physics. */
#ifndef TROUPE_MATRIX_H
#define TROUPE_MATRIX_H

#include <troupe/movement.h>

/* The rotation need not have unit length. */
TRP_API trp_mat34 trp_matrix_from_transform(trp_transform transform);
TRP_API trp_mat34 trp_matrix_from_placement(trp_placement placement);

/* Shear is left out, and a reflection becomes a negative X scale. */
TRP_API trp_transform trp_matrix_to_transform(trp_mat34 matrix);

/* Column-major, as OpenGL has them: the translation is at 12, 13 and 14. The bottom row is not read. */
TRP_API trp_mat34 trp_matrix_from_columns(const float columns[16]);
TRP_API void trp_matrix_to_columns(trp_mat34 matrix, float columns[16]);

#endif
