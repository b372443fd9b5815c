#include "sprite_layout.h"

layout(std140, binding = 0) uniform sprite_view_block {
    mat4 world_to_clip;
    vec3 right; // where a sprite's x and y point in the world, before it is rotated
    uint count;
    vec3 down;
    uint flags;
    uvec2 now;
    float alpha_cutoff;
} view;

// A sprite ready to draw, in the orientation in which its picture lies in the atlas.
struct sprite_quad {
    vec3 origin;
    uint tint;
    vec3 along_u; // one texel
    float blend;
    vec3 along_v;
    uint additive;
    uint first; // these three are texels, as pairs of 16 bits
    uint size;
    uint next;       // what `first` is for the cell that is blended in
    uint soft_sides; // bits for low u, low v, high u and high v: a trimmed side, which fades out when smoothed
};

uint pack_pair(uvec2 pair)
{
    return pair.x | pair.y << 16u;
}

uvec2 unpack_pair(uint word)
{
    return uvec2(word & 0xFFFFu, word >> 16u);
}

// Half a texel on each soft side, which is as far as smoothing reaches.
vec4 soft_margins(uint sides)
{
    return 0.5 * vec4(uvec4(sides, sides >> 1u, sides >> 2u, sides >> 3u) & 1u);
}
