/* Who is posed as they were, on cards whose motion can be worked out by hand. */
#include <troupe/troupe.h>

#include "crowd/crowd_state.h"
#include "crowd/shared/shared.h"
#include "gl/support/card.h"
#include "surfaces/upright.h"

enum {
    PIXELS_PER_METRE = 24,
    CARD_SCRATCH_BYTES = 12 * sizeof(trp_cell)
};

typedef struct table {
    void *context;
    trp_asset *card, *morphing;
    stage set;
    trp_draw_flags flags;
    gbuffer *target;
    gbuffer_pixel pixels[STAGE_PIXELS];
} table;

/* The hardware always draws the right half, which is masked. */
static int open_table(void **state)
{
    static table self;
    open_context(&self.context);
    self.card = make_card();
    self.morphing = make_morphing_card();
    self.card->materials[1].alpha_mode = TRP_ALPHA_MASK;
    assert_ok(gbuffer_create(GBUFFER_EXACT, STAGE_WIDTH, STAGE_HEIGHT, &self.target, ERR));
    *state = &self;
    return 0;
}

static int close_table(void **state)
{
    table *self = *state;
    gbuffer_destroy(self->target);
    trp_asset_destroy(self->morphing);
    trp_asset_destroy(self->card);
    return close_context(&self->context);
}

static void set_table(table *self, uint32_t scratch_bytes)
{
    self->set = open_stage(self->card, (stage_desc){.animator = {.layer_count = 1, .slots_per_layer = 2},
                                                    .crowd.scratch_bytes = scratch_bytes});
    self->flags = 0;
}

static int clear_table(void **state)
{
    close_stage(&((table *)*state)->set);
    return 0;
}

static void add(const table *self, trp_mat34 placement)
{
    uint32_t character = 0;
    assert_ok(trp_crowd_add(self->set.crowd, &placement, &character, ERR));
}

static void move_right(const table *self, uint32_t first, uint32_t count, float pixels)
{
    for (uint32_t i = first; i < first + count; i++) {
        trp_mat34 placement;
        assert_ok(trp_crowd_get_placement(self->set.crowd, i, &placement, ERR));
        placement.m[0][3] += pixels / PIXELS_PER_METRE;
        assert_ok(trp_crowd_place(self->set.crowd, i, 1, &placement, ERR));
    }
}

static void draw(table *self, trp_raster raster)
{
    const trp_camera camera = card_camera();
    draw_upright(self->set.crowd, (trp_draw_desc){.flags = TRP_DRAW_SURFACES | self->flags,
                                                  .camera = &camera,
                                                  .previous_cameras = &camera,
                                                  .raster = raster});
    read_upright(self->target, &self->set, 1, self->pixels);
}

/* Gives how many pixels the characters from `first` on have, all of which must have moved so far right. */
static uint32_t pixels_moved(const table *self, uint32_t first, float pixels)
{
    uint32_t count = 0;
    for (const gbuffer_pixel *pixel = self->pixels; pixel < self->pixels + STAGE_PIXELS; pixel++) {
        if (pixel->character < (float)first)
            continue;
        assert_near(pixel->motion_x, pixels * pixel->is_covered, 1e-3);
        assert_near(pixel->motion_y, 0, 1e-3);
        count += pixel->is_covered != 0;
    }
    return count;
}

/* Modifiers change the size of the pose pass's workgroups, and a batch of 600 takes several. */
TEST(everyone_in_a_crowd_with_modifiers_has_motion)
{
    table *self = *state;
    set_table(self, 600 * 256);
    trp_modifier turn = 0;
    assert_ok(trp_animator_add_modifier(self->set.animator, TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_ROTATION),
                                        &turn, ERR));
    add_small_cards(self->set.crowd, self->set.animator, 700);
    draw(self, TRP_RASTER_COMPUTE);
    assert_true(pixels_moved(self, 0, 0) >= 700);
    move_right(self, 0, 700, 0.25F);
    draw(self, TRP_RASTER_COMPUTE);
    assert_int_equal(stats_of(&self->set).draw_calls, 2 * 2 * 2); /* batches, runs and materials */
    assert_true(pixels_moved(self, 0, 0.25F) >= 700);
}

TEST(motion_holds_as_a_crowd_grows_past_a_few_and_shrinks)
{
    table *self = *state;
    set_table(self, 0);
    const uint32_t counts[] = {16384, 16385, 16384};
    uint32_t count = 100;
    add_small_cards(self->set.crowd, self->set.animator, count);
    draw(self, TRP_RASTER_COMPUTE);
    for (uint32_t i = 0; i < TRP_COUNT_OF(counts); i++) {
        for (; count < counts[i]; count++)
            add(self, standing_at(100, 0, 0));
        for (; count > counts[i]; count--)
            assert_ok(trp_animator_remove(self->set.animator, count - 1, ERR));
        move_right(self, 0, 100, 0.25F);
        draw(self, TRP_RASTER_COMPUTE);
        assert_true(pixels_moved(self, 0, 0.25F) >= 100);
        assert_int_equal((self->set.crowd->surfaces.history.frame.surfaces.flags & SURFACES_FIND_WINNERS) != 0, i == 1);
    }
}

TEST(a_crowd_that_just_fits_its_scratch_takes_one_batch)
{
    table *self = *state;
    set_table(self, 1010 * CARD_SCRATCH_BYTES);
    add_small_cards(self->set.crowd, self->set.animator, 1000);
    draw(self, TRP_RASTER_COMPUTE);
    assert_in_range(self->set.crowd->surfaces.history.frame.batch_size, 1000, 1010);
}

/* The hardware draws a patch, in the second batch, on a half that compute drew in the first. */
TEST(one_who_ties_for_a_pixel_has_its_own_motion)
{
    table *self = *state;
    set_table(self, CARD_SCRATCH_BYTES);
    self->flags = TRP_DRAW_NO_SKIPPING;
    add(self, standing_at(0, 0, 0));
    add(self, (trp_mat34){{{0.2F, 0, 0, -0.5F}, {0, 0.2F, 0, 0}, {0, 0, 0.2F, 0}}});
    assert_ok(trp_crowd_show_mesh(self->set.crowd, 1, 0, false, ERR));
    draw(self, TRP_RASTER_COMPUTE);
    move_right(self, 1, 1, 2);
    draw(self, TRP_RASTER_COMPUTE);
    assert_true(pixels_moved(self, 1, 2) > 0);
}

/* A card would fault on a vertex that followed whatever lay in the scratch, though Mesa does not. */
TEST(those_who_win_no_pixel_still_name_a_pose)
{
    table *self = *state;
    set_table(self, 4 * CARD_SCRATCH_BYTES);
    self->flags = TRP_DRAW_NO_SKIPPING;
    for (uint32_t i = 0; i < 8; i++)
        add(self, standing_at(0, 0, -0.1F * (float)i));
    draw(self, TRP_RASTER_HARDWARE);
    const trp_gpu_buffer *scratch = &self->set.crowd->shared->palettes;
    trp_cell *cells = test_malloc(scratch->size);
    trp_gpu_begin(self->set.gl);
    trp_gpu_buffer_fill(self->set.gl, scratch, 0, scratch->size, UINT32_MAX);
    assert_ok(trp_gpu_end(self->set.gl, TRP_OK, ERR));
    draw(self, TRP_RASTER_HARDWARE);
    read_named_buffer(self->set.gl, scratch->name, scratch->size, cells);
    const struct trp_frame_layout *frame = &self->set.crowd->surfaces.history.frame;
    assert_true(frame->batch_size == 4 && frame->model.interleave_bits == 0);
    for (uint32_t i = 0; i < 4; i++)
        assert_in_range(cells[frame->surfaces.previous_poses + i * frame->model.posed_cells].words[0], 0,
                        2 * frame->surfaces.previous_poses - 1);
    test_free(cells);
}

TEST(a_change_of_asset_is_no_motion_and_a_morph_is)
{
    table *self = *state;
    set_table(self, 0);
    add(self, standing_at(0, 0, 0));
    draw(self, TRP_RASTER_COMPUTE);
    trp_modifier raise = 0;
    assert_ok(trp_animator_set_asset(self->set.animator, self->morphing, ERR));
    assert_ok(trp_animator_add_modifier(self->set.animator, TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_MORPH),
                                        &raise, ERR));
    move_right(self, 0, 1, 1);
    for (uint32_t frame = 0; frame < 3; frame++) {
        const float weight = 0.25F * (float)frame;
        assert_ok(trp_animator_modify(self->set.animator, (trp_characters){.count = 1},
                                      TRP_DESC(trp_modify_desc, .modifier = raise, .values = &weight), 1, ERR));
        draw(self, frame == 1 ? TRP_RASTER_HARDWARE : TRP_RASTER_COMPUTE);
        const gbuffer_pixel *left = &self->pixels[STAGE_HEIGHT / 2 * STAGE_WIDTH + STAGE_WIDTH / 2 - 12];
        const double share_of_height = (1 + 0.5 / PIXELS_PER_METRE) / (2 + weight);
        assert_true(left->is_covered == 1);
        assert_near(left->motion_x, 0, 1e-3);
        assert_near(left->motion_y, frame == 0 ? 0 : 0.25 * PIXELS_PER_METRE * share_of_height, 1e-2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(everyone_in_a_crowd_with_modifiers_has_motion, clear_table),
        cmocka_unit_test_teardown(motion_holds_as_a_crowd_grows_past_a_few_and_shrinks, clear_table),
        cmocka_unit_test_teardown(a_crowd_that_just_fits_its_scratch_takes_one_batch, clear_table),
        cmocka_unit_test_teardown(one_who_ties_for_a_pixel_has_its_own_motion, clear_table),
        cmocka_unit_test_teardown(those_who_win_no_pixel_still_name_a_pose, clear_table),
        cmocka_unit_test_teardown(a_change_of_asset_is_no_motion_and_a_morph_is, clear_table)};
    return cmocka_run_group_tests(tests, open_table, close_table);
}
