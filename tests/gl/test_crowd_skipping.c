/* Leaving out characters that cannot change the picture, which must stay the same to the last bit. */
#include "crowd/crowd_state.h"
#include "gl/support/card.h"
#include "support/random.h"

enum {
    COUNT = 3000
};

static const float ASPECT = (float)STAGE_WIDTH / STAGE_HEIGHT;

/* Cards that face every way, from under a pixel to several wide. The first come nearest, in several batches. */
static int open_swarm(void **state)
{
    static studio self;
    if (open_context(&self.context) != 0)
        return -1;
    self.card = make_card();
    self.set = open_stage(self.card, (stage_desc){.animator.character_count = COUNT, .crowd.scratch_bytes = 1 << 19});
    rng random = {3};
    for (uint32_t i = 0; i < COUNT; i++) {
        const float scale = random_between(&random, 0.01F, 0.12F);
        trp_transform spot = {random_vec3(&random, -1, 1),
                              trp_quat_axis_angle(trp_vec3_normalize(random_vec3(&random, -1, 1)), 0.9F),
                              {scale, scale, scale}};
        spot.translation.z = 3 - 6 * (float)i / COUNT;
        const trp_mat34 placement = trp_mat34_from_transform(&spot);
        assert_ok(trp_crowd_place(self.set.crowd, i, 1, &placement, ERR));
        assert_ok(trp_crowd_set_tint(self.set.crowd, i, random_vec3(&random, 0.1F, 1), ERR));
    }
    *state = &self;
    return 0;
}

/* Draws over whatever `prepare` leaves, with skipping and without, and gives how many were skipped. */
static uint32_t skipped_by(const studio *self, trp_draw_desc draw, void (*prepare)(float depth), float depth)
{
    static picture images[2];
    trp_crowd_stats stats[2];
    for (uint32_t i = 0; i < 2; i++) {
        draw.flags = i == 0 ? TRP_DRAW_NO_SKIPPING : 0;
        prepare(depth);
        assert_ok(graphics_draw_crowd(self->set.crowd, &draw, ERR));
        if (draw.depth_texture != 0)
            glReadPixels(0, 0, STAGE_WIDTH, STAGE_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, images[i].pixels);
        else
            read_picture(self->context, &images[i]);
        stats[i] = stats_of(&self->set);
    }
    assert_no_graphics_error();
    assert_true(covered_pixels(&images[0]) > 10);
    assert_int_equal(differing_pixels(&images[0], &images[1], 0), 0);
    assert_true(stats[0].skipped == 0 && stats[1].visible == stats[0].visible);
    assert_int_equal(stats[1].triangles, stats[0].triangles);
    return stats[1].skipped;
}

static void those_between_the_samples_are_skipped_unless_the_hardware_draws(void **state)
{
    const trp_camera camera = trp_camera_orthographic((trp_vec3){9, 1, 9}, (trp_vec3){0, 0, 0}, 40, ASPECT, 1, 30);
    trp_draw_desc draw = {sizeof draw, .camera = &camera, .raster = TRP_RASTER_COMPUTE};
    assert_in_range(skipped_by(*state, draw, clear_picture, 1), COUNT / 3, COUNT - 10);
    draw.raster = TRP_RASTER_HARDWARE;
    /* Where the hardware draws into the compute rasteriser's pixels, a few are found to be behind others. */
    const studio *self = *state;
    assert_in_range(skipped_by(self, draw, clear_picture, 1), 0, self->set.gl->limits.defers_draws ? COUNT / 10 : 0);
}

static void those_behind_nearer_ones_are_skipped(void **state)
{
    for (uint32_t i = 0; i < 4; i++) {
        trp_camera camera =
            trp_camera_perspective((trp_vec3){0.4F * (float)i, 0.3F, 9}, (trp_vec3){0, 0, 0}, 1.1F, ASPECT, 0.5F, 0);
        camera.projection[5] *= i % 2 ? -1 : 1;
        const trp_draw_desc draw = {sizeof draw, .camera = &camera, .raster = TRP_RASTER_COMPUTE};
        assert_in_range(skipped_by(*state, draw, clear_picture, 1), COUNT / 8, COUNT - 10);
    }
}

/* A wall across the middle of the swarm, with a slit two pixels wide. */
static void build_wall(float far_depth)
{
    clear_picture(0.5F);
    glEnable(GL_SCISSOR_TEST);
    glScissor(83, 0, 2, STAGE_HEIGHT);
    clear_picture(far_depth);
    glDisable(GL_SCISSOR_TEST);
}

static void those_behind_the_hosts_depth_are_skipped(void **state)
{
    skip_unless_opengl();
    const studio *self = *state;
    GLuint framebuffer = 0, textures[2];
    glGenTextures(2, textures);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (uint32_t i = 0; i < 2; i++) {
        glBindTexture(GL_TEXTURE_2D, textures[i]);
        glTexStorage2D(GL_TEXTURE_2D, 1, i ? GL_DEPTH_COMPONENT16 : GL_RGBA8, STAGE_WIDTH, STAGE_HEIGHT);
        glFramebufferTexture(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, textures[i], 0);
    }
    glViewport(21, 5, STAGE_WIDTH - 30, STAGE_HEIGHT - 8);
    for (uint32_t i = 0; i < 4; i++) {
        const bool is_reversed = i >= 2;
        trp_camera camera = trp_camera_orthographic((trp_vec3){0, 0, 5}, (trp_vec3){0, 0, 0}, 2, ASPECT, 1, 9);
        camera.flags = is_reversed ? TRP_CAMERA_REVERSED_DEPTH : 0;
        camera.projection[10] *= is_reversed ? -1 : 1;
        camera.projection[14] *= is_reversed ? -1 : 1;
        const trp_draw_desc draw = {sizeof draw, .camera = &camera, .depth_texture = textures[1],
                                    .raster = i % 2 ? TRP_RASTER_COMPUTE : TRP_RASTER_HARDWARE};
        assert_in_range(skipped_by(self, draw, build_wall, is_reversed ? 0 : 1), COUNT / 4, COUNT / 2);
    }
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteTextures(2, textures);
    headless_bind(self->context);

    const trp_camera camera = card_camera();
    const trp_draw_desc *stale = TRP_DESC(trp_draw_desc, .camera = &camera, .depth_texture = textures[1]);
    assert_int_equal(trp_crowd_draw(self->set.crowd, stale, NULL), TRP_ERR_ARGUMENT);
}

static void a_slow_card_gets_the_same_picture_in_shorter_dispatches(void **state)
{
    const studio *self = *state;
    const trp_camera camera = card_camera();
    const trp_draw_desc draw = {sizeof draw, .camera = &camera, .raster = TRP_RASTER_COMPUTE};
    static picture whole, sliced;
    take_picture(self->context, &self->set, &draw, &whole);
    const uint32_t dispatches = stats_of(&self->set).dispatches;
    self->set.crowd->trial.stage = TRP_TRIAL_OVER;
    self->set.crowd->trial.triangles_per_dispatch = 3 * RASTER_TRIANGLES;
    take_picture(self->context, &self->set, &draw, &sliced);
    assert_true(stats_of(&self->set).dispatches > dispatches + 10 && covered_pixels(&whole) > 1000);
    assert_int_equal(differing_pixels(&whole, &sliced, 0), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(those_between_the_samples_are_skipped_unless_the_hardware_draws),
        cmocka_unit_test(those_behind_nearer_ones_are_skipped),
        cmocka_unit_test(those_behind_the_hosts_depth_are_skipped),
        cmocka_unit_test(a_slow_card_gets_the_same_picture_in_shorter_dispatches)};
    return cmocka_run_group_tests(tests, open_swarm, close_studio);
}
