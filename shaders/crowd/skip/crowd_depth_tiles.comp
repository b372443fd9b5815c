// Finds the furthest of the host's depths in each tile of a view. job.x is the number of tiles in a row.
#include "crowd_common.glsl"

layout(local_size_x = LINE_THREADS) in;

layout(std430, binding = BINDING_WORK) writeonly restrict buffer work_block
{
    uint work[];
};

DECLARE_MAP(UNIT_HOST_DEPTH, host_depth);

// Two steps of a 16-bit depth buffer, in which a character that is only just behind would still pass the test.
const float DEPTH_MARGIN = 2.0 / 65535.0;

float reversed_depth_at(uvec2 pixel)
{
    uvec2 texel = pixel + uvec2(frame.view.viewport_x, frame.view.viewport_y);
    if (any(greaterThanEqual(texel, uvec2(textureSize(MAP(host_depth), 0)))))
        return 0.0;
    float depth = (texelFetch(MAP(host_depth), ivec2(texel), 0).x - frame.view.depth_near) / frame.view.depth_span;
    return (frame.view.flags & VIEW_REVERSED_DEPTH) != 0u ? depth : 1.0 - depth;
}

void main()
{
    uint tile = gl_GlobalInvocationID.x;
    uvec2 first = uvec2(tile % job.x, tile / job.x) * DEPTH_TILE_SIDE, size = uvec2(frame.view.width, frame.view.height);
    if (first.y >= size.y)
        return;
    float furthest = 1.0;
    for (uint i = 0u; i < DEPTH_TILE_SIDE * DEPTH_TILE_SIDE; i++) {
        uvec2 pixel = first + uvec2(i % DEPTH_TILE_SIDE, i / DEPTH_TILE_SIDE);
        furthest = min(furthest, reversed_depth_at(min(pixel, size - 1u)));
    }
    work[frame.view.depth_tiles + tile] = floatBitsToUint(furthest - DEPTH_MARGIN / frame.view.depth_span);
}
