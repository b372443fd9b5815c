// Plays a grid of cells from the clock alone. It gives the cell that the C function
// trp_flipbook_at gives. A 64-bit tick count is a uvec2, low word first.
//
//   trp_flipbook_frame shown = trp_flipbook_at(trp_flipbook_read(book[0], book[1], book[2], book[3]), now);
//   vec4 color = texture(sheet, shown.cell.uv_offset + shown.uv_scale * uv);
#ifndef TRP_FLIPBOOK_GLSL
#define TRP_FLIPBOOK_GLSL

#include "trp_wide.glsl"

#define TRP_FLIPBOOK_REVERSE 1u
#define TRP_FLIPBOOK_FROM_RIGHT 2u
#define TRP_FLIPBOOK_FROM_BOTTOM 4u
#define TRP_FLIPBOOK_BY_COLUMNS 8u
#define TRP_FLIPBOOK_BLEND 16u

#define TRP_PLAY_CLAMP 1u
#define TRP_PLAY_PING_PONG 2u

struct trp_flipbook {
    uvec3 rate;
    uint flags;
    uint mode;
    uvec2 grid; // columns and rows
    uint first_cell;
    uint frame_count;
    vec2 uv_origin;
    vec2 uv_step;
    vec2 uv_scale;
    uvec2 start;
};

struct trp_flipbook_cell {
    uint index;
    uint column; // these two count from the image's top left
    uint row;
    vec2 uv_offset;
};

struct trp_flipbook_frame {
    trp_flipbook_cell cell;
    trp_flipbook_cell next;
    float blend; // the share of `next`; 0 without TRP_FLIPBOOK_BLEND
    vec2 uv_scale;
};

// From the four vectors of the C struct.
trp_flipbook trp_flipbook_read(uvec4 timing, uvec4 cells, uvec4 steps, uvec4 rest)
{
    trp_flipbook book;
    book.rate = timing.xyz;
    book.flags = timing.w & 0xFFFFu;
    book.mode = timing.w >> 16u;
    book.grid = cells.xy;
    book.first_cell = cells.z;
    book.frame_count = cells.w;
    book.uv_origin = uintBitsToFloat(steps.xy);
    book.uv_step = uintBitsToFloat(steps.zw);
    book.uv_scale = uintBitsToFloat(rest.xy);
    book.start = rest.zw;
    return book;
}

// a * b + c + d, which always fits in two words.
uvec2 trp_flipbook_multiply_add(uint a, uint b, uint c, uint d)
{
    uvec2 product = trp_wide_product(a, b);
    uint partial = product.x + c;
    uint low = partial + d;
    return uvec2(low, product.y + (partial < c ? 1u : 0u) + (low < d ? 1u : 0u));
}

// The frames that have passed: the fraction in 2^-32, then the low and the high word.
uvec3 trp_flipbook_count(trp_flipbook book, uvec2 now)
{
    if (now.y == book.start.y ? now.x < book.start.x : int(now.y) < int(book.start.y))
        return uvec3(0u, 0u, 0u);
    uvec2 ticks = uvec2(now.x - book.start.x, now.y - book.start.y - (now.x < book.start.x ? 1u : 0u));
    uvec2 low1 = trp_flipbook_multiply_add(ticks.x, book.rate.y, trp_wide_product(ticks.x, book.rate.x).y, 0u);
    uvec2 low2 = trp_flipbook_multiply_add(ticks.x, book.rate.z, low1.y, 0u);
    uvec2 high1 = trp_flipbook_multiply_add(ticks.y, book.rate.x, low1.x, 0u);
    uvec2 high2 = trp_flipbook_multiply_add(ticks.y, book.rate.y, low2.x, high1.y);
    uvec2 high3 = trp_flipbook_multiply_add(ticks.y, book.rate.z, low2.y, high2.y);
    return uvec3(high2.x, high3.x, high3.y);
}

// `place` is within the mode's period. Row and column come from this one integer, so they cannot disagree.
trp_flipbook_cell trp_flipbook_cell_of(trp_flipbook book, uint place)
{
    uint last = book.frame_count - 1u;
    uint along = place <= last ? place : 2u * last - place;
    bool by_columns = (book.flags & TRP_FLIPBOOK_BY_COLUMNS) != 0u;

    trp_flipbook_cell cell;
    cell.index = book.first_cell + ((book.flags & TRP_FLIPBOOK_REVERSE) != 0u ? last - along : along);
    cell.column = by_columns ? cell.index / book.grid.y : cell.index % book.grid.x;
    cell.row = by_columns ? cell.index % book.grid.y : cell.index / book.grid.x;
    if ((book.flags & TRP_FLIPBOOK_FROM_RIGHT) != 0u)
        cell.column = book.grid.x - 1u - cell.column;
    if ((book.flags & TRP_FLIPBOOK_FROM_BOTTOM) != 0u)
        cell.row = book.grid.y - 1u - cell.row;
    cell.uv_offset = book.uv_origin + vec2(float(cell.column), float(cell.row)) * book.uv_step;
    return cell;
}

trp_flipbook_frame trp_flipbook_at(trp_flipbook book, uvec2 now)
{
    uvec3 passed = trp_flipbook_count(book, now);
    uint last = book.frame_count - 1u;
    uint place = passed.z != 0u ? last : min(passed.y, last);
    uint next_place = min(place + 1u, last);
    if (book.mode != TRP_PLAY_CLAMP) {
        uint period = book.mode == TRP_PLAY_PING_PONG ? max(2u * last, 1u) : last + 1u;
        uint word_remainder = (0xFFFFFFFFu % period + 1u) % period;
        place = (passed.z % period * word_remainder + passed.y % period) % period;
        next_place = (place + 1u) % period;
    }

    trp_flipbook_frame shown;
    shown.cell = trp_flipbook_cell_of(book, place);
    shown.next = trp_flipbook_cell_of(book, next_place);
    shown.blend = (book.flags & TRP_FLIPBOOK_BLEND) != 0u ? float(passed.x >> 8u) / 16777216.0 : 0.0;
    shown.uv_scale = book.uv_scale;
    return shown;
}

#endif
