#include "surfaces/cpu_picture.h"

/* A pixel's centre this near an edge may fall on either side, since rasterisers snap corners to 1/256 of a pixel. */
static const double EDGE_PX = 0.01;
static const double SAME_PLACE_M = 0.03;

/* x and y over w are in pixels. */
typedef struct projected {
    double x, y, z, w;
} projected;

typedef struct comparison {
    float clip[16], previous_clip[16];
    const float *jitter_px;
    const gbuffer_pixel *pixels;
    double nearest_z[STAGE_PIXELS]; /* of the triangles that surely cover a pixel, and at the pixel's own surface */
    float motion_px[STAGE_PIXELS], previous_m[STAGE_PIXELS]; /* the errors of the triangle that agrees best */
    trp_vec3 nearest[STAGE_PIXELS];
} comparison;

typedef struct triangle {
    uint32_t character, mesh;
    trp_vec3 now[3], before[3];
} triangle;

static projected project(const float m[16], trp_vec3 p)
{
    double row[4];
    for (uint32_t i = 0; i < 4; i++)
        row[i] = (double)m[i] * p.x + (double)m[4 + i] * p.y + (double)m[8 + i] * p.z + m[12 + i];
    return (projected){(row[0] + row[3]) * STAGE_WIDTH / 2, (row[1] + row[3]) * STAGE_HEIGHT / 2, row[2], row[3]};
}

static trp_vec3 mix(const trp_vec3 corners[3], const double weights[3])
{
    trp_vec3 sum = {0};
    for (uint32_t i = 0; i < 3; i++)
        sum =
            trp_vec3_add(sum, trp_vec3_scale(corners[i], (float)(weights[i] / (weights[0] + weights[1] + weights[2]))));
    return sum;
}

static void compare_point(comparison *c, const triangle *t, uint32_t index, const double weights[3], bool surely_covers)
{
    const gbuffer_pixel *pixel = &c->pixels[index];
    const trp_vec3 point = mix(t->now, weights), previous = mix(t->before, weights);
    const projected now = project(c->clip, point), before = project(c->previous_clip, previous);
    if (surely_covers && now.z / now.w > -1 && now.z / now.w < c->nearest_z[index]) {
        c->nearest_z[index] = now.z / now.w;
        c->nearest[index] = point;
    }
    const double slack_m = SAME_PLACE_M * fmax(1, now.w / 10);
    if (pixel->character != (float)t->character || pixel->mesh != (float)t->mesh ||
        trp_vec3_distance(point, pixel->position) > slack_m)
        return;
    const float error = (float)hypot(now.x / now.w - before.x / before.w - pixel->motion_x,
                                     now.y / now.w - before.y / before.w - pixel->motion_y);
    c->motion_px[index] = fminf(c->motion_px[index], error);
    c->previous_m[index] =
        fminf(c->previous_m[index], trp_vec3_distance(trp_vec3_sub(previous, point),
                                                      trp_vec3_sub(pixel->previous_position, pixel->position)));
}

/* Edges are taken before the division by w, so a triangle may pass the eye. */
static void compare_triangle(comparison *c, const triangle *t)
{
    const projected p[3] = {project(c->clip, t->now[0]), project(c->clip, t->now[1]), project(c->clip, t->now[2])};
    double edges[3][3], low[2] = {STAGE_WIDTH, STAGE_HEIGHT}, high[2] = {0, 0};
    for (uint32_t i = 0; i < 3; i++) {
        const projected a = p[(i + 1) % 3], b = p[(i + 2) % 3];
        memcpy(edges[i], (double[]){a.y * b.w - a.w * b.y, a.w * b.x - a.x * b.w, a.x * b.y - a.y * b.x},
               sizeof edges[i]);
        const double place[2] = {p[i].x / p[i].w, p[i].y / p[i].w};
        for (uint32_t axis = 0; axis < 2; axis++) {
            low[axis] = p[i].w > 0 ? fmin(low[axis], place[axis] - 2) : 0;
            high[axis] = p[i].w > 0 ? fmax(high[axis], place[axis] + 2) : STAGE_WIDTH;
        }
    }
    const double volume = edges[0][0] * p[0].x + edges[0][1] * p[0].y + edges[0][2] * p[0].w;
    if (p[0].w <= 0 && p[1].w <= 0 && p[2].w <= 0)
        return;
    for (uint32_t y = (uint32_t)fmax(low[1], 0); y < fmin(high[1], STAGE_HEIGHT); y++) {
        for (uint32_t x = (uint32_t)fmax(low[0], 0); x < fmin(high[0], STAGE_WIDTH); x++) {
            double weights[3], inside_px = INFINITY;
            for (uint32_t i = 0; i < 3; i++) {
                const double *e = edges[i];
                const double side = (e[0] * (x + 0.5 - c->jitter_px[0]) + e[1] * (y + 0.5 - c->jitter_px[1]) + e[2]) *
                                    copysign(1, volume);
                inside_px = fmin(inside_px, side / sqrt(e[0] * e[0] + e[1] * e[1]));
                weights[i] = fmax(side, 1e-30);
            }
            if (inside_px > -EDGE_PX)
                compare_point(c, t, y * STAGE_WIDTH + x, weights, inside_px > EDGE_PX && volume > 0);
        }
    }
}

static trp_vec3 skin(const trp_mesh *mesh, uint32_t vertex, const trp_mat34 *palette)
{
    trp_vec3 sum = {0};
    for (uint32_t i = 0; i < 4 * mesh->influence_sets; i++) {
        const trp_influences *set = &mesh->influences[vertex * mesh->influence_sets + i / 4];
        const trp_vec3 moved = trp_mat34_point(&palette[set->palette_index[i % 4]], mesh->positions[vertex]);
        sum = trp_vec3_add(sum, trp_vec3_scale(moved, set->weight[i % 4]));
    }
    return sum;
}

static void compare_character(comparison *c, const trp_asset *asset, uint32_t level, uint32_t number,
                              const cpu_character *before, const cpu_character *now)
{
    const trp_lod *lod = level > 0 ? &asset->lods[level - 1] : NULL;
    for (uint32_t part = 0; part < (lod ? lod->info.part_count : asset->info.mesh_count); part++) {
        const trp_mesh *mesh = lod ? &lod->parts[part].mesh : &asset->meshes[part];
        triangle t = {.character = number, .mesh = lod ? lod->parts[part].source_mesh : part};
        for (uint32_t i = 0; i < mesh->index_count; i++) {
            t.now[i % 3] = skin(mesh, mesh->indices[i], now->palette);
            t.before[i % 3] = skin(mesh, mesh->indices[i], (before->is_shown ? before : now)->palette);
            if (i % 3 == 2)
                compare_triangle(c, &t);
        }
    }
}

picture_errors compare_with_cpu(const trp_asset *asset, uint32_t level, const cpu_frame *before, const cpu_frame *now,
                                const float jitter_px[2], const gbuffer_pixel *pixels)
{
    static comparison c;
    c.jitter_px = jitter_px;
    c.pixels = pixels;
    trp_camera_world_to_clip(&now->camera, c.clip);
    trp_camera_world_to_clip(&before->camera, c.previous_clip);
    for (uint32_t i = 0; i < STAGE_PIXELS; i++)
        c.nearest_z[i] = c.motion_px[i] = c.previous_m[i] = INFINITY;
    for (uint32_t i = 0; i < CAST_SIZE; i++) {
        if (now->cast[i].is_shown)
            compare_character(&c, asset, level, i, &before->cast[i], &now->cast[i]);
    }
    picture_errors worst = {.motion_px = 0};
    for (uint32_t i = 0; i < STAGE_PIXELS; i++) {
        const gbuffer_pixel *pixel = &pixels[i];
        require(pixel->is_covered != 0 || isinf(c.nearest_z[i]), "pixel %u is empty", i);
        if (pixel->is_covered == 0)
            continue;
        require(!isinf(c.motion_px[i]), "pixel %u has mesh %g of %g, which is not there", i, pixel->mesh,
                pixel->character);
        const projected shown = project(c.clip, pixel->position);
        require(shown.z / shown.w <= c.nearest_z[i] ||
                    trp_vec3_distance(pixel->position, c.nearest[i]) < SAME_PLACE_M * fmax(1, shown.w / 10),
                "pixel %u shows what is hidden", i);
        assert_near(pixel->depth, (shown.z / shown.w + 1) / 2, 1e-5);
        worst.pixels_of[(uint32_t)pixel->character]++;
        worst.motion_px = fmaxf(worst.motion_px, c.motion_px[i]);
        worst.previous_position_m = fmaxf(worst.previous_position_m, c.previous_m[i]);
        worst.longest_motion_px = fmaxf(worst.longest_motion_px, hypotf(pixel->motion_x, pixel->motion_y));
    }
    return worst;
}
