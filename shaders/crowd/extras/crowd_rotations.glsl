// Rotations as src/base/math3d.h has them, for modifiers and eases.
#include "trp_math.glsl"

const float PI = 3.14159265;

vec3 rotate(vec4 q, vec3 v)
{
    vec3 twice_cross = 2.0 * cross(q.xyz, v);
    return v + q.w * twice_cross + cross(q.xyz, twice_cross);
}

// One with no direction gives the identity.
vec4 unit_rotation(vec4 q)
{
    return dot(q, q) > 1e-30 ? normalize(q) : TRP_QUAT_IDENTITY;
}

// The angle of a unit quaternion, by halving it until a short series will do: a GPU's own atan is too rough.
float angle_of(vec4 q)
{
    float t = length(q.xyz) / (1.0 + q.w);
    t /= 1.0 + sqrt(1.0 + t * t);
    t /= 1.0 + sqrt(1.0 + t * t);
    float s = t * t;
    return 16.0 * t * (1.0 - s * (1.0 / 3.0 - s * (1.0 / 5.0 - s * (1.0 / 7.0 - s * (1.0 / 9.0 - s / 11.0)))));
}

vec3 perpendicular(vec3 v)
{
    return trp_direction(abs(v.x) > abs(v.z) ? vec3(-v.y, v.x, 0.0) : vec3(0.0, -v.z, v.y));
}

// The part of v that is at right angles to a unit axis.
vec3 across(vec3 v, vec3 axis)
{
    return v - axis * dot(v, axis);
}

// The shortest rotation that points `from` along `to`, or none if either is zero. The second step keeps it accurate for
// directions that are nearly opposite.
vec4 swing(vec3 from, vec3 to)
{
    vec3 a = trp_direction(from), b = trp_direction(to);
    if (dot(a, a) * dot(b, b) < 0.5)
        return TRP_QUAT_IDENTITY;
    vec3 halfway = dot(a + b, a + b) > 1e-10 ? a + b : perpendicular(a);
    vec4 rough = unit_rotation(vec4(cross(a, halfway), dot(a, halfway)));
    a = rotate(rough, a);
    return trp_quat_mul(unit_rotation(vec4(cross(a, b), 1.0 + dot(a, b))), rough);
}

vec3 transform_direction(trp_transform t, vec3 v)
{
    return rotate(t.rotation, t.scale * v);
}

bool has_no_inverse(trp_transform t)
{
    return any(equal(t.scale, vec3(0.0)));
}

vec3 untransform_direction(trp_transform t, vec3 v)
{
    return rotate(trp_quat_conjugate(t.rotation), v) / t.scale;
}

float volume_of(trp_mat34 m)
{
    return dot(m.x.xyz, cross(m.y.xyz, m.z.xyz));
}

vec3 undo_direction(trp_mat34 m, vec3 v)
{
    return (cross(m.y.xyz, m.z.xyz) * v.x + cross(m.z.xyz, m.x.xyz) * v.y + cross(m.x.xyz, m.y.xyz) * v.z) / volume_of(m);
}
