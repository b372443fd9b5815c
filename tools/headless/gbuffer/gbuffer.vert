// A strip of four vertices over each tile that has a surface. Every view has as many instances as the target has tiles.
layout(location = 0) flat out uint view;

#ifdef VULKAN
layout(push_constant) uniform target_block
{
    uvec2 target_size;
};
#else
layout(location = 0) uniform uvec2 target_size;
#define gl_VertexIndex gl_VertexID
#define gl_InstanceIndex gl_InstanceID
#endif

void main()
{
    uvec2 tiles = (target_size + 31u) / 32u;
    view = uint(gl_InstanceIndex) / (tiles.x * tiles.y);
    vec4 tile = trp_surface_tile(view, uint(gl_InstanceIndex) % (tiles.x * tiles.y));
    vec2 corner = tile.xy + tile.zw * vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4(corner / vec2(target_size) * 2.0 - 1.0, 0.0, 1.0);
}
