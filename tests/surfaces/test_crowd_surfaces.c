/* What a surface holds, on a card whose picture can be worked out by hand. */
#include <troupe/troupe.h>

#include "gl/support/card.h"
#include "surfaces/upright.h"

typedef struct table {
    void *context;
    trp_asset *card;
    stage set;
    gbuffer *target;
    trp_camera camera;
    gbuffer_pixel pixels[STAGE_PIXELS];
} table;

/* The left half is glossy and glows. The right has holes where its texture is clear, which is its outer part. */
static int open_table(void **state)
{
    static table self;
    open_context(&self.context);
    self.card = make_card();
    trp_material *left = &self.card->materials[0], *right = left + 1;
    memcpy(left->base_color, (float[]){0.8F, 0.01F, 0.3F}, 3 * sizeof(float));
    memcpy(left->specular, (float[]){0.04F, 0.5F, 1}, sizeof left->specular);
    memcpy(left->emissive, (float[]){20, 3, 0}, sizeof left->emissive);
    left->gloss = 0.7F;
    right->alpha_mode = TRP_ALPHA_MASK;
    right->alpha_cutoff = 0.5F;
    right->base_color_map = (trp_map){0, {{1, 0, -0.25F}, {0, 1, 0}}, .nearest = 1};
    self.set =
        open_stage(self.card, (stage_desc){.gl.max_block_bytes = 1 << 20,
                                           .animator = {.character_count = 1, .layer_count = 1, .slots_per_layer = 2}});
    self.camera = card_camera();
    assert_ok(gbuffer_create(GBUFFER_EXACT, STAGE_WIDTH, STAGE_HEIGHT, &self.target, ERR));
    *state = &self;
    return 0;
}

static int close_table(void **state)
{
    table *self = *state;
    gbuffer_destroy(self->target);
    close_stage(&self->set);
    trp_asset_destroy(self->card);
    return close_context(&self->context);
}

static uint32_t read_surfaces(table *self, uint32_t view_count)
{
    read_upright(self->target, &self->set, view_count, self->pixels);
    uint32_t covered = 0;
    for (uint32_t i = 0; i < STAGE_PIXELS; i++)
        covered += self->pixels[i].is_covered != 0;
    return covered;
}

/* Gives the number of pixels that have a surface. */
static uint32_t draw(table *self, trp_draw_desc desc)
{
    desc.flags |= TRP_DRAW_SURFACES;
    desc.camera = desc.view_count > 0 ? NULL : &self->camera;
    draw_upright(self->set.crowd, desc);
    return read_surfaces(self, TRP_MAX(desc.view_count, 1));
}

/* The pixel whose corner card_camera has at a point. */
static const gbuffer_pixel *surface_at(const table *self, float x, float y)
{
    return &self->pixels[(int)(STAGE_HEIGHT / 2.0F + 24 * y) * STAGE_WIDTH + (int)(STAGE_WIDTH / 2.0F + 24 * x)];
}

static void assert_vector(trp_vec3 actual, trp_vec3 expected, float tolerance)
{
    require(trp_vec3_distance(actual, expected) <= tolerance, "(%g, %g, %g) is not (%g, %g, %g)", actual.x, actual.y,
            actual.z, expected.x, expected.y, expected.z);
}

static void place(const table *self, trp_mat34 placement)
{
    assert_ok(trp_crowd_place(self->set.crowd, 0, 1, &placement, ERR));
}

TEST(both_rasterisers_leave_the_material_the_place_and_the_hosts_values)
{
    table *self = *state;
    const float values[4] = {16777215, -1e-20F, 3.14159274F, 1e30F}, centre = 0.5F / 24;
    assert_int_equal(trp_crowd_surface_buffer(self->set.crowd), 0);
    assert_ok(trp_crowd_set_values(self->set.crowd, 0, 1, values, ERR));
    assert_ok(trp_crowd_set_tint(self->set.crowd, 0, (trp_vec3){5, 1, 1}, ERR));
    place(self, (trp_mat34){{{0.8F, 0, 0.6F, 0}, {0, 1, 0, 0}, {-0.6F, 0, 0.8F, 0}}});
    for (trp_raster raster = TRP_RASTER_HARDWARE; raster <= TRP_RASTER_COMPUTE; raster++) {
        draw(self, (trp_draw_desc){.raster = raster});
        assert_int_equal(stats_of(&self->set).hardware, raster == TRP_RASTER_HARDWARE);
        const gbuffer_pixel *left = surface_at(self, -0.5F, 0.5F);
        const trp_vec3 position = {centre - 0.5F, centre + 0.5F, (0.5F - centre) * 0.75F};
        assert_true(left->is_covered == 1 && left->mesh == 0 && left->motion_x == 0 && left->motion_y == 0);
        assert_vector(left->position, position, 2e-4F);
        assert_vector(left->previous_position, position, 2e-4F);
        assert_near(left->depth, (4 - position.z) / 8, 2e-5);
        assert_vector(left->normal, (trp_vec3){0.6F, 0, 0.8F}, 2e-4F);
        assert_near(left->facing, 0.8, 2e-4);
        assert_vector((trp_vec3){left->u, left->v, 0}, (trp_vec3){0.5F + position.x / 1.6F, 0.5F - position.y / 2, 0},
                      2e-4F);
        assert_vector(left->base_color, (trp_vec3){4, 0.01F, 0.3F}, 4e-3F);
        assert_vector(left->specular, (trp_vec3){0.04F, 0.5F, 1}, 4e-3F);
        assert_near(left->gloss, 0.7, 2e-3);
        assert_vector(left->emissive, (trp_vec3){20, 3, 0}, 0.05F);
        assert_memory_equal(left->values, values, sizeof values);
        assert_true(surface_at(self, 0, 0)->mesh == 1 && surface_at(self, 0.5F, 0)->is_covered == 0);
    }
    assert_ok(trp_crowd_set_tint(self->set.crowd, 0, (trp_vec3){1, 1, 1}, ERR));
}

TEST(a_normal_may_point_any_way)
{
    table *self = *state;
    const trp_vec3 eyes[] = {{0, 0, -5}, {3, 0, -4}, {-4, 0, -3}, {-5, 0, 0}};
    for (uint32_t i = 0; i < TRP_COUNT_OF(eyes); i++) {
        const trp_vec3 n = trp_vec3_scale(eyes[i], 0.2F);
        place(self, (trp_mat34){{{n.z, 0, n.x, 0}, {0, 1, 0, 0}, {-n.x, 0, n.z, 0}}});
        self->camera = trp_camera_perspective(eyes[i], (trp_vec3){0, 0, 0}, 1, 1, 1, 9);
        draw(self, (trp_draw_desc){.raster = TRP_RASTER_COMPUTE});
        assert_vector(surface_at(self, -0.5F, 0)->normal, n, 2e-4F);
    }
    self->camera = card_camera();
    place(self, standing_at(0, 0, 0));
}

TEST(jitter_shifts_the_picture_and_is_no_motion)
{
    table *self = *state;
    for (trp_raster raster = TRP_RASTER_HARDWARE; raster <= TRP_RASTER_COMPUTE; raster++) {
        draw(self, (trp_draw_desc){.raster = raster, .previous_cameras = &self->camera, .jitter_px = {0.25F, -0.75F}});
        const gbuffer_pixel *pixel = surface_at(self, -0.5F, 0.5F);
        assert_vector(pixel->position, (trp_vec3){-0.5F + 0.25F / 24, 0.5F + 1.25F / 24, 0}, 2e-4F);
        assert_true(pixel->motion_x == 0 && pixel->motion_y == 0);
        assert_true(surface_at(self, -0.5F, 0.98F)->is_covered == 0 &&
                    surface_at(self, -0.5F, -1.02F)->is_covered == 1);
    }
}

TEST(each_view_has_its_own_surfaces_and_previous_camera)
{
    table *self = *state;
    const trp_camera near = trp_camera_orthographic((trp_vec3){0, 0, 5}, (trp_vec3){0, 0, 0}, 4, 1, 1, 9);
    trp_camera previous[2] = {near, near};
    previous[1].view[12] -= 1;
    const trp_view views[] = {{&near, .x = 0, .y = 0, .width = 40, .height = 40},
                              {&near, .x = 70, .y = 10, .width = 80, .height = 80}};
    const trp_draw_desc desc = {.views = views, .view_count = 2, .previous_cameras = previous, .compute_below_px = 50};
    draw(self, desc);
    place(self, standing_at(0, 0.1F, 0));
    draw(self, desc);
    assert_int_equal(stats_of(&self->set).hardware, 1);
    const gbuffer_pixel *first = &self->pixels[20 * STAGE_WIDTH + 15], *second = &self->pixels[50 * STAGE_WIDTH + 100];
    assert_vector((trp_vec3){first->motion_x, first->motion_y, 0}, (trp_vec3){0, 1, 0}, 1e-3F);
    assert_vector((trp_vec3){second->motion_x, second->motion_y, 0}, (trp_vec3){20, 2, 0}, 1e-3F);
    assert_vector(second->previous_position, (trp_vec3){-0.475F, -0.075F, 0}, 1e-3F);
    place(self, standing_at(0, 0, 0));
}

/* Counted along gl_FragCoord's axes. TRP_NONE outside the view. */
static uint32_t tile_of(const trp_view *view, uint32_t pixel)
{
    const uint32_t x = pixel % STAGE_WIDTH - (uint32_t)view->x, y = pixel / STAGE_WIDTH - (uint32_t)view->y;
    const uint32_t row = graphics->backend == BACKEND_VULKAN ? view->height - 1 - y : y;
    return x < view->width && y < view->height ? row / 32 * ((view->width + 31) / 32) + x / 32 : TRP_NONE;
}

/* The card jumps from one corner of a view to the other, where the tiles are cut short. */
TEST(the_hosts_pass_covers_the_tiles_that_have_a_surface_and_no_others)
{
    table *self = *state;
    const trp_camera wide = trp_camera_orthographic((trp_vec3){0, 0, 5}, (trp_vec3){0, 0, 0}, 7, 13.0F / 7, 1, 9);
    const trp_view view = {&wide, .x = 9, .y = 5, .width = 130, .height = 70};
    for (uint32_t frame = 0; frame < 4; frame++) {
        place(self, frame % 2 ? standing_at(6.5F, 2.5F, 0) : standing_at(-5.5F, -2.5F, 0));
        const trp_raster raster = frame < 2 ? TRP_RASTER_HARDWARE : TRP_RASTER_COMPUTE;
        draw(self, (trp_draw_desc){.views = &view, .view_count = 1, .raster = raster});
        assert_true(self->pixels[frame % 2 ? 74 * STAGE_WIDTH + 138 : 5 * STAGE_WIDTH + 9].is_covered == 1);
        uint32_t filled_tiles = 0;
        for (uint32_t i = 0; i < STAGE_PIXELS; i++) {
            if (self->pixels[i].is_covered == 0)
                continue;
            const uint32_t tile = tile_of(&view, i);
            require(tile < 32, "pixel %u is covered outside the view", i);
            filled_tiles |= 1U << tile;
        }
        for (uint32_t i = 0; i < STAGE_PIXELS; i++) {
            const uint32_t tile = tile_of(&view, i);
            require((self->pixels[i].depth > 0) == (tile != TRP_NONE && filled_tiles >> tile & 1), "pixel %u", i);
        }
    }
    place(self, standing_at(0, 0, 0));
}

TEST(a_second_crowd_merges_by_depth_and_an_empty_one_leaves_nothing)
{
    table *self = *state;
    trp_animator *animator = NULL;
    trp_crowd *other = NULL;
    uint32_t character = 0;
    assert_ok(trp_animator_create(self->card, TRP_DESC(trp_animator_desc, .layer_count = 1, .slots_per_layer = 2),
                                  &animator, ERR));
    assert_ok(trp_crowd_create(self->set.gl, animator, NULL, &other, ERR));
    const trp_mat34 behind = standing_at(-0.5F, 0, -1), before = standing_at(0, 1.5F, 1);
    assert_ok(trp_crowd_add(other, &behind, &character, ERR));
    assert_ok(trp_crowd_add(other, &before, &character, ERR));
    trp_draw_desc joining = {sizeof joining, TRP_DRAW_SURFACES, &self->camera, .surface_owner = self->set.crowd};
    for (joining.raster = TRP_RASTER_HARDWARE; joining.raster <= TRP_RASTER_COMPUTE; joining.raster++) {
        draw(self, (trp_draw_desc){.raster = TRP_RASTER_COMPUTE});
        draw_upright(other, joining);
        read_surfaces(self, 1);
        assert_near(surface_at(self, -1.25F, 0)->position.z, -1, 1e-3);
        assert_true(surface_at(self, -0.75F, 0)->values[0] == 16777215);
        assert_true(surface_at(self, -0.75F, 0.75F)->character == 1 && surface_at(self, -0.75F, 0.75F)->values[0] == 0);
    }
    assert_int_equal(trp_crowd_surface_buffer(other), 0);
    joining.raster = TRP_RASTER_AUTO;
    joining.jitter_px[0] = 0.5F;
    assert_fails(trp_crowd_draw(other, &joining, ERR), TRP_ERR_ARGUMENT, "same views, cameras and jitter");
    trp_crowd_destroy(other);
    trp_animator_destroy(animator);

    assert_ok(trp_animator_remove(self->set.animator, 0, ERR));
    assert_int_equal(draw(self, (trp_draw_desc){.previous_cameras = &self->camera}), 0);
    assert_ok(trp_crowd_add(self->set.crowd, &behind, &character, ERR));
    draw(self, (trp_draw_desc){.previous_cameras = &self->camera});
    const gbuffer_pixel *newcomer = surface_at(self, -1, 0);
    assert_true(newcomer->is_covered == 1 && newcomer->values[0] == 0 && newcomer->motion_x == 0);
}

TEST(a_later_page_of_a_large_crowd_has_its_own_values_and_motion)
{
    table *self = *state;
    const trp_mat34 unseen = standing_at(100, 0, 0), seen[] = {standing_at(1.5F, 0, 0), standing_at(2, 0, 0)};
    uint32_t last = 0;
    while (last < 12000)
        assert_ok(trp_crowd_add(self->set.crowd, &unseen, &last, ERR));
    assert_ok(trp_crowd_set_values(self->set.crowd, last, 1, (float[4]){7}, ERR));
    for (uint32_t frame = 0; frame < 3; frame++) {
        assert_ok(trp_crowd_place(self->set.crowd, last, 1, &seen[frame % 2], ERR));
        draw(self, (trp_draw_desc){.raster = frame == 1 ? TRP_RASTER_HARDWARE : TRP_RASTER_COMPUTE,
                                   .previous_cameras = &self->camera});
        const gbuffer_pixel *pixel = surface_at(self, 1.25F, 0);
        assert_true(pixel->character == 12000 && pixel->values[0] == 7);
        assert_near(pixel->motion_x, frame == 0 ? 0 : frame == 1 ? 12 : -12, 1e-3);
    }
}

TEST(mistakes_are_named)
{
    const table *self = *state;
    trp_crowd *crowd = self->set.crowd;
    const trp_camera *camera = &self->camera, flat = {.flags = 0};
    const trp_view vast = {camera, .width = 200, .height = 100};
    const struct {
        trp_draw_desc desc;
        trp_status status;
        const char *message;
    } cases[] = {
        {{.flags = TRP_DRAW_SURFACES | TRP_DRAW_DEPTH_ONLY, .camera = camera}, TRP_ERR_ARGUMENT, "not both"},
        {{.camera = camera, .previous_cameras = camera}, TRP_ERR_ARGUMENT, "need TRP_DRAW_SURFACES"},
        {{.camera = camera, .jitter_px = {0, NAN}}, TRP_ERR_ARGUMENT, "jitter_px"},
        {{.flags = TRP_DRAW_SURFACES, .camera = camera, .previous_cameras = &flat}, TRP_ERR_ARGUMENT, "no inverse"},
        {{.flags = TRP_DRAW_SURFACES, .camera = camera, .surface_owner = crowd}, TRP_ERR_ARGUMENT, "another crowd"},
        {{.flags = TRP_DRAW_SURFACES, .views = &vast, .view_count = 1}, TRP_ERR_LIMIT, "64 a pixel"}};
    for (size_t i = 0; i < TRP_COUNT_OF(cases); i++) {
        trp_draw_desc desc = cases[i].desc;
        desc.struct_size = sizeof desc;
        assert_fails(trp_crowd_draw(crowd, &desc, ERR), cases[i].status, cases[i].message);
    }
    assert_fails(trp_crowd_set_values(crowd, 1 << 20, 1, (float[4]){0}, ERR), TRP_ERR_ARGUMENT, "cannot set");
    assert_fails(trp_crowd_set_values(crowd, 0, 1, NULL, ERR), TRP_ERR_ARGUMENT, "NULL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_rasterisers_leave_the_material_the_place_and_the_hosts_values),
        cmocka_unit_test(a_normal_may_point_any_way),
        cmocka_unit_test(jitter_shifts_the_picture_and_is_no_motion),
        cmocka_unit_test(each_view_has_its_own_surfaces_and_previous_camera),
        cmocka_unit_test(the_hosts_pass_covers_the_tiles_that_have_a_surface_and_no_others),
        cmocka_unit_test(a_second_crowd_merges_by_depth_and_an_empty_one_leaves_nothing),
        cmocka_unit_test(a_later_page_of_a_large_crowd_has_its_own_values_and_motion),
        cmocka_unit_test(mistakes_are_named)};
    return cmocka_run_group_tests(tests, open_table, close_table);
}
