// How characters' spheres lie in the views.
#include "crowd_placement.glsl"

// The most that a matrix can stretch anything, by Gershgorin's circles: exact unless it shears.
float largest_stretch(trp_mat34 m)
{
    vec3 squares = m.x.xyz * m.x.xyz + m.y.xyz * m.y.xyz + m.z.xyz * m.z.xyz;
    vec3 shears = abs(m.x.xyz * m.x.yzx + m.y.xyz * m.y.yzx + m.z.xyz * m.z.yzx);
    vec3 limits = squares + shears + shears.zxy;
    return sqrt(max(limits.x, max(limits.y, limits.z)));
}

vec4 placed_bounds(trp_mat34 placement)
{
    return vec4(trp_mat34_point(placement, frame.bounds.xyz), frame.bounds.w * largest_stretch(placement));
}

// False for a sphere that is not finite.
bool in_view(uint view, vec4 sphere)
{
    bool inside = true;
    for (int i = 0; i < 6; i++)
        inside = inside && dot(frame.views[view].planes[i], vec4(sphere.xyz, 1.0)) >= -sphere.w;
    return inside;
}

// The smallest w in a sphere. A metre there takes the view's pixels_per_metre / w pixels.
float nearest_w(uint view, vec4 sphere)
{
    vec4 row = transpose(frame.views[view].world_to_clip)[3];
    return dot(row, vec4(sphere.xyz, 1.0)) - sphere.w * length(row.xyz);
}

// The compute rasteriser does not clip, so the whole sphere must be beyond the near plane.
bool suits_compute(uint view, vec4 sphere)
{
    return dot(frame.views[view].planes[0], vec4(sphere.xyz, 1.0)) > sphere.w &&
           2.0 * sphere.w * frame.views[view].pixels_per_metre <
               frame.views[view].compute_below_px * nearest_w(view, sphere);
}
