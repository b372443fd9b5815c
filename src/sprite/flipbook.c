/* The C twin of the flipbook shader. Choosing a cell takes only 32-bit words and their products, as it does there. */
#include <math.h>

#include <troupe/flipbook.h>

#include "base/desc.h"

enum {
    MAX_CELLS = 32768, /* so that the product of two remainders of a ping-pong's period fits in a word */
    MAX_FRAMES_PER_SECOND = 10000,
    DEFAULT_FRAMES_PER_SECOND = 10,
    KNOWN_FLAGS = 2 * TRP_FLIPBOOK_BLEND - 1
};

_Static_assert(sizeof(trp_flipbook) == 64, "shaders read it as four vectors");

/* Rounds up, so that a frame never starts late. With 96 bits it starts on the exact tick for years. */
static void set_rate(uint32_t rate[3], uint64_t millihertz)
{
    const uint64_t divisor = 1000 * (uint64_t)TRP_TICKS_PER_SECOND;
    uint64_t remainder = millihertz;
    for (int bit = 95; bit >= 0; bit--) {
        remainder *= 2;
        if (remainder >= divisor) {
            remainder -= divisor;
            rate[bit / 32] |= UINT32_C(1) << bit % 32;
        }
    }
    bool carry = remainder != 0;
    for (size_t word = 0; word < 3 && carry; word++)
        carry = ++rate[word] == 0;
}

static trp_status set_axis(const trp_flipbook_desc *desc, size_t axis, trp_flipbook *flipbook, trp_error *err)
{
    const uint32_t cells = axis == 0 ? desc->columns : desc->rows;
    const uint32_t stated_size = axis == 0 ? desc->image_width : desc->image_height;
    if (stated_size == 0 && (desc->margin || desc->spacing))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a margin or spacing needs image_width and image_height");

    const double size = stated_size ? stated_size : cells;
    const double cell_size = floor((size - 2.0 * desc->margin - (cells - 1.0) * desc->spacing) / cells);
    if (cell_size < 1)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a %ux%u grid with margin %u and spacing %u does not fit a %ux%u image",
                        desc->columns, desc->rows, desc->margin, desc->spacing, desc->image_width, desc->image_height);
    flipbook->uv_origin[axis] = (float)(desc->margin / size);
    flipbook->uv_step[axis] = (float)((cell_size + desc->spacing) / size);
    flipbook->uv_scale[axis] = (float)(cell_size / size);
    return TRP_OK;
}

trp_status trp_flipbook_init(const trp_flipbook_desc *desc, trp_flipbook *flipbook, trp_error *err)
{
    if (!flipbook)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "flipbook is NULL");
    trp_flipbook_desc given;
    TRP_TRY(TRP_DESC_COPY(trp_flipbook_desc, &given, desc, err));

    const uint64_t cells = (uint64_t)given.columns * given.rows;
    if (cells == 0 || cells > MAX_CELLS)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the grid is %ux%u, but must have from 1 to %d cells", given.columns,
                        given.rows, MAX_CELLS);
    if (given.first_cell >= cells || given.frame_count > cells - given.first_cell)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "%u frames from cell %u run past the end of a %ux%u grid",
                        TRP_MAX(given.frame_count, 1), given.first_cell, given.columns, given.rows);
    const double hertz = given.frames_per_second != 0 ? given.frames_per_second : DEFAULT_FRAMES_PER_SECOND;
    if (!(hertz >= 0.0005 && hertz <= MAX_FRAMES_PER_SECOND))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "frames per second must be from 0.001 to %d", MAX_FRAMES_PER_SECOND);
    if (given.mode > TRP_PLAY_PING_PONG || given.flags > KNOWN_FLAGS)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the flipbook has an unknown mode or flag");

    trp_flipbook made = {.flags = (uint16_t)given.flags,
                         .mode = (uint16_t)given.mode,
                         .columns = given.columns,
                         .rows = given.rows,
                         .first_cell = given.first_cell,
                         .frame_count = given.frame_count ? given.frame_count : (uint32_t)cells - given.first_cell,
                         .start = given.start};
    set_rate(made.rate, (uint64_t)llround(hertz * 1000));
    TRP_TRY(set_axis(&given, 0, &made, err));
    TRP_TRY(set_axis(&given, 1, &made, err));
    *flipbook = made;
    return TRP_OK;
}

typedef struct frames_passed {
    uint32_t high, low;
    uint32_t fraction; /* in 2^-32 */
} frames_passed;

static frames_passed count_frames(const trp_flipbook *flipbook, trp_ticks now)
{
    const uint64_t elapsed = now > flipbook->start ? (uint64_t)now - (uint64_t)flipbook->start : 0;
    const uint32_t ticks[2] = {(uint32_t)elapsed, (uint32_t)(elapsed >> 32)};
    uint32_t product[5] = {0};
    for (size_t i = 0; i < 2; i++) {
        uint64_t carry = 0;
        for (size_t j = 0; j < 3; j++) {
            carry += (uint64_t)ticks[i] * flipbook->rate[j] + product[i + j];
            product[i + j] = (uint32_t)carry;
            carry >>= 32;
        }
        product[i + 3] = (uint32_t)carry;
    }
    return (frames_passed){.high = product[4], .low = product[3], .fraction = product[2]};
}

/* step is within the mode's period. Row and column come from this one integer, so they cannot disagree. */
static trp_flipbook_cell cell_of_step(const trp_flipbook *flipbook, uint32_t step)
{
    const uint32_t last = flipbook->frame_count - 1;
    const uint32_t frame = step <= last ? step : 2 * last - step;
    const uint32_t index = flipbook->first_cell + (flipbook->flags & TRP_FLIPBOOK_REVERSE ? last - frame : frame);

    const bool by_columns = flipbook->flags & TRP_FLIPBOOK_BY_COLUMNS;
    uint32_t column = by_columns ? index / flipbook->rows : index % flipbook->columns;
    uint32_t row = by_columns ? index % flipbook->rows : index / flipbook->columns;
    if (flipbook->flags & TRP_FLIPBOOK_FROM_RIGHT)
        column = flipbook->columns - 1 - column;
    if (flipbook->flags & TRP_FLIPBOOK_FROM_BOTTOM)
        row = flipbook->rows - 1 - row;
    return (trp_flipbook_cell){.index = index,
                               .column = column,
                               .row = row,
                               .uv_offset = {flipbook->uv_origin[0] + (float)column * flipbook->uv_step[0],
                                             flipbook->uv_origin[1] + (float)row * flipbook->uv_step[1]}};
}

trp_flipbook_frame trp_flipbook_at(const trp_flipbook *flipbook, trp_ticks now)
{
    if (!flipbook || flipbook->frame_count == 0 || flipbook->columns == 0 || flipbook->rows == 0)
        return (trp_flipbook_frame){0};

    const frames_passed passed = count_frames(flipbook, now);
    const uint32_t last = flipbook->frame_count - 1;
    uint32_t step, next_step;
    if (flipbook->mode == TRP_PLAY_CLAMP) {
        step = passed.high ? last : TRP_MIN(passed.low, last);
        next_step = TRP_MIN(step + 1, last);
    } else {
        const uint32_t period = flipbook->mode == TRP_PLAY_PING_PONG ? TRP_MAX(2 * last, 1) : last + 1;
        const uint32_t word_remainder = (UINT32_MAX % period + 1) % period;
        step = (passed.high % period * word_remainder + passed.low % period) % period;
        next_step = (step + 1) % period;
    }
    const bool blends = flipbook->flags & TRP_FLIPBOOK_BLEND;
    return (trp_flipbook_frame){.cell = cell_of_step(flipbook, step),
                                .next = cell_of_step(flipbook, next_step),
                                .blend = blends ? (float)(passed.fraction >> 8) * 0x1p-24F : 0};
}
