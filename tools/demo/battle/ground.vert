#version 430 core
// A strip of triangles for each row of the height map.

#ifdef VULKAN
#define VERTEX gl_VertexIndex
#define STRIP gl_InstanceIndex
#else
#define VERTEX gl_VertexID
#define STRIP gl_InstanceID
#endif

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
layout(binding = 1) uniform sampler2D heights;

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;

float height_at(ivec2 cell)
{
    return texelFetch(heights, clamp(cell, ivec2(0), textureSize(heights, 0) - 1), 0).x;
}

void main()
{
    ivec2 cell = ivec2(VERTEX >> 1, STRIP + (VERTEX & 1)), last = textureSize(heights, 0) - 1;
    // The outermost heights are drawn far out, so that the ground ends in the haze.
    vec2 place = vec2(cell) + 8.0 * vec2(last) * (vec2(equal(cell, last)) - vec2(equal(cell, ivec2(0))));
    position = vec3(grid.x + place.x * grid.z, height_at(cell), grid.y + place.y * grid.z);
    normal = vec3(height_at(cell - ivec2(1, 0)) - height_at(cell + ivec2(1, 0)), 2.0 * grid.z,
                  height_at(cell - ivec2(0, 1)) - height_at(cell + ivec2(0, 1)));
    gl_Position = world_to_clip * vec4(position, 1.0);
#ifdef VULKAN
    gl_Position.z = 0.5 * (gl_Position.z + gl_Position.w);
#endif
}
