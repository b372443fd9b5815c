/* A crowd that is empty, changes between draws, or has little or nothing to draw. */
#include <troupe/build.h>

#include "gl/support/card.h"
#include "play/evaluator_view.h"
#include "support/counting_allocator.h"
#include "support/random.h"

static picture image;

static trp_status draw(const stage *set, trp_raster raster, trp_error *err)
{
    const trp_camera camera = card_camera();
    return graphics_draw_crowd(set->crowd, TRP_DESC(trp_draw_desc, .camera = &camera, .raster = raster), err);
}

static uint32_t covered_by(void **state, const stage *set, trp_raster raster)
{
    clear_picture(1);
    assert_ok(draw(set, raster, ERR));
    read_picture(*state, &image);
    return covered_pixels(&image);
}

static void a_reused_number_starts_afresh_when_the_animator_adds_it(void **state)
{
    trp_asset *card = make_card();
    const stage set = open_stage(card, (stage_desc){0});
    assert_int_equal(covered_by(state, &set, TRP_RASTER_AUTO), 0);
    assert_int_equal(stats_of(&set).visible, 0);

    uint32_t character = 0;
    const trp_mat34 aside = standing_at(2, 0, 0);
    assert_ok(trp_crowd_add(set.crowd, &aside, &character, ERR));
    assert_ok(trp_crowd_set_tint(set.crowd, character, (trp_vec3){1, 0, 0}, ERR));
    assert_ok(trp_crowd_show_mesh(set.crowd, character, 0, false, ERR));
    assert_int_equal(covered_by(state, &set, TRP_RASTER_AUTO), CARD_PIXELS / 2);

    assert_ok(trp_animator_remove(set.animator, character, ERR));
    assert_ok(trp_crowd_place(set.crowd, character, 1, &aside, ERR)); /* as a host does that places all at once */
    assert_ok(trp_animator_add(set.animator, &character, ERR));
    assert_int_equal(covered_by(state, &set, TRP_RASTER_AUTO), CARD_PIXELS);
    assert_true(middle_pixel(&image)[1] > 100);
    close_stage(&set);
    trp_asset_destroy(card);
}

static void a_new_asset_keeps_placements_tints_and_hidden_meshes(void **state)
{
    trp_asset *card = make_card(), *swapped = make_card();
    swapped->meshes[0] = card->meshes[1];
    swapped->meshes[1] = card->meshes[0];
    allocation_counts counts = {0};
    const trp_allocator allocator = counting_allocator(&counts);
    const stage set = open_stage(card, (stage_desc){.gl.allocator = &allocator});
    uint32_t character = 0;
    const trp_mat34 aside = standing_at(2, 0, 0);
    assert_ok(trp_crowd_add(set.crowd, &aside, &character, ERR));
    assert_ok(trp_crowd_set_tint(set.crowd, character, (trp_vec3){1, 0, 0}, ERR));
    assert_ok(trp_crowd_show_mesh(set.crowd, character, 0, false, ERR));
    assert_int_equal(covered_by(state, &set, TRP_RASTER_HARDWARE), CARD_PIXELS / 2);
    static picture before;
    before = image;

    /* Each allocation fails in turn, and leaves the crowd as it was. */
    trp_status status = TRP_ERR_MEMORY;
    for (uint32_t failing = 1; status == TRP_ERR_MEMORY; failing++) {
        counts.failing_call = counts.calls + failing;
        status = trp_animator_set_asset(set.animator, swapped, NULL);
        counts.failing_call = 0;
        assert_true(status == TRP_ERR_MEMORY || (status == TRP_OK && failing > 3));
        if (status == TRP_OK)
            trp_asset_destroy(card);
        covered_by(state, &set, TRP_RASTER_HARDWARE);
        assert_int_equal(differing_pixels(&before, &image, 0), 0);
    }
    assert_ok(trp_crowd_show_mesh(set.crowd, character, 1, true, ERR));
    assert_int_equal(covered_by(state, &set, TRP_RASTER_HARDWARE), CARD_PIXELS);
    close_stage(&set);
    assert_int_equal(counts.live_blocks, 0);
    trp_asset_destroy(swapped);
}

static void an_asset_built_from_arrays_is_drawn(void **state)
{
    const trp_vec3 corners[] = {{-1, -1, 0}, {1, -1, 0}, {-1, 1, 0}, {1, 1, 0}};
    const trp_mesh_desc square = {sizeof square,
                                  4,
                                  6,
                                  .indices = (const uint32_t[]){0, 1, 2, 2, 1, 3},
                                  .positions = corners,
                                  .color_map = &(trp_image){"green", 1, 1, (const uint8_t[]){0, 255, 0, 255}}};
    const trp_track shrink = {.kind = TRP_TRACK_SCALE, .key_count = 1, .values = (const float[]){0.5F, 1, 1}};
    trp_asset *asset = NULL;
    assert_ok(trp_asset_build(TRP_DESC(trp_build_desc, .mesh_count = 1, .meshes = &square, .clip_count = 1,
                                       .clips = TRP_DESC(trp_clip_desc, .track_count = 1, .tracks = &shrink)),
                              &asset, ERR));
    const stage set = open_stage(asset, (stage_desc){.animator.character_count = 1});
    assert_int_equal(covered_by(state, &set, TRP_RASTER_HARDWARE), CARD_PIXELS);
    assert_true(middle_pixel(&image)[1] > 2 * middle_pixel(&image)[0]);
    assert_ok(trp_animator_play(set.animator, 0, TRP_DESC(trp_play_desc, .flags = TRP_PLAY_CUT), ERR));
    assert_int_equal(covered_by(state, &set, TRP_RASTER_HARDWARE), CARD_PIXELS / 2);
    close_stage(&set);
    trp_asset_destroy(asset);
}

enum {
    CELL_SIDE = 4, /* in pixels */
    COLUMNS = STAGE_WIDTH / CELL_SIDE,
    CELLS = COLUMNS * (STAGE_HEIGHT / CELL_SIDE)
};

static trp_mat34 filling_cell(uint32_t cell)
{
    const float half = CELL_SIDE * 2.0F / STAGE_HEIGHT;
    const uint32_t column = cell % COLUMNS, row = cell / COLUMNS;
    const float x = half * (float)(2 * column + 1) - half * COLUMNS, y = 2 - half * (float)(2 * row + 1);
    return (trp_mat34){{{half, 0, 0, x}, {0, half, 0, y}, {0, 0, half, 0}}};
}

/* Each character has the cell of its number. `shown` follows what should be seen there. */
static void add_to_cell(const stage *set, bool shown[CELLS])
{
    uint32_t character = 0;
    assert_ok(trp_crowd_add(set->crowd, &TRP_MAT34_IDENTITY, &character, ERR));
    const trp_mat34 placement = filling_cell(character);
    assert_ok(trp_crowd_place(set->crowd, character, 1, &placement, ERR));
    shown[character] = true;
}

static void toggle(const stage *set, uint32_t character, bool shown[CELLS])
{
    shown[character] = !shown[character];
    assert_ok(trp_animator_set_active(set->animator, character, shown[character], ERR));
}

static void change_at_random(const stage *set, rng *random, bool growing, bool shown[CELLS])
{
    const uint32_t character = random_below(random, CELLS);
    if (!trp_animator_has(set->animator, character)) {
        if (growing)
            add_to_cell(set, shown);
    } else if (growing) {
        toggle(set, character, shown);
    } else {
        assert_ok(trp_animator_remove(set->animator, character, ERR));
        shown[character] = false;
    }
}

static void assert_draws(void **state, const stage *set, uint32_t round, const bool shown[CELLS])
{
    covered_by(state, set, round % 3 ? TRP_RASTER_COMPUTE : TRP_RASTER_HARDWARE);
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        const uint32_t pixel = (cell / COLUMNS * STAGE_WIDTH + cell % COLUMNS) * CELL_SIDE + STAGE_WIDTH + 1;
        require((image.pixels[pixel][3] != 0) == shown[cell], "round %u: character %u is wrongly %s", round, cell,
                shown[cell] ? "missing" : "drawn");
    }
}

static void every_draw_shows_the_crowd_as_it_grows_and_shrinks_across_pages(void **state)
{
    trp_asset *card = make_card();
    const stage set = open_stage(
        card, (stage_desc){.gl.max_block_bytes = 1 << 17, .animator.layer_count = 4, .crowd.scratch_bytes = 1 << 15});
    rng random = {7};
    bool shown[CELLS] = {false};
    for (uint32_t round = 0; round < 24; round++) {
        const bool growing = round % 12 < 8;
        const uint32_t change_count = round % 2 ? 5 : growing ? 500 : 5000;
        for (uint32_t i = 0; i < change_count; i++)
            change_at_random(&set, &random, growing, shown);
        assert_draws(state, &set, round, shown);
    }
    close_stage(&set);
    trp_asset_destroy(card);
}

/* Buffers grow at each 64th character here. A few changes are scattered over what is kept, and many are written whole,
 * in some rounds before the GPU has been made to finish the draw that grew. */
static void changes_win_over_what_a_growing_buffer_keeps(void **state)
{
    trp_asset *card = make_card();
    for (trp_gl_flags flags = 0; flags <= TRP_GL_NO_EXTENSIONS; flags += TRP_GL_NO_EXTENSIONS) {
        const stage set = open_stage(card, (stage_desc){.gl.flags = flags});
        bool shown[CELLS] = {false};
        for (uint32_t round = 0; round < 8; round++) {
            while (trp_animator_count(set.animator) < 64 * (round + 1))
                add_to_cell(&set, shown);
            assert_draws(state, &set, round, shown);

            add_to_cell(&set, shown);
            toggle(&set, round, shown);
            if (round % 2)
                assert_ok(draw(&set, TRP_RASTER_AUTO, ERR));
            for (uint32_t i = 0; i < 64 * round && round % 4 >= 2; i += 2)
                toggle(&set, i, shown);
            assert_draws(state, &set, round, shown);
        }
        close_stage(&set);
    }
    trp_asset_destroy(card);
}

/* A draw that fails part of the way must not keep memory that a smaller one needs. */
static void a_crowd_that_never_fitted_fits_once_it_is_smaller(void **state)
{
    trp_asset *card = make_card();
    const stage roomy = open_stage(card, (stage_desc){.animator.character_count = 100});
    covered_by(state, &roomy, TRP_RASTER_COMPUTE);
    const uint64_t just_enough = trp_gl_memory_bytes(roomy.gl);
    close_stage(&roomy);

    const stage set = open_stage(card, (stage_desc){.gl.max_gpu_bytes = just_enough, .animator.character_count = 700});
    assert_fails(draw(&set, TRP_RASTER_COMPUTE, ERR), TRP_ERR_MEMORY, "out of GPU memory");
    for (uint32_t i = 100; i < 700; i++)
        assert_ok(trp_animator_remove(set.animator, i, ERR));
    assert_int_equal(covered_by(state, &set, TRP_RASTER_COMPUTE), CARD_PIXELS);
    close_stage(&set);
    trp_asset_destroy(card);
}

static void an_asset_may_lack_clips_or_meshes(void **state)
{
    for (uint32_t meshes = 0; meshes <= 2; meshes += 2) {
        trp_asset *card = make_card();
        card->info.clip_count = 0;
        card->info.mesh_count = meshes;
        const stage set = open_stage(card, (stage_desc){.animator.character_count = 1});
        assert_int_equal(covered_by(state, &set, TRP_RASTER_HARDWARE), meshes * CARD_PIXELS / 2);
        assert_int_equal(covered_by(state, &set, TRP_RASTER_COMPUTE), meshes * CARD_PIXELS / 2);
        close_stage(&set);
        trp_asset_destroy(card);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reused_number_starts_afresh_when_the_animator_adds_it),
        cmocka_unit_test(a_new_asset_keeps_placements_tints_and_hidden_meshes),
        cmocka_unit_test(an_asset_built_from_arrays_is_drawn),
        cmocka_unit_test(every_draw_shows_the_crowd_as_it_grows_and_shrinks_across_pages),
        cmocka_unit_test(changes_win_over_what_a_growing_buffer_keeps),
        cmocka_unit_test(a_crowd_that_never_fitted_fits_once_it_is_smaller),
        cmocka_unit_test(an_asset_may_lack_clips_or_meshes),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
