// Keeps where a page's characters are in the world, for the next frame. job.x is the number of characters, and job.y
// that of the first.
#include "crowd_placement.glsl"

layout(local_size_x = LINE_THREADS) in;

layout(std430, binding = BINDING_KEPT) writeonly restrict buffer kept_block
{
    uvec4 kept[];
};

void main()
{
    uint character = gl_GlobalInvocationID.x;
    if (character >= job.x)
        return;
    trp_mat34 placement = placement_of(character);
    kept[3u * character] = has_empty_seat(character) ? uvec4(EMPTY_SEAT) : floatBitsToUint(placement.x);
    kept[3u * character + 1u] = floatBitsToUint(placement.y);
    kept[3u * character + 2u] = floatBitsToUint(placement.z);
}
