layout(location = 0) flat in uint view;

layout(location = 0) out vec4 albedo;
layout(location = 1) out vec4 normal;
layout(location = 2) out vec4 material;
layout(location = 3) out vec2 motion;

void main()
{
    trp_surface surface;
    if (!trp_read_surface(view, gl_FragCoord.xy, surface))
        discard;
    albedo = vec4(surface.base_color, 1.0);
    normal = vec4(0.5 + 0.5 * surface.normal, 0.0);
    material = vec4(surface.specular, surface.gloss);
    motion = surface.motion;
    gl_FragDepth = surface.depth;
}
