layout(location = 0) flat in uint view;

// As gbuffer_pixel has it.
layout(location = 0) out vec4 targets[8];

void main()
{
    trp_surface surface;
    if (!trp_read_surface(view, gl_FragCoord.xy, surface)) {
        for (int i = 0; i < 8; i++)
            targets[i] = vec4(0.0);
        targets[0].w = gl_FragDepth = 0.9999999; // just inside the depth test
        return;
    }
    targets[0] = vec4(1.0, surface.character, surface.mesh, surface.depth);
    targets[1] = vec4(surface.position, surface.motion.x);
    targets[2] = vec4(surface.previous_position, surface.motion.y);
    targets[3] = vec4(surface.normal, surface.gloss);
    targets[4] = vec4(surface.base_color, surface.uv.x);
    targets[5] = vec4(surface.specular, surface.uv.y);
    targets[6] = vec4(surface.emissive, dot(surface.normal, surface.to_eye));
    targets[7] = surface.values;
    gl_FragDepth = surface.depth;
}
