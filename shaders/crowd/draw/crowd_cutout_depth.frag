// The depth of a material that has holes.
#include "crowd_fragment.glsl"

void main()
{
    fragment f = this_fragment(gl_FragCoord.xy);
    if (is_cut_out(f, base_color_of(f).a))
        discard;
}

#include "crowd_shading.glsl"
