// The hardware path's vertices, pulled from the model buffer.
#include "crowd_vertex.glsl"

layout(location = 0) in uint posed_index;

// A colour pass must land on the depths of a depth-only pass.
invariant gl_Position;

#if !DEPTH_ONLY || CUTOUT
out varyings
{
    vec3 position;
    vec3 normal;
    vec4 tangent;
    vec4 color;
    vec2 uv;
    flat uvec4 appearance;
    flat uint mesh;
#if CUTOUT
    flat float winding;
#endif
}
outputs;
#endif

void main()
{
    uint posed = posed_index * frame.model.posed_cells, mesh = vertex_mesh(uint(gl_VertexID));
    world_vertex vertex = skin_vertex(posed, uint(gl_VertexID));
    gl_Position = is_hidden(posed, mesh) ? vec4(2.0, 2.0, 2.0, 1.0) : frame.view.world_to_clip * vec4(vertex.position, 1.0);
#if !DEPTH_ONLY || CUTOUT
    outputs.position = vertex.position;
    outputs.normal = vertex.normal;
    outputs.tangent = vertex.tangent;
    outputs.color = vertex.color;
    outputs.uv = vertex.uv;
    outputs.appearance = palettes[posed];
    outputs.mesh = mesh;
#endif
#if CUTOUT
    outputs.winding = vertex.winding;
#endif
}
