#include "view.h"

#include "common/common.h"
#include "terrain.h"

enum {
    GROUND_SIDE = 97 /* vertices, half a metre apart */
};

static const trp_vec3 RED = {0.92F, 0.2F, 0.16F}, GOLD = {1, 0.8F, 0.2F}, SLATE = {0.5F, 0.58F, 0.62F};

/* The terrain around a point. */
static shape shape_of_ground(trp_vec3 center)
{
    static trp_vec3 positions[GROUND_SIDE * GROUND_SIDE], normals[GROUND_SIDE * GROUND_SIDE];
    static uint32_t indices[(GROUND_SIDE - 1) * (GROUND_SIDE - 1) * 6];
    const uint32_t corners[] = {0, GROUND_SIDE, 1, 1, GROUND_SIDE, GROUND_SIDE + 1};
    const float half_side_m = (GROUND_SIDE - 1) / 4.0F;
    uint32_t index_count = 0;
    for (uint32_t i = 0; i < COUNT_OF(positions); i++) {
        const uint32_t column = i % GROUND_SIDE, row = i / GROUND_SIDE;
        const float x = roundf(center.x) - half_side_m + (float)column / 2;
        const float z = roundf(center.z) - half_side_m + (float)row / 2;
        positions[i] = (trp_vec3){x, terrain_height(x, z), z};
        normals[i] = terrain_normal(x, z);
        for (uint32_t k = 0; k < COUNT_OF(corners) && column + 1 < GROUND_SIDE && row + 1 < GROUND_SIDE; k++)
            indices[index_count++] = i + corners[k];
    }
    return shape_of_mesh(&(trp_mesh){.vertex_count = COUNT_OF(positions),
                                     .index_count = index_count,
                                     .positions = positions,
                                     .normals = normals,
                                     .indices = indices});
}

trp_status view_open(view *self, const hero *shown, float camera_turn, float camera_distance, trp_error *err)
{
    const trp_asset *asset = shown->asset;
    const trp_mesh *body = trp_asset_mesh(asset, trp_asset_find_mesh(asset, "body_mesh"));
    *self = (view){.body = shape_of_mesh(body),
                   .rifle = shape_of_mesh(trp_asset_mesh(asset, trp_asset_find_mesh(asset, "rifle_mesh"))),

                   .ground = shape_of_ground(shown->position),
                   .ground_center = shown->position,
                   .camera_turn = camera_turn,
                   .camera_distance = camera_distance};
    return painter_open(&self->brush, asset, body, err);
}

void view_close(const view *self)
{
    shape_destroy(&self->body);
    shape_destroy(&self->rifle);
    shape_destroy(&self->ground);
    painter_close(&self->brush);
}

static void draw_diamond(const view *self, trp_mat34 frame, trp_vec3 center, trp_vec3 radii, trp_vec3 tint)
{
    paint_stretched(&self->brush.diamond, frame, center, radii, GLOW, tint);
}

static void draw_hero(const view *self, const hero *shown, surface look)
{
    paint(&self->body, &shown->placement, look, SKY, true);
    paint(&self->rifle, &shown->placement, look, SKY, true);
}

static void draw_gunplay(const view *self, const hero *shown)
{
    const bool fired = shown->since_shot_s < 0.06F;
    const trp_vec3 none = {0, 0, 0};
    draw_diamond(self, upright_at(shown->target, 3 * shown->age_s), none, (trp_vec3){0.1F, 0.13F, 0.1F},
                 fired ? GOLD : RED);
    /* The beam runs along the barrel, so it meets the drone only because the aim is true. */
    const float half = distance_between(origin_of(&shown->muzzle), shown->target) / 2;
    if (shown->aiming == 1)
        draw_diamond(self, shown->muzzle, (trp_vec3){0, 0, half}, (trp_vec3){0.008F, 0.008F, half}, RED);
    if (fired)
        draw_diamond(self, shown->muzzle, (trp_vec3){0, 0, 0.15F}, (trp_vec3){0.07F, 0.07F, 0.18F}, GOLD);
}

static void draw_ammo(const view *self, const hero *shown)
{
    const float aspect = painter_begin_overlay(&self->brush);
    for (uint32_t i = 0; i < FULL_MAGAZINE; i++)
        draw_diamond(self, upright_at((trp_vec3){0.14F - aspect, 0.84F, 0}, 0), (trp_vec3){0.09F * (float)i, 0, 0},
                     (trp_vec3){0.035F, 0.075F, 1}, i < shown->ammo ? GOLD : SLATE);
}

void view_draw(view *self, const hero *shown)
{
    if (distance_between(shown->position, self->ground_center) > 2) {
        shape_destroy(&self->ground);
        self->ground = shape_of_ground(shown->position);
        self->ground_center = shown->position;
    }
    painter_begin_shadow(&self->brush, shown->asset, shown->pose, placed(&shown->placement, (trp_vec3){0, 1, 0}));
    draw_hero(self, shown, GLOW);

    const trp_vec3 focus = placed(&shown->placement, (trp_vec3){0, 0.98F, 0.7F});
    const trp_mat34 boom = upright_at(focus, shown->heading + self->camera_turn);
    const trp_vec3 eye = placed(&boom, (trp_vec3){0, 0.6F, -self->camera_distance});
    const trp_mat34 world = upright_at((trp_vec3){0, 0, 0}, 0);
    painter_begin_picture(&self->brush, eye, focus);
    draw_hero(self, shown, BODY);
    paint(&self->ground, &world, GROUND, SKY, false);
    draw_gunplay(self, shown);
    draw_ammo(self, shown);
}
