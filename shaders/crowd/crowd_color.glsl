// A shaded pixel's colour in one word: eight bits a channel, or for linear output nine with a shared exponent.
#include "crowd_common.glsl"

uint pack_color(vec3 color)
{
    if ((frame.flags & FRAME_LINEAR_OUTPUT) == 0u)
        return packUnorm4x8(vec4(color, 1.0));
    vec3 held = clamp(color, 0.0, 65000.0);
    int exponent;
    frexp(max(max(held.r, held.g), max(held.b, 2e-5)), exponent);
    uvec3 digits = min(uvec3(held * exp2(float(9 - exponent)) + 0.5), 511u);
    return digits.r | digits.g << 9u | digits.b << 18u | uint(exponent + 15) << 27u;
}

vec4 unpack_color(uint word)
{
    if ((frame.flags & FRAME_LINEAR_OUTPUT) == 0u)
        return unpackUnorm4x8(word);
    return vec4(vec3(uvec3(word, word >> 9u, word >> 18u) & 511u) * exp2(float(word >> 27u) - 24.0), 1.0);
}
