// Scatters changed items. The source has their contents, then a word for each one's number.
// job is the number of items, the cells in each, and the first item and number of items that the result has room for.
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
    uint cell = gl_GlobalInvocationID.x, change = cell / job.y;
    if (change >= job.x)
        return;
    uint item = source[job.x * job.y + (change >> 2u)][change & 3u] - job.z;
    if (item < job.w)
        results[item * job.y + cell % job.y] = source[cell];
}
