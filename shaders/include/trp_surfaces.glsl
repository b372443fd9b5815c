// Reads what a crowd left in each pixel with TRP_DRAW_SURFACES. Define this first:
//   TRP_SURFACES(cell)  reads one uvec4 of trp_crowd_surface_buffer
//
// The buffer starts with 16 cells for each view:
//   0     x, y, width and height of its rectangle
//   1     the first cell of its planes; whether its depth is reversed; the start and the span of its depth range
//   2     the eye, or with w = 0 the direction towards it
//   3-6   rows that take a place in the rectangle and a reversed depth into the world
//   7-10  the same for the previous camera
// A view has two planes, each with two cells for every pixel. The first has all that most G-buffers take.
//   reversed depth, or 0 if the pixel is empty; octahedral normal; motion x; motion y
//   red and green as halves; blue, and mesh; the square roots of specular, and gloss, a byte each; emissive as RGB9E5
// and
//   character; the previous reversed depth; u; v
//   values
#ifndef TRP_SURFACES_GLSL
#define TRP_SURFACES_GLSL

// In world space, with linear colours.
struct trp_surface {
    uint character;
    uint mesh;
    float depth; // for gl_FragDepth
    vec3 position;
    vec3 previous_position;
    vec2 motion; // in pixels along gl_FragCoord's axes, from where it was to where it is, without the jitter
    vec3 normal; // of unit length, with the normal map applied
    vec3 to_eye; // of unit length
    vec2 uv;
    vec3 base_color; // with the maps, the vertex colour and the tint applied
    vec3 specular;
    float gloss;
    vec3 emissive;
    vec4 values; // from trp_crowd_set_values
};

vec3 trp_surface_unproject(uint cell, vec2 place, float reversed_depth)
{
    vec4 given = vec4(place, reversed_depth, 1.0);
    return vec3(dot(uintBitsToFloat(TRP_SURFACES(cell)), given), dot(uintBitsToFloat(TRP_SURFACES(cell + 1u)), given),
                dot(uintBitsToFloat(TRP_SURFACES(cell + 2u)), given)) /
           dot(uintBitsToFloat(TRP_SURFACES(cell + 3u)), given);
}

vec3 trp_surface_normal(uint word)
{
    vec2 across = vec2(uvec2(word & 0xFFFFu, word >> 16u)) * (1.0 / 32767.0) - 1.0;
    float z = 1.0 - abs(across.x) - abs(across.y);
    return normalize(vec3(across + vec2(sign(across)) * min(z, 0.0), z));
}

// False, with `surface` meaningless, where no character is. `pixel` is gl_FragCoord.xy, and `view` is 0 for a draw that
// had one camera. A compiler drops the work for the fields that go unused.
bool trp_read_surface(uint view, vec2 pixel, out trp_surface surface)
{
    uint header = 16u * view;
    uvec4 rectangle = TRP_SURFACES(header), target = TRP_SURFACES(header + 1u);
    uvec2 place = uvec2(pixel) - rectangle.xy;
    if (place.x >= rectangle.z || place.y >= rectangle.w)
        return false;
    uint cell = target.x + 2u * (place.y * rectangle.z + place.x), second = cell + 2u * rectangle.z * rectangle.w;
    uvec4 shape = TRP_SURFACES(cell);
    if (shape.x == 0u)
        return false;
    uvec4 paint = TRP_SURFACES(cell + 1u), source = TRP_SURFACES(second);

    float reversed_depth = uintBitsToFloat(shape.x);
    surface.character = source.x;
    surface.mesh = paint.y >> 16u;
    surface.depth = uintBitsToFloat(target.z) +
                    uintBitsToFloat(target.w) * (target.y != 0u ? reversed_depth : 1.0 - reversed_depth);
    surface.motion = uintBitsToFloat(shape.zw);
    surface.position = trp_surface_unproject(header + 3u, vec2(place) + 0.5, reversed_depth);
    surface.previous_position =
        trp_surface_unproject(header + 7u, vec2(place) + 0.5 - surface.motion, uintBitsToFloat(source.y));
    surface.normal = trp_surface_normal(shape.y);
    vec4 eye = uintBitsToFloat(TRP_SURFACES(header + 2u));
    surface.to_eye = normalize(eye.xyz - surface.position * eye.w);

    // A half's bits, moved to where a float has them, are short of its value by 2 to the 112.
    surface.base_color = uintBitsToFloat(uvec3(paint.x & 0xFFFFu, paint.x >> 16u, paint.y & 0xFFFFu) << 13u) * exp2(112.0);
    vec4 bytes = vec4(uvec4(paint.z, paint.z >> 8u, paint.z >> 16u, paint.z >> 24u) & 0xFFu) * (1.0 / 255.0);
    surface.uv = uintBitsToFloat(source.zw);
    surface.specular = bytes.xyz * bytes.xyz;
    surface.gloss = bytes.w;
    surface.emissive = vec3(uvec3(paint.w, paint.w >> 9u, paint.w >> 18u) & 0x1FFu) * exp2(float(paint.w >> 27u) - 24.0);
    surface.values = uintBitsToFloat(TRP_SURFACES(second + 1u));
    return true;
}

#endif
