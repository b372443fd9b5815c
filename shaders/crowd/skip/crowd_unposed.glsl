// What can be known of a character before it is posed, from the sphere that holds every pose.
#include "crowd_footprint.glsl"
#include "crowd_view.glsl"

// The hardware may take its samples anywhere in a pixel.
footprint unposed_footprint(uint view, vec4 bounds)
{
    bool only_centers = (frame.flags & FRAME_HAS_CUTOUTS) == 0u && suits_compute(view, bounds);
    return footprint_of(view, bounds, vec3(0.0), only_centers ? SNAP_PX : 0.5 + SNAP_PX);
}
