/* Vectors and quaternions for a pack of springs, four at a time. Every processor gets the same bits. */
#ifndef TRP_POSE_BODY_PACK_MATH_H
#define TRP_POSE_BODY_PACK_MATH_H

#include <math.h>

#include "pose/body/springs.h"

#define TRP_WIDE_EXACT
#if !TRP_HAS_VECTORS
#define TRP_WIDE_PLAIN
#endif
#include "base/simd4.h"

typedef struct vectors {
    trp_quad x, y, z;
} vectors;

typedef struct rotations {
    vectors axis;
    trp_quad w;
} rotations;

TRP_VECTOR vectors load(const trp_pack_vec3 *v)
{
    return (vectors){trp_quad_load(v->x), trp_quad_load(v->y), trp_quad_load(v->z)};
}

TRP_VECTOR void store(trp_pack_vec3 *to, vectors v)
{
    trp_quad_store(to->x, v.x);
    trp_quad_store(to->y, v.y);
    trp_quad_store(to->z, v.z);
}

TRP_VECTOR vectors splat(trp_vec3 v)
{
    return (vectors){trp_quad_splat(v.x), trp_quad_splat(v.y), trp_quad_splat(v.z)};
}

TRP_VECTOR vectors add(vectors a, vectors b)
{
    return (vectors){trp_quad_add(a.x, b.x), trp_quad_add(a.y, b.y), trp_quad_add(a.z, b.z)};
}

TRP_VECTOR vectors subtract(vectors a, vectors b)
{
    return (vectors){trp_quad_sub(a.x, b.x), trp_quad_sub(a.y, b.y), trp_quad_sub(a.z, b.z)};
}

TRP_VECTOR vectors times(vectors v, trp_quad factor)
{
    return (vectors){trp_quad_mul(v.x, factor), trp_quad_mul(v.y, factor), trp_quad_mul(v.z, factor)};
}

TRP_VECTOR vectors between(vectors a, vectors b, float t)
{
    return add(a, times(subtract(b, a), trp_quad_splat(t)));
}

TRP_VECTOR trp_quad dot(vectors a, vectors b)
{
    return trp_quad_madd(a.z, b.z, trp_quad_madd(a.y, b.y, trp_quad_mul(a.x, b.x)));
}

TRP_VECTOR vectors cross(vectors a, vectors b)
{
    return (vectors){trp_quad_nmadd(a.z, b.y, trp_quad_mul(a.y, b.z)), trp_quad_nmadd(a.x, b.z, trp_quad_mul(a.z, b.x)),
                     trp_quad_nmadd(a.y, b.x, trp_quad_mul(a.x, b.y))};
}

/* The greater of a and 0. */
TRP_VECTOR trp_quad positive_part(trp_quad a)
{
    const trp_quad size = trp_quad_xor(a, trp_quad_and(a, trp_quad_splat(-0.0F)));
    return trp_quad_mul(trp_quad_add(a, size), trp_quad_splat(0.5F));
}

TRP_VECTOR trp_quad is_above(trp_quad a, trp_quad b)
{
    return trp_quad_differs(positive_part(trp_quad_sub(a, b)), trp_quad_splat(0));
}

TRP_VECTOR vectors choose(trp_quad mask, vectors a, vectors b)
{
    return (vectors){trp_quad_select(mask, a.x, b.x), trp_quad_select(mask, a.y, b.y), trp_quad_select(mask, a.z, b.z)};
}

/* With a little added, so that a vector with no direction stays zero. */
TRP_VECTOR trp_quad inverse_root(trp_quad squared)
{
    return trp_quad_div(trp_quad_splat(1), trp_quad_sqrt(trp_quad_add(squared, trp_quad_splat(1e-30F))));
}

TRP_VECTOR vectors normalized(vectors v)
{
    return times(v, inverse_root(dot(v, v)));
}

TRP_VECTOR vectors rotate(rotations q, vectors v)
{
    const vectors once = cross(q.axis, v), twice = add(once, once);
    return add(add(v, times(twice, q.w)), cross(q.axis, twice));
}

TRP_VECTOR rotations product(rotations a, rotations b)
{
    return (rotations){add(add(times(b.axis, a.w), times(a.axis, b.w)), cross(a.axis, b.axis)),
                       trp_quad_sub(trp_quad_mul(a.w, b.w), dot(a.axis, b.axis))};
}

/* The shortest turn between two unit vectors, and none between opposite ones. */
TRP_VECTOR rotations turn_between(vectors from, vectors to)
{
    const vectors axis = cross(from, to);
    const trp_quad w = trp_quad_add(dot(from, to), trp_quad_splat(1 + 1e-6F));
    const trp_quad factor = inverse_root(trp_quad_madd(w, w, dot(axis, axis)));
    return (rotations){times(axis, factor), trp_quad_mul(w, factor)};
}

#endif
