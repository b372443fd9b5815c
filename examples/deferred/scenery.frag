#version 450
#extension GL_GOOGLE_include_directive : require
// Stands for the host's own meshes: a tiled floor with a dome in the middle, found by a ray.
#include "frame.glsl"
#include "gbuffer.glsl"

const float DOME_RADIUS = 2.2;

void main()
{
    vec3 start = unproject(gl_FragCoord.xy, 0.0), way = normalize(unproject(gl_FragCoord.xy, 0.5) - start);
    float nearest = -dot(start, way), gap = nearest * nearest - dot(start, start) + DOME_RADIUS * DOME_RADIUS;
    float to_floor = way.y < 0.0 ? -start.y / way.y : 1e9, to_dome = gap > 0.0 ? nearest - sqrt(gap) : 1e9;
    vec3 point = start + way * min(to_floor, to_dome);
    bool is_dome = to_dome < to_floor;

    float tile = mod(floor(point.x) + floor(point.z), 2.0);
    albedo = vec4(is_dome ? vec3(0.5) : vec3(0.16 + 0.1 * tile), 0.0);
    normal = is_dome ? vec4(point / DOME_RADIUS, 0.7) : vec4(0.0, 1.0, 0.0, 0.4);
    vec3 now = project(frame.world_to_clip, point);
    motion = now.xy - project(frame.previous_world_to_clip, point).xy;
    owner = uvec2(0u);
    gl_FragDepth = min(now.z, 0.99999);
}
