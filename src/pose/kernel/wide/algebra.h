/* Vectors, quaternions and matrices, eight at a time. */
#ifndef TRP_POSE_KERNEL_WIDE_ALGEBRA_H
#define TRP_POSE_KERNEL_WIDE_ALGEBRA_H

#include "asset/clip/clip.h"
#include "base/simd8.h"

/* Added to squared lengths, so that a zero vector stays zero and gives no NaN. */
#define TINY 1e-36F

/* A pose's rotations have unit length, and a batch has no need of that. In exact mode both must do the same. */
#ifdef TRP_WIDE_EXACT
#define SETTLES_EARLY true
#else
#define SETTLES_EARLY false
#endif

typedef struct wide_vec3 {
    trp_wf x, y, z;
} wide_vec3;

typedef struct wide_quat {
    trp_wf x, y, z, w;
} wide_quat;

typedef struct wide_mat34 {
    trp_wf m[3][4];
} wide_mat34;

/* In memory, each component of eight values is one plane of eight floats. */
TRP_VECTOR trp_wf load_plane(const float *planes, uint32_t component)
{
    return trp_wf_load(planes + component * TRP_GROUP_LANES);
}

TRP_VECTOR void store_plane(float *planes, uint32_t component, trp_wf value)
{
    trp_wf_store(planes + component * TRP_GROUP_LANES, value);
}

TRP_VECTOR wide_vec3 xyz(const trp_wf components[4])
{
    return (wide_vec3){components[0], components[1], components[2]};
}

TRP_VECTOR wide_vec3 vec3_load(const float *planes)
{
    return (wide_vec3){load_plane(planes, 0), load_plane(planes, 1), load_plane(planes, 2)};
}

TRP_VECTOR void vec3_store(float *planes, wide_vec3 v)
{
    store_plane(planes, 0, v.x);
    store_plane(planes, 1, v.y);
    store_plane(planes, 2, v.z);
}

TRP_VECTOR trp_wf vec3_dot_plus(wide_vec3 a, wide_vec3 b, trp_wf addend)
{
    return trp_wf_madd(a.z, b.z, trp_wf_madd(a.y, b.y, trp_wf_madd(a.x, b.x, addend)));
}

TRP_VECTOR trp_wf vec3_dot(wide_vec3 a, wide_vec3 b)
{
    return trp_wf_madd(a.z, b.z, trp_wf_madd(a.y, b.y, trp_wf_mul(a.x, b.x)));
}

TRP_VECTOR wide_vec3 vec3_scale(wide_vec3 v, trp_wf factor)
{
    return (wide_vec3){trp_wf_mul(v.x, factor), trp_wf_mul(v.y, factor), trp_wf_mul(v.z, factor)};
}

/* a * b - c * d */
TRP_VECTOR trp_wf product_difference(trp_wf a, trp_wf b, trp_wf c, trp_wf d)
{
    return trp_wf_nmadd(c, d, trp_wf_mul(a, b));
}

TRP_VECTOR wide_vec3 vec3_cross(wide_vec3 a, wide_vec3 b)
{
    return (wide_vec3){product_difference(a.y, b.z, a.z, b.y), product_difference(a.z, b.x, a.x, b.z),
                       product_difference(a.x, b.y, a.y, b.x)};
}

TRP_VECTOR trp_wf vec3_inverse_length(wide_vec3 v)
{
    return trp_wf_inverse_sqrt(vec3_dot_plus(v, v, trp_wf_splat(TINY)));
}

TRP_VECTOR wide_quat quat_load(const float *planes)
{
    return (wide_quat){load_plane(planes, 0), load_plane(planes, 1), load_plane(planes, 2), load_plane(planes, 3)};
}

TRP_VECTOR void quat_store(float *planes, wide_quat q)
{
    store_plane(planes, 0, q.x);
    store_plane(planes, 1, q.y);
    store_plane(planes, 2, q.z);
    store_plane(planes, 3, q.w);
}

TRP_VECTOR trp_wf quat_dot(wide_quat a, wide_quat b)
{
    return trp_wf_madd(a.w, b.w, vec3_dot((wide_vec3){a.x, a.y, a.z}, (wide_vec3){b.x, b.y, b.z}));
}

TRP_VECTOR wide_quat quat_scale(wide_quat q, trp_wf factor)
{
    return (wide_quat){trp_wf_mul(q.x, factor), trp_wf_mul(q.y, factor), trp_wf_mul(q.z, factor),
                       trp_wf_mul(q.w, factor)};
}

/* a * factor + b */
TRP_VECTOR wide_quat quat_madd(wide_quat a, trp_wf factor, wide_quat b)
{
    return (wide_quat){trp_wf_madd(a.x, factor, b.x), trp_wf_madd(a.y, factor, b.y), trp_wf_madd(a.z, factor, b.z),
                       trp_wf_madd(a.w, factor, b.w)};
}

/* Never 0. */
TRP_VECTOR trp_wf quat_squared(wide_quat q)
{
    const wide_vec3 axis = {q.x, q.y, q.z};
    return vec3_dot_plus(axis, axis, trp_wf_madd(q.w, q.w, trp_wf_splat(TINY)));
}

TRP_VECTOR wide_quat quat_normalize(wide_quat q)
{
    return quat_scale(q, trp_wf_inverse_sqrt(quat_squared(q)));
}

/* The conjugate's negative, which is the same rotation. */
TRP_VECTOR wide_quat quat_invert(wide_quat q)
{
    return (wide_quat){q.x, q.y, q.z, trp_wf_negate(q.w)};
}

TRP_VECTOR wide_quat quat_mul(wide_quat a, wide_quat b)
{
    const wide_vec3 u = {a.x, a.y, a.z}, v = {b.x, b.y, b.z}, cross = vec3_cross(u, v);
    return (wide_quat){
        trp_wf_madd(a.w, b.x, trp_wf_madd(a.x, b.w, cross.x)), trp_wf_madd(a.w, b.y, trp_wf_madd(a.y, b.w, cross.y)),
        trp_wf_madd(a.w, b.z, trp_wf_madd(a.z, b.w, cross.z)), trp_wf_sub(trp_wf_mul(a.w, b.w), vec3_dot(u, v))};
}

/* What rotation_matrix needs for a quaternion of any length. This division spares all else from normalising. */
TRP_VECTOR trp_wf matrix_factor(wide_quat q)
{
    return trp_wf_div(trp_wf_splat(2), quat_squared(q));
}

/* `factors` holds its matrix_factor, which is not read if rotations have unit length by now. */
TRP_VECTOR wide_mat34 rotation_matrix(wide_quat q, const float *factors)
{
    const trp_wf factor = SETTLES_EARLY ? trp_wf_splat(2) : trp_wf_load(factors);
    const trp_wf one = trp_wf_splat(1), zero = trp_wf_splat(0);
    const trp_wf x = trp_wf_mul(q.x, factor), y = trp_wf_mul(q.y, factor), z = trp_wf_mul(q.z, factor);
    const trp_wf xy = trp_wf_mul(x, q.y), yz = trp_wf_mul(y, q.z), zx = trp_wf_mul(z, q.x);
    const trp_wf less_x = trp_wf_nmadd(x, q.x, one), less_y = trp_wf_nmadd(y, q.y, one);
    return (wide_mat34){{
        {trp_wf_nmadd(z, q.z, less_y), trp_wf_nmadd(z, q.w, xy), trp_wf_madd(y, q.w, zx), zero},
        {trp_wf_madd(z, q.w, xy), trp_wf_nmadd(z, q.z, less_x), trp_wf_nmadd(x, q.w, yz), zero},
        {trp_wf_nmadd(y, q.w, zx), trp_wf_madd(x, q.w, yz), trp_wf_nmadd(y, q.y, less_x), zero},
    }};
}

TRP_VECTOR void set_translation(wide_mat34 *matrix, wide_vec3 translation)
{
    matrix->m[0][3] = translation.x;
    matrix->m[1][3] = translation.y;
    matrix->m[2][3] = translation.z;
}

TRP_VECTOR void scale_columns(wide_mat34 *matrix, wide_vec3 scale)
{
    TRP_UNROLLED
    for (uint32_t row = 0; row < 3; row++) {
        matrix->m[row][0] = trp_wf_mul(matrix->m[row][0], scale.x);
        matrix->m[row][1] = trp_wf_mul(matrix->m[row][1], scale.y);
        matrix->m[row][2] = trp_wf_mul(matrix->m[row][2], scale.z);
    }
}

#endif
