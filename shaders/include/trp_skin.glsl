// Skinning. Define TRP_PALETTE(cell) first, to read one vec4 of a buffer of palettes. A matrix takes three cells, and
// `first_cell` is where a character's first matrix starts. Weights come heaviest first.
#ifndef TRP_SKIN_GLSL
#define TRP_SKIN_GLSL

#include "trp_math.glsl"

trp_mat34 trp_palette_matrix(uint first_cell, uint index)
{
    uint cell = first_cell + 3u * index;
    return trp_mat34_from_rows(TRP_PALETTE(cell), TRP_PALETTE(cell + 1u), TRP_PALETTE(cell + 2u));
}

// For more than four weights, add the results for each four.
trp_mat34 trp_skin_matrix(uint first_cell, uvec4 indices, vec4 weights)
{
    trp_mat34 sum = trp_mat34_scaled(trp_palette_matrix(first_cell, indices.x), weights.x);
    if (weights.y > 0.0)
        sum = trp_mat34_add_scaled(sum, trp_palette_matrix(first_cell, indices.y), weights.y);
    if (weights.z > 0.0)
        sum = trp_mat34_add_scaled(sum, trp_palette_matrix(first_cell, indices.z), weights.z);
    if (weights.w > 0.0)
        sum = trp_mat34_add_scaled(sum, trp_palette_matrix(first_cell, indices.w), weights.w);
    return sum;
}

// The rotation that takes X, Y and Z to three orthonormal, right-handed axes.
vec4 trp_quat_from_axes(vec3 x, vec3 y, vec3 z)
{
    if (x.x + y.y + z.z > 0.0)
        return normalize(vec4(y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z));
    if (x.x > y.y && x.x > z.z)
        return normalize(vec4(1.0 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y));
    if (y.y > z.z)
        return normalize(vec4(x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y, z.x - x.z));
    return normalize(vec4(z.x + x.z, y.z + z.y, 1.0 - x.x - y.y + z.z, x.y - y.x));
}

// Makes a frame orthonormal, keeping its first axis.
void trp_square_axes(vec3 first, inout vec3 second, inout vec3 third)
{
    vec3 normal = trp_direction(cross(first, second));
    if (dot(normal, normal) > 0.5)
        third = normal;
    else if (dot(third, third) < 0.5)
        third = trp_direction(abs(first.x) > abs(first.z) ? vec3(-first.y, first.x, 0.0)
                                                          : vec3(0.0, -first.z, first.y));
    second = cross(third, first);
}

// Exact for a matrix that does not shear. A mirror becomes a negative X scale.
trp_transform trp_mat34_decompose(trp_mat34 m)
{
    vec3 x = vec3(m.x.x, m.y.x, m.z.x);
    vec3 y = vec3(m.x.y, m.y.y, m.z.y);
    vec3 z = vec3(m.x.z, m.y.z, m.z.z);
    vec3 size = vec3(length(x), length(y), length(z));
    float handedness = trp_mat34_handedness(m);
    x = trp_direction(x) * handedness;
    y = trp_direction(y);
    z = trp_direction(z);
    if (size.x >= size.y && size.x >= size.z)
        trp_square_axes(x, y, z);
    else if (size.y >= size.z)
        trp_square_axes(y, z, x);
    else
        trp_square_axes(z, x, y);

    trp_transform parts;
    parts.rotation = trp_quat_from_axes(x, y, z);
    parts.translation = trp_mat34_origin(m);
    parts.scale = vec3(size.x * handedness, size.y, size.z);
    return parts;
}

// A sum of dual quaternions. Scales are blended apart and applied first, since those hold only a rigid motion.
struct trp_dual_sum {
    vec4 heaviest;
    vec4 real;
    vec4 dual;
    vec3 scale;
};

trp_dual_sum trp_dual_begin()
{
    trp_dual_sum sum;
    sum.heaviest = vec4(0.0, 0.0, 0.0, 0.0);
    sum.real = sum.heaviest;
    sum.dual = sum.heaviest;
    sum.scale = sum.heaviest.xyz;
    return sum;
}

void trp_dual_add(inout trp_dual_sum sum, uint first_cell, uvec4 indices, vec4 weights)
{
    for (uint i = 0u; i < 4u; i++) {
        if (weights[i] > 0.0) {
            trp_transform parts = trp_mat34_decompose(trp_palette_matrix(first_cell, indices[i]));
            if (dot(sum.heaviest, sum.heaviest) == 0.0)
                sum.heaviest = parts.rotation;
            vec4 rotation = parts.rotation * (dot(parts.rotation, sum.heaviest) < 0.0 ? -weights[i] : weights[i]);
            sum.real += rotation;
            sum.dual += trp_quat_mul(vec4(parts.translation, 0.0), rotation);
            sum.scale += parts.scale * weights[i];
        }
    }
}

trp_mat34 trp_dual_matrix(trp_dual_sum sum)
{
    float norm = max(dot(sum.real, sum.real), 1e-20);
    trp_transform blended;
    blended.rotation = sum.real * inversesqrt(norm);
    blended.translation = trp_quat_mul(sum.dual, trp_quat_conjugate(sum.real)).xyz / norm;
    blended.scale = sum.scale;
    return trp_mat34_from_transform(blended);
}

#endif
