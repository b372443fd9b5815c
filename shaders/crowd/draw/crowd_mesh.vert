// The hardware path's vertices, pulled from the model buffer.
#include "crowd_vertex.glsl"

layout(location = 0) in uint posed_index;

// A colour pass must land on the depths of a depth-only pass.
invariant gl_Position;

#ifndef NO_VARYINGS
#define VARYING out
#include "crowd_varyings.glsl"
#endif
#ifdef SURFACES
#include "crowd_previous_vertex.glsl"
#endif

void main()
{
    uint posed = posed_cell(posed_index), mesh = vertex_mesh(uint(VERTEX_INDEX));
    world_vertex vertex = skin_vertex(posed, uint(VERTEX_INDEX));
    gl_Position = is_hidden(posed, mesh) ? vec4(2.0, 2.0, 2.0, 1.0) : frame.view.world_to_clip * vec4(vertex.position, 1.0);
#ifndef NO_VARYINGS
    varying_position = vertex.position;
    varying_normal = vertex.normal;
    varying_tangent = vertex.tangent;
    varying_color = vertex.color;
    varying_uv = vertex.uv;
    varying_appearance = POSED(posed);
    varying_part = uvec2(mesh, CUTOUT != 0u && vertex.winding < 0.0 ? 1u : 0u);
#endif
#ifdef SURFACES
    uint previous = job.y != 0u ? previous_pose(posed) : posed; // the first run only settles depths
    varying_previous_position = previous != posed ? previous_position(previous, uint(VERTEX_INDEX)) : vertex.position;
    varying_posed_index = posed_index;
#endif
}
