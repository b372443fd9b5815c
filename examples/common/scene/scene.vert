#version 430 core

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in uvec4 palette_indices;
layout(location = 4) in vec4 weights;

layout(location = 0) uniform mat4 world_to_clip;
layout(location = 1) uniform mat3x4 placement;
layout(location = 2) uniform bool skinned;

// A trp_mat34's three rows are a mat3x4's columns, so vectors go on the left.
layout(std430, binding = 0) readonly buffer Palette { mat3x4 palette[]; };

out vec3 world_position;
out vec3 world_normal;
out vec2 texture_uv;

void main()
{
    mat3x4 skin = mat3x4(1);
    if (skinned) {
        skin = mat3x4(0);
        for (int i = 0; i < 4; i++)
            skin += palette[palette_indices[i]] * weights[i];
    }
    world_position = vec4(vec4(position, 1) * skin, 1) * placement;
    world_normal = vec4(vec4(normal, 0) * skin, 0) * placement;
    texture_uv = uv;
    gl_Position = world_to_clip * vec4(world_position, 1);
}
