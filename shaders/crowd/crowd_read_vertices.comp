// Skins job.y vertices from job.x on with the palette at posed index 0, and writes a position and a normal for each.
#include "crowd_vertex.glsl"

layout(local_size_x = LINE_THREADS) in;

layout(std430, binding = BINDING_RESULT) writeonly restrict buffer result_block
{
    float results[];
};

void main()
{
    uint index = gl_GlobalInvocationID.x;
    if (index >= job.y)
        return;
    world_vertex vertex = skin_vertex(0u, job.x + index);
    for (uint axis = 0u; axis < 3u; axis++) {
        results[3u * index + axis] = vertex.position[axis];
        results[3u * (job.y + index) + axis] = vertex.normal[axis];
    }
}
