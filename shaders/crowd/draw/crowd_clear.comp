// Empties job.x cells of the compute rasteriser's pixels.
#include "crowd_common.glsl"

layout(local_size_x = LINE_THREADS) in;

layout(std430, binding = BINDING_PIXELS) writeonly restrict buffer pixel_block
{
    uvec4 pixel_pairs[];
};

void main()
{
    for (uint i = gl_GlobalInvocationID.x; i < job.x; i += gl_NumWorkGroups.x * LINE_THREADS)
        pixel_pairs[i] = uvec4(0u);
}
