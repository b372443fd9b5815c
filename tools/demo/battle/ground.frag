#version 430 core
// Grass in patches, under the sun and the armies' shadows.

layout(std140, binding = 0) uniform ground_block
{
    mat4 world_to_clip;
    mat4 world_to_shadow[2];
    vec4 haze; // its sRGB colour, and its distance
    vec3 grid; // x and z of the first height, and the spacing
    vec3 sun_way;
    vec3 sunlight;
    vec3 ambient;
};
layout(binding = 2) uniform sampler2DShadow cascades;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec4 color;

float sunlit_share()
{
    for (int i = 0; i < 2; i++) {
        vec3 place = (world_to_shadow[i] * vec4(position, 1.0)).xyz * 0.5 + 0.5;
        if (all(lessThan(abs(place - 0.5), vec3(0.499))))
            return textureLod(cascades, vec3((place.x + float(i)) / 2.0, place.yz), 0.0);
    }
    return 1.0;
}

float noise(vec2 at)
{
    vec2 cell = floor(at), share = smoothstep(0.0, 1.0, fract(at));
    vec4 corners = fract(sin(dot(mod(cell, 289.0), vec2(1.0, 57.0)) + vec4(0.0, 1.0, 57.0, 58.0)) * 437.585);
    return mix(mix(corners.x, corners.y, share.x), mix(corners.z, corners.w, share.x), share.y);
}

void main()
{
    vec2 cell = (position.xz - grid.xy) / grid.z;
    float worn = 0.65 * noise(cell / 3.0) + 0.35 * noise(cell * 3.0);
    vec3 grass = mix(vec3(0.1, 0.16, 0.05), vec3(0.25, 0.23, 0.11), worn);
    vec3 linear = grass * (ambient + sunlight * max(-dot(normalize(normal), sun_way), 0.0) * sunlit_share());
    float clear = exp(-pow(1.0 / (gl_FragCoord.w * haze.w), 2.0));
    color = vec4(mix(haze.rgb, pow(linear, vec3(1.0 / 2.2)), clear), 1.0);
}
