// Reads what a crowd left in each pixel with TRP_DRAW_SURFACES. Define this first:
//   TRP_SURFACES(cell)  reads one uvec4 of trp_crowd_surface_buffer
//
// The buffer starts with 16 cells for each view:
//   0     x, y, width and height of its rectangle
//   1     the first cell of its planes; whether its depth is reversed; the start and the span of its depth range
//   2     the eye, or with w = 0 the direction towards it
//   3-6   rows that take a place in the rectangle and a reversed depth into the world
//   7-10  the same for the previous camera
//   11    the first cell of its tiles, and how many are in a row. Each has a word: 1 if it has a surface, or 0.
// A view has a plane for each of these, in which its pixels follow one another. An empty pixel then costs one word to
// clear or read, and a field that goes unused costs nothing. Four planes have a word for a pixel:
//   reversed depth, or 0 if the pixel is empty
//   the previous reversed depth
//   u
//   v
// and then three have a cell:
//   octahedral normal; motion x; motion y; the square roots of specular, and gloss, a byte each
//   red and green as halves; blue, and mesh; emissive as RGB9E5; character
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

uint trp_surface_word(uint first_cell, uint index)
{
    return TRP_SURFACES(first_cell + (index >> 2u))[index & 3u];
}

// For a pass that covers only the tiles that have a surface. Gives the first corner and the size of one, in pixels along
// gl_FragCoord's axes, or zeros if it is empty or past the view's last. They are 32 pixels square, and go row by row.
vec4 trp_surface_tile(uint view, uint tile)
{
    uvec4 rectangle = TRP_SURFACES(16u * view), tiles = TRP_SURFACES(16u * view + 11u);
    if (tile >= tiles.y * ((rectangle.w + 31u) >> 5u))
        return vec4(0.0, 0.0, 0.0, 0.0);
    uvec2 corner = 32u * uvec2(tile % tiles.y, tile / tiles.y);
    vec4 covered = vec4(ivec2(rectangle.xy + corner), min(rectangle.zw - corner, 32u));
    return covered * float(trp_surface_word(tiles.x, tile));
}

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
    uint index = place.y * rectangle.z + place.x, plane = (rectangle.z * rectangle.w + 3u) >> 2u; // of words, in cells
    uint held = trp_surface_word(target.x, index);
    if (held == 0u)
        return false;
    float reversed_depth = uintBitsToFloat(held);
    uint cell = target.x + 4u * plane + index;
    uvec4 shape = TRP_SURFACES(cell), paint = TRP_SURFACES(cell + 4u * plane);

    surface.character = paint.w;
    surface.mesh = paint.y >> 16u;
    surface.depth = uintBitsToFloat(target.z) +
                    uintBitsToFloat(target.w) * (target.y != 0u ? reversed_depth : 1.0 - reversed_depth);
    surface.motion = uintBitsToFloat(shape.yz);
    surface.position = trp_surface_unproject(header + 3u, vec2(place) + 0.5, reversed_depth);
    surface.previous_position = trp_surface_unproject(header + 7u, vec2(place) + 0.5 - surface.motion,
                                                      uintBitsToFloat(trp_surface_word(target.x + plane, index)));
    surface.normal = trp_surface_normal(shape.x);
    vec4 eye = uintBitsToFloat(TRP_SURFACES(header + 2u));
    surface.to_eye = normalize(eye.xyz - surface.position * eye.w);

    // A half's bits, moved to where a float has them, are short of its value by 2 to the 112.
    surface.base_color = uintBitsToFloat(uvec3(paint.x & 0xFFFFu, paint.x >> 16u, paint.y & 0xFFFFu) << 13u) * exp2(112.0);
    vec4 bytes = vec4(uvec4(shape.w, shape.w >> 8u, shape.w >> 16u, shape.w >> 24u) & 0xFFu) * (1.0 / 255.0);
    surface.uv = uintBitsToFloat(uvec2(trp_surface_word(target.x + 2u * plane, index),
                                       trp_surface_word(target.x + 3u * plane, index)));
    surface.specular = bytes.xyz * bytes.xyz;
    surface.gloss = bytes.w;
    surface.emissive = vec3(uvec3(paint.z, paint.z >> 9u, paint.z >> 18u) & 0x1FFu) * exp2(float(paint.z >> 27u) - 24.0);
    surface.values = uintBitsToFloat(TRP_SURFACES(cell + 8u * plane));
    return true;
}

#endif
