// Two triangles for each tile that the compute rasteriser touched, and none for the others.
#include "crowd_common.glsl"

layout(std430, binding = BINDING_PIXELS) readonly restrict buffer pixel_block
{
    uvec2 pixels[];
};

// A bit for each of the six vertices.
const uvec2 CORNERS = uvec2(0x32u, 0x2Cu);

void main()
{
    uint index = uint(VERTEX_INDEX) / 6u;
    uvec2 tile = uvec2(index % frame.view.tile_columns, index / frame.view.tile_columns);
    uvec2 size = uvec2(frame.view.width, frame.view.height);
    uvec2 offset = (CORNERS >> (uint(VERTEX_INDEX) % 6u)) & pixels[tile_entry(tile)].x;
    uvec2 corner = min((tile + offset) * TILE_SIDE, size);
    gl_Position = vec4(vec2(corner) / vec2(size) * 2.0 - 1.0, 0.5, 1.0);
}
