/* A flipbook is a grid of cells that plays in a shader, with no asset and no player. Sizes are in pixels. */
#ifndef TROUPE_FLIPBOOK_H
#define TROUPE_FLIPBOOK_H

#include <troupe/base.h>

typedef uint32_t trp_flipbook_flags;
enum {
    TRP_FLIPBOOK_REVERSE = 1,     /* plays the chosen cells from last to first */
    TRP_FLIPBOOK_FROM_RIGHT = 2,  /* cell 0 is at the right... */
    TRP_FLIPBOOK_FROM_BOTTOM = 4, /* ...or at the bottom, and not at the top left */
    TRP_FLIPBOOK_BY_COLUMNS = 8,  /* cells are counted along columns, not rows */
    TRP_FLIPBOOK_BLEND = 16       /* fades each cell into the next */
};

typedef struct trp_flipbook_desc {
    uint32_t struct_size;
    trp_flipbook_flags flags;
    uint32_t columns, rows; /* at most 32,768 cells */
    uint32_t first_cell;
    uint32_t frame_count;    /* 0: all from first_cell. 1 shows that cell alone. */
    float frames_per_second; /* to a thousandth, up to 10,000; 0: 10 */
    trp_play_mode mode;
    uint32_t image_width, image_height; /* needed only with a margin or spacing */
    uint32_t margin;                    /* round the whole grid */
    uint32_t spacing;                   /* between cells */
    trp_ticks start;                    /* on the clock; until then it waits on its first frame */
} trp_flipbook_desc;

/* Ready to copy into a uniform or storage block as four 16-byte vectors. The layout is frozen. */
typedef struct trp_flipbook {
    uint32_t rate[3]; /* frames per tick in 2^-96, low word first */
    uint16_t flags, mode;
    uint32_t columns, rows, first_cell, frame_count;
    float uv_origin[2], uv_step[2]; /* of the top left cell, and from one cell to the next */
    float uv_scale[2];              /* a cell's size */
    trp_ticks start;
} trp_flipbook;

/* Errors: TRP_ERR_ARGUMENT says what does not fit, such as a grid of zero or cells past the last. */
TRP_API trp_status trp_flipbook_init(const trp_flipbook_desc *desc, trp_flipbook *flipbook, trp_error *err);

/* The layout is frozen. */
typedef struct trp_flipbook_cell {
    uint32_t index;
    uint32_t column, row; /* from the image's top left */
    float uv_offset[2];   /* uv_offset + uv_scale * (0..1) covers the cell */
} trp_flipbook_cell;

/* The layout is frozen. */
typedef struct trp_flipbook_frame {
    trp_flipbook_cell cell, next;
    float blend; /* the share of `next`; 0 without TRP_FLIPBOOK_BLEND */
} trp_flipbook_frame;

/* The twin of the shader's function: the same cell at every tick. */
TRP_API trp_flipbook_frame trp_flipbook_at(const trp_flipbook *flipbook, trp_ticks now);

#endif
