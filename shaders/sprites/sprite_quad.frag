// The atlas has straight alpha and its frames may touch, so filtering is done here: only within the frame, and on
// premultiplied colours, which keeps the colour of clear pixels out of the edges.
#include "sprite_common.glsl"

DECLARE_MAP(0, atlas);

layout(location = 0) in vec2 texel;
layout(location = 1) flat in uvec2 limits;
layout(location = 2) flat in uint tint;
layout(location = 3) flat in uvec2 details;
layout(location = 0) out vec4 result;

vec4 premultiplied(ivec2 place)
{
    vec4 color = texelFetch(MAP(atlas), place, 0);
    return vec4(color.rgb * color.a, color.a);
}

ivec2 nearest_texel()
{
    return clamp(ivec2(texel), ivec2(unpack_pair(limits.x)), ivec2(unpack_pair(limits.y)));
}

vec4 filtered(ivec2 shift)
{
    if ((view.flags & SPRITES_SMOOTH) == 0u)
        return premultiplied(nearest_texel() + shift);
    ivec2 last = ivec2(unpack_pair(limits.y));
    vec2 inside = clamp(texel - 0.5, vec2(unpack_pair(limits.x)), vec2(last));
    vec2 share = fract(inside);
    ivec4 box = ivec4(inside, min(ivec2(inside) + 1, last)) + shift.xyxy;
    return mix(mix(premultiplied(box.xy), premultiplied(box.zy), share.x),
               mix(premultiplied(box.xw), premultiplied(box.zw), share.x), share.y);
}

// A trimmed side fades as it would have into the clear pixels that were there.
float edge_fade(uint style)
{
    vec4 beyond = vec4(vec2(unpack_pair(limits.x)) + 0.5 - texel, texel - 0.5 - vec2(unpack_pair(limits.y)));
    vec4 fades = 1.0 - soft_sides(style) * clamp(beyond, 0.0, 1.0);
    return fades.x * fades.y * fades.z * fades.w;
}

vec3 srgb_to_linear(vec3 color)
{
    return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), greaterThan(color, vec3(0.04045)));
}

void main()
{
    if (PLAIN != 0u) {
        result = premultiplied(nearest_texel()) * unpackUnorm4x8(tint);
        return;
    }
    uint style = details.y;
    vec4 color = filtered(ivec2(0));
    if ((style >> STYLE_BLEND_SHIFT) != 0u) {
        ivec2 to_next = ivec2(unpack_pair(details.x)) - ivec2(unpack_pair(limits.x));
        color = mix(color, filtered(to_next), float(style >> STYLE_BLEND_SHIFT) / STYLE_BLEND_STEPS);
    }
    color = vec4(color.rgb / max(color.a, 1e-6), color.a) * unpackUnorm4x8(tint);
    if ((view.flags & SPRITES_LINEAR_OUTPUT) != 0u)
        color.rgb = srgb_to_linear(color.rgb);
    if ((style & STYLE_SOFT_SIDES) != 0u)
        color.a *= edge_fade(style);

    bool cutout = (view.flags & SPRITES_CUTOUT) != 0u;
    if (cutout && color.a <= view.alpha_cutoff)
        discard;
    result = cutout ? color : vec4(color.rgb * color.a, (style & STYLE_ADDITIVE) != 0u ? 0.0 : color.a);
}
