#include "play/blend_space/blend_space.h"

/* Twice the area of a triangle that counts as a line. */
static const double flat_area = 1e-6;

static double signed_area(trp_space_place a, trp_space_place b, trp_space_place c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static trp_space_place corner(const trp_blend_space *space, trp_space_cell cell, uint32_t i)
{
    return space->points[cell.corners[i % TRP_CELL_CORNERS]].place;
}

/* Returns false for a cell that has no area. */
static bool barycentric(const trp_blend_space *space, trp_space_cell cell, trp_space_place place, double *weights)
{
    const double area = signed_area(corner(space, cell, 0), corner(space, cell, 1), corner(space, cell, 2));
    if (fabs(area) < flat_area)
        return false;
    for (uint32_t i = 0; i < TRP_CELL_CORNERS; i++)
        weights[i] = signed_area(place, corner(space, cell, i + 1), corner(space, cell, i + 2)) / area;
    return true;
}

/* Delaunay triangles are the underside of the points lifted onto a paraboloid. The nudge, different for each point,
 * settles the ties that grids and rings are full of, so that triangles never overlap. */
static double lifted(const trp_blend_space *space, uint32_t point)
{
    const trp_space_place place = space->points[point].place;
    return place.x * place.x + place.y * place.y + 1e-6 / (point + TRP_PI / 2);
}

static bool is_delaunay(const trp_blend_space *space, trp_space_cell cell)
{
    for (uint32_t point = 0; point < space->point_count; point++) {
        double weights[TRP_CELL_CORNERS], plane = 0;
        if (!barycentric(space, cell, space->points[point].place, weights))
            return false;
        for (uint32_t i = 0; i < TRP_CELL_CORNERS; i++)
            plane += weights[i] * lifted(space, cell.corners[i]);
        if (lifted(space, point) < plane - 1e-14)
            return false;
    }
    return true;
}

static void join_into_triangles(trp_blend_space *space)
{
    for (uint32_t a = 0; a < space->point_count; a++) {
        for (uint32_t b = a + 1; b < space->point_count; b++) {
            for (uint32_t c = b + 1; c < space->point_count; c++) {
                const trp_space_cell cell = {{(uint8_t)a, (uint8_t)b, (uint8_t)c}};
                if (space->cell_count < TRP_COUNT_OF(space->cells) && is_delaunay(space, cell))
                    space->cells[space->cell_count++] = cell;
            }
        }
    }
}

static double along_line(const trp_blend_space *space, uint32_t point)
{
    return space->scale.x != 0 ? space->points[point].place.x : space->points[point].place.y;
}

/* Joins each point to the next along the line, and the last to itself. */
static void join_into_lines(trp_blend_space *space)
{
    for (uint32_t from = 0; from < space->point_count; from++) {
        uint32_t to = from;
        for (uint32_t point = 0; point < space->point_count; point++) {
            const double along = along_line(space, point);
            if (along > along_line(space, from) && (to == from || along < along_line(space, to)))
                to = point;
        }
        space->cells[space->cell_count++] = (trp_space_cell){{(uint8_t)from, (uint8_t)to, (uint8_t)to}};
    }
}

bool trp_space_join_points(trp_blend_space *space)
{
    space->cell_count = 0;
    join_into_triangles(space);
    if (space->cell_count)
        return true;
    join_into_lines(space);
    return false;
}

trp_space_place trp_space_place_of(const trp_blend_space *space, float x, float y)
{
    return (trp_space_place){(x - space->origin.x) * space->scale.x, (y - space->origin.y) * space->scale.y};
}

typedef struct cell_weights {
    trp_space_cell cell;
    double weights[TRP_CELL_CORNERS];
} cell_weights;

static bool find_inside(const trp_blend_space *space, trp_space_place place, cell_weights *found)
{
    /* The points span the unit square. Far outside it, rounding leaves the weights no meaning. */
    if (fabs(place.x - 0.5) > 1 || fabs(place.y - 0.5) > 1)
        return false;
    for (uint32_t i = 0; i < space->cell_count; i++) {
        const double *weights = found->weights;
        found->cell = space->cells[i];
        if (barycentric(space, found->cell, place, found->weights) && weights[0] >= 0 && weights[1] >= 0 &&
            weights[2] >= 0)
            return true;
    }
    return false;
}

static bool is_nearer(trp_space_place a, trp_space_place b, trp_space_place place)
{
    const double dx = a.x - b.x, dy = a.y - b.y;
    return dx * (a.x + b.x) + dy * (a.y + b.y) < 2 * (dx * place.x + dy * place.y);
}

static cell_weights find_nearest_edge(const trp_blend_space *space, trp_space_place place, uint32_t edges_per_cell)
{
    cell_weights found = {0};
    trp_space_place nearest = {0};
    for (uint32_t number = 0; number < space->cell_count; number++) {
        const trp_space_cell cell = space->cells[number];
        for (uint32_t i = 0; i < edges_per_cell; i++) {
            const trp_space_place a = corner(space, cell, i), b = corner(space, cell, i + 1);
            const double share = trp_share_along(trp_space_line_of(a, b), place);
            const trp_space_place on_edge =
                share == 1 ? b : (trp_space_place){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)};
            if (number + i != 0 && !is_nearer(on_edge, nearest, place))
                continue;
            nearest = on_edge;
            found = (cell_weights){.cell = cell};
            found.weights[i] = 1 - share;
            found.weights[(i + 1) % TRP_CELL_CORNERS] = share;
        }
    }
    return found;
}

static void add_target(trp_blend_targets *targets, const trp_space_point *point, double weight)
{
    uint32_t i = 0;
    while (i < targets->count && targets->items[i].clip != point->clip)
        i++;
    trp_blend_target target = {point->clip, (float)weight, point->cycle_s};
    if (i < targets->count) {
        const trp_blend_target before = targets->items[i];
        const double sum = before.weight + weight;
        target.weight = (float)sum;
        target.cycle_s = (before.cycle_s * before.weight + point->cycle_s * weight) / sum;
    }
    targets->count += i == targets->count;
    for (; i > 0 && targets->items[i - 1].weight < target.weight; i--)
        targets->items[i] = targets->items[i - 1];
    targets->items[i] = target;
}

/* Clips in step share one cycle, so each travels by its stride and not at its own speed. Weighting them by how often
 * they stride puts that right. Gives how much longer every cycle must then be, to travel at (x, y) from outside the
 * space. */
static double weigh_for_travel(const trp_blend_space *space, float x, float y, cell_weights *found)
{
    double rates[TRP_CELL_CORNERS], in_step = 0, strides = 0;
    trp_space_place reached = space->origin;
    for (uint32_t i = 0; i < TRP_CELL_CORNERS; i++) {
        const trp_space_point *point = &space->points[found->cell.corners[i]];
        rates[i] = (space->in_step >> found->cell.corners[i] & 1) && point->cycle_s > 0 ? 1.0 / point->cycle_s : 0;
        in_step += rates[i] > 0 ? found->weights[i] : 0;
        strides += rates[i] * found->weights[i];
        reached.x += space->scale.x > 0 ? found->weights[i] * point->place.x / space->scale.x : 0;
        reached.y += space->scale.y > 0 ? found->weights[i] * point->place.y / space->scale.y : 0;
    }
    for (uint32_t i = 0; i < TRP_CELL_CORNERS; i++)
        found->weights[i] *= rates[i] > 0 && strides > 0 ? rates[i] * in_step / strides : 1;
    const double has = sqrt(reached.x * reached.x + reached.y * reached.y), wants = sqrt((double)x * x + (double)y * y);
    return has > 1e-6 ? has / fmax(wants, 1e-6) : 1;
}

trp_blend_targets trp_space_targets(const trp_blend_space *space, float x, float y)
{
    const trp_space_place place = trp_space_place_of(space, x, y);
    cell_weights found;
    if (space->cells->corners[1] == space->cells->corners[2])
        found = find_nearest_edge(space, place, 1);
    else if (!find_inside(space, place, &found))
        found = find_nearest_edge(space, place, TRP_CELL_CORNERS);
    const double slowing = space->axes != TRP_AXES_FREE ? weigh_for_travel(space, x, y, &found) : 1;

    double kept = 0;
    for (uint32_t i = 0; i < TRP_CELL_CORNERS; i++)
        kept += found.weights[i] > TRP_FAINT_WEIGHT ? found.weights[i] : 0;
    trp_blend_targets targets = {0};
    for (uint32_t i = 0; i < TRP_CELL_CORNERS; i++) {
        if (found.weights[i] > TRP_FAINT_WEIGHT)
            add_target(&targets, &space->points[found.cell.corners[i]], found.weights[i] / kept);
    }
    for (uint32_t i = 0; i < targets.count; i++)
        targets.items[i].cycle_s *= slowing;
    return targets;
}
