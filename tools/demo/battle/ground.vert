#version 430 core
// A strip of triangles for each row of the height map.

layout(location = 0) uniform mat4 world_to_clip;
layout(location = 1) uniform vec3 grid; // x and z of the first height, and the spacing
layout(binding = 0) uniform sampler2D heights;

out vec3 position;
out vec3 normal;

float height_at(ivec2 cell)
{
    return texelFetch(heights, clamp(cell, ivec2(0), textureSize(heights, 0) - 1), 0).x;
}

void main()
{
    ivec2 cell = ivec2(gl_VertexID >> 1, gl_InstanceID + (gl_VertexID & 1)), last = textureSize(heights, 0) - 1;
    // The outermost heights are drawn far out, so that the ground ends in the haze.
    vec2 place = vec2(cell) + 8.0 * vec2(last) * (vec2(equal(cell, last)) - vec2(equal(cell, ivec2(0))));
    position = vec3(grid.x + place.x * grid.z, height_at(cell), grid.y + place.y * grid.z);
    normal = vec3(height_at(cell - ivec2(1, 0)) - height_at(cell + ivec2(1, 0)), 2.0 * grid.z,
                  height_at(cell - ivec2(0, 1)) - height_at(cell + ivec2(0, 1)));
    gl_Position = world_to_clip * vec4(position, 1.0);
}
