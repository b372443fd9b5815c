#version 430 core

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in uvec4 bones;
layout(location = 5) in vec4 weights;
layout(location = 6) in uint character;

layout(location = 0) uniform mat4 world_to_clip;
layout(location = 1) uniform float time;
layout(location = 2) uniform vec4 base_color;
layout(location = 3) uniform vec3 clips[3]; // first row, number of frames, cycles per second

// A row for each frame, and three texels for each matrix.
layout(binding = 1) uniform sampler2D palettes;

struct instance {
    mat3x4 placement;
    vec4 motion; // phase, speed, first clip, second clip
};

layout(std430, binding = 0) readonly buffer instance_block
{
    instance instances[];
};

out vec3 world_position;
out vec3 world_normal;
out vec2 surface_uv;
out vec3 surface_color;

mat3x4 fetch(uint bone, int row)
{
    ivec2 texel = ivec2(3u * bone, row);
    return mat3x4(texelFetch(palettes, texel, 0), texelFetchOffset(palettes, texel, 0, ivec2(1, 0)),
                  texelFetchOffset(palettes, texel, 0, ivec2(2, 0)));
}

mat3x4 blend_frames(uint bone, ivec2 rows, vec4 shares)
{
    return fetch(bone, rows.x) * shares.x + fetch(bone, rows.x + 1) * shares.y + fetch(bone, rows.y) * shares.z +
           fetch(bone, rows.y + 1) * shares.w;
}

void main()
{
    vec4 motion = instances[character].motion;
    vec3 from = clips[int(motion.z)], to = clips[int(motion.w)];
    vec2 frames = fract(motion.x + time * motion.y * vec2(from.z, to.z)) * vec2(from.y, to.y);
    ivec2 rows = ivec2(from.x, to.x) + ivec2(frames);
    vec2 between = fract(frames);
    float fade = abs(2.0 * fract(7.0 * motion.x + 0.3 * time) - 1.0);
    vec4 shares = vec4(vec2(1.0 - between.x, between.x) * (1.0 - fade), vec2(1.0 - between.y, between.y) * fade);

    mat3x4 skin = blend_frames(bones.x, rows, shares) * weights.x;
    if (weights.y > 0.0)
        skin += blend_frames(bones.y, rows, shares) * weights.y;
    if (weights.z > 0.0)
        skin += blend_frames(bones.z, rows, shares) * weights.z;
    if (weights.w > 0.0)
        skin += blend_frames(bones.w, rows, shares) * weights.w;

    mat3x4 placement = instances[character].placement;
    world_position = vec4(vec4(position, 1.0) * skin, 1.0) * placement;
    world_normal = vec4(vec4(normal, 0.0) * skin, 0.0) * placement;
    surface_uv = uv;
    surface_color = color.rgb * base_color.rgb;
    gl_Position = world_to_clip * vec4(world_position, 1.0);
}
