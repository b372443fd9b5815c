/* Several views in one draw, shadow cascades, and what a host's shading gives back. */
#include "gl/support/card.h"
#include "gl/support/host_state.h"

enum {
    HALF = STAGE_WIDTH / 2,
    MAP_SIDE = 96
};

static const trp_raster RASTERS[] = {TRP_RASTER_HARDWARE, TRP_RASTER_COMPUTE};

static GLuint make_target(GLenum format, GLenum attachment, GLsizei width, GLuint *texture)
{
    GLuint framebuffer = 0;
    glGenTextures(1, texture);
    glBindTexture(GL_TEXTURE_2D, *texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, width, MAP_SIDE);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, attachment, *texture, 0);
    clear_picture(1);
    return framebuffer;
}

TEST(views_give_the_pictures_of_separate_draws_and_pose_once)
{
    enum {
        COUNT = 40
    };
    trp_asset *card = make_card();
    const stage self = open_stage(card, (stage_desc){.animator.character_count = COUNT, .crowd.scratch_bytes = 4096});
    for (uint32_t i = 0; i < COUNT; i++) {
        const trp_mat34 placement = standing_at(3 * (float)(i % 20) - 20, i < 20 ? -1.5F : 1.5F, 0);
        assert_ok(trp_crowd_place(self.crowd, i, 1, &placement, ERR));
    }
    trp_camera cameras[] = {trp_camera_orthographic((trp_vec3){-8, 0, 5}, (trp_vec3){-8, 0, 0}, 14, 1, 1, 9),
                            trp_camera_perspective((trp_vec3){0, 0, 14}, (trp_vec3){2, 0, 0}, 1, 1, 1, 50)};
    cameras[1].projection[5] *= -1;
    const trp_view views[] = {{&cameras[0], 0, 8, HALF, HALF, .framebuffer = 0},
                              {&cameras[1], HALF, 0, HALF - 7, STAGE_HEIGHT, .framebuffer = 0}};
    const trp_lighting_desc sky = {sizeof sky, .ambient_sky = {1, 0.5F, 1}};
    for (uint32_t i = 0; i < 2; i++) {
        static picture apart, together;
        uint32_t posed_apart = 0;
        clear_picture(1);
        for (const trp_view *view = views; view != views + 2; view++) {
            const bool by_viewport = graphics->backend == BACKEND_GL;
            if (by_viewport)
                glViewport(view->x, view->y, (GLsizei)view->width, (GLsizei)view->height);
            assert_ok(
                graphics_draw_crowd(self.crowd,
                                    TRP_DESC(trp_draw_desc, .camera = by_viewport ? view->camera : NULL, .views = view,
                                             .view_count = !by_viewport, .lighting = &sky, .raster = RASTERS[i]),
                                    ERR));
            posed_apart += stats_of(&self).visible;
        }
        read_picture(*state, &apart);

        clear_picture(1);
        const bool is_opengl = graphics->backend == BACKEND_GL;
        if (is_opengl)
            headless_bind(*state);
        const host_state before = is_opengl ? read_host_state() : (host_state){0};
        assert_ok(graphics_draw_crowd(
            self.crowd,
            TRP_DESC(trp_draw_desc, .views = views, .view_count = 2, .lighting = &sky, .raster = RASTERS[i]), ERR));
        if (is_opengl)
            expect_host_state(&before);
        read_picture(*state, &together);
        assert_true(covered_pixels(&apart) > 2000);
        assert_int_equal(differing_pixels(&apart, &together, 0), 0);
        assert_in_range(stats_of(&self).visible, posed_apart / 2 + 1, posed_apart - 2);
    }
    assert_fails(graphics_draw_crowd(self.crowd, TRP_DESC(trp_draw_desc, .views = views, .view_count = 5), ERR),
                 TRP_ERR_LIMIT, "5 views");
    assert_fails(graphics_draw_crowd(self.crowd,
                                     TRP_DESC(trp_draw_desc, .camera = cameras, .views = views, .view_count = 1), ERR),
                 TRP_ERR_ARGUMENT, "not both");
    const trp_view far_off = {.camera = cameras, .x = INT32_MIN, .width = 8, .height = 8};
    assert_fails(graphics_draw_crowd(self.crowd, TRP_DESC(trp_draw_desc, .views = &far_off, .view_count = 1), ERR),
                 TRP_ERR_ARGUMENT, "from the origin");
    close_stage(&self);
    trp_asset_destroy(card);
}

/* Card 1 shades the upper right quarter of card 0. The fine cascade holds only the top of that quarter. */
static void assert_cascades_shade(const headless *context, const stage *self, trp_raster raster, float up)
{
    const trp_light sun = {TRP_LIGHT_DIRECTIONAL, {1, 1, 1}, .direction = {-1, 0, -1}};
    const trp_camera cameras[] = {trp_camera_orthographic((trp_vec3){5, 1.5F, 5}, (trp_vec3){0, 1.5F, 0}, 2, 1, 1, 12),
                                  trp_camera_orthographic((trp_vec3){5, 0, 5}, (trp_vec3){0, 0, 0}, 6, 1, 1, 12)};
    graphics_texture map;
    assert_ok(graphics->make_texture(2 * MAP_SIDE, MAP_SIDE + 30, NULL, &map, ERR));
    const trp_view cascades[] = {{&cameras[0], 0, 0, MAP_SIDE, MAP_SIDE, .framebuffer = map.framebuffer},
                                 {&cameras[1], MAP_SIDE, 30, MAP_SIDE, MAP_SIDE, .framebuffer = map.framebuffer}};
    graphics->enter_shadow_map(&map);
    if (map.framebuffer != 0)
        headless_bind(context); /* so that only the views name it */
    assert_ok(graphics_draw_crowd(
        self->crowd,
        TRP_DESC(trp_draw_desc, .flags = TRP_DRAW_DEPTH_ONLY, .views = cascades, .view_count = 2, .raster = raster),
        ERR));
    graphics->enter_shadow_map(NULL);

    const trp_camera camera = card_camera();
    for (uint32_t count = 1; count <= 2; count++) {
        static picture image;
        const trp_lighting_desc lighting = {
            sizeof lighting, 1, &sun, .shadow_texture = map.name, .shadow_views = cascades, .shadow_view_count = count};
        take_picture(context, self,
                     TRP_DESC(trp_draw_desc, .flags = TRP_DRAW_LINEAR_OUTPUT, .camera = &camera, .lighting = &lighting,
                              .raster = raster),
                     &image);
        assert_int_equal(pixel_at(&image, 0.5F, 0.75F * up)[0], 0);
        assert_int_equal(pixel_at(&image, 0.5F, 0.25F * up)[0], count == 2 ? 0 : 180);
        assert_int_equal(pixel_at(&image, 0.5F, -0.25F * up)[0], 180);
        assert_int_equal(pixel_at(&image, -0.5F, 0.75F * up)[0], 180);
    }
    graphics->free_texture(&map);
}

TEST(a_point_takes_the_first_cascade_that_holds_it_under_either_clip_origin)
{
    trp_asset *card = make_card();
    const stage self = open_stage(card, (stage_desc){.animator.character_count = 2});
    const trp_mat34 caster = standing_at(2, 1, 1);
    assert_ok(trp_crowd_place(self.crowd, 1, 1, &caster, ERR));
    for (uint32_t i = 0; i < 2; i++)
        assert_cascades_shade(*state, &self, RASTERS[i], 1);
    if (graphics->backend == BACKEND_GL) {
        const PFNGLCLIPCONTROLPROC clip_control = (PFNGLCLIPCONTROLPROC)headless_get_function("glClipControl");
        clip_control(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        assert_cascades_shade(*state, &self, TRP_RASTER_AUTO, -1);
        clip_control(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    }
    close_stage(&self);
    trp_asset_destroy(card);
}

TEST(both_rasterisers_write_what_the_hosts_shading_gives_to_the_last_bit)
{
    skip_unless_opengl();
    trp_asset *card = make_card();
    const stage self = open_stage(
        card, (stage_desc){.animator.character_count = 1,
                           .crowd.shading_source = "vec3 trp_shade(trp_surface s) { return vec3(1001, -0.5, 0.3); }"});
    const trp_camera camera = card_camera();
    GLuint texture = 0;
    const GLuint target = make_target(GL_RGBA32F, GL_COLOR_ATTACHMENT0, STAGE_WIDTH, &texture);
    float seen[4][4];
    for (uint32_t i = 0; i < 4; i++) {
        clear_picture(1);
        assert_ok(graphics_draw_crowd(self.crowd,
                                      TRP_DESC(trp_draw_desc, .flags = i < 2 ? TRP_DRAW_LINEAR_OUTPUT : 0,
                                               .camera = &camera, .raster = RASTERS[i % 2]),
                                      ERR));
        assert_int_equal(stats_of(&self).hardware, i % 2 == 0);
        glReadPixels(HALF, STAGE_HEIGHT / 2, 1, 1, GL_RGBA, GL_FLOAT, seen[i]);
    }
    const float given[4] = {1001, -0.5F, 0.3F, 1};
    assert_memory_equal(seen[0], given, sizeof given);
    assert_memory_equal(seen[1], given, sizeof given);
    assert_near(seen[3][2], seen[2][2], 1e-6); /* as sRGB */
    glDeleteFramebuffers(1, &target);
    glDeleteTextures(1, &texture);
    headless_bind(*state);
    close_stage(&self);
    trp_asset_destroy(card);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(views_give_the_pictures_of_separate_draws_and_pose_once),
        cmocka_unit_test(a_point_takes_the_first_cascade_that_holds_it_under_either_clip_origin),
        cmocka_unit_test(both_rasterisers_write_what_the_hosts_shading_gives_to_the_last_bit),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
