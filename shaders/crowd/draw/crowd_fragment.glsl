// The start of the hardware path's pixels. job.x is the material.
#include "crowd_surface.glsl"

#define VARYING in
#include "crowd_varyings.glsl"

// A crowd is not sorted, so a blended material shows as a 4 x 4 ordered dither.
float alpha_threshold(uvec2 pixel)
{
    if ((material_flags(job.x) & MATERIAL_MASKED) != 0u)
        return model_floats(material_cell(job.x) + 3u).y;
    if (TOP_ROW_FIRST) // so that the pattern is the same way up on every API
        pixel.y = frame.view.viewport_y + frame.view.height - 1u - pixel.y;
    uint mixed = pixel.x ^ pixel.y;
    return (float((mixed & 1u) << 3u | (pixel.y & 1u) << 2u | (mixed & 2u) | (pixel.y & 2u) >> 1u) + 0.5) / 16.0;
}

// `pixel` is its place in the host's target.
fragment this_fragment(vec2 pixel)
{
    bool is_inside_out = CUTOUT != 0u && (material_flags(job.x) & MATERIAL_FLIPS) != 0u && varying_part.y != 0u;
    return fragment(varying_position, varying_normal, varying_tangent, varying_color, varying_uv, dFdx(varying_uv),
                    dFdy(varying_uv), pixel, gl_FrontFacing != is_inside_out, job.x, varying_part.x, varying_appearance);
}

// As the compute rasteriser's buffer holds it, where 0 is an empty pixel.
uint pixel_depth_of(fragment f)
{
    float reversed_depth = dot(frame.view.reversed_depth_row, vec4(f.position, 1.0)) * gl_FragCoord.w;
    return max(floatBitsToUint(clamp(reversed_depth, 0.0, 1.0)) & ~PIXEL_UNSHADED, 4u);
}

bool is_cut_out(fragment f, float alpha)
{
    uint flags = material_flags(job.x);
    if (!f.front_facing && (flags & MATERIAL_DOUBLE_SIDED) == 0u)
        return true;
    return (flags & (MATERIAL_MASKED | MATERIAL_DITHERED)) != 0u && alpha < alpha_threshold(uvec2(f.pixel));
}
