// What every pass knows of the frame, as renderer.h has it.
layout(std430, binding = 0) restrict buffer frame_block
{
    mat4 world_to_clip; // OpenGL's kind, with no jitter
    mat4 previous_world_to_clip;
    vec2 size;
    vec2 jitter;
    ivec2 cursor;
    uvec2 under_cursor;
    float seconds;
    float history_share;
} frame;

// The point of the world that a pixel shows at a depth.
vec3 unproject(vec2 pixel, float depth)
{
    vec2 across = (pixel - frame.jitter) / frame.size * 2.0 - 1.0;
    vec4 point = inverse(frame.world_to_clip) * vec4(across.x, -across.y, 2.0 * depth - 1.0, 1.0);
    return point.xyz / point.w;
}

// A point's pixel, with no jitter, and its depth.
vec3 project(mat4 world_to_clip, vec3 point)
{
    vec4 clip = world_to_clip * vec4(point, 1.0);
    return (clip.xyz / clip.w * vec3(0.5, -0.5, 0.5) + 0.5) * vec3(frame.size, 1.0);
}
