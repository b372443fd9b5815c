// Chooses each sprite's frame once, and writes its quad at its place in the drawing order.
#include "sprite_common.glsl"

layout(local_size_x = SPRITE_THREADS) in;

struct sprite_record {
    vec3 position;
    float rotation;
    vec2 scale;
    uint tint;
    uint flags;
    uvec4 shows[2]; // a frame's number, a playback, or a flipbook's delay and slot
};

struct flipbook_slot {
    uvec4 book[4];
    uvec4 page;
};

layout(std430, binding = SPRITE_BINDING_QUADS) writeonly buffer quad_block { sprite_quad quads[]; };
layout(std430, binding = SPRITE_BINDING_RECORDS) readonly buffer record_block { sprite_record records[]; };
layout(std430, binding = SPRITE_BINDING_ORDER) readonly buffer order_block { uint order[]; };
layout(std430, binding = SPRITE_BINDING_TABLE) readonly buffer table_block { uvec4 table[]; };
layout(std430, binding = SPRITE_BINDING_PAGES) readonly buffer page_block { uvec4 pages[]; };
layout(std430, binding = SPRITE_BINDING_FLIPBOOKS) readonly buffer flipbook_block { flipbook_slot flipbooks[]; };

#define TRP_SPRITE_TABLE(cell) table[cell]
#include "trp_flipbook.glsl"
#include "trp_sprites.glsl"

// These two leave the quad in pixels from the pivot.
void show_frame(inout sprite_quad quad, uint index)
{
    if (index == TRP_NO_FRAME)
        return;
    trp_sprite_frame frame = trp_sprite_frame_read(index);
    uint trimmed = frame.flags / TRP_FRAME_TRIMMED_LEFT;
    quad.origin.xy = frame.top_left;
    quad.first = pack_pair(pages[frame.texture_index].xy + frame.place);
    quad.size = pack_pair(frame.size);
    quad.style = trimmed;
    if ((frame.flags & TRP_FRAME_ROTATED) != 0u) {
        quad.origin.y += float(frame.size.y);
        quad.along_u.xy = vec2(0.0, -1.0);
        quad.along_v.xy = vec2(1.0, 0.0);
        quad.size = pack_pair(frame.size.yx);
        quad.style = (trimmed << 1u | trimmed >> 3u) & STYLE_SOFT_SIDES;
    }
}

void show_flipbook(inout sprite_quad quad, flipbook_slot slot, uvec2 delay)
{
    trp_flipbook book = trp_flipbook_read(slot.book[0], slot.book[1], slot.book[2], slot.book[3]);
    if (book.frame_count == 0u)
        return;
    trp_flipbook_frame frame = trp_flipbook_at(book, trp_ticks_subtract(view.now, delay));
    vec2 page_size = vec2(slot.page.zw);
    uvec2 size = uvec2(frame.uv_scale * page_size + 0.01);
    quad.origin.xy = -0.5 * vec2(size);
    quad.first = pack_pair(slot.page.xy + uvec2(frame.cell.uv_offset * page_size + 0.5));
    quad.next = pack_pair(slot.page.xy + uvec2(frame.next.uv_offset * page_size + 0.5));
    quad.size = pack_pair(size);
    quad.style = uint(frame.blend * STYLE_BLEND_STEPS) << STYLE_BLEND_SHIFT;
}

mat2x3 pixels_to_world(sprite_record record)
{
    bvec2 flipped = notEqual(record.flags & uvec2(SPRITE_FLIP_X, SPRITE_FLIP_Y), uvec2(0u));
    vec2 scale = mix(record.scale, -record.scale, flipped);
    float cosine = cos(record.rotation), sine = sin(record.rotation);
    return mat2x3((view.right * cosine + view.down * sine) * scale.x,
                  (view.down * cosine - view.right * sine) * scale.y);
}

void main()
{
    uint place = gl_GlobalInvocationID.x;
    if (place >= view.count)
        return;
    sprite_record record = records[order[place]];
    sprite_quad quad = sprite_quad(vec3(0.0), record.tint, vec3(1.0, 0.0, 0.0), 0u, vec3(0.0, 1.0, 0.0), 0u, 0u, 0u);
    uint shows = (record.flags & SPRITE_HIDDEN) != 0u ? 0u : record.flags;
    if ((shows & SPRITE_SHOWS_FLIPBOOK) != 0u)
        show_flipbook(quad, flipbooks[record.shows[0].z], record.shows[0].xy);
    else if ((shows & SPRITE_SHOWS_PLAYBACK) != 0u)
        show_frame(quad, trp_sprite_frame_at(record.shows[0], record.shows[1], view.now));
    else if ((shows & SPRITE_SHOWS_FRAME) != 0u)
        show_frame(quad, record.shows[0].x);

    mat2x3 to_world = pixels_to_world(record);
    quad.origin = record.position + to_world * quad.origin.xy;
    quad.along_u = to_world * quad.along_u.xy;
    quad.along_v = to_world * quad.along_v.xy;
    if ((view.flags & SPRITES_SMOOTH) == 0u || quad.size == 0u)
        quad.style &= ~STYLE_SOFT_SIDES;
    if ((record.flags & SPRITE_ADDITIVE) != 0u)
        quad.style |= STYLE_ADDITIVE;
    quads[place] = quad;
}
