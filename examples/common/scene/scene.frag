#version 430 core

in vec3 world_position;
in vec3 world_normal;
in vec2 texture_uv;

const int BODY = 0, GROUND = 1, GLOW = 2, PAINT = 3;
layout(location = 3) uniform int surface;
layout(location = 4) uniform vec3 tint; // a glow's or a paint's colour, or the sky's for the ground to fade into; sRGB
layout(location = 5) uniform vec3 eye;
layout(location = 6) uniform vec3 to_sun;
layout(location = 7) uniform mat4 world_to_shadow;

layout(binding = 0) uniform sampler2D base_color;
layout(binding = 1) uniform sampler2DShadow shadow_map;

out vec4 color;

float sunlight(vec3 normal)
{
    vec3 in_map = (world_to_shadow * vec4(world_position + 0.015 * normal, 1)).xyz * 0.5 + 0.5;
    bool mapped = all(lessThan(abs(in_map - 0.5), vec3(0.5)));
    return mapped ? texture(shadow_map, in_map - vec3(0, 0, 0.001)) : 1;
}

vec3 lit(vec3 base, vec3 normal)
{
    float sun = max(dot(normal, to_sun), 0) * sunlight(normal);
    vec3 sky = mix(vec3(0.16, 0.17, 0.15), vec3(0.36, 0.42, 0.52), normal.y * 0.5 + 0.5);
    float shine = pow(max(dot(normal, normalize(to_sun + normalize(eye - world_position))), 0), 40);
    return pow(base * (sky + sun * vec3(0.95, 0.88, 0.76)) + 0.2 * shine * sun, vec3(1 / 2.2));
}

// Tiles, against which a sliding foot would show.
vec3 ground(vec3 normal)
{
    float haze = floor(4 * smoothstep(6, 19, distance(world_position, eye))) / 4; // in bands, which keep a GIF small
    ivec2 tile = ivec2(floor(world_position.xz));
    float paleness = haze > 0 ? 0.5 : (tile.x + tile.y) & 1;
    vec3 grass = mix(vec3(0.42, 0.55, 0.40), vec3(0.47, 0.60, 0.44), paleness);
    return mix(grass * mix(0.62, 1, sunlight(normal)), tint, haze);
}

void main()
{
    vec3 normal = normalize(world_normal);
    if (surface == PAINT) // cloth has two sides
        color = vec4(lit(pow(tint, vec3(2.2)), faceforward(normal, world_position - eye, normal)), 1);
    else if (surface == BODY)
        color = vec4(lit(texture(base_color, texture_uv).rgb, normal), 1);
    else
        color = vec4(surface == GROUND ? ground(normal) : tint, 1);
}
