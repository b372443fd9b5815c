// What the hardware path's vertices hand to its pixels. Define VARYING first, as `in` or `out`.
layout(location = 0) VARYING vec3 varying_position;
layout(location = 1) VARYING vec3 varying_normal;
layout(location = 2) VARYING vec4 varying_tangent;
layout(location = 3) VARYING vec4 varying_color;
layout(location = 4) VARYING vec2 varying_uv;
layout(location = 5) flat VARYING uvec4 varying_appearance;
layout(location = 6) flat VARYING uvec2 varying_part; // the mesh, and 1 where the pose has turned it inside out
#ifdef SURFACES
layout(location = 7) VARYING vec3 varying_previous_position;
layout(location = 8) flat VARYING uint varying_posed_index;
#endif
