#include "crowd/surfaces/header.h"

#include <math.h>
#include <string.h>

_Static_assert(sizeof(trp_surface_header) == TRP_SURFACE_HEADER_CELLS * sizeof(trp_cell), "as trp_surfaces.glsl steps");

void trp_world_to_pixel(const struct trp_view_layout *view, const trp_gpu_target *target, float matrix[16])
{
    const float up = target->flags & TRP_TARGET_FLIPS_ITSELF ? -1 : 1;
    for (size_t column = 0; column < 4; column++) {
        const float *clip = &view->world_to_clip[4 * column];
        matrix[4 * column] = (clip[3] + clip[0]) * (float)view->width / 2;
        matrix[4 * column + 1] = (clip[3] + up * clip[1]) * (float)view->height / 2;
        matrix[4 * column + 2] = view->reversed_depth_row[column];
        matrix[4 * column + 3] = clip[3];
    }
}

static uint32_t largest_unused_row(double work[4][8], const bool is_used[4], uint32_t column)
{
    uint32_t best = TRP_NONE;
    for (uint32_t row = 0; row < 4; row++) {
        if (!is_used[row] && (best == TRP_NONE || fabs(work[row][column]) > fabs(work[best][column])))
            best = row;
    }
    return best;
}

/* From columns to rows, by Gauss-Jordan elimination. A matrix with no inverse gives zeros. */
static void invert(const float matrix[16], float inverse[4][4])
{
    double work[4][8] = {{0}};
    bool is_used[4] = {false};
    uint32_t pivots[4];
    for (uint32_t i = 0; i < 16; i++) {
        work[i % 4][i / 4] = matrix[i];
        work[i % 4][4 + i % 4] = 1;
    }
    for (uint32_t column = 0; column < 4; column++) {
        const uint32_t pivot = pivots[column] = largest_unused_row(work, is_used, column);
        if (work[pivot][column] == 0)
            return;
        is_used[pivot] = true;
        for (uint32_t row = 0; row < 4; row++) {
            const double share = row == pivot ? 0 : work[row][column] / work[pivot][column];
            for (uint32_t i = 0; i < 8; i++)
                work[row][i] -= share * work[pivot][i];
        }
    }
    for (uint32_t i = 0; i < 16; i++)
        inverse[i / 4][i % 4] = (float)(work[pivots[i / 4]][4 + i % 4] / work[pivots[i / 4]][i / 4]);
}

trp_surface_header trp_surface_header_of(const struct trp_view_layout *view,
                                         const struct trp_surface_view_layout *surfaces)
{
    trp_surface_header header = {.x = view->viewport_x,
                                 .y = view->viewport_y,
                                 .width = view->width,
                                 .height = view->height,
                                 .first_cell = surfaces->first_cell,
                                 .is_reversed = (view->flags & VIEW_REVERSED_DEPTH) != 0,
                                 .depth_near = view->depth_near,
                                 .depth_span = view->depth_span,
                                 .first_tile_cell = surfaces->first_tile_cell,
                                 .tile_columns = view->tile_columns};
    memcpy(header.eye, view->eye, sizeof header.eye);
    invert(surfaces->world_to_pixel, header.pixel_to_world);
    invert(surfaces->previous_world_to_pixel, header.previous_pixel_to_world);
    return header;
}
