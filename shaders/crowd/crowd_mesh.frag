// The hardware path's pixels. job.x is the material.
#if DEPTH_ONLY && !CUTOUT
void main()
{
}
#else

#include "crowd_surface.glsl"

in varyings
{
    vec3 position;
    vec3 normal;
    vec4 tangent;
    vec4 color;
    vec2 uv;
    flat uvec4 appearance;
    flat uint mesh;
#if CUTOUT
    flat float winding;
#endif
}
inputs;

layout(location = 0) out vec4 color;

// A crowd is not sorted, so a blended material shows as a 4 x 4 ordered dither.
float alpha_threshold()
{
    if ((material_flags(job.x) & MATERIAL_MASKED) != 0u)
        return model_floats(material_cell(job.x) + 3u).y;
    uvec2 pixel = uvec2(gl_FragCoord.xy);
    uint mixed = pixel.x ^ pixel.y;
    return (float((mixed & 1u) << 3u | (pixel.y & 1u) << 2u | (mixed & 2u) | (pixel.y & 2u) >> 1u) + 0.5) / 16.0;
}

void main()
{
    fragment f = fragment(inputs.position, inputs.normal, inputs.tangent, inputs.color, inputs.uv, dFdx(inputs.uv),
                          dFdy(inputs.uv), gl_FragCoord.xy, gl_FrontFacing, job.x, inputs.mesh, inputs.appearance);
    vec4 base_color = base_color_of(f);
#if CUTOUT
    uint flags = material_flags(job.x);
    f.front_facing = gl_FrontFacing != ((flags & MATERIAL_FLIPS) != 0u && inputs.winding < 0.0);
    if (!f.front_facing && (flags & MATERIAL_DOUBLE_SIDED) == 0u)
        discard;
    if ((flags & (MATERIAL_MASKED | MATERIAL_DITHERED)) != 0u && base_color.a < alpha_threshold())
        discard;
#endif
#if !DEPTH_ONLY
    color = vec4(shade_fragment(f, base_color.rgb), 1.0);
#endif
}

#include "host"
#endif
