#version 450
#extension GL_GOOGLE_include_directive : require
// Puts the whole crowd into the G-buffer. This is all the shader code that a host needs for Troupe.
#include "gbuffer.glsl"

layout(std430, binding = 0) readonly restrict buffer surface_block
{
    uvec4 surfaces[];
};

#define TRP_SURFACES(cell) surfaces[cell]
#include "trp_surfaces.glsl"

void main()
{
    trp_surface surface;
    if (!trp_read_surface(0u, gl_FragCoord.xy, surface))
        discard;
    albedo = vec4(surface.base_color, surface.values.x);
    normal = vec4(surface.normal, surface.gloss);
    motion = surface.motion;
    owner = uvec2(surface.character + 1u, surface.mesh);
    gl_FragDepth = surface.depth;
}
