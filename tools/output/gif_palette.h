/* The few colours that best stand for many, by splitting boxes of the colour cube. */
#ifndef OUTPUT_GIF_PALETTE_H
#define OUTPUT_GIF_PALETTE_H

#include <stddef.h>
#include <stdint.h>

enum {
    PALETTE_COLORS = 255,
    PALETTE_CELLS = 1 << 18 /* six bits a channel */
};

typedef struct gif_palette {
    uint8_t colors[PALETTE_COLORS][3];
    uint8_t index_of_cell[PALETTE_CELLS];
} gif_palette;

static inline uint32_t palette_cell(const uint8_t *rgb)
{
    return (uint32_t)(rgb[0] >> 2) << 12 | (uint32_t)(rgb[1] >> 2) << 6 | (uint32_t)(rgb[2] >> 2);
}

/* For RGBA pixels. The caller frees it. NULL when memory runs out. */
gif_palette *choose_palette(const uint8_t *pixels, size_t count);

#endif
