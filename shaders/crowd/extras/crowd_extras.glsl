// The extras buffer, which only a crowd that uses one of the features in EXTRAS has. crowd_layout.h has its formats.
#ifndef CROWD_EXTRAS_GLSL
#define CROWD_EXTRAS_GLSL

#include "crowd_common.glsl"

#define HAS_EXTRA(feature) ((EXTRAS & feature) != 0u)

#ifndef EXTRAS_ACCESS
#define EXTRAS_ACCESS readonly
#endif
layout(std430, binding = BINDING_EXTRAS) EXTRAS_ACCESS restrict buffer extras_block
{
    uvec4 extras[];
};

vec4 extras_floats(uint cell)
{
    return uintBitsToFloat(extras[cell]);
}

trp_transform extras_transform(uint cell)
{
    return trp_transform(extras_floats(cell), extras_floats(cell + 1u).xyz, extras_floats(cell + 2u).xyz);
}

// The first cell of the rows that a character shows, or of those that ease it; 0 if it has none. Like all in this
// buffer, they go by its number in the whole crowd.
uint shown_rows(uint number)
{
    if (!HAS_EXTRA(EXTRAS_SHOWN_POSES))
        return 0u;
    uint pose = extras[frame.extras.links + number].y;
    return pose == 0u ? 0u : frame.extras.poses + (pose - 1u) * frame.extras.row_cells;
}

uint ease_rows(uint number)
{
    if (!HAS_EXTRA(EXTRAS_EASES))
        return 0u;
    uint block = extras[frame.extras.links + number].x;
    uint owner = frame.extras.eases + (block - 1u) * (1u + frame.extras.row_cells);
    return block != 0u && extras[owner].x == number ? owner + 1u : 0u;
}

// A pose from the CPU can be anywhere, and an ease can overshoot, so such a character is judged by its pose alone.
bool may_leave_bounds(uint number)
{
    return (shown_rows(number) | ease_rows(number)) != 0u;
}

#endif
