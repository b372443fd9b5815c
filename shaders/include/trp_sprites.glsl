// Chooses a sprite's frame from its playback and the clock, as trp_sprite_advance does. Define TRP_SPRITE_TABLE(cell)
// first, to read one uvec4 of what trp_sprite_table wrote. A tick count is a uvec2, low word first.
#ifndef TRP_SPRITES_GLSL
#define TRP_SPRITES_GLSL

#include "trp_wide.glsl"

#define TRP_NO_FRAME 0xFFFFFFFFu

#define TRP_PLAY_PING_PONG 2u
#define TRP_SPRITE_REVERSE 4u
#define TRP_SPRITE_PAUSED 8u

#define TRP_FRAME_ROTATED 1u
#define TRP_FRAME_TRIMMED_LEFT 2u
#define TRP_FRAME_TRIMMED_TOP 4u
#define TRP_FRAME_TRIMMED_RIGHT 8u
#define TRP_FRAME_TRIMMED_BOTTOM 16u

// The fields are those of the C struct.
struct trp_sprite_frame {
    uvec2 place; // in the texture
    uvec2 size;  // upright
    vec2 top_left; // of the trimmed picture, from the pivot
    uint texture_index;
    uint flags;
    vec2 uv_offset;
    vec2 uv_scale;
};

uvec2 trp_ticks_subtract(uvec2 a, uvec2 b)
{
    return uvec2(a.x - b.x, a.y - b.y - (a.x < b.x ? 1u : 0u));
}

bool trp_ticks_less(uvec2 a, uvec2 b)
{
    return a.y == b.y ? a.x < b.x : int(a.y) < int(b.y);
}

// span - 1 - ticks: the same place, counted from the other end.
uvec2 trp_ticks_mirror(uvec2 ticks, uvec2 span)
{
    return trp_wide_add(span, ~ticks);
}

// The high half of a 128-bit product.
uvec2 trp_ticks_high_product(uvec2 a, uvec2 b)
{
    uvec2 first = trp_wide_add(trp_wide_product(a.y, b.x), uvec2(trp_wide_product(a.x, b.x).y, 0u));
    uvec2 second = trp_wide_add(trp_wide_product(a.x, b.y), uvec2(first.x, 0u));
    return trp_wide_add(trp_wide_add(trp_wide_product(a.y, b.y), uvec2(first.y, 0u)), uvec2(second.y, 0u));
}

// Never negative. The quotient that the reciprocal gives is short by one at most.
uvec2 trp_ticks_modulo(uvec2 ticks, uvec2 period, uvec2 reciprocal)
{
    bool negative = ticks.y >= 0x80000000u;
    uvec2 magnitude = negative ? ~ticks : ticks;
    uvec2 quotient = trp_ticks_high_product(magnitude, reciprocal);
    uvec2 whole = trp_wide_product(quotient.x, period.x);
    whole.y += quotient.x * period.y + quotient.y * period.x;
    uvec2 remainder = trp_ticks_subtract(magnitude, whole);
    if (!trp_ticks_less(remainder, period))
        remainder = trp_ticks_subtract(remainder, period);
    return negative ? trp_ticks_mirror(remainder, period) : remainder;
}

// Counts every pass, and stays inside a playback that ends.
uvec2 trp_sprite_position(uvec4 anchors, uvec4 settings, uvec2 now)
{
    bool waits = trp_ticks_less(now, anchors.xy) || ((settings.w >> 24u) & TRP_SPRITE_PAUSED) != 0u;
    uvec2 elapsed = waits ? uvec2(0u, 0u) : trp_ticks_subtract(now, anchors.xy);
    bool backwards = settings.z >= 0x80000000u;
    uint speed = backwards ? 0u - settings.z : settings.z;
    uvec2 low = trp_wide_product(elapsed.x, speed);
    uvec2 high = trp_wide_add(trp_wide_product(elapsed.y, speed), uvec2(low.y, 0u));
    uvec2 travel = uvec2((low.x >> 24u) | (high.x << 8u), (high.x >> 24u) | (high.y << 8u));
    uvec2 position = backwards ? trp_ticks_subtract(anchors.zw, travel) : trp_wide_add(anchors.zw, travel);

    bool endless = (settings.x | settings.y) == 0u;
    uvec2 lowest = uvec2(0u, endless ? 0xC0000000u : 0u);
    uvec2 highest = endless ? uvec2(0u, 0x40000000u) : trp_ticks_subtract(settings.xy, uvec2(1u, 0u));
    if (trp_ticks_less(position, lowest))
        return lowest;
    return trp_ticks_less(highest, position) ? highest : position;
}

// `anchors` and `settings` are the two vectors of a trp_sprite_playback. TRP_NO_FRAME if there is no such clip.
uint trp_sprite_frame_at(uvec4 anchors, uvec4 settings, uvec2 now)
{
    uint clip_index = settings.w & 0xFFFFu;
    if (clip_index >= TRP_SPRITE_TABLE(0u).x)
        return TRP_NO_FRAME;
    uvec4 header = TRP_SPRITE_TABLE(1u + 3u * clip_index);
    uvec4 reciprocals = TRP_SPRITE_TABLE(2u + 3u * clip_index);
    uvec4 ends = TRP_SPRITE_TABLE(3u + 3u * clip_index);
    bool reversed = ((settings.w >> 24u) & TRP_SPRITE_REVERSE) != 0u;
    bool turns = ((settings.w >> 16u) & 0xFFu) == TRP_PLAY_PING_PONG && header.w > 1u;

    uvec2 duration = header.xy;
    uvec2 twice = trp_wide_add(duration, duration);
    uvec2 period = turns ? trp_ticks_subtract(twice, trp_wide_add(ends.xy, ends.zw)) : duration;
    uvec2 ticks =
        trp_ticks_modulo(trp_sprite_position(anchors, settings, now), period, turns ? reciprocals.zw : reciprocals.xy);
    if (!trp_ticks_less(ticks, duration))
        ticks = trp_ticks_mirror(ticks, trp_ticks_subtract(twice, reversed ? ends.xy : ends.zw));
    if (reversed)
        ticks = trp_ticks_mirror(ticks, duration);

    uint key = header.z;
    for (uint span = header.w; span > 1u; span -= span / 2u)
        key += trp_ticks_less(ticks, TRP_SPRITE_TABLE(key + span / 2u).xy) ? 0u : span / 2u;
    return TRP_SPRITE_TABLE(key).z;
}

// The index must be one of the asset's frames.
trp_sprite_frame trp_sprite_frame_read(uint index)
{
    uint cell = TRP_SPRITE_TABLE(0u).z + 3u * index;
    uvec4 rectangle = TRP_SPRITE_TABLE(cell);
    uvec4 details = TRP_SPRITE_TABLE(cell + 1u);
    uvec4 uvs = TRP_SPRITE_TABLE(cell + 2u);
    trp_sprite_frame shown;
    shown.place = rectangle.xy;
    shown.size = rectangle.zw;
    shown.top_left = uintBitsToFloat(details.xy);
    shown.texture_index = details.z;
    shown.flags = details.w;
    shown.uv_offset = uintBitsToFloat(uvs.xy);
    shown.uv_scale = uintBitsToFloat(uvs.zw);
    return shown;
}

// `corner` runs from (0, 0) at the upright picture's top left to (1, 1). Gives its place in pixels from the pivot,
// with y down, and then its u and v. Negating x or y flips the sprite.
vec4 trp_sprite_corner(trp_sprite_frame shown, vec2 corner)
{
    vec2 lying = (shown.flags & TRP_FRAME_ROTATED) != 0u ? vec2(1.0 - corner.y, corner.x) : corner;
    return vec4(shown.top_left + corner * vec2(shown.size), shown.uv_offset + lying * shown.uv_scale);
}

#endif
