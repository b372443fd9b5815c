// Where the characters of the page in hand stand. job.y is the number of its first.
#ifndef CROWD_PLACEMENT_GLSL
#define CROWD_PLACEMENT_GLSL

#include "crowd_extras.glsl"

layout(std430, binding = BINDING_PLACEMENTS) readonly restrict buffer placement_block
{
    vec4 placements[];
};

bool rides(uint character)
{
    return HAS_EXTRA(EXTRAS_RIDES) && extras[frame.extras.links + job.y + character].z != 0u;
}

trp_mat34 placement_of(uint character)
{
    uint cell = frame.placement_start + character * frame.placement_stride;
    trp_mat34 own = trp_mat34_from_rows(placements[cell], placements[cell + 1u], placements[cell + 2u]);
    uint seat = frame.extras.seats + 3u * (job.y + character);
    if (rides(character))
        return trp_mat34_mul(trp_mat34_from_rows(extras_floats(seat), extras_floats(seat + 1u), extras_floats(seat + 2u)), own);
    return own;
}

// Whether it rides on a character that is not drawn.
bool has_empty_seat(uint character)
{
    return rides(character) && extras[frame.extras.seats + 3u * (job.y + character)].x == EMPTY_SEAT;
}

#endif
