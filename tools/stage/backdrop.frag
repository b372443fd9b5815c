#version 430 core
// The sky, and an endless floor that takes the characters' shadows.

layout(std140, binding = 0) uniform backdrop_block
{
    mat4 view;
    mat4 projection;
    mat4 world_to_shadow;
    vec3 ambient;
    float floor_height;
    vec3 sunlight; // as it falls on the floor
    float haze_distance;
    float grid_spacing; // 0: no grid
    bool shadows;
};
layout(binding = 1) uniform sampler2D shadow_map;

layout(location = 0) in vec2 screen;
layout(location = 0) out vec4 color;

const vec3 FLOOR = vec3(0.15, 0.17, 0.16);
const vec3 HORIZON = vec3(0.36, 0.43, 0.52);
const vec3 ZENITH = vec3(0.10, 0.19, 0.38);

float sunlit_share(vec3 point)
{
    vec3 place = (world_to_shadow * vec4(point, 1.0)).xyz * 0.5 + 0.5;
    if (!shadows || any(greaterThan(abs(place.xy - 0.5), vec2(0.5))))
        return 1.0;
    vec4 lit = step(min(place.z, 1.0), textureGather(shadow_map, place.xy));
    vec2 along = fract(place.xy * vec2(textureSize(shadow_map, 0)) - 0.5 + 1.0 / 512.0);
    return mix(mix(lit.w, lit.z, along.x), mix(lit.x, lit.y, along.x), along.y);
}

// Lines about a pixel wide, which fade out before they crowd together.
float on_grid(vec2 cell)
{
    vec2 per_pixel = fwidth(cell);
    vec2 line = (1.0 - min(abs(fract(cell + 0.5) - 0.5) / per_pixel, 1.0)) * max(1.0 - 8.0 * per_pixel, 0.0);
    return max(line.x, line.y);
}

void main()
{
    mat3 to_world = transpose(mat3(view));
    vec3 eye = -(to_world * view[3].xyz);
    vec3 ray = normalize(to_world * vec3(screen.x / projection[0][0], screen.y / projection[1][1], -1.0));
    vec3 linear = mix(HORIZON, ZENITH, sqrt(max(ray.y, 0.0)));
    float reach = (floor_height - eye.y) / min(ray.y, -1e-6);
    float lines = grid_spacing > 0.0 ? on_grid((eye + ray * reach).xz / grid_spacing) : 0.0;
    if (ray.y < 0.0 && eye.y > floor_height) {
        vec3 ground = FLOOR * (1.0 + 0.5 * lines) * (ambient + sunlight * sunlit_share(eye + ray * reach));
        linear = mix(HORIZON, ground, exp(-pow(reach / haze_distance, 2.0)));
    }
    color = vec4(pow(linear, vec3(1.0 / 2.2)), 1.0);
}
