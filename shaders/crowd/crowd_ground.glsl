// The animator's height map, read as src/base/ground.h reads it.
#ifndef CROWD_GROUND_GLSL
#define CROWD_GROUND_GLSL

#include "crowd_common.glsl"

DECLARE_MAP(UNIT_GROUND, ground_heights);

bool has_ground()
{
    return frame.ground.z != 0.0;
}

// place is x and z. A texture filter's weights have only eight bits, so the four heights are mixed here.
float ground_height(vec2 place)
{
    ivec2 size = textureSize(MAP(ground_heights), 0);
    vec2 inside = clamp((place - frame.ground.xy) * frame.ground.z, vec2(0.0), vec2(size - 1));
    ivec2 cell = clamp(ivec2(inside), ivec2(0), size - 2);
    vec2 across = inside - vec2(cell);
    float first = mix(texelFetch(MAP(ground_heights), cell, 0).x, texelFetch(MAP(ground_heights), cell + ivec2(1, 0), 0).x, across.x);
    float second = mix(texelFetch(MAP(ground_heights), cell + ivec2(0, 1), 0).x, texelFetch(MAP(ground_heights), cell + 1, 0).x, across.x);
    return mix(first, second, across.y);
}

#endif
