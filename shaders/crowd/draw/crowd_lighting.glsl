// What the host's shading code is given, and the built-in lighting, which it may call.
#include "crowd_common.glsl"

// In world space, with linear colours.
struct trp_surface {
    vec3 position;
    vec3 normal; // of unit length, with the normal map applied
    vec3 to_eye; // of unit length
    vec3 base_color; // with the vertex colour and the tint applied
    vec3 specular;
    float gloss;
    vec3 emissive;
    vec2 uv;
    vec2 pixel; // as gl_FragCoord.xy
    uint character;
    uint mesh;
    uint level;
};

DECLARE_SHADOW_MAP(UNIT_SHADOW, shadow_map);

// The share of the shadow-casting light that reaches a point, by the first cascade that holds it.
float trp_unshadowed(vec3 position, vec3 normal)
{
    for (uint index = 0u; index < frame.cascade_count; index++) {
        mat4 world_to_shadow = frame.cascades[index].world_to_shadow;
        vec2 map_size = vec2(textureSize(SHADOW_MAP(shadow_map), 0));
        vec4 rectangle = frame.cascades[index].rectangle;
        vec2 size = rectangle.z > 0.0 ? rectangle.zw : map_size;
        float texel_m = frame.cascades[index].height_m.x / size.y * (world_to_shadow * vec4(position, 1.0)).w;
        // Lifting the point clear of the filter's width keeps a surface from shadowing itself.
        vec4 projected = world_to_shadow * vec4(position + normal * (2.5 * texel_m), 1.0);
        vec3 place = projected.xyz / projected.w;
        if (projected.w <= 0.0 || any(greaterThan(abs(place - 0.5), vec3(0.5))))
            continue;
        float sum = 0.0;
        for (int i = 0; i < 4; i++) {
            vec2 texel = clamp(place.xy * size + vec2(i & 1, i >> 1) - 0.5, vec2(0.5), size - 0.5);
            sum += textureLod(SHADOW_MAP(shadow_map), vec3((rectangle.xy + texel) / map_size, place.z), 0.0);
        }
        return 0.25 * sum;
    }
    return 1.0;
}

// Lambert, and a GGX highlight with Kelemen's visibility term. Scaled so that white under a light of 1 shows as 1.
vec3 trp_reflectance(trp_surface surface, vec3 to_light)
{
    vec3 halfway = trp_direction(to_light + surface.to_eye);
    float roughness = max(1.0 - surface.gloss, 0.08);
    float alpha2 = roughness * roughness * roughness * roughness;
    float alignment = max(dot(surface.normal, halfway), 0.0), incidence = max(dot(to_light, halfway), 0.3);
    float spread = alignment * alignment * (alpha2 - 1.0) + 1.0;
    return surface.base_color + surface.specular * (alpha2 / (4.0 * spread * spread * incidence * incidence));
}

vec3 trp_lit(trp_surface surface)
{
    vec3 ambient = mix(frame.ambient_ground.rgb, frame.ambient_sky.rgb, 0.5 + 0.5 * surface.normal.y);
    vec3 color = surface.emissive + ambient * (surface.base_color + surface.specular);
    for (uint i = 0u; i < frame.light_count; i++) {
        vec3 offset = frame.lights[i].position.xyz - surface.position * frame.lights[i].position.w;
        float distance2 = max(dot(offset, offset), 1e-4);
        vec3 to_light = offset * inversesqrt(distance2);
        float reach = distance2 * frame.lights[i].color.w;
        float fade = max(1.0 - reach * reach, 0.0) * clamp(dot(frame.lights[i].cone, vec4(-to_light, 1.0)), 0.0, 1.0);
        float strength = dot(surface.normal, to_light) * fade * fade / distance2;
        if (strength > 0.0) {
            if (i == frame.shadow_light)
                strength *= trp_unshadowed(surface.position, surface.normal);
            color += frame.lights[i].color.rgb * strength * trp_reflectance(surface, to_light);
        }
    }
    return color;
}
