#version 430 core

layout(location = 6) uniform vec3 ambient[2]; // ground, sky
layout(location = 8) uniform vec3 light_colors[3]; // directional, point, spot
layout(location = 11) uniform vec3 light_positions[3];
layout(location = 14) uniform vec3 light_directions[3];
layout(location = 17) uniform vec2 spot_cosines; // outer, inner

layout(binding = 0) uniform sampler2D base_color_map;

in vec3 world_position;
in vec3 world_normal;
in vec2 surface_uv;
in vec3 surface_color;

out vec4 color;

float lambert(vec3 normal, vec3 offset)
{
    return max(dot(normal, normalize(offset)), 0.0) / dot(offset, offset);
}

void main()
{
    vec3 normal = normalize(gl_FrontFacing ? world_normal : -world_normal);
    vec3 to_spot = light_positions[2] - world_position;
    float cone = smoothstep(spot_cosines.x, spot_cosines.y, -dot(normalize(to_spot), light_directions[2]));
    vec3 light = mix(ambient[0], ambient[1], 0.5 + 0.5 * normal.y) +
                 light_colors[0] * max(-dot(normal, light_directions[0]), 0.0) +
                 light_colors[1] * lambert(normal, light_positions[1] - world_position) +
                 light_colors[2] * lambert(normal, to_spot) * cone;
    color = vec4(pow(light * surface_color * texture(base_color_map, surface_uv).rgb, vec3(1.0 / 2.2)), 1.0);
}
