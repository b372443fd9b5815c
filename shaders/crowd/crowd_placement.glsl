// Where the characters of the page in hand stand. job.y is the number of its first.
#ifndef CROWD_PLACEMENT_GLSL
#define CROWD_PLACEMENT_GLSL

#include "crowd_extras.glsl"

layout(std430, binding = BINDING_PLACEMENTS) readonly restrict buffer placement_block
{
    vec4 placements[];
};

trp_mat34 placement_of(uint character)
{
    uint cell = frame.placement_start + character * frame.placement_stride;
    return trp_mat34_from_rows(placements[cell], placements[cell + 1u], placements[cell + 2u]);
}

#endif
