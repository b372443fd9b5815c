#include "gpu_api.glsl"
#include "sprite_layout.h"

layout(std140, binding = UNIFORM_BINDING) uniform sprite_view_block {
    mat4 world_to_clip;
    vec3 right; // where a sprite's x and y point in the world, before it is rotated
    uint count;
    vec3 down;
    uint flags;
    uvec2 now;
    float alpha_cutoff;
} view;

// One bit each for low u, low v, high u and high v: a trimmed side, which fades out when it is smoothed.
#define STYLE_SOFT_SIDES 15u
#define STYLE_ADDITIVE 16u
// The high half is the share of the cell that is blended in.
#define STYLE_BLEND_SHIFT 16u
#define STYLE_BLEND_STEPS 65536.0

// A sprite ready to draw, in the orientation in which its picture lies in the atlas. Texels are pairs of 16 bits.
struct sprite_quad {
    vec3 origin;
    uint tint;
    vec3 along_u; // the step of one texel
    uint style;
    vec3 along_v;
    uint size;
    uint first; // the texel at the origin
    uint next;  // and the same for the cell that is blended in
};

uint pack_pair(uvec2 pair)
{
    return pair.x | pair.y << 16u;
}

uvec2 unpack_pair(uint word)
{
    return uvec2(word & 0xFFFFu, word >> 16u);
}

vec4 soft_sides(uint style)
{
    return vec4(uvec4(style, style >> 1u, style >> 2u, style >> 3u) & 1u);
}
