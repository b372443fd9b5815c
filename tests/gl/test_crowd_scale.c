/* Many characters: levels of detail, the two rasterisers, batches, uploads and memory. */
#include <troupe/import.h>

#include "gl/support/card.h"
#include "support/counting_allocator.h"
#include "support/random.h"

static const float ASPECT = (float)STAGE_WIDTH / STAGE_HEIGHT;

static stage open_parade(const trp_asset *asset, uint32_t side)
{
    const stage made = open_stage(asset, (stage_desc){0});
    rng random = {1};
    for (uint32_t i = 0; i < side * side; i++) {
        const uint32_t row = i / side;
        const trp_transform spot = {{1.5F * (float)(i % side), 0, 1.5F * (float)row},
                                    trp_quat_axis_angle((trp_vec3){0, 1, 0}, random_between(&random, 0, 6)),
                                    {1, 1, 1}};
        const trp_mat34 placement = trp_mat34_from_transform(&spot);
        uint32_t character = 0;
        assert_ok(trp_crowd_add(made.crowd, &placement, &character, ERR));
        assert_ok(trp_crowd_set_tint(made.crowd, character, random_vec3(&random, 0.3F, 1), ERR));
        assert_ok(trp_animator_play(
            made.animator, character,
            TRP_DESC(trp_play_desc, .clip = i % 3, .flags = TRP_PLAY_CUT, .start_s = random_between(&random, 0, 0.6F)),
            ERR));
    }
    return made;
}

static void mannequins_look_the_same_by_either_rasteriser_and_at_any_level(void **state)
{
    trp_asset *mannequin = NULL;
    assert_ok(trp_import(MANNEQUIN_PATH, NULL, &mannequin, ERR));
    const stage set = open_parade(mannequin, 10);
    const trp_camera camera =
        trp_camera_perspective((trp_vec3){-1, 2.5F, -1}, (trp_vec3){3, 0.5F, 3}, 1, ASPECT, 0.3F, 0);
    static picture hardware, other;
    trp_draw_desc draw = {sizeof draw, .camera = &camera, .raster = TRP_RASTER_HARDWARE};
    take_picture(*state, &set, &draw, &hardware);
    const trp_crowd_stats stats = stats_of(&set);
    assert_true(covered_pixels(&hardware) > STAGE_PIXELS / 5);

    draw.raster = TRP_RASTER_COMPUTE;
    take_picture(*state, &set, &draw, &other);
    assert_true(stats_of(&set).hardware < 5);
    assert_in_range(differing_pixels(&hardware, &other, 16), 0, covered_pixels(&hardware) / 100);

    draw.raster = TRP_RASTER_AUTO;
    draw.compute_below_px = 35;
    take_picture(*state, &set, &draw, &other);
    assert_in_range(stats_of(&set).hardware, 10, 90);
    assert_in_range(differing_pixels(&hardware, &other, 16), 0, covered_pixels(&hardware) / 100);

    draw.flags = TRP_DRAW_FULL_DETAIL;
    take_picture(*state, &set, &draw, &other);
    assert_int_equal(stats_of(&set).visible_at_level[0], stats.visible);
    assert_true(stats.triangles < stats_of(&set).triangles / 3);
    assert_near((double)covered_pixels(&hardware) / covered_pixels(&other), 1, 0.02);
    close_stage(&set);
    trp_asset_destroy(mannequin);
}

/* The mean linear green of one mannequin that fills the picture, seen from eight sides at one elevation. */
static double brightness(const headless *context, const stage *set, float elevation, float error_m)
{
    const float height_m = 2;
    const trp_light sun = {TRP_LIGHT_DIRECTIONAL, {0.8F, 0.8F, 0.8F}, .direction = {0.64F, -0.6F, -0.48F}};
    const trp_lighting_desc lighting = {
        sizeof lighting, 1, &sun, {0.3F, 0.3F, 0.3F}, .ambient_ground = {0.1F, 0.1F, 0.1F}};
    static picture image;
    double sum = 0, covered = 0;
    for (uint32_t side = 0; side < 8; side++) {
        const float around = (float)side * (float)TRP_PI / 4, level = 9 * cosf(elevation);
        const trp_vec3 eye = {level * cosf(around), 0.9F + 9 * sinf(elevation), level * sinf(around)};
        const trp_camera camera = trp_camera_orthographic(eye, (trp_vec3){0, 0.9F, 0}, height_m, ASPECT, 1, 99);
        take_picture(context, set,
                     TRP_DESC(trp_draw_desc, .flags = TRP_DRAW_LINEAR_OUTPUT, .camera = &camera, .lighting = &lighting,
                              .max_error_px = 1.01F * error_m * STAGE_HEIGHT / height_m),
                     &image);
        for (uint32_t i = 0; i < STAGE_PIXELS; i++)
            sum += image.pixels[i][1];
        covered += covered_pixels(&image);
    }
    return sum / covered;
}

static void every_level_is_as_bright_as_the_full_model(void **state)
{
    trp_asset *mannequin = NULL;
    assert_ok(trp_import(MANNEQUIN_PATH, NULL, &mannequin, ERR));
    const stage set = open_parade(mannequin, 1);
    for (uint32_t i = 0; i < 2; i++) {
        const float elevation = i ? 1.2F : 0.4F;
        const double full = brightness(*state, &set, elevation, 1e-6F);
        for (uint32_t level = 1; level <= mannequin->lod_count; level++) {
            const float error_m = trp_asset_level(mannequin, level)->error_m;
            assert_near(brightness(*state, &set, elevation, error_m) / full, 1, 0.08);
            assert_int_equal(stats_of(&set).visible_at_level[level], 1);
        }
    }
    close_stage(&set);
    trp_asset_destroy(mannequin);
}

static void a_hidden_mesh_is_hidden_at_every_level(void **state)
{
    trp_asset *mannequin = NULL;
    assert_ok(trp_import(MANNEQUIN_PATH, NULL, &mannequin, ERR));
    const stage set = open_stage(mannequin, (stage_desc){.animator.character_count = 1});
    const trp_camera camera = trp_camera_orthographic((trp_vec3){9, 1, 9}, (trp_vec3){0, 1, 0}, 2.4F, ASPECT, 1, 99);
    const uint32_t rifle = trp_asset_find_mesh(mannequin, "rifle_mesh");
    static picture image;
    for (uint32_t i = 0; i < 2 * mannequin->lod_count; i++) {
        const trp_draw_desc draw = {sizeof draw, .camera = &camera,
                                    .raster = i % 2 ? TRP_RASTER_COMPUTE : TRP_RASTER_HARDWARE,
                                    .max_error_px = mannequin->lods[i / 2].info.error_m * STAGE_HEIGHT / 2.39F};
        uint32_t covered[3]; /* with no mesh, the rifle alone, and all */
        for (uint32_t shown = 0; shown < 3; shown++) {
            for (uint32_t mesh = 0; mesh < mannequin->info.mesh_count; mesh++)
                assert_ok(trp_crowd_show_mesh(set.crowd, 0, mesh, shown > (mesh != rifle), ERR));
            take_picture(*state, &set, &draw, &image);
            covered[shown] = covered_pixels(&image);
        }
        assert_int_equal(stats_of(&set).visible_at_level[1 + i / 2], 1);
        assert_true(covered[0] == 0 && covered[1] < covered[2] / 4 && (covered[1] > 0 || i >= 2));
    }
    close_stage(&set);
    trp_asset_destroy(mannequin);
}

enum {
    CARD_COLUMNS = STAGE_WIDTH / 2,
    CARD_COUNT = CARD_COLUMNS * STAGE_HEIGHT / 2
};

/* Cards of 2 x 2 pixels that tile the picture. Each shows the number that it was given as its tint. */
static void tile_with_cards(const stage *set, uint32_t first, uint32_t end)
{
    const float half_side = 4.0F / STAGE_HEIGHT;
    for (uint32_t i = first; i < end; i++) {
        const uint32_t row = i / CARD_COLUMNS;
        const float x = (float)(2 * (i % CARD_COLUMNS) + 1) * half_side - 2 * ASPECT,
                    y = 2 - (float)(2 * row + 1) * half_side;
        const trp_mat34 placement = {{{half_side, 0, 0, x}, {0, half_side, 0, y}, {0, 0, half_side, 0}}};
        uint32_t character = 0;
        assert_ok(trp_crowd_add(set->crowd, &placement, &character, ERR));
        assert_ok(
            trp_crowd_set_tint(set->crowd, i, (trp_vec3){(float)(i % CARD_COLUMNS) / 255, (float)row / 255, 0}, ERR));
    }
}

static trp_status draw_cards(const stage *set, trp_raster raster, trp_error *err)
{
    const trp_camera camera = card_camera();
    const trp_lighting_desc ambient = {sizeof ambient, .ambient_sky = {1, 1, 1}, .ambient_ground = {1, 1, 1}};
    clear_picture(1);
    return graphics_draw_crowd(set->crowd,
                               TRP_DESC(trp_draw_desc, .flags = TRP_DRAW_LINEAR_OUTPUT | TRP_DRAW_TIMED,
                                        .camera = &camera, .lighting = &ambient, .raster = raster),
                               err);
}

/* All but every `inactive_step`th card must be in its place. */
static void assert_cards(const headless *context, const stage *set, trp_raster raster, uint32_t count,
                         uint32_t inactive_step)
{
    static picture image;
    assert_ok(draw_cards(set, raster, ERR));
    read_picture(context, &image);
    uint32_t shown = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t column = i % CARD_COLUMNS, row = i / CARD_COLUMNS;
        const uint8_t *pixel = image.pixels[2 * (row * STAGE_WIDTH + column)];
        if (inactive_step && i % inactive_step == 0)
            continue;
        assert_true(pixel[0] == column && pixel[1] == row && pixel[3] == 255);
        shown++;
    }
    assert_int_equal(covered_pixels(&image), 4 * shown);
    assert_int_equal(stats_of(set).visible, shown);
}

static void small_limits_only_mean_more_pages_and_batches(void **state)
{
    trp_asset *card = make_card();
    const stage set = open_stage(card, (stage_desc){.gl = {.flags = TRP_GL_NO_EXTENSIONS, .max_block_bytes = 1 << 18},
                                                    .crowd.scratch_bytes = 50000});
    tile_with_cards(&set, 0, CARD_COUNT - 100);
    assert_cards(*state, &set, TRP_RASTER_HARDWARE, CARD_COUNT - 100, 0);

    tile_with_cards(&set, CARD_COUNT - 100, CARD_COUNT);
    for (uint32_t i = 0; i < CARD_COUNT; i += 7)
        assert_ok(trp_animator_set_active(set.animator, i, false, ERR));
    assert_cards(*state, &set, TRP_RASTER_COMPUTE, CARD_COUNT, 7);
    const trp_crowd_stats stats = stats_of(&set);
    assert_true(stats.hardware == 0 && stats.draw_calls > 20 && stats.pose_ms > 0);
    close_stage(&set);
    trp_asset_destroy(card);
}

static void a_frame_uploads_only_changes_and_allocates_nothing(void **state)
{
    allocation_counts counts = {0};
    const trp_allocator allocator = counting_allocator(&counts);
    trp_asset *card = make_card();
    const stage set = open_stage(card, (stage_desc){.gl.allocator = &allocator, .animator.allocator = &allocator});
    tile_with_cards(&set, 0, 10);
    assert_cards(*state, &set, TRP_RASTER_AUTO, 10, 0);
    const uint32_t draw_calls = stats_of(&set).draw_calls;
    tile_with_cards(&set, 10, CARD_COUNT);
    assert_cards(*state, &set, TRP_RASTER_AUTO, CARD_COUNT, 0);
    assert_int_equal(stats_of(&set).draw_calls, draw_calls);

    const uint64_t calls = counts.calls, gpu_bytes = trp_gl_memory_bytes(set.gl);
    assert_ok(trp_animator_advance(set.animator, TRP_TICKS_PER_SECOND, ERR));
    assert_ok(draw_cards(&set, TRP_RASTER_AUTO, ERR));
    assert_int_equal(stats_of(&set).uploaded_bytes, 0);

    assert_ok(trp_animator_play(set.animator, 77, TRP_DESC(trp_play_desc, .clip = 1), ERR));
    assert_ok(trp_crowd_set_tint(set.crowd, 99, (trp_vec3){1, 0, 0}, ERR));
    assert_ok(draw_cards(&set, TRP_RASTER_AUTO, ERR));
    assert_in_range(stats_of(&set).uploaded_bytes, 1, 256);
    assert_true(counts.calls == calls && trp_gl_memory_bytes(set.gl) == gpu_bytes);
    close_stage(&set);
    trp_asset_destroy(card);
}

static void changes_arrive_intact_while_the_gpu_is_behind(void **state)
{
    trp_asset *card = make_card();
    /* On Vulkan a crowd of several pages needs a block that holds the picture. */
    const stage set =
        open_stage(card, (stage_desc){.gl.max_block_bytes = graphics->backend == BACKEND_GL ? 1 << 17 : 1 << 18});
    const trp_camera camera = card_camera();
    tile_with_cards(&set, 0, CARD_COUNT);
    /* Enough to go round the upload buffer several times, with nothing that waits in between. */
    for (uint32_t frame = 0; frame < 30; frame++) {
        for (uint32_t i = frame % 10; i < CARD_COUNT; i += 10)
            assert_ok(trp_animator_set_active(set.animator, i, frame / 10 == 2 ? i % 5 != 0 : frame >= 10, ERR));
        assert_ok(graphics_draw_crowd(set.crowd,
                                      TRP_DESC(trp_draw_desc, .camera = &camera, .raster = TRP_RASTER_HARDWARE), ERR));
    }
    assert_cards(*state, &set, TRP_RASTER_HARDWARE, CARD_COUNT, 5);
    close_stage(&set);
    trp_asset_destroy(card);
}

static void running_out_of_gpu_memory_leaves_the_crowd_usable(void **state)
{
    trp_asset *card = make_card();
    const stage set = open_stage(card, (stage_desc){.gl.max_gpu_bytes = 14 << 20});
    tile_with_cards(&set, 0, 500);
    assert_cards(*state, &set, TRP_RASTER_COMPUTE, 500, 0);

    /* Too large a picture, which the host can take back. */
    const trp_camera camera = card_camera();
    const trp_view large = {&camera, .width = 2000, .height = 2000};
    assert_fails(
        graphics_draw_crowd(
            set.crowd, TRP_DESC(trp_draw_desc, .raster = TRP_RASTER_COMPUTE, .views = &large, .view_count = 1), ERR),
        TRP_ERR_MEMORY, "out of GPU memory");
    assert_cards(*state, &set, TRP_RASTER_COMPUTE, 500, 0);

    /* Too many characters, which it can remove again. */
    uint32_t character = 0;
    while (character < 50000)
        assert_ok(trp_crowd_add(set.crowd, &TRP_MAT34_IDENTITY, &character, ERR));
    assert_fails(draw_cards(&set, TRP_RASTER_COMPUTE, ERR), TRP_ERR_MEMORY, "out of GPU memory");
    for (; character >= 600; character--)
        assert_ok(trp_animator_remove(set.animator, character, ERR));
    for (; character >= 500; character--)
        assert_ok(trp_animator_set_active(set.animator, character, false, ERR));
    assert_cards(*state, &set, TRP_RASTER_COMPUTE, 500, 0);

    close_stage(&set);
    trp_asset_destroy(card);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mannequins_look_the_same_by_either_rasteriser_and_at_any_level),
        cmocka_unit_test(every_level_is_as_bright_as_the_full_model),
        cmocka_unit_test(a_hidden_mesh_is_hidden_at_every_level),
        cmocka_unit_test(small_limits_only_mean_more_pages_and_batches),
        cmocka_unit_test(a_frame_uploads_only_changes_and_allocates_nothing),
        cmocka_unit_test(changes_arrive_intact_while_the_gpu_is_behind),
        cmocka_unit_test(running_out_of_gpu_memory_leaves_the_crowd_usable),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
