/* Vulkan's pictures against OpenGL's: lit, textured, shadowed and fading characters on both rasterisers. */
#include <troupe/import.h>

#include "gl/support/either_api.h"

enum {
    WIDTH = 320,
    HEIGHT = 180,
    PIXELS = WIDTH * HEIGHT,
    COUNT = 64,
    SHOTS = 3,
    VISIBLY = 16 /* of 255 */
};

static void shoot(trp_crowd *crowd, trp_raster raster, const headless *context, uint8_t *pixels)
{
    const trp_camera camera =
        trp_camera_perspective((trp_vec3){-1, 2, -1}, (trp_vec3){2, 0.5F, 2}, 1, (float)WIDTH / HEIGHT, 0.1F, 0);
    const trp_camera sun = trp_camera_orthographic((trp_vec3){14, 8, 0}, (trp_vec3){4, 0, 4}, 14, 1, 1, 30);
    const trp_light light = {TRP_LIGHT_DIRECTIONAL, {1, 1, 1}, .direction = {-10, -8, 4}};
    graphics_texture map;
    assert_ok(graphics->make_texture(256, 256, NULL, &map, ERR));
    graphics->enter_shadow_map(&map);
    assert_ok(graphics_draw_crowd(
        crowd, TRP_DESC(trp_draw_desc, .flags = TRP_DRAW_DEPTH_ONLY, .camera = &sun, .raster = raster), ERR));
    graphics->enter_shadow_map(NULL);
    graphics->clear((const float[4]){0}, &(const float){1});
    const trp_lighting_desc lighting = {
        sizeof lighting,           1, &light, .ambient_sky = {0.2F, 0.2F, 0.3F}, .shadow_camera = &sun,
        .shadow_texture = map.name};
    assert_ok(graphics_draw_crowd(
        crowd, TRP_DESC(trp_draw_desc, .camera = &camera, .lighting = &lighting, .raster = raster), ERR));
    headless_read(context, pixels);
    assert_no_graphics_error();
    graphics->free_texture(&map);
}

/* The last shot takes several batches, so on Vulkan the hardware draws into the compute rasteriser's buffer. */
static void shoot_all(graphics_backend backend, const trp_asset *asset, uint8_t pixels[SHOTS][4 * PIXELS])
{
    headless *context = NULL;
    trp_gpu *gpu = NULL;
    trp_animator *animator = NULL;
    assert_ok(headless_create_on(backend, WIDTH, HEIGHT, &context, ERR));
    assert_ok(graphics->create_gpu(TRP_DESC(trp_gl_desc, .get_function = headless_get_function), &gpu, ERR));
    assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = COUNT), &animator, ERR));
    for (uint32_t i = 0; i < 2 * COUNT; i++)
        assert_ok(
            trp_animator_play(animator, i / 2, TRP_DESC(trp_play_desc, .clip = i % 5, .fade_s = (float)(i % 2)), ERR));
    assert_ok(trp_animator_advance(animator, TRP_TICKS_PER_SECOND / 3, ERR));
    for (uint32_t shot = 0; shot < SHOTS; shot++) {
        trp_crowd *crowd = NULL;
        assert_ok(trp_crowd_create(gpu, animator, TRP_DESC(trp_crowd_desc, .scratch_bytes = shot == 2 ? 1 << 16 : 0),
                                   &crowd, ERR));
        for (uint32_t i = 0; i < COUNT; i++) {
            const uint32_t column = i % 8, row = i / 8;
            assert_ok(trp_crowd_place(
                crowd, i, 1, &(trp_mat34){{{1, 0, 0, (float)column}, {0, 1, 0, 0}, {0, 0, 1, (float)row}}}, ERR));
        }
        shoot(crowd, shot == 1 ? TRP_RASTER_COMPUTE : TRP_RASTER_HARDWARE, context, pixels[shot]);
        trp_crowd_destroy(crowd);
    }
    trp_animator_destroy(animator);
    graphics->destroy_gpu(gpu);
    headless_destroy(context);
}

TEST(the_pictures_differ_visibly_in_under_half_a_percent_of_pixels)
{
    static uint8_t pixels[2][SHOTS][4 * PIXELS];
    trp_asset *asset = NULL;
    assert_ok(trp_import(MANNEQUIN_PATH, NULL, &asset, ERR));
    shoot_all(BACKEND_GL, asset, pixels[0]);
    shoot_all(BACKEND_VULKAN, asset, pixels[1]);
    for (uint32_t shot = 0; shot < SHOTS; shot++) {
        uint32_t covered = 0, differing = 0;
        for (size_t i = 0; i < PIXELS; i++) {
            bool differs = false;
            for (size_t channel = 4 * i; channel < 4 * i + 4; channel++)
                differs |= abs(pixels[0][shot][channel] - pixels[1][shot][channel]) > VISIBLY;
            differing += differs;
            covered += pixels[0][shot][4 * i + 3] != 0;
        }
        print_message("shot %u: %u of %d pixels differ, and %u are covered\n", shot, differing, PIXELS, covered);
        assert_true(covered > PIXELS / 5 && differing < PIXELS / 200);
    }
    trp_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pictures_differ_visibly_in_under_half_a_percent_of_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
