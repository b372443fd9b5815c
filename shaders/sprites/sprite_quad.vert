// PLAIN leaves out smoothing, blending between cells, cutouts and linear output.
#include "sprite_common.glsl"

layout(std430, binding = SPRITE_BINDING_QUADS) readonly buffer quad_block { sprite_quad quads[]; };

// These stay packed: with small sprites, setting up each further number costs more than unpacking it in every pixel.
layout(location = 0) out vec2 texel;
layout(location = 1) flat out uvec2 limits;  // the frame's first and last texels
layout(location = 2) flat out uint tint;     // if PLAIN, premultiplied, and with an alpha of 0 if it is additive
layout(location = 3) flat out uvec2 details; // the quad's `next` and `style`

void main()
{
    uint place = uint(INSTANCE_INDEX) * SPRITES_PER_INSTANCE + uint(VERTEX_INDEX) / 4u;
    sprite_quad quad = quads[min(place, view.count - 1u)];
    vec2 size = vec2(unpack_pair(quad.size));
    // The rest of the last instance collapses to points.
    vec2 corner = place < view.count ? vec2(VERTEX_INDEX & 1, VERTEX_INDEX >> 1 & 1) : vec2(0.0);
    vec2 offset = corner * size;
    if (PLAIN != 0u) {
        vec4 color = unpackUnorm4x8(quad.tint);
        tint = packUnorm4x8(vec4(color.rgb * color.a, (quad.style & STYLE_ADDITIVE) != 0u ? 0.0 : color.a));
    } else {
        vec4 margins = 0.5 * soft_sides(quad.style); // as far as smoothing reaches
        offset = mix(-margins.xy, size + margins.zw, corner);
        tint = quad.tint;
    }
    details = uvec2(quad.next, quad.style);
    texel = vec2(unpack_pair(quad.first)) + offset;
    limits = uvec2(quad.first, quad.first + quad.size - pack_pair(uvec2(1u)));
    gl_Position = view.world_to_clip * vec4(quad.origin + quad.along_u * offset.x + quad.along_v * offset.y, 1.0);
}
