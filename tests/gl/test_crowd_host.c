/* A crowd inside a host's frame: its depth, its viewport, its buffers and its OpenGL state.
 * Each test leaves character 0 alone at the origin. */
#include "gl/support/card.h"
#include "gl/support/host_state.h"
#include "support/counting_allocator.h"

static const trp_raster RASTERS[] = {TRP_RASTER_HARDWARE, TRP_RASTER_COMPUTE};

static const picture *shoot(studio *self, trp_draw_desc desc)
{
    desc.struct_size = sizeof desc;
    require(self, "the group has no studio");
    desc.camera = desc.camera ? desc.camera : &self->camera;
    take_picture(self->context, &self->set, &desc, &self->image);
    return &self->image;
}

static void place(const studio *self, uint32_t character, trp_mat34 placement)
{
    assert_ok(trp_crowd_place(self->set.crowd, character, 1, &placement, ERR));
}

static void depth_is_written_and_tested_in_either_direction(void **state)
{
    studio *self = *state;
    place(self, 0, standing_at(0, 0, 2));
    for (uint32_t i = 0; i < 4; i++) {
        const bool reversed = i / 2;
        trp_camera camera = trp_camera_perspective((trp_vec3){0, 0, 6}, (trp_vec3){0, 0, 0}, 1, 1, 1, 0);
        camera.flags = reversed ? TRP_CAMERA_REVERSED_DEPTH : 0;
        camera.projection[10] *= reversed ? -1.0F : 1.0F;
        camera.projection[14] *= reversed ? -1.0F : 1.0F;
        const trp_draw_desc draw = {sizeof draw, .camera = &camera, .raster = RASTERS[i % 2]};
        assert_true(covered_pixels(shoot(self, draw)) > 0);
        assert_near(middle_depth(), reversed ? 0.25 : 0.75, 1e-6);

        clear_picture(reversed ? 0.26F : 0.74F); /* the host's wall is just in front */
        assert_ok(trp_crowd_draw(self->set.crowd, &draw, ERR));
        read_picture(self->context, &self->image);
        assert_int_equal(covered_pixels(&self->image), 0);
    }
    place(self, 0, TRP_MAT34_IDENTITY);
}

static void a_depth_only_draw_leaves_colour_alone(void **state)
{
    for (uint32_t i = 0; i < 2; i++) {
        assert_int_equal(
            covered_pixels(shoot(*state, (trp_draw_desc){.flags = TRP_DRAW_DEPTH_ONLY, .raster = RASTERS[i]})), 0);
        assert_near(middle_depth(), 0.5, 1e-6);
    }
}

static void a_character_through_the_near_plane_is_clipped(void **state)
{
    studio *self = *state;
    place(self, 0, (trp_mat34){{{0.8F, 0, 0.6F, 0}, {0, 1, 0, 0}, {-0.6F, 0, 0.8F, 4}}});
    const picture *image = shoot(self, (trp_draw_desc){.raster = TRP_RASTER_COMPUTE});
    assert_int_equal(pixel_at(image, -0.4F, 0)[3], 0);
    assert_int_equal(pixel_at(image, 0.4F, 0)[3], 255);
    place(self, 0, TRP_MAT34_IDENTITY);
}

static void the_viewport_may_be_anywhere(void **state)
{
    studio *self = *state;
    glViewport(STAGE_WIDTH / 2, STAGE_HEIGHT / 2, STAGE_WIDTH / 2, STAGE_HEIGHT / 2);
    const picture hardware = *shoot(self, (trp_draw_desc){.raster = TRP_RASTER_HARDWARE});
    assert_int_equal(covered_pixels(&hardware), CARD_PIXELS / 4);
    assert_int_equal(pixel_at(&hardware, 1.7F, 1)[3], 255);
    assert_int_equal(differing_pixels(&hardware, shoot(self, (trp_draw_desc){.raster = TRP_RASTER_COMPUTE}), 1), 0);
    glViewport(0, 0, 0, 0);
    assert_int_equal(covered_pixels(shoot(self, (trp_draw_desc){0})), 0);
    headless_bind(self->context);
}

static void characters_are_added_hidden_deactivated_and_removed(void **state)
{
    studio *self = *state;
    const trp_mat34 beside = standing_at(2, 0, 0);
    for (uint32_t i = 0; i < 2; i++) {
        const trp_draw_desc draw = {.raster = RASTERS[i]};
        uint32_t added = 0;
        trp_mat34 placement;
        assert_ok(trp_crowd_add(self->set.crowd, &beside, &added, ERR));
        assert_int_equal(added, 1); /* the second time, it must not take after the one that was removed */
        assert_ok(trp_crowd_get_placement(self->set.crowd, added, &placement, ERR));
        assert_near(placement.m[0][3], 2, 0);
        assert_int_equal(covered_pixels(shoot(self, draw)), 2 * CARD_PIXELS);

        assert_ok(trp_crowd_show_mesh(self->set.crowd, added, 0, false, ERR));
        assert_int_equal(covered_pixels(shoot(self, draw)), 3 * CARD_PIXELS / 2);
        assert_int_equal(pixel_at(&self->image, 1.5F, 0)[3], 0);
        assert_ok(trp_animator_set_active(self->set.animator, 0, false, ERR));
        assert_int_equal(covered_pixels(shoot(self, draw)), CARD_PIXELS / 2);
        assert_ok(trp_animator_set_active(self->set.animator, 0, true, ERR));
        assert_ok(trp_animator_remove(self->set.animator, added, ERR));
        assert_int_equal(covered_pixels(shoot(self, draw)), CARD_PIXELS);
    }
}

static void placements_may_come_from_the_hosts_buffer(void **state)
{
    studio *self = *state;
    struct {
        float header[12];
        struct {
            trp_mat34 placement;
            float velocity[4];
        } bodies[2];
    } world = {.bodies = {{.placement = standing_at(-2, 1, 0)}}};
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof world, &world, GL_STATIC_DRAW);
    trp_draw_desc draw = {sizeof draw, .camera = &self->camera, .placement_buffer = buffer,
                          .placement_offset = sizeof world.header, .placement_stride = sizeof world.bodies[0]};
    assert_int_equal(covered_pixels(shoot(self, draw)), CARD_PIXELS);
    assert_int_equal(pixel_at(&self->image, -2.9F, 1.9F)[3], 255);

    draw.placement_offset = sizeof world;
    assert_fails(trp_crowd_draw(self->set.crowd, &draw, ERR), TRP_ERR_ARGUMENT, "placement_buffer has 176 bytes");
    draw.placement_offset = 4;
    assert_fails(trp_crowd_draw(self->set.crowd, &draw, ERR), TRP_ERR_ARGUMENT, "multiples of 16");
    glDeleteBuffers(1, &buffer);
}

static void the_host_can_take_the_visible_lists(void **state)
{
    studio *self = *state;
    const trp_mat34 far_away = standing_at(1000, 0, 0);
    uint32_t added = 0, count = 0, character = TRP_NONE;
    assert_ok(trp_crowd_add(self->set.crowd, &TRP_MAT34_IDENTITY, &added, ERR));
    place(self, 0, far_away);
    trp_visible_lists lists = {.struct_size = sizeof lists};
    assert_ok(trp_crowd_cull(self->set.crowd, TRP_DESC(trp_draw_desc, .camera = &self->camera), &lists, ERR));
    glBindBuffer(GL_ARRAY_BUFFER, lists.buffer);
    glGetBufferSubData(GL_ARRAY_BUFFER, lists.count_offset[0], sizeof count, &count);
    glGetBufferSubData(GL_ARRAY_BUFFER, lists.list_offset[0], sizeof character, &character);
    assert_true(lists.level_count == 1 && count == 1 && character == added);
    assert_int_equal(stats_of(&self->set).visible, 1);
    assert_ok(trp_animator_remove(self->set.animator, added, ERR));
    place(self, 0, TRP_MAT34_IDENTITY);
}

static void the_hosts_state_neither_changes_nor_matters(void **state)
{
    studio *self = *state;
    clear_picture(1);
    set_awkward_state();
    const host_state before = read_host_state();

    trp_asset *card = make_card();
    card->materials[0].base_color_map.texture = 0;
    card->materials[0].base_color_map.nearest = 1;
    const stage other = open_stage(card, (stage_desc){.animator.character_count = 1});
    expect_host_state(&before);
    for (uint32_t i = 0; i < 2; i++) {
        const trp_mat34 placement = standing_at(i ? 1.5F : -1.5F, 0, 0);
        assert_ok(trp_crowd_place(other.crowd, 0, 1, &placement, ERR));
        trp_draw_desc draw = {sizeof draw, .camera = &self->camera, .raster = RASTERS[i]};
        assert_ok(trp_crowd_draw(other.crowd, &draw, ERR));
        expect_host_state(&before);
        read_picture(self->context, &self->image);
        assert_int_equal(covered_pixels(&self->image), (i + 1) * CARD_PIXELS);
        const uint8_t *mapped = pixel_at(&self->image, placement.m[0][3] - 0.5F, 0);
        assert_true(mapped[0] > 100 && mapped[1] == 0);

        draw.flags = TRP_DRAW_DEPTH_ONLY;
        assert_ok(trp_crowd_draw(other.crowd, &draw, ERR));
        assert_ok(
            trp_crowd_cull(other.crowd, &draw, &(trp_visible_lists){.struct_size = sizeof(trp_visible_lists)}, ERR));
        stats_of(&other);
        expect_host_state(&before);
    }
    close_stage(&other);
    expect_host_state(&before);
    trp_asset_destroy(card);
}

static void wrong_calls_say_why(void **state)
{
    studio *self = *state;
    trp_crowd *crowd = self->set.crowd, *second = NULL;
    trp_mat34 placement = standing_at(NAN, 0, 0);
    assert_fails(trp_crowd_create(self->set.gl, self->set.animator, NULL, &second, ERR), TRP_ERR_ARGUMENT, "already");
    assert_fails(trp_crowd_place(crowd, 0, 1, &placement, ERR), TRP_ERR_ARGUMENT, "not finite");
    placement = (trp_mat34){{{-1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    assert_fails(trp_crowd_place(crowd, 0, 1, &placement, ERR), TRP_ERR_ARGUMENT, "mirrors");
    assert_fails(trp_crowd_place(crowd, UINT32_MAX, 1, &placement, ERR), TRP_ERR_ARGUMENT, "cannot set");
    assert_fails(trp_crowd_set_tint(crowd, 9, (trp_vec3){1, 1, 1}, ERR), TRP_ERR_ARGUMENT, "no character 9");
    assert_fails(trp_crowd_show_mesh(crowd, 0, 2, false, ERR), TRP_ERR_ARGUMENT, "no mesh 2");
    assert_fails(trp_crowd_draw(crowd, NULL, ERR), TRP_ERR_ARGUMENT, "needs a camera");

    const trp_camera blind = trp_camera_perspective((trp_vec3){1, 1, 1}, (trp_vec3){1, 1, 1}, 1, 1, 1, 0);
    assert_fails(trp_crowd_draw(crowd, TRP_DESC(trp_draw_desc, .camera = &blind), ERR), TRP_ERR_ARGUMENT,
                 "eye at its target");
    const trp_light aimless = {.kind = TRP_LIGHT_SPOT};
    trp_lighting_desc lighting = {sizeof lighting, .light_count = 1, .lights = &aimless};
    const trp_draw_desc draw = {sizeof draw, .camera = &self->camera, .lighting = &lighting};
    assert_fails(trp_crowd_draw(crowd, &draw, ERR), TRP_ERR_ARGUMENT, "light 0 has no direction");
    lighting.light_count = TRP_MAX_LIGHTS + 1;
    assert_fails(trp_crowd_draw(crowd, &draw, ERR), TRP_ERR_LIMIT, "TRP_MAX_LIGHTS");
    assert_int_equal(covered_pixels(shoot(self, (trp_draw_desc){0})), CARD_PIXELS);
}

static trp_status make_and_fill_crowd(const trp_allocator *allocator, void *card, trp_error *err)
{
    stage made = {0};
    uint32_t character = 0;
    assert_ok(trp_animator_create(card, NULL, &made.animator, ERR));
    trp_status status = trp_gl_create(
        TRP_DESC(trp_gl_desc, .get_function = headless_get_function, .allocator = allocator), &made.gl, err);
    if (status == TRP_OK)
        status = trp_crowd_create(made.gl, made.animator, NULL, &made.crowd, err);
    for (uint32_t i = 0; i < 3 && status == TRP_OK; i++)
        status = trp_crowd_add(made.crowd, &TRP_MAT34_IDENTITY, &character, err);
    close_stage(&made);
    return status;
}

static void every_allocation_may_fail(void **state)
{
    fail_each_allocation(make_and_fill_crowd, ((studio *)*state)->card);
}

static void the_visible_lists_may_stay_bound_while_the_crowd_grows(void **state)
{
    studio *self = *state;
    const stage other = open_stage(self->card, (stage_desc){.animator.character_count = 1});
    const trp_draw_desc draw = {sizeof draw, .camera = &self->camera};
    trp_visible_lists lists = {.struct_size = sizeof lists};
    assert_ok(trp_crowd_cull(other.crowd, &draw, &lists, ERR));
    const GLuint first = lists.buffer;
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 3, first);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, first);
    for (uint32_t character = 0; character < 200;)
        assert_ok(trp_crowd_add(other.crowd, &TRP_MAT34_IDENTITY, &character, ERR));
    assert_ok(trp_crowd_cull(other.crowd, &draw, &lists, ERR));
    assert_int_not_equal(lists.buffer, first);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    close_stage(&other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depth_is_written_and_tested_in_either_direction),
        cmocka_unit_test(a_depth_only_draw_leaves_colour_alone),
        cmocka_unit_test(a_character_through_the_near_plane_is_clipped),
        cmocka_unit_test(the_viewport_may_be_anywhere),
        cmocka_unit_test(characters_are_added_hidden_deactivated_and_removed),
        cmocka_unit_test(placements_may_come_from_the_hosts_buffer),
        cmocka_unit_test(the_host_can_take_the_visible_lists),
        cmocka_unit_test(wrong_calls_say_why),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(the_hosts_state_neither_changes_nor_matters),
        cmocka_unit_test(the_visible_lists_may_stay_bound_while_the_crowd_grows),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
