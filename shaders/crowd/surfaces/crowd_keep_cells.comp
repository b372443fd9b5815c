// Copies job.x items of job.y cells each to the same places in another buffer. If job.w is not 0, they are the listed
// ones that lie among the job.w items from number job.z on, where both buffers start.
#include "crowd_common.glsl"

layout(local_size_x = LINE_THREADS) in;

layout(std430, binding = BINDING_RECORDS) readonly restrict buffer source_block
{
    uvec4 source[];
};

layout(std430, binding = BINDING_KEPT_LIST) readonly restrict buffer list_block
{
    uint list[];
};

layout(std430, binding = BINDING_KEPT) writeonly restrict buffer kept_block
{
    uvec4 kept[];
};

void main()
{
    for (uint i = gl_GlobalInvocationID.x; i < job.x * job.y; i += gl_NumWorkGroups.x * LINE_THREADS) {
        if (job.w == 0u) {
            kept[i] = source[i];
        } else {
            uint item = list[i / job.y] - job.z, cell = item * job.y + i % job.y;
            if (item < job.w)
                kept[cell] = source[cell];
        }
    }
}
