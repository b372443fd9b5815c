// PLAIN leaves out smoothing, blending between cells, cutouts and linear output.
#include "sprite_common.glsl"

layout(std430, binding = SPRITE_BINDING_QUADS) readonly buffer quad_block { sprite_quad quads[]; };

out vec2 texel;
flat out vec4 limits; // the middles of the frame's first and last texels
flat out vec4 tint;   // premultiplied, with an alpha of 0 if it is additive
#ifndef PLAIN
flat out vec4 straight_tint;
flat out vec4 softness;
flat out vec3 to_next; // in texels, and then that cell's share
#endif

void main()
{
    uint place = uint(gl_InstanceID) * SPRITES_PER_INSTANCE + uint(gl_VertexID) / 4u;
    sprite_quad quad = quads[min(place, view.count - 1u)];
    vec2 first = vec2(unpack_pair(quad.first)), size = vec2(unpack_pair(quad.size));
    // The rest of the last instance collapses to points.
    vec2 corner = place < view.count ? vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) : vec2(0.0);
    vec4 color = unpackUnorm4x8(quad.tint);
#ifdef PLAIN
    vec2 offset = corner * size;
#else
    vec4 margins = soft_margins(quad.soft_sides);
    vec2 offset = mix(-margins.xy, size + margins.zw, corner);
    straight_tint = color;
    softness = 2.0 * margins;
    to_next = vec3(vec2(unpack_pair(quad.next)) - first, quad.blend);
#endif
    texel = first + offset;
    limits = vec4(first + 0.5, first + size - 0.5);
    tint = vec4(color.rgb * color.a, quad.additive != 0u ? 0.0 : color.a);
    gl_Position = view.world_to_clip * vec4(quad.origin + quad.along_u * offset.x + quad.along_v * offset.y, 1.0);
}
