#include <troupe/matrix.h>

#include "base/math3d.h"
#include "play/movement/view.h"

trp_mat34 trp_matrix_from_transform(trp_transform transform)
{
    transform.rotation = trp_quat_normalize(transform.rotation);
    return trp_mat34_from_transform(&transform);
}

trp_mat34 trp_matrix_from_placement(trp_placement placement)
{
    placement.scale = placement.scale != 0 ? placement.scale : 1;
    return trp_placement_matrix(placement);
}

trp_transform trp_matrix_to_transform(trp_mat34 matrix)
{
    return trp_mat34_decompose(&matrix);
}

trp_mat34 trp_matrix_from_columns(const float columns[16])
{
    trp_mat34 matrix;
    for (uint32_t i = 0; i < 12; i++)
        matrix.m[i % 3][i / 3] = columns[i / 3 * 4 + i % 3];
    return matrix;
}

void trp_matrix_to_columns(trp_mat34 matrix, float columns[16])
{
    for (uint32_t i = 0; i < 16; i++)
        columns[i] = i % 4 < 3 ? matrix.m[i % 4][i / 4] : (float)(i == 15);
}
