#include "view.h"

#include "common/common.h"
#include "level.h"

static const trp_vec3 CRIMSON = {0.75F, 0.13F, 0.15F}, STONE = {0.72F, 0.69F, 0.62F}, STRAW = {0.8F, 0.64F, 0.3F};
static const trp_vec3 WOOD = {0.42F, 0.28F, 0.16F}, CAMERA_OFFSET = {-4.1F, 0.8F, -0.7F};

trp_status view_open(view *self, const swordsman *shown, trp_error *err)
{
    const trp_asset *asset = shown->asset;
    const trp_mesh *body = trp_asset_mesh(asset, trp_asset_find_mesh(asset, "body_mesh"));
    *self = (view){.body = shape_of_mesh(body),
                   .cape = shape_of_mesh(trp_asset_mesh(asset, trp_asset_find_mesh(asset, "cape_mesh"))),
                   .box = shape_of_box(),
                   .focus = shown->now.place.position};
    return painter_open(&self->brush, asset, body, err);
}

void view_close(const view *self)
{
    shape_destroy(&self->body);
    shape_destroy(&self->cape);
    shape_destroy(&self->box);
    painter_close(&self->brush);
}

static void draw_fighters(const view *self, const swordsman *shown)
{
    paint(&self->body, &shown->placement, BODY, SKY, true);
    paint(&self->cape, &shown->placement, PAINT, CRIMSON, true);
    const trp_vec3 steel = {0.85F + 0.15F * shown->gleam, 0.88F, 0.95F - 0.7F * shown->gleam};
    paint_stretched(&self->brush.diamond, shown->sword, (trp_vec3){0, 0, 0.05F + BLADE_M / 2},
                    (trp_vec3){0.02F, 0.04F, BLADE_M / 2 + 0.05F}, GLOW, steel);
    paint_stretched(&self->box, shown->sword, (trp_vec3){0, 0, 0.07F}, (trp_vec3){0.02F, 0.1F, 0.012F}, PAINT, STRAW);

    /* The dummy rocks, and flushes for a moment, when it is hit. */
    const float since_s = shown->now.age_s - shown->now.hit_s, rock = 0.12F * expf(-5 * since_s) * sinf(16 * since_s);
    const trp_mat34 dummy = trp_matrix_from_transform((trp_transform){DUMMY, {rock, 0, 0, 1}, {1, 1, 1}});
    const trp_vec3 straw = since_s < 0.12F ? CRIMSON : STRAW;
    paint_stretched(&self->box, dummy, (trp_vec3){0, 0.45F, 0}, (trp_vec3){0.04F, 0.45F, 0.04F}, PAINT, WOOD);
    paint_stretched(&self->box, dummy, (trp_vec3){0, 1.17F, 0}, (trp_vec3){0.2F, 0.3F, 0.14F}, PAINT, straw);
    paint_stretched(&self->box, dummy, (trp_vec3){0, 1.6F, 0}, (trp_vec3){0.1F, 0.11F, 0.1F}, PAINT, straw);
}

void view_draw(view *self, const swordsman *shown, float step_s)
{
    const trp_vec3 at = shown->now.place.position;
    const float catching_up = step_s / (step_s + 0.15F);
    trp_vec3 *focus = &self->focus;
    *focus = (trp_vec3){focus->x + (at.x - focus->x) * catching_up, focus->y + (at.y - focus->y) * catching_up,
                        focus->z + (at.z - focus->z) * catching_up};
    const trp_vec3 chest = {focus->x, focus->y + 0.95F, focus->z + 0.3F};
    painter_begin_shadow(&self->brush, shown->asset, shown->pose, chest);
    draw_fighters(self, shown);

    const trp_mat34 world = upright_at((trp_vec3){0, 0, 0}, 0), boom = upright_at(chest, 0);
    painter_begin_picture(&self->brush, placed(&boom, CAMERA_OFFSET), chest);
    draw_fighters(self, shown);
    paint_stretched(&self->box, world, (trp_vec3){focus->x, -1, focus->z}, (trp_vec3){24, 1, 24}, GROUND, SKY);
    for (const box *step = STEPS; step != STEPS + STEP_COUNT; step++)
        paint_stretched(&self->box, world, step->center, step->radii, PAINT, STONE);
}
