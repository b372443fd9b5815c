/* Scalar vectors, quaternions, transforms and matrices. In a product, the right-hand side acts first. */
#ifndef TRP_BASE_MATH3D_H
#define TRP_BASE_MATH3D_H

#include <math.h>

#include <troupe/base.h>

#include "base/compiler.h"
#include "base/trig.h"

#define TRP_QUAT_IDENTITY ((trp_quat){0, 0, 0, 1})
#define TRP_TRANSFORM_IDENTITY ((trp_transform){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}})
#define TRP_MAT34_IDENTITY ((trp_mat34){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

static inline float trp_clamp(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

/* Two products, so that t = 1 lands exactly on b. */
static inline float trp_lerp(float a, float b, float t)
{
    return a * (1 - t) + b * t;
}

/* Numbers this small move nothing, and their products are subnormal, which many processors are slow with. */
static inline float trp_flush_tiny(float value)
{
    return fabsf(value) < 1e-15F ? 0 : value;
}

static inline bool trp_all_finite(const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i]))
            return false;
    }
    return true;
}

static inline trp_vec3 trp_vec3_add(trp_vec3 a, trp_vec3 b)
{
    return (trp_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline trp_vec3 trp_vec3_sub(trp_vec3 a, trp_vec3 b)
{
    return (trp_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline trp_vec3 trp_vec3_mul(trp_vec3 a, trp_vec3 b)
{
    return (trp_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline trp_vec3 trp_vec3_scale(trp_vec3 v, float factor)
{
    return (trp_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline trp_vec3 trp_vec3_min(trp_vec3 a, trp_vec3 b)
{
    return (trp_vec3){fminf(a.x, b.x), fminf(a.y, b.y), fminf(a.z, b.z)};
}

static inline trp_vec3 trp_vec3_max(trp_vec3 a, trp_vec3 b)
{
    return (trp_vec3){fmaxf(a.x, b.x), fmaxf(a.y, b.y), fmaxf(a.z, b.z)};
}

static inline float trp_vec3_dot(trp_vec3 a, trp_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline trp_vec3 trp_vec3_cross(trp_vec3 a, trp_vec3 b)
{
    return (trp_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float trp_vec3_length(trp_vec3 v)
{
    return sqrtf(trp_vec3_dot(v, v));
}

static inline float trp_vec3_distance(trp_vec3 a, trp_vec3 b)
{
    return trp_vec3_length(trp_vec3_sub(a, b));
}

/* A vector with no direction gives zero. */
static inline trp_vec3 trp_vec3_normalize(trp_vec3 v)
{
    const float length = trp_vec3_length(v);
    return length > 1e-20F && isfinite(length) ? trp_vec3_scale(v, 1 / length) : (trp_vec3){0, 0, 0};
}

static inline trp_vec3 trp_vec3_lerp(trp_vec3 a, trp_vec3 b, float t)
{
    return (trp_vec3){trp_lerp(a.x, b.x, t), trp_lerp(a.y, b.y, t), trp_lerp(a.z, b.z, t)};
}

/* Some unit vector at right angles to v. */
static inline trp_vec3 trp_vec3_perpendicular(trp_vec3 v)
{
    return trp_vec3_normalize(fabsf(v.x) > fabsf(v.z) ? (trp_vec3){-v.y, v.x, 0} : (trp_vec3){0, -v.z, v.y});
}

static inline bool trp_vec3_is_finite(trp_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline float trp_quat_dot(trp_quat a, trp_quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline trp_quat trp_quat_scale(trp_quat q, float factor)
{
    return (trp_quat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

static inline trp_quat trp_quat_add(trp_quat a, trp_quat b)
{
    return (trp_quat){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

/* A quaternion with no direction gives the identity. */
static inline trp_quat trp_quat_normalize(trp_quat q)
{
    const float length = sqrtf(trp_quat_dot(q, q));
    return length > 1e-20F && isfinite(length) ? trp_quat_scale(q, 1 / length) : TRP_QUAT_IDENTITY;
}

static inline trp_quat trp_quat_conjugate(trp_quat q)
{
    return (trp_quat){-q.x, -q.y, -q.z, q.w};
}

static inline trp_quat trp_quat_mul(trp_quat a, trp_quat b)
{
    return (trp_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline trp_vec3 trp_quat_rotate(trp_quat q, trp_vec3 v)
{
    const trp_vec3 axis = {q.x, q.y, q.z};
    const trp_vec3 twice_cross = trp_vec3_scale(trp_vec3_cross(axis, v), 2);
    return trp_vec3_add(trp_vec3_add(v, trp_vec3_scale(twice_cross, q.w)), trp_vec3_cross(axis, twice_cross));
}

static inline trp_quat trp_quat_axis_angle(trp_vec3 unit_axis, float radians)
{
    const trp_vec3 v = trp_vec3_scale(unit_axis, trp_sinf(radians / 2));
    return (trp_quat){v.x, v.y, v.z, trp_cosf(radians / 2)};
}

/* The shortest rotation that points `from` along `to`. */
static inline trp_quat trp_quat_between(trp_vec3 from, trp_vec3 to)
{
    const trp_vec3 a = trp_vec3_normalize(from);
    const trp_vec3 sum = trp_vec3_add(a, trp_vec3_normalize(to));
    const trp_vec3 halfway = trp_vec3_dot(sum, sum) > 1e-10F ? sum : trp_vec3_perpendicular(a);
    const trp_vec3 axis = trp_vec3_cross(a, halfway);
    return trp_quat_normalize((trp_quat){axis.x, axis.y, axis.z, trp_vec3_dot(a, halfway)});
}

/* q or -q, whichever is the nearer to `near_to`. */
static inline trp_quat trp_quat_align(trp_quat q, trp_quat near_to)
{
    return trp_quat_dot(q, near_to) < 0 ? trp_quat_scale(q, -1) : q;
}

/* The angle of the rotation between two unit quaternions, accurate near zero too. */
static inline float trp_quat_angle(trp_quat a, trp_quat b)
{
    const trp_quat chord = trp_quat_add(a, trp_quat_scale(trp_quat_align(b, a), -1));
    return 4 * trp_asinf(sqrtf(trp_quat_dot(chord, chord)) / 2);
}

/* Its axis times its angle. */
static inline trp_vec3 trp_rotation_vector(trp_quat q)
{
    const trp_vec3 axis = {q.x, q.y, q.z};
    const float sine = trp_vec3_length(axis);
    return sine > 0 ? trp_vec3_scale(axis, 2 * trp_atan2f(sine, q.w) / sine) : axis;
}

/* Always the short way round. Its weights, sin(t arc) / sin(arc), are summed as series in 1 - cos(arc). Each term is
 * under half the one before, and between neighbouring keys two are enough. */
static inline trp_quat trp_quat_slerp(trp_quat a, trp_quat b, float t)
{
    b = trp_quat_align(b, a);
    const float gap = TRP_MAX(1 - trp_quat_dot(a, b), 0), left = 1 - t;
    float of_a = left, of_b = t, term_a = left, term_b = t;
    for (uint32_t i = 1; i <= 24 && fabsf(term_a) + fabsf(term_b) > 1e-6F; i++) {
        const float factor = gap / (float)(i * (2 * i + 1));
        of_a += term_a *= ((float)(i * i) - left * left) * factor;
        of_b += term_b *= ((float)(i * i) - t * t) * factor;
    }
    return trp_quat_normalize(trp_quat_add(trp_quat_scale(a, of_a), trp_quat_scale(b, of_b)));
}

static inline bool trp_quat_is_finite(trp_quat q)
{
    return isfinite(q.x) && isfinite(q.y) && isfinite(q.z) && isfinite(q.w);
}

static inline bool trp_transform_is_finite(const trp_transform *t)
{
    return trp_vec3_is_finite(t->translation) && trp_quat_is_finite(t->rotation) && trp_vec3_is_finite(t->scale);
}

static inline trp_transform trp_transform_mix(const trp_transform *a, const trp_transform *b, float t)
{
    return (trp_transform){trp_vec3_lerp(a->translation, b->translation, t),
                           trp_quat_slerp(a->rotation, b->rotation, t), trp_vec3_lerp(a->scale, b->scale, t)};
}

static inline trp_vec3 trp_mat34_column(const trp_mat34 *a, uint32_t column)
{
    return (trp_vec3){a->m[0][column], a->m[1][column], a->m[2][column]};
}

static inline trp_mat34 trp_mat34_from_columns(trp_vec3 x, trp_vec3 y, trp_vec3 z, trp_vec3 origin)
{
    return (trp_mat34){{{x.x, y.x, z.x, origin.x}, {x.y, y.y, z.y, origin.y}, {x.z, y.z, z.z, origin.z}}};
}

static inline trp_mat34 trp_mat34_from_transform(const trp_transform *t)
{
    const float x = t->rotation.x, y = t->rotation.y, z = t->rotation.z, w = t->rotation.w;
    const trp_vec3 axis_x = {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)};
    const trp_vec3 axis_y = {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)};
    const trp_vec3 axis_z = {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)};
    return trp_mat34_from_columns(trp_vec3_scale(axis_x, t->scale.x), trp_vec3_scale(axis_y, t->scale.y),
                                  trp_vec3_scale(axis_z, t->scale.z), t->translation);
}

static inline trp_mat34 trp_mat34_mul(const trp_mat34 *a, const trp_mat34 *b)
{
    trp_mat34 product;
    for (uint32_t row = 0; row < 3; row++) {
        const float *r = a->m[row];
        for (uint32_t column = 0; column < 4; column++)
            product.m[row][column] = r[0] * b->m[0][column] + r[1] * b->m[1][column] + r[2] * b->m[2][column];
        product.m[row][3] += r[3];
    }
    return product;
}

static inline trp_vec3 trp_mat34_direction(const trp_mat34 *a, trp_vec3 v)
{
    return (trp_vec3){a->m[0][0] * v.x + a->m[0][1] * v.y + a->m[0][2] * v.z,
                      a->m[1][0] * v.x + a->m[1][1] * v.y + a->m[1][2] * v.z,
                      a->m[2][0] * v.x + a->m[2][1] * v.y + a->m[2][2] * v.z};
}

/* For a rotation, this undoes trp_mat34_direction. */
static inline trp_vec3 trp_mat34_transposed_direction(const trp_mat34 *a, trp_vec3 v)
{
    return (trp_vec3){trp_vec3_dot(trp_mat34_column(a, 0), v), trp_vec3_dot(trp_mat34_column(a, 1), v),
                      trp_vec3_dot(trp_mat34_column(a, 2), v)};
}

static inline trp_vec3 trp_mat34_point(const trp_mat34 *a, trp_vec3 p)
{
    return trp_vec3_add(trp_mat34_direction(a, p), trp_mat34_column(a, 3));
}

static inline float trp_mat34_determinant(const trp_mat34 *a)
{
    return trp_vec3_dot(trp_mat34_column(a, 0), trp_vec3_cross(trp_mat34_column(a, 1), trp_mat34_column(a, 2)));
}

static inline bool trp_mat34_is_finite(const trp_mat34 *a)
{
    return trp_all_finite(a->m[0], 4) && trp_all_finite(a->m[1], 4) && trp_all_finite(a->m[2], 4);
}

/* Returns false, and leaves *inverse alone, if the matrix has none. */
static inline bool trp_mat34_invert(const trp_mat34 *a, trp_mat34 *inverse)
{
    const float factor = 1 / trp_mat34_determinant(a);
    trp_mat34 result;
    for (uint32_t row = 0; row < 3; row++) {
        const trp_vec3 cofactors =
            trp_vec3_cross(trp_mat34_column(a, (row + 1) % 3), trp_mat34_column(a, (row + 2) % 3));
        const trp_vec3 r = trp_vec3_scale(cofactors, factor);
        result.m[row][0] = r.x;
        result.m[row][1] = r.y;
        result.m[row][2] = r.z;
        result.m[row][3] = -trp_vec3_dot(r, trp_mat34_column(a, 3));
    }
    if (!trp_mat34_is_finite(&result))
        return false;
    *inverse = result;
    return true;
}

/* The rotation that takes X, Y and Z to three orthonormal, right-handed axes. */
static inline trp_quat trp_quat_from_axes(trp_vec3 x, trp_vec3 y, trp_vec3 z)
{
    /* Each candidate is the quaternion times one of its own components; a large one is the most accurate. */
    if (x.x + y.y + z.z > 0)
        return trp_quat_normalize((trp_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    if (x.x > y.y && x.x > z.z)
        return trp_quat_normalize((trp_quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    if (y.y > z.z)
        return trp_quat_normalize((trp_quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    return trp_quat_normalize((trp_quat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

/* Exact for a matrix that does not shear, zero scales included. A mirror becomes a negative X scale. */
static inline trp_transform trp_mat34_decompose(const trp_mat34 *a)
{
    float scale[3];
    trp_vec3 axis[3];
    uint32_t longest = 0;
    for (uint32_t i = 0; i < 3; i++) {
        scale[i] = trp_vec3_length(trp_mat34_column(a, i));
        axis[i] = trp_vec3_normalize(trp_mat34_column(a, i));
        longest = scale[i] > scale[longest] ? i : longest;
    }
    if (trp_vec3_dot(axis[0], trp_vec3_cross(axis[1], axis[2])) < 0) {
        scale[0] = -scale[0];
        axis[0] = trp_vec3_scale(axis[0], -1);
    }
    /* Rebuild the frame from the longest axis, which also fills in any that a zero scale wiped out. */
    const uint32_t second = (longest + 1) % 3, third = (longest + 2) % 3;
    trp_vec3 normal = trp_vec3_normalize(trp_vec3_cross(axis[longest], axis[second]));
    if (trp_vec3_dot(normal, normal) == 0)
        normal = scale[third] != 0 ? axis[third] : trp_vec3_perpendicular(axis[longest]);
    axis[third] = normal;
    axis[second] = trp_vec3_cross(normal, axis[longest]);
    const trp_quat rotation = scale[longest] == 0 ? TRP_QUAT_IDENTITY : trp_quat_from_axes(axis[0], axis[1], axis[2]);
    return (trp_transform){trp_mat34_column(a, 3), rotation, {scale[0], scale[1], scale[2]}};
}

#endif
