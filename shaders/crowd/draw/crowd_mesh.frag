// The hardware path's pixels, straight into the host's target.
#include "crowd_fragment.glsl"

layout(location = 0) out vec4 color;

void main()
{
    fragment f = this_fragment(gl_FragCoord.xy);
    vec4 base_color = base_color_of(f);
    if (CUTOUT != 0u && is_cut_out(f, base_color.a))
        discard;
    color = vec4(shade_fragment(f, base_color.rgb), 1.0);
}

#include "crowd_shading.glsl"
