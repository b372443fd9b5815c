// The pixels that a character could change, and whether what has been drawn hides them all.
// For is_covered, define HELD_DEPTH(pixel) first, to read the reversed depth of one of the compute rasteriser's.
#include "crowd_common.glsl"

#define SNAP_PX (1.0 / 64.0) // more than snapping and rounding move a vertex
#define MOST_TESTED_PIXELS 64

struct footprint {
    ivec2 low, high; // the first and the last pixel
    float nearest;   // in reversed depth
};

// How much more a row of a matrix can give than it does at the centre.
float spread(vec4 row, float radius, vec3 half_size)
{
    return radius * length(row.xyz) + dot(abs(row.xyz), half_size);
}

// Of a box around a sphere's centre, grown by its radius. It takes in pixels whose centres are within margin_px.
footprint footprint_of(uint view, vec4 sphere, vec3 half_size, float margin_px)
{
    mat4 rows = transpose(frame.views[view].world_to_clip);
    vec4 depth_row = frame.views[view].reversed_depth_row, center = vec4(sphere.xyz, 1.0);
    vec2 size = vec2(frame.views[view].width, frame.views[view].height);
    float radius = sphere.w + 1e-3 * (sphere.w + length(half_size)) + 2e-6 * length(sphere.xyz); // for rounding
    float w = dot(rows[3], center), least_w = w - spread(rows[3], radius, half_size);
    if (!(least_w > 0.0))
        return footprint(ivec2(0), ivec2(size) - 1, 2.0);

    vec3 middle = vec3(dot(rows[0], center), dot(rows[1], center), dot(depth_row, center)) / w;
    vec3 reach = vec3(spread(rows[0] - middle.x * rows[3], radius, half_size),
                      spread(rows[1] - middle.y * rows[3], radius, half_size),
                      spread(depth_row - middle.z * rows[3], radius, half_size)) / least_w;
    vec2 middle_px = 0.5 * (middle.xy * size + size - 1.0), reach_px = 0.5 * reach.xy * size + margin_px;
    return footprint(ivec2(clamp(ceil(middle_px - reach_px), vec2(0.0), size)),
                     ivec2(clamp(floor(middle_px + reach_px), vec2(-1.0), size - 1.0)),
                     max(middle.z + reach.z, 0.0) * 1.00001);
}

bool is_empty(footprint print)
{
    return any(greaterThan(print.low, print.high));
}

#ifdef HELD_DEPTH
// In the view being drawn. One that is large is not worth looking at.
bool is_covered(footprint print)
{
    ivec2 size = print.high - print.low + 1;
    if (size.x * size.y > MOST_TESTED_PIXELS)
        return false;
    // The top row is the likeliest to show, and may come at either end.
    for (int i = 0; i < size.y; i++) {
        int y = (i & 1) == 0 ? print.high.y - i / 2 : print.low.y + i / 2;
        uint furthest = 0xFFFFFFFFu;
        for (int x = print.low.x; x <= print.high.x; x++)
            furthest = min(furthest, HELD_DEPTH(uint(y) * frame.view.width + uint(x)));
        if (furthest <= floatBitsToUint(print.nearest))
            return false;
    }
    return true;
}
#endif
