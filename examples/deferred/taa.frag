#version 450
#extension GL_GOOGLE_include_directive : require
// Temporal anti-aliasing: blends each pixel with what the same point showed in the frames before.
#include "frame.glsl"

layout(binding = 1) uniform sampler2D colors;
layout(binding = 2) uniform sampler2D motions;
layout(binding = 3) uniform sampler2D depths;
layout(binding = 4) uniform sampler2D history;
layout(location = 0) out vec4 next_history;
layout(location = 1) out vec4 picture;

void main()
{
    // An edge moves with the nearest thing on it, and the past may only show colours that are still about.
    ivec2 pixel = ivec2(gl_FragCoord.xy), nearest = pixel;
    vec3 color = texelFetch(colors, pixel, 0).rgb, low = color, high = color;
    for (int i = 0; i < 9; i++) {
        ivec2 beside = clamp(pixel + ivec2(i % 3, i / 3) - 1, ivec2(0), ivec2(frame.size) - 1);
        low = min(low, texelFetch(colors, beside, 0).rgb);
        high = max(high, texelFetch(colors, beside, 0).rgb);
        nearest = texelFetch(depths, beside, 0).x < texelFetch(depths, nearest, 0).x ? beside : nearest;
    }
    if (frame.history_share > 0.0) {
        vec2 before = (gl_FragCoord.xy - texelFetch(motions, nearest, 0).xy) / frame.size;
        color = mix(color, clamp(textureLod(history, before, 0.0).rgb, low, high), frame.history_share);
    }
    next_history = vec4(color, 1.0);
    picture = vec4(pow(color, vec3(1.0 / 2.2)), 1.0);
}
