// From a point on a triangle to its colour: the one piece of code behind both rasterisers' pictures.
#include "crowd_lighting.glsl"
#include "crowd_model.glsl"

DECLARE_MAP(MAP_BASE_COLOR, base_color_map);
DECLARE_MAP(MAP_NORMAL, normal_map);
DECLARE_MAP(MAP_SPECULAR, specular_map);
DECLARE_MAP(MAP_EMISSIVE, emissive_map);

const float DIELECTRIC_SPECULAR = 0.04;

struct fragment {
    vec3 position;
    vec3 normal;
    vec4 tangent;
    vec4 color;
    vec2 uv, uv_dx, uv_dy;
    vec2 pixel;
    bool front_facing;
    uint material;
    uint mesh;
    uvec4 appearance; // the first cell of the posed character
};

vec3 trp_shade(trp_surface surface);

bool has_map(uint material, int map)
{
    return (material_flags(material) & (1u << map)) != 0u;
}

mat2x3 uv_transform(fragment f, int map)
{
    uint cell = material_cell(f.material) + 4u + 2u * uint(map);
    return mat2x3(model_floats(cell).xyz, model_floats(cell + 1u).xyz);
}

// White if the material has no such map. It is a macro because Vulkan cannot pass a sampler that is made on the spot.
#define read_map(name, map, f) \
    (has_map(f.material, map) \
         ? textureGrad(MAP(name), vec3(f.uv, 1.0) * uv_transform(f, map), \
                       vec3(f.uv_dx, 0.0) * uv_transform(f, map), vec3(f.uv_dy, 0.0) * uv_transform(f, map)) \
         : vec4(1.0))

vec4 base_color_of(fragment f)
{
    return model_floats(material_cell(f.material)) * f.color * read_map(base_color_map, MAP_BASE_COLOR, f);
}

vec3 normal_of(fragment f, float scale)
{
    vec3 normal = trp_direction(f.normal);
    if (has_map(f.material, MAP_NORMAL)) {
        vec3 bump = read_map(normal_map, MAP_NORMAL, f).xyz * 2.0 - 1.0;
        if (bump.z == -1.0) // BC5 has no blue
            bump.z = sqrt(max(1.0 - dot(bump.xy, bump.xy), 0.0));
        bump.xy *= scale;
        vec3 tangent = trp_direction(f.tangent.xyz - normal * dot(normal, f.tangent.xyz));
        vec3 bitangent = cross(normal, tangent) * (f.tangent.w < 0.0 ? -1.0 : 1.0);
        normal = trp_direction(tangent * bump.x + bitangent * bump.y + normal * bump.z);
    }
    return f.front_facing ? normal : -normal;
}

vec3 level_color(uint level)
{
    vec3 hue = 0.5 + 0.5 * cos(float(level) * 2.4 + vec3(0.0, 2.1, 4.2));
    return hue * hue;
}

vec3 encode_srgb(vec3 linear)
{
    vec3 color = clamp(linear, 0.0, 1.0);
    return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color, lessThan(color, vec3(0.0031308)));
}

trp_surface surface_of(fragment f, vec3 base_color)
{
    vec4 specular = model_floats(material_cell(f.material) + 1u) * read_map(specular_map, MAP_SPECULAR, f);
    vec4 emissive = model_floats(material_cell(f.material) + 2u);
    vec3 tint = vec3(unpackHalf2x16(f.appearance.x), unpackHalf2x16(f.appearance.y).x);
    uint flags = material_flags(f.material);

    trp_surface surface;
    surface.position = f.position;
    surface.normal = normal_of(f, emissive.w);
    surface.to_eye = trp_direction(frame.view.eye.xyz - f.position * frame.view.eye.w);
    surface.base_color = base_color * tint;
    surface.specular = specular.rgb;
    surface.gloss = specular.a;
    surface.emissive = emissive.rgb * read_map(emissive_map, MAP_EMISSIVE, f).rgb;
    if ((flags & MATERIAL_COLORED_SPECULAR) != 0u)
        surface.specular = mix(min(specular.rgb, DIELECTRIC_SPECULAR), specular.rgb, f.color.rgb);
    if ((flags & MATERIAL_COLORED_EMISSION) != 0u)
        surface.emissive *= f.color.rgb;
    if ((flags & MATERIAL_UNLIT) != 0u)
        surface.emissive *= (frame.flags & FRAME_LEVEL_COLORS) != 0u ? vec3(0.0) : tint;
    surface.uv = f.uv;
    surface.pixel = f.pixel;
    surface.character = f.appearance.z;
    surface.mesh = f.mesh;
    surface.level = f.appearance.w >> POSED_LEVEL_SHIFT;
    if ((frame.flags & FRAME_LEVEL_COLORS) != 0u)
        surface.base_color = level_color(surface.level);
    return surface;
}

// The colour to put in the framebuffer.
vec3 shade_fragment(fragment f, vec3 base_color)
{
    vec3 color = trp_shade(surface_of(f, base_color));
    return (frame.flags & FRAME_LINEAR_OUTPUT) != 0u ? color : encode_srgb(color);
}
