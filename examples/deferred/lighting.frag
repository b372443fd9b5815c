#version 450
#extension GL_GOOGLE_include_directive : require
// Lights the G-buffer with the moon and a ring of lamps, and notes who is under the cursor.
#include "frame.glsl"

layout(binding = 1) uniform sampler2D albedos;
layout(binding = 2) uniform sampler2D normals;
layout(binding = 3) uniform sampler2D depths;
layout(binding = 4) uniform usampler2D owners;
layout(location = 0) out vec4 color;

const int LAMPS = 24;
const vec3 GLOW = vec3(3.0, 1.2, 0.0), HAZE = vec3(0.005, 0.007, 0.015);

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (pixel == frame.cursor)
        frame.under_cursor = texelFetch(owners, pixel, 0).xy;
    vec4 albedo = texelFetch(albedos, pixel, 0), normal = texelFetch(normals, pixel, 0);
    vec3 point = unproject(gl_FragCoord.xy, texelFetch(depths, pixel, 0).x);
    vec3 to_eye = unproject(gl_FragCoord.xy, 0.0) - point;

    vec3 light = albedo.rgb * vec3(0.06, 0.08, 0.14) * (0.6 + 0.4 * normal.y) + GLOW * albedo.a;
    for (int i = 0; i < LAMPS; i++) {
        float angle = 2.4 * float(i) - 0.2 * frame.seconds, radius = 3.5 + 0.45 * float(i);
        vec3 offset = vec3(radius * cos(angle), 2.4, radius * sin(angle)) - point, to_lamp = normalize(offset);
        vec3 lamp = 2.2 + 2.0 * cos(float(i) + vec3(0.0, 2.1, 4.2));
        float shine = pow(max(dot(normal.xyz, normalize(to_lamp + normalize(to_eye))), 0.0), exp2(8.0 * normal.a));
        light += lamp * (albedo.rgb + 0.3 * normal.a * shine) * max(dot(normal.xyz, to_lamp), 0.0) / dot(offset, offset);
    }
    light = mix(HAZE, light, exp(-0.0006 * dot(to_eye, to_eye)));
    color = vec4(light / (1.0 + light), 1.0);
}
