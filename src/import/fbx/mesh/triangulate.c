#include "import/fbx/mesh/triangulate.h"

enum {
    EFFORT_PER_CORNER = 64 /* so that small polygons never go short */
};

/* Positive if the path through the three turns left. */
static double turn(const fbx_polygon_corner *a, const fbx_polygon_corner *b, const fbx_polygon_corner *c)
{
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

/* Lays the polygon flat, counter-clockwise, and links its corners in a ring. Returns whether it is convex. */
static bool flatten(fbx_polygon_corner *corners, uint32_t count)
{
    const trp_vec3 origin = corners[0].position;
    trp_vec3 area = {0, 0, 0};
    for (uint32_t i = 1; i + 1 < count; i++)
        area = trp_vec3_add(area, trp_vec3_cross(trp_vec3_sub(corners[i].position, origin),
                                                 trp_vec3_sub(corners[i + 1].position, origin)));

    /* Dropping an axis, unlike rotating, keeps corners that lie in a line exactly in line. */
    const float normal[3] = {area.x, area.y, area.z};
    uint32_t dropped = fabsf(normal[1]) > fabsf(normal[0]) ? 1 : 0;
    dropped = fabsf(normal[2]) > fabsf(normal[dropped]) ? 2 : dropped;
    for (uint32_t i = 0; i < count; i++) {
        const float position[3] = {corners[i].position.x, corners[i].position.y, corners[i].position.z};
        corners[i].x = position[(dropped + 1) % 3];
        corners[i].y = normal[dropped] < 0 ? -position[(dropped + 2) % 3] : position[(dropped + 2) % 3];
        corners[i].previous = (i + count - 1) % count;
        corners[i].next = (i + 1) % count;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!(turn(&corners[corners[i].previous], &corners[i], &corners[corners[i].next]) > 0))
            return false;
    }
    return true;
}

static bool coincide(const fbx_polygon_corner *a, const fbx_polygon_corner *b)
{
    return a->x == b->x && a->y == b->y;
}

static bool is_ear(const fbx_polygon_corner *corners, uint32_t tip, int64_t *effort)
{
    const fbx_polygon_corner *b = &corners[tip], *a = &corners[b->previous], *c = &corners[b->next];
    --*effort;
    if (coincide(a, b) || coincide(b, c) || coincide(a, c))
        return true;
    if (!(turn(a, b, c) > 0))
        return false;
    for (const fbx_polygon_corner *p = &corners[c->next]; p != a; p = &corners[p->next], --*effort) {
        /* A polygon that runs out to a hole and back visits some places twice. */
        if (turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && !coincide(p, a) && !coincide(p, b) &&
            !coincide(p, c))
            return false;
    }
    return true;
}

bool trp_fbx_triangulate(fbx_polygon_corner *corners, uint32_t count, uint32_t *indices, int64_t *effort)
{
    const bool convex = flatten(corners, count);
    uint32_t tip = 1;
    if (count == 4 && trp_vec3_distance(corners[1].position, corners[3].position) <
                          trp_vec3_distance(corners[0].position, corners[2].position))
        tip = 0; /* a quad folds along its shorter diagonal if it can */
    *effort = (*effort > 0 ? *effort : 0) + (int64_t)count * EFFORT_PER_CORNER;
    for (uint32_t left = count; left >= 3; left--) {
        /* A polygon that crosses itself may have no ear. The search then comes full circle, and any tip will do. */
        for (uint32_t tried = 0; !convex && left > 3 && tried<left && * effort> 0; tried++) {
            if (is_ear(corners, tip, effort))
                break;
            tip = corners[tip].next;
        }
        const uint32_t previous = corners[tip].previous, next = corners[tip].next;
        *indices++ = corners[previous].vertex;
        *indices++ = corners[tip].vertex;
        *indices++ = corners[next].vertex;
        corners[previous].next = next;
        corners[next].previous = previous;
        tip = next;
    }
    return *effort > 0;
}
