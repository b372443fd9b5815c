// Quaternions (xyzw), transforms and 3x4 matrices. In a product, the right-hand side acts first.
#ifndef TRP_MATH_GLSL
#define TRP_MATH_GLSL

// Marks a global of which each thread has its own copy.
#ifndef TRP_PER_THREAD
#define TRP_PER_THREAD
#endif

// Scales, then rotates, then translates.
struct trp_transform {
    vec4 rotation;
    vec3 translation;
    vec3 scale;
};

// Three rows, each with the translation in w.
struct trp_mat34 {
    vec4 x;
    vec4 y;
    vec4 z;
};

#define TRP_QUAT_IDENTITY vec4(0.0, 0.0, 0.0, 1.0)

vec4 trp_quat_conjugate(vec4 q)
{
    return vec4(-q.xyz, q.w);
}

vec4 trp_quat_mul(vec4 a, vec4 b)
{
    return vec4(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

// sin(x) / x from x squared, for x up to a quarter turn.
float trp_sinc(float x2)
{
    return 1.0 + x2 * (-0.16666657 + x2 * (0.0083330251 + x2 * (-0.00019807419 + x2 * 2.6019031e-6)));
}

// The short way round, by polynomials: a GPU's own acos is neither fast nor accurate near 1.
vec4 trp_quat_slerp(vec4 a, vec4 b, float t)
{
    float cosine = dot(a, b);
    float x = 1.0 - abs(cosine);
    // The series of acos(1 - x) squared, with its last term enlarged so that it is exact at x = 1 too.
    float arc2 = x * (2.0 + x * (0.33333333 + x * (0.08888889 + x * (0.02857143 + x * (0.01015873 + x * 0.00644872)))));
    float s = 1.0 - t;
    float from_a = s * trp_sinc(s * s * arc2);
    float from_b = t * trp_sinc(t * t * arc2);
    return normalize(a * from_a + b * (cosine < 0.0 ? -from_b : from_b));
}

trp_transform trp_transform_mix(trp_transform a, trp_transform b, float t)
{
    trp_transform mixed;
    mixed.rotation = trp_quat_slerp(a.rotation, b.rotation, t);
    mixed.translation = mix(a.translation, b.translation, t);
    mixed.scale = mix(a.scale, b.scale, t);
    return mixed;
}

// A vector with no direction gives zero.
vec3 trp_direction(vec3 v)
{
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

trp_mat34 trp_mat34_from_rows(vec4 x, vec4 y, vec4 z)
{
    trp_mat34 m;
    m.x = x;
    m.y = y;
    m.z = z;
    return m;
}

trp_mat34 trp_mat34_identity()
{
    return trp_mat34_from_rows(vec4(1.0, 0.0, 0.0, 0.0), vec4(0.0, 1.0, 0.0, 0.0), vec4(0.0, 0.0, 1.0, 0.0));
}

trp_mat34 trp_mat34_from_transform(trp_transform t)
{
    vec4 q = t.rotation;
    vec3 twice = q.xyz + q.xyz;
    vec3 squares = twice * q.xyz;
    vec3 pairs = twice.yzx * q.zxy;
    vec3 turns = twice * q.w;
    vec3 x = vec3(1.0 - squares.y - squares.z, pairs.z - turns.z, pairs.y + turns.y);
    vec3 y = vec3(pairs.z + turns.z, 1.0 - squares.x - squares.z, pairs.x - turns.x);
    vec3 z = vec3(pairs.y - turns.y, pairs.x + turns.x, 1.0 - squares.x - squares.y);
    return trp_mat34_from_rows(vec4(x * t.scale, t.translation.x), vec4(y * t.scale, t.translation.y),
                               vec4(z * t.scale, t.translation.z));
}

vec4 trp_row_times_mat34(vec4 row, trp_mat34 m)
{
    vec4 product = row.x * m.x + row.y * m.y + row.z * m.z;
    return vec4(product.xyz, product.w + row.w);
}

trp_mat34 trp_mat34_mul(trp_mat34 a, trp_mat34 b)
{
    return trp_mat34_from_rows(trp_row_times_mat34(a.x, b), trp_row_times_mat34(a.y, b), trp_row_times_mat34(a.z, b));
}

trp_mat34 trp_mat34_scaled(trp_mat34 m, float factor)
{
    return trp_mat34_from_rows(m.x * factor, m.y * factor, m.z * factor);
}

trp_mat34 trp_mat34_add_scaled(trp_mat34 sum, trp_mat34 m, float factor)
{
    return trp_mat34_from_rows(sum.x + m.x * factor, sum.y + m.y * factor, sum.z + m.z * factor);
}

vec3 trp_mat34_origin(trp_mat34 m)
{
    return vec3(m.x.w, m.y.w, m.z.w);
}

vec3 trp_mat34_direction(trp_mat34 m, vec3 v)
{
    return vec3(dot(m.x.xyz, v), dot(m.y.xyz, v), dot(m.z.xyz, v));
}

vec3 trp_mat34_point(trp_mat34 m, vec3 p)
{
    return trp_mat34_direction(m, p) + trp_mat34_origin(m);
}

// -1 for a matrix that mirrors, and otherwise 1.
float trp_mat34_handedness(trp_mat34 m)
{
    return dot(m.x.xyz, cross(m.y.xyz, m.z.xyz)) < 0.0 ? -1.0 : 1.0;
}

// By the cofactors, which keep a normal at right angles to a stretched surface. The result has unit length.
vec3 trp_mat34_normal(trp_mat34 m, vec3 n)
{
    vec3 turned =
        vec3(dot(cross(m.y.xyz, m.z.xyz), n), dot(cross(m.z.xyz, m.x.xyz), n), dot(cross(m.x.xyz, m.y.xyz), n));
    return trp_direction(turned) * trp_mat34_handedness(m);
}

#endif
