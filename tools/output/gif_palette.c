#include "gif_palette.h"

#include <math.h>
#include <stdlib.h>

typedef struct used_cell {
    uint32_t cell;
    float weight;
} used_cell;

/* A run of used cells. */
typedef struct cluster {
    uint32_t first, end;
    double mean[3];
    uint32_t widest_channel;
    double spread; /* the weighted sum of squares along that channel */
} cluster;

static double channel_of(const used_cell *used, uint32_t channel)
{
    return (used->cell >> (12 - 6 * channel) & 63) * 4 + 1.5;
}

static cluster measure(const used_cell *cells, uint32_t first, uint32_t end)
{
    cluster made = {.first = first, .end = end};
    for (uint32_t channel = 0; channel < 3; channel++) {
        double weight = 0, sum = 0, squares = 0;
        for (uint32_t i = first; i < end; i++) {
            const double value = channel_of(&cells[i], channel);
            weight += cells[i].weight;
            sum += cells[i].weight * value;
            squares += cells[i].weight * value * value;
        }
        made.mean[channel] = sum / weight;
        if (squares - sum * sum / weight > made.spread) {
            made.spread = squares - sum * sum / weight;
            made.widest_channel = channel;
        }
    }
    return made;
}

/* Moves the cells below the mean to the front, and gives where the others start. */
static uint32_t partition(used_cell *cells, const cluster *whole)
{
    uint32_t middle = whole->first;
    for (uint32_t i = whole->first; i < whole->end; i++) {
        if (channel_of(&cells[i], whole->widest_channel) < whole->mean[whole->widest_channel]) {
            const used_cell below = cells[i];
            cells[i] = cells[middle];
            cells[middle++] = below;
        }
    }
    return middle;
}

static void fill_palette(used_cell *cells, uint32_t cell_count, gif_palette *palette)
{
    cluster clusters[PALETTE_COLORS] = {measure(cells, 0, cell_count)};
    uint32_t count = 1;
    for (; count < PALETTE_COLORS; count++) {
        cluster *worst = clusters;
        for (uint32_t i = 1; i < count; i++)
            worst = clusters[i].spread > worst->spread ? &clusters[i] : worst;
        if (worst->spread < 1) /* two distinct cells give more */
            break;
        const uint32_t middle = partition(cells, worst);
        clusters[count] = measure(cells, middle, worst->end);
        *worst = measure(cells, worst->first, middle);
    }
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t channel = 0; channel < 3; channel++)
            palette->colors[i][channel] = (uint8_t)lround(clusters[i].mean[channel]);
        for (uint32_t k = clusters[i].first; k < clusters[i].end; k++)
            palette->index_of_cell[cells[k].cell] = (uint8_t)i;
    }
}

gif_palette *choose_palette(const uint8_t *pixels, size_t count)
{
    gif_palette *palette = calloc(1, sizeof *palette);
    used_cell *cells = calloc(PALETTE_CELLS, sizeof *cells);
    if (!palette || !cells) {
        free(palette);
        free(cells);
        return NULL;
    }
    for (size_t i = 0; i < count; i++)
        cells[palette_cell(&pixels[4 * i])].weight++;
    uint32_t used = 0;
    for (uint32_t cell = 0; cell < PALETTE_CELLS; cell++) {
        if (cells[cell].weight > 0)
            cells[used++] = (used_cell){cell, cells[cell].weight};
    }
    fill_palette(cells, used, palette);
    free(cells);
    return palette;
}
