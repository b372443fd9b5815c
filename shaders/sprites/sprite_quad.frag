// The atlas has straight alpha and its frames may touch, so filtering is done here: only within the frame, and on
// premultiplied colours, which keeps the colour of clear pixels out of the edges.
#include "sprite_common.glsl"

layout(binding = 0) uniform sampler2D atlas;

in vec2 texel;
flat in vec4 limits;
flat in vec4 tint;
layout(location = 0) out vec4 result;

vec4 premultiplied(vec2 place)
{
    vec4 color = texelFetch(atlas, ivec2(place), 0);
    return vec4(color.rgb * color.a, color.a);
}

#ifdef PLAIN
void main()
{
    result = premultiplied(clamp(texel, limits.xy, limits.zw)) * tint;
}
#else
flat in vec4 straight_tint;
flat in vec4 softness;
flat in vec3 to_next;

vec4 filtered(vec2 inside, vec2 shift)
{
    if ((view.flags & SPRITES_SMOOTH) == 0u)
        return premultiplied(inside + shift);
    vec2 low = floor(inside - 0.5) + 0.5;
    vec2 share = inside - low;
    vec4 box = vec4(low, min(low + 1.0, limits.zw)) + shift.xyxy;
    return mix(mix(premultiplied(box.xy), premultiplied(box.zy), share.x),
               mix(premultiplied(box.xw), premultiplied(box.zw), share.x), share.y);
}

vec3 srgb_to_linear(vec3 color)
{
    return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), greaterThan(color, vec3(0.04045)));
}

void main()
{
    vec2 inside = clamp(texel, limits.xy, limits.zw);
    vec4 color = filtered(inside, vec2(0.0));
    if (to_next.z > 0.0)
        color = mix(color, filtered(inside, to_next.xy), to_next.z);
    vec3 straight = color.rgb / max(color.a, 1e-6) * straight_tint.rgb;
    if ((view.flags & SPRITES_LINEAR_OUTPUT) != 0u)
        straight = srgb_to_linear(straight);

    // A trimmed side fades as it would have into the clear pixels that were there.
    vec4 fades = 1.0 - softness * clamp(vec4(limits.xy - texel, texel - limits.zw), 0.0, 1.0);
    float coverage = color.a * fades.x * fades.y * fades.z * fades.w;
    float alpha = coverage * straight_tint.a;
    bool cutout = (view.flags & SPRITES_CUTOUT) != 0u;
    if (cutout && alpha <= view.alpha_cutoff)
        discard;
    result = cutout ? vec4(straight, alpha) : vec4(straight * alpha, coverage * tint.a);
}
#endif
