#include "surface.h"

#include <assert.h>
#include <math.h>

#include "motion_math.h"

/* Texels left round a chart, so that filtering does not reach its neighbours. */
static const float GUTTER = 4;

static float signed_power(float value, float exponent)
{
    return copysignf(powf(fabsf(value), exponent), value);
}

/* Columns start half a step from the back, so that a boxy ring has flat faces and cut corners. */
static trp_vec3 ring_point(const part *shape, ring section, uint32_t column)
{
    const float step = FULL_TURN / (float)shape->sides;
    const float angle = ((float)(column % shape->sides) + 0.5F) * step;
    const float exponent = 2 / shape->squareness;
    const float reach = cosf(step / 2);
    const float across = section.half_width * signed_power(sinf(angle) / reach, exponent);
    const float depth = section.centre_depth - section.half_depth * signed_power(cosf(angle) / reach, exponent);
    const float x = across * cosf(section.tilt_deg * DEGREE);
    const float along = section.along - across * sinf(section.tilt_deg * DEGREE);
    if (shape->along_z)
        return (trp_vec3){section.centre_x + x, depth, along};
    return (trp_vec3){section.centre_x - x, along, depth};
}

/* Turns a list of gaps, the first of them 0, into places from `first` to `last`. */
static void spread(float *gaps, uint32_t count, float first, float last)
{
    for (uint32_t i = 1; i < count; i++)
        gaps[i] += gaps[i - 1];
    const float total = gaps[count - 1];
    for (uint32_t i = 0; i < count; i++)
        gaps[i] = trp_lerp(first, last, gaps[i] / total);
}

surface surface_of(const part *shape)
{
    assert(shape->ring_count >= 3 && shape->ring_count <= SURFACE_MAX_RINGS);
    assert(shape->sides >= 3 && shape->sides <= SURFACE_MAX_SIDES);
    surface grid = {.rings = (uint32_t)shape->ring_count, .sides = shape->sides};
    for (uint32_t row = 0; row < grid.rings; row++) {
        for (uint32_t column = 0; column <= grid.sides; column++) {
            const trp_vec3 point = ring_point(shape, shape->rings[row], column);
            grid.points[row][column] = point;
            if (row > 0)
                grid.row_y[row] += trp_vec3_distance(point, grid.points[row - 1][column]);
            if (column > 0)
                grid.column_x[column] += trp_vec3_distance(point, grid.points[row][column - 1]);
        }
    }
    const chart box = shape->texels;
    spread(grid.column_x, grid.sides + 1, (float)box.x + GUTTER, (float)(box.x + box.width) - GUTTER);
    spread(grid.row_y, grid.rings, (float)(box.y + box.height) - GUTTER, (float)box.y + GUTTER);
    return grid;
}

/* Finds which of `cells` gaps between sorted places holds `at`, and how far through it that is. */
static uint32_t find_cell(const float *places, uint32_t cells, float at, float *fraction)
{
    for (uint32_t cell = 0; cell < cells; cell++) {
        *fraction = fmaxf((at - places[cell]) / (places[cell + 1] - places[cell]), 0);
        if (*fraction <= 1)
            return cell;
    }
    *fraction = 1;
    return cells - 1;
}

trp_vec3 surface_at(const surface *grid, float x, float y)
{
    const float girth = grid->column_x[grid->sides] - grid->column_x[0];
    const float wrapped = x - girth * floorf((x - grid->column_x[0]) / girth);
    float across = 0;
    float along = 0;
    const uint32_t column = find_cell(grid->column_x, grid->sides, wrapped, &across);
    const uint32_t row = find_cell(grid->row_y, grid->rings - 1, y, &along);
    const trp_vec3 *below = &grid->points[row][column];
    const trp_vec3 *above = &grid->points[row + 1][column];
    return trp_vec3_lerp(trp_vec3_lerp(below[0], below[1], across), trp_vec3_lerp(above[0], above[1], across), along);
}
