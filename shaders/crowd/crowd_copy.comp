// Copies job.x cells.
#include "crowd_common.glsl"

layout(local_size_x = LINE_THREADS) in;

layout(std430, binding = BINDING_SOURCE) readonly restrict buffer source_block
{
    uvec4 source[];
};

layout(std430, binding = BINDING_RESULT) writeonly restrict buffer result_block
{
    uvec4 results[];
};

void main()
{
    for (uint i = gl_GlobalInvocationID.x; i < job.x; i += gl_NumWorkGroups.x * LINE_THREADS)
        results[i] = source[i];
}
