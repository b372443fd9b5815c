#include "sprite_demo.h"

#include <math.h>

#include "headless/graphics.h"
#include "sprite_demo_art.h"
#include "stage/sheet.h"

#define FULL_TURN 6.283185307179586
#define TILT 0.55F
#define LOOP_S 2.0
#define GAP_M 2.8 /* between neighbours in a ring; each loop moves everyone on by whole gaps */

enum {
    DIRECTIONS = 8,
    FIRST_RING_COUNT = 5,
    RING_GROWTH = 6,
    FIRES = 5,
    SPOT_FRAME = 0, /* the sheet's frames follow it */
    FIRE_PURPOSE = 500
};

enum texture {
    SPOT_TEXTURE,
    FLAME_TEXTURE,
    SHEET_TEXTURE
};

/* Anything else is ordered by its y. */
#define GLOW_ORDER (-2e9F)
#define SHADOW_ORDER (-1e9F)

typedef struct gait {
    const char *clip;
    double gaps_per_loop; /* negative goes the other way round */
    float speed;          /* which fits whole strides into a loop */
} gait;

static const gait GAITS[] = {{"walk", 1, 1}, {"run", -3, 1.05F}};
static const uint8_t TINTS[][3] = {{255, 236, 205}, {190, 220, 255}, {255, 200, 190}, {200, 245, 205}};

enum {
    GAIT_COUNT = sizeof GAITS / sizeof GAITS[0],
    TINT_COUNT = sizeof TINTS / sizeof TINTS[0]
};

static trp_status add_sheet(trp_sprite_builder *builder, const sheet *drawn, trp_error *err)
{
    trp_status status = trp_sprite_builder_add_texture(
        builder,
        TRP_DESC(trp_sprite_texture_desc, .width = drawn->width, .height = drawn->height, .pixels = drawn->pixels),
        err);
    for (const sheet_strip *strip = drawn->strips; strip < drawn->strips + drawn->strip_count; strip++) {
        for (uint32_t i = strip->first_frame; i < strip->first_frame + strip->frame_count && status == TRP_OK; i++) {
            const trp_sprite_frame_desc frame = {
                .struct_size = sizeof frame,
                .texture = SHEET_TEXTURE,
                .x = i % drawn->columns * drawn->cell_width,
                .y = i / drawn->columns * drawn->cell_height,
                .width = drawn->cell_width,
                .height = drawn->cell_height,
                .duration_s = strip->duration_s / strip->frame_count,
                .pivot_from_center_x = (float)drawn->pivot_x - (float)drawn->cell_width / 2,
                .pivot_from_center_y = (float)drawn->pivot_y - (float)drawn->cell_height / 2};
            status = trp_sprite_builder_add_frame(builder, &frame, err);
        }
        if (status == TRP_OK)
            status = trp_sprite_builder_add_clip(
                builder, TRP_DESC(trp_sprite_clip_desc, .first_frame = SPOT_FRAME + 1 + strip->first_frame), err);
    }
    return status;
}

/* Its clips are each gait's directions in turn. */
static trp_status make_asset(sprite_demo *self, trp_gl *gl, const trp_asset *mannequin, trp_error *err)
{
    uint32_t clips[GAIT_COUNT];
    for (size_t i = 0; i < GAIT_COUNT; i++)
        clips[i] = trp_asset_find_clip(mannequin, GAITS[i].clip);
    const sheet_request request = {.asset = mannequin,
                                   .clip_count = GAIT_COUNT,
                                   .clips = clips,
                                   .directions = DIRECTIONS,
                                   .frames_per_second = 12,
                                   .size_px = 80,
                                   .tilt = TILT};
    sheet drawn;
    trp_sprite_builder *builder = NULL;
    trp_status status = sheet_draw(gl, &request, &drawn, err);
    if (status == TRP_OK)
        status = trp_sprite_builder_create(NULL, &builder, err);
    if (status == TRP_OK)
        status = add_spot_texture(builder, err);
    if (status == TRP_OK)
        status = add_flame_texture(builder, err);
    if (status == TRP_OK)
        status = trp_sprite_builder_add_frame(
            builder, TRP_DESC(trp_sprite_frame_desc, .texture = SPOT_TEXTURE, .width = SPOT_SIDE, .height = SPOT_SIDE),
            err);
    if (status == TRP_OK)
        status = add_sheet(builder, &drawn, err);
    self->asset = trp_sprite_builder_finish(builder);
    self->pixels_per_m = drawn.pixels_per_m;
    sheet_free(&drawn);
    return status;
}

/* An angle of 0 is nearest to the viewer, and a quarter turn is to the right. */
static trp_sprite on_ground(const sprite_demo *self, double radius_m, double angle)
{
    trp_sprite sprite = TRP_SPRITE_INIT;
    sprite.position.x = (float)(radius_m * sin(angle)) * self->pixels_per_m;
    sprite.position.y = (float)(radius_m * cos(angle)) * self->pixels_per_m * sinf(TILT);
    sprite.order = sprite.position.y;
    return sprite;
}

static trp_sprite spot_under(const sprite_demo *self, trp_sprite above, float width_m, float order,
                             const uint8_t tint[4])
{
    const float scale = width_m * self->pixels_per_m / SPOT_SIDE;
    return (trp_sprite){.position = above.position,
                        .scale_x = scale,
                        .scale_y = scale * sinf(TILT),
                        .tint = {tint[0], tint[1], tint[2], tint[3]},
                        .order = order};
}

static double ring_radius_m(double count)
{
    return count * GAP_M / FULL_TURN;
}

/* A bonfire in the middle, and smaller ones between the second ring and the third. */
static trp_status light_fires(const sprite_demo *self, trp_sprite_batch *batch, trp_error *err)
{
    trp_flipbook flame;
    trp_status status =
        trp_flipbook_init(TRP_DESC(trp_flipbook_desc, .flags = TRP_FLIPBOOK_BLEND, .columns = FLAME_COLUMNS,
                                   .rows = FLAME_ROWS, .frames_per_second = 16),
                          &flame, err);
    if (status == TRP_OK)
        status = trp_sprite_batch_set_flipbook(batch, 0, FLAME_TEXTURE, &flame, err);
    for (uint32_t i = 0; i < FIRES && status == TRP_OK; i++) {
        const float size = i == 0 ? 1.7F : 0.7F;
        const double radius_m = i == 0 ? 0 : ring_radius_m(FIRST_RING_COUNT + 1.5 * RING_GROWTH);
        trp_sprite parts[2] = {on_ground(self, radius_m, FULL_TURN * (i + 0.5) / (FIRES - 1))};
        parts[1] = spot_under(self, parts[0], 7.5F * size, GLOW_ORDER, (const uint8_t[]){255, 130, 45, 110});
        parts[0].scale_x = parts[0].scale_y = size;
        parts[0].position.y -= 0.38F * FLAME_HEIGHT * size;
        parts[0].flags = parts[1].flags = TRP_SPRITE_ADDITIVE;

        const uint32_t first = 2 * (self->count + i);
        const trp_ticks delay = -trp_ticks_from_seconds(scatter(i, FIRE_PURPOSE));
        status = trp_sprite_batch_place(batch, first, 2, parts, err);
        if (status == TRP_OK)
            status = trp_sprite_batch_show_flipbook(batch, first, 0, delay, err);
        if (status == TRP_OK)
            status = trp_sprite_batch_show_frame(batch, first + 1, SPOT_FRAME, err);
    }
    return status;
}

trp_status sprite_demo_start(sprite_demo *self, sprite_stage *set, const trp_asset *mannequin, uint32_t count,
                             trp_error *err)
{
    *self = (sprite_demo){.count = count};
    trp_status status = make_asset(self, set->gl, mannequin, err);
    if (status == TRP_OK)
        status = sprite_stage_add(set, self->asset, 2 * (count + FIRES), err);
    for (uint32_t i = 0; i < count && status == TRP_OK; i++)
        status = trp_sprite_batch_show_frame(set->groups[0].batch, 2 * i + 1, SPOT_FRAME, err);
    if (status == TRP_OK)
        status = light_fires(self, set->groups[0].batch, err);

    uint32_t last_ring = FIRST_RING_COUNT;
    for (uint32_t placed = last_ring; placed < count; placed += last_ring)
        last_ring += RING_GROWTH;
    const float x = ((float)ring_radius_m(last_ring) + 0.8F) * self->pixels_per_m, y = x * sinf(TILT);
    set->covered = (box){{-x, -y - 1.5F * self->pixels_per_m, 0}, {x, y, 0}};
    set->background[0] = 0.13F;
    set->background[1] = 0.19F;
    set->background[2] = 0.2F;
    set->loop_s = LOOP_S;
    return status;
}

void sprite_demo_close(sprite_demo *self)
{
    trp_asset_destroy(self->asset);
    *self = (sprite_demo){0};
}

/* Every clip started when the clock did, so turning to another direction keeps the stride. */
static trp_status move_person(const sprite_demo *self, trp_sprite_batch *batch, uint32_t person, uint32_t ring,
                              double angle, trp_error *err)
{
    const gait *pace = &GAITS[ring % GAIT_COUNT];
    trp_sprite parts[2] = {on_ground(self, ring_radius_m(FIRST_RING_COUNT + ring * RING_GROWTH), angle)};
    parts[1] = spot_under(self, parts[0], 1.3F, SHADOW_ORDER, (const uint8_t[]){0, 0, 0, 150});
    for (size_t channel = 0; channel < 3; channel++)
        parts[0].tint[channel] = TINTS[ring % TINT_COUNT][channel];

    const double heading = angle / FULL_TURN + copysign(0.25, pace->gaps_per_loop);
    const uint32_t direction = (uint32_t)lround((heading - floor(heading)) * DIRECTIONS) % DIRECTIONS;
    trp_sprite_player player = {0};
    trp_status status = trp_sprite_play(
        self->asset, &player,
        TRP_DESC(trp_sprite_play_desc, .clip = ring % GAIT_COUNT * DIRECTIONS + direction, .speed = pace->speed), 0,
        err);
    if (status == TRP_OK)
        status = trp_sprite_batch_show_player(batch, 2 * person, &player, err);
    return status == TRP_OK ? trp_sprite_batch_place(batch, 2 * person, 2, parts, err) : status;
}

trp_status sprite_demo_direct(const sprite_demo *self, const sprite_stage *set, trp_error *err)
{
    const double loops = (double)set->now / (double)TRP_TICKS_PER_SECOND / LOOP_S;
    trp_status status = TRP_OK;
    for (uint32_t person = 0, ring = 0; person < self->count && status == TRP_OK; ring++) {
        const uint32_t places = FIRST_RING_COUNT + ring * RING_GROWTH;
        const double moved = loops * GAITS[ring % GAIT_COUNT].gaps_per_loop;
        for (uint32_t i = 0; i < places && person < self->count && status == TRP_OK; i++, person++)
            status = move_person(self, set->groups[0].batch, person, ring, FULL_TURN * (i + moved) / places, err);
    }
    return status;
}
