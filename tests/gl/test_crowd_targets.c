/* Both rasterisers under the cameras, framebuffers and raster settings that engines really have. */
#include "gl/support/card.h"

static const trp_raster RASTERS[] = {TRP_RASTER_HARDWARE, TRP_RASTER_COMPUTE};

static studio *with_card_at(void **state, trp_mat34 placement)
{
    studio *self = *state;
    require(self, "the group has no studio");
    assert_ok(trp_crowd_place(self->set.crowd, 0, 1, &placement, ERR));
    return self;
}

static const picture *shoot(studio *self, trp_camera camera, trp_raster raster)
{
    take_picture(self->context, &self->set, TRP_DESC(trp_draw_desc, .camera = &camera, .raster = raster), &self->image);
    return &self->image;
}

static const trp_mat34 ASKEW = {{{0.8F, 0, 0.6F, 0}, {0, 1, 0, 0}, {-0.6F, 0, 0.8F, 0}}};

static void a_colour_pass_lands_on_the_depths_of_a_pre_pass(void **state)
{
    studio *self = with_card_at(state, ASKEW);
    for (uint32_t i = 0; i < 4; i++) {
        trp_camera camera = card_camera();
        camera.flags = i / 2 ? TRP_CAMERA_REVERSED_DEPTH : 0;
        camera.projection[10] *= i / 2 ? -1.0F : 1.0F;
        camera.projection[14] *= i / 2 ? -1.0F : 1.0F;
        const picture alone = *shoot(self, camera, RASTERS[i % 2]);
        assert_true(covered_pixels(&alone) > CARD_PIXELS / 2);

        trp_draw_desc draw = {sizeof draw, TRP_DRAW_DEPTH_ONLY, &camera, .raster = RASTERS[i % 2]};
        take_picture(self->context, &self->set, &draw, &self->image);
        draw.flags = 0;
        assert_ok(trp_crowd_draw(self->set.crowd, &draw, ERR));
        read_picture(self->context, &self->image);
        assert_int_equal(differing_pixels(&alone, &self->image, 0), 0);
    }
}

/* A reflection in water mirrors the view, and drawing into a texture often turns the projection over. */
static void a_mirrored_camera_sees_the_same_side_in_the_same_light(void **state)
{
    studio *self = with_card_at(state, standing_at(0, 1, 0));
    const picture upright = *shoot(self, card_camera(), TRP_RASTER_HARDWARE);
    for (uint32_t i = 0; i < 4; i++) {
        trp_camera camera = card_camera();
        (i / 2 ? camera.view : camera.projection)[5] *= -1;
        const picture *mirrored = shoot(self, camera, RASTERS[i % 2]);
        const uint8_t *expected = pixel_at(&upright, 0.5F, 1.5F);
        assert_int_equal(covered_pixels(mirrored), CARD_PIXELS);
        assert_color(pixel_at(mirrored, 0.5F, -1.5F), expected[0], expected[1], expected[2]);
    }
}

static void assert_rasterisers_agree(studio *self, uint32_t least_covered, uint32_t most_covered)
{
    const picture hardware = *shoot(self, card_camera(), TRP_RASTER_HARDWARE);
    assert_in_range(covered_pixels(&hardware), least_covered, most_covered);
    assert_int_equal(differing_pixels(&hardware, shoot(self, card_camera(), TRP_RASTER_COMPUTE), 1), 0);
}

static void wireframe_shows_the_characters_own_edges(void **state)
{
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    assert_rasterisers_agree(with_card_at(state, TRP_MAT34_IDENTITY), 4 * CARD_SIDE_PIXELS, CARD_PIXELS / 4);
}

static void polygon_offset_moves_the_depth(void **state)
{
    studio *self = with_card_at(state, ASKEW);
    for (uint32_t i = 0; i < 2; i++) {
        glDisable(GL_POLYGON_OFFSET_FILL);
        shoot(self, card_camera(), RASTERS[i]);
        const float plain = middle_depth();
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(2, 0);
        shoot(self, card_camera(), RASTERS[i]);
        assert_near(middle_depth() - plain, 2 * 0.75 / 24 / 8, 1e-4); /* 24 pixels to a metre, and 8 m of depth */
    }
}

/* As a shadow map does, to keep the casters that stand between the light and its near plane. */
static void depth_clamping_keeps_what_is_past_the_near_and_far_planes(void **state)
{
    glEnable(GL_DEPTH_CLAMP);
    assert_rasterisers_agree(with_card_at(state, standing_at(0, 0, 50)), CARD_PIXELS, CARD_PIXELS);
    assert_rasterisers_agree(with_card_at(state, standing_at(0, 0, -50)), CARD_PIXELS, CARD_PIXELS);
}

static void set_clip_control(GLenum origin, GLenum depth)
{
    ((PFNGLCLIPCONTROLPROC)headless_get_function("glClipControl"))(origin, depth);
}

static void depth_may_run_from_one_at_the_near_plane_to_zero_at_infinity(void **state)
{
    studio *self = with_card_at(state, TRP_MAT34_IDENTITY);
    trp_camera camera = trp_camera_perspective((trp_vec3){0, 0, 8}, (trp_vec3){0, 0, 0}, 1, 1, 1, 0);
    camera.flags = TRP_CAMERA_REVERSED_DEPTH | TRP_CAMERA_DEPTH_ZERO_TO_ONE;
    camera.projection[10] = 0;
    camera.projection[14] = 1;
    set_clip_control(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    for (uint32_t i = 0; i < 2; i++) {
        shoot(self, camera, RASTERS[i]);
        assert_near(middle_depth(), 0.125, 1e-7);
        assert_int_equal(stats_of(&self->set).hardware, RASTERS[i] == TRP_RASTER_HARDWARE);
    }
}

static void the_clip_origin_may_be_at_the_top(void **state)
{
    studio *self = with_card_at(state, standing_at(0, 1, 0));
    set_clip_control(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    assert_rasterisers_agree(self, CARD_PIXELS, CARD_PIXELS);
    assert_int_equal(pixel_at(&self->image, 0, -1)[3], 255);
}

static void the_scissor_and_a_viewport_that_overhangs_cut_the_picture(void **state)
{
    studio *self = with_card_at(state, TRP_MAT34_IDENTITY);
    glViewport(-STAGE_WIDTH / 2, -STAGE_HEIGHT / 2, STAGE_WIDTH, STAGE_HEIGHT);
    assert_rasterisers_agree(self, CARD_PIXELS / 4, CARD_PIXELS / 4);
    headless_bind(self->context);
    clear_picture(1);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, STAGE_WIDTH / 2, STAGE_HEIGHT);
    assert_rasterisers_agree(self, CARD_PIXELS / 2, CARD_PIXELS / 2);
}

static void a_multisampled_srgb_target_gets_the_same_picture(void **state)
{
    studio *self = with_card_at(state, TRP_MAT34_IDENTITY);
    const trp_camera camera = card_camera();
    const picture plain = *shoot(self, camera, TRP_RASTER_HARDWARE);
    GLint resolved = 0;
    GLuint framebuffer = 0, images[2];
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &resolved);
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(2, images);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (uint32_t i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, images[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, i ? GL_DEPTH_COMPONENT24 : GL_SRGB8_ALPHA8, STAGE_WIDTH,
                                         STAGE_HEIGHT);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  images[i]);
    }
    for (uint32_t i = 0; i < 2; i++) {
        const trp_draw_desc draw = {sizeof draw, TRP_DRAW_LINEAR_OUTPUT, &camera, .raster = RASTERS[i]};
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        clear_picture(1);
        glEnable(GL_FRAMEBUFFER_SRGB);
        assert_ok(trp_crowd_draw(self->set.crowd, &draw, ERR));
        glDisable(GL_FRAMEBUFFER_SRGB);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)resolved);
        glBlitFramebuffer(0, 0, STAGE_WIDTH, STAGE_HEIGHT, 0, 0, STAGE_WIDTH, STAGE_HEIGHT, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        headless_bind(self->context);
        read_picture(self->context, &self->image);
        assert_int_equal(differing_pixels(&plain, &self->image, 2), 0);
    }
    glDeleteRenderbuffers(2, images);
    glDeleteFramebuffers(1, &framebuffer);
}

static void crowds_that_cross_merge_by_depth_whichever_rasterises_them(void **state)
{
    studio *self = with_card_at(state, ASKEW);
    const stage red = open_stage(self->card, (stage_desc){.animator.character_count = 1});
    assert_ok(trp_crowd_set_tint(red.crowd, 0, (trp_vec3){1, 0, 0}, ERR));
    for (uint32_t i = 0; i < 4; i++) {
        shoot(self, self->camera, RASTERS[i % 2]);
        assert_ok(
            trp_crowd_draw(red.crowd, TRP_DESC(trp_draw_desc, .camera = &self->camera, .raster = RASTERS[i / 2]), ERR));
        read_picture(self->context, &self->image);
        assert_true(pixel_at(&self->image, -0.02F, 0)[1] > 100);
        assert_int_equal(pixel_at(&self->image, 0.02F, 0)[1], 0);
    }
    close_stage(&red);
}

static void the_eye_may_be_inside_a_character(void **state)
{
    const trp_mat34 underfoot = {{{1, 0, 0, 0}, {0, 0, 1, -0.1F}, {0, -1, 0, 0}}};
    studio *self = with_card_at(state, underfoot);
    const trp_camera camera = trp_camera_perspective((trp_vec3){0, 0, 0}, (trp_vec3){0, 0, -1}, 1, 1, 0.01F, 0);
    const picture hardware = *shoot(self, camera, TRP_RASTER_HARDWARE);
    assert_in_range(covered_pixels(&hardware), STAGE_PIXELS / 3, STAGE_PIXELS / 2);
    assert_int_equal(differing_pixels(&hardware, shoot(self, camera, TRP_RASTER_COMPUTE), 1), 0);
}

static void a_placement_may_scale_a_character_up_or_away(void **state)
{
    const trp_mat34 large = {{{1000, 0, 0, 1000}, {0, 1000, 0, 0}, {0, 0, 1000, 0}}};
    assert_rasterisers_agree(with_card_at(state, large), STAGE_PIXELS / 2, STAGE_PIXELS / 2);
    assert_rasterisers_agree(with_card_at(state, (trp_mat34){0}), 0, 0);
}

static int reset_settings(void **state)
{
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_SCISSOR_TEST);
    set_clip_control(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    headless_bind(((studio *)*state)->context);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_colour_pass_lands_on_the_depths_of_a_pre_pass),
        cmocka_unit_test(a_mirrored_camera_sees_the_same_side_in_the_same_light),
        cmocka_unit_test_teardown(wireframe_shows_the_characters_own_edges, reset_settings),
        cmocka_unit_test_teardown(polygon_offset_moves_the_depth, reset_settings),
        cmocka_unit_test_teardown(depth_clamping_keeps_what_is_past_the_near_and_far_planes, reset_settings),
        cmocka_unit_test_teardown(the_clip_origin_may_be_at_the_top, reset_settings),
        cmocka_unit_test_teardown(the_scissor_and_a_viewport_that_overhangs_cut_the_picture, reset_settings),
        cmocka_unit_test_teardown(a_multisampled_srgb_target_gets_the_same_picture, reset_settings),
        cmocka_unit_test_teardown(depth_may_run_from_one_at_the_near_plane_to_zero_at_infinity, reset_settings),
        cmocka_unit_test(crowds_that_cross_merge_by_depth_whichever_rasterises_them),
        cmocka_unit_test(the_eye_may_be_inside_a_character),
        cmocka_unit_test(a_placement_may_scale_a_character_up_or_away),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
