/* Materials, lights and shadows give the colours that can be worked out by hand, on both rasterisers. */
#include "gl/support/card.h"

static const trp_raster RASTERS[] = {TRP_RASTER_HARDWARE, TRP_RASTER_COMPUTE};
static const trp_lighting_desc FULL_AMBIENT = {sizeof FULL_AMBIENT, .ambient_sky = {1, 1, 1},
                                               .ambient_ground = {1, 1, 1}};

static stage open_card(const trp_asset *card, const char *shading_source)
{
    return open_stage(card, (stage_desc){.animator.character_count = 1, .crowd.shading_source = shading_source});
}

/* Both rasterisers must give the picture. */
static const picture *shoot(const headless *context, const stage *self, const trp_lighting_desc *lighting,
                            trp_draw_flags flags)
{
    static picture images[2];
    const trp_camera camera = card_camera();
    for (uint32_t i = 0; i < 2; i++) {
        take_picture(
            context, self,
            TRP_DESC(trp_draw_desc, .flags = flags, .camera = &camera, .lighting = lighting, .raster = RASTERS[i]),
            &images[i]);
        const trp_crowd_stats stats = stats_of(self);
        assert_int_equal(stats.hardware, RASTERS[i] == TRP_RASTER_HARDWARE ? stats.visible : 0);
    }
    assert_int_equal(differing_pixels(&images[0], &images[1], 2), 0);
    return &images[1];
}

static const picture *shoot_lit_by(const headless *context, const stage *self, trp_light light)
{
    return shoot(context, self, TRP_DESC(trp_lighting_desc, .light_count = 1, .lights = &light),
                 TRP_DRAW_LINEAR_OUTPUT);
}

static void use_stripes(trp_map *map)
{
    map->texture = 0;
    map->nearest = 1;
}

static void tint_and_output_encoding(void **state)
{
    trp_asset *card = make_card();
    const stage self = open_card(card, NULL);
    assert_ok(trp_crowd_set_tint(self.crowd, 0, (trp_vec3){0.5F, 0.2F, 1}, ERR));
    assert_int_equal(covered_pixels(shoot(*state, &self, &FULL_AMBIENT, 0)), CARD_PIXELS);
    assert_color(middle_pixel(shoot(*state, &self, &FULL_AMBIENT, 0)), 188, 124, 255);
    assert_color(middle_pixel(shoot(*state, &self, &FULL_AMBIENT, TRP_DRAW_LINEAR_OUTPUT)), 128, 51, 255);
    close_stage(&self);
    trp_asset_destroy(card);
}

static void each_kind_of_light_falls_off_as_documented(void **state)
{
    trp_asset *card = make_card();
    const stage self = open_card(card, NULL);
    const trp_vec3 white = {1, 1, 1};
    const trp_light sun = {TRP_LIGHT_DIRECTIONAL, white, .direction = {0, -1.732F, -1}};
    assert_color(middle_pixel(shoot_lit_by(*state, &self, sun)), 128, 128, 128);

    trp_light lamp = {TRP_LIGHT_POINT, white, .position = {0, 0, 2}};
    assert_color(middle_pixel(shoot_lit_by(*state, &self, lamp)), 64, 64, 64);
    lamp.range_m = 1.9F;
    assert_color(middle_pixel(shoot_lit_by(*state, &self, lamp)), 0, 0, 0);

    trp_light spot = {TRP_LIGHT_SPOT, white, {0, 0, 2}, {0, 0, -1}, .inner_angle = 0.1F, .outer_angle = 0.2F};
    const picture *image = shoot_lit_by(*state, &self, spot);
    assert_color(middle_pixel(image), 64, 64, 64);
    assert_color(pixel_at(image, 0.5F, 0), 0, 0, 0);
    spot.kind = TRP_LIGHT_OFF;
    assert_color(middle_pixel(shoot_lit_by(*state, &self, spot)), 0, 0, 0);
    close_stage(&self);
    trp_asset_destroy(card);
}

static void each_material_has_its_own_maps(void **state)
{
    trp_asset *card = make_card();
    use_stripes(&card->materials[0].base_color_map);
    card->materials[0].base_color_map.uv_transform[0][2] = 0.25F;
    memset(card->materials[1].base_color, 0, 3 * sizeof(float));
    use_stripes(&card->materials[1].emissive_map);
    card->materials[1].emissive[1] = card->materials[1].emissive[2] = 0.5F;
    const stage self = open_card(card, NULL);
    const picture *image = shoot(*state, &self, &FULL_AMBIENT, TRP_DRAW_LINEAR_OUTPUT);
    assert_color(pixel_at(image, -0.75F, 0), 255, 0, 0);
    assert_color(pixel_at(image, -0.25F, 0), 0, 255, 0);
    assert_color(pixel_at(image, 0.5F, 0), 0, 128, 0);
    close_stage(&self);
    trp_asset_destroy(card);
}

static void vertex_colours_reach_unlit_and_metal_materials(void **state)
{
    static const uint8_t ORANGE[] = {255, 102, 0, 255, 255, 102, 0, 255, 255, 102, 0, 255, 255, 102, 0, 255};
    trp_asset *card = make_card();
    for (uint32_t i = 0; i < 2; i++) {
        card->meshes[i].colors = ORANGE;
        for (uint32_t c = 0; c < 3; c++) {
            card->materials[i].base_color[c] = 0;
            (i == 0 ? card->materials[i].emissive : card->materials[i].specular)[c] = 1;
        }
    }
    card->materials[0].flags = TRP_MATERIAL_UNLIT | TRP_MATERIAL_COLORED_EMISSION;
    card->materials[1].flags = TRP_MATERIAL_COLORED_SPECULAR;
    const stage self = open_card(card, NULL);
    assert_ok(trp_crowd_set_tint(self.crowd, 0, (trp_vec3){0.5F, 1, 1}, ERR));
    const picture *image = shoot(*state, &self, &FULL_AMBIENT, TRP_DRAW_LINEAR_OUTPUT);
    assert_color(pixel_at(image, -0.5F, 0), 128, 102, 0);
    assert_color(pixel_at(image, 0.5F, 0), 255, 108, 10);
    close_stage(&self);
    trp_asset_destroy(card);
}

static void normal_and_specular_maps_shape_the_light(void **state)
{
    static const uint8_t TILTED_UP[] = {128, 238, 191, 255, 255, 0, 0, 0}; /* by 60 degrees; then red, with no gloss */
    trp_asset *card = make_card();
    card->textures[0].pixels = TILTED_UP;
    use_stripes(&card->materials[0].normal_map);
    card->materials[1] = (trp_material){.specular = {1, 1, 1},
                                        .gloss = 1,
                                        .base_color_map.texture = TRP_NONE,
                                        .normal_map.texture = TRP_NONE,
                                        .emissive_map.texture = TRP_NONE,
                                        .specular_map = card->materials[0].normal_map};
    const stage self = open_card(card, NULL);
    trp_light sun = {TRP_LIGHT_DIRECTIONAL, {1, 1, 1}, .direction = {0, -1.732F, -1}};
    assert_color(pixel_at(shoot_lit_by(*state, &self, sun), -0.5F, 0), 255, 255, 255);
    sun.direction.y = 0;
    const picture *image = shoot_lit_by(*state, &self, sun);
    assert_color(pixel_at(image, -0.5F, 0), 127, 127, 127);
    assert_color(pixel_at(image, 0.5F, 0), 64, 0, 0); /* a wholly rough mirror sends a quarter straight back */
    close_stage(&self);
    trp_asset_destroy(card);
}

static void blocks_and_names_are_drawn(void **state)
{
    /* Each block is its first end point throughout: green, and a normal that is tilted up by 60 degrees. */
    static const uint8_t GREEN[2][8] = {{0xE0, 0x07}, {0xE0, 0x07}},
                         TILTED_UP[2][16] = {{128, [8] = 238}, {128, [8] = 238}};
    trp_texture textures[] = {{"green", 2, 1, .format = TRP_TEXTURE_BC1, .mip_count = 2, .blocks = *GREEN},
                              {"tilt", 2, 1, .format = TRP_TEXTURE_BC5, .mip_count = 2, .blocks = *TILTED_UP},
                              {"far", 99, 99, .format = TRP_TEXTURE_NAME_ONLY, .mean = {0.5F, 0.2F, 1, 1}}};
    trp_asset *card = make_card();
    card->textures = textures;
    card->info.texture_count = TRP_COUNT_OF(textures);
    card->materials[0].base_color_map.texture = 0;
    card->materials[0].normal_map.texture = 1;
    card->materials[1].base_color_map.texture = card->materials[1].normal_map.texture = 2;
    const stage self = open_card(card, NULL);
    const picture *image =
        shoot_lit_by(*state, &self, (trp_light){TRP_LIGHT_DIRECTIONAL, {1, 1, 1}, .direction = {0, 0, -1}});
    assert_color(pixel_at(image, -0.5F, 0), 0, 127, 0);
    assert_color(pixel_at(image, 0.5F, 0), 128, 51, 255);
    close_stage(&self);
    trp_asset_destroy(card);
}

static void see_through_materials_are_cut_out_or_dithered(void **state)
{
    trp_asset *card = make_card();
    card->materials[0].alpha_mode = TRP_ALPHA_BLEND;
    card->materials[0].base_color[3] = 0.25F;
    card->materials[1].alpha_mode = TRP_ALPHA_MASK;
    card->materials[1].alpha_cutoff = 0.5F;
    use_stripes(&card->materials[1].base_color_map);
    card->materials[1].base_color_map.uv_transform[0][2] = -0.25F;
    const stage self = open_card(card, NULL);
    const picture *image = shoot(*state, &self, NULL, 0);
    assert_int_equal(covered_pixels(image), CARD_PIXELS / 8 + CARD_PIXELS / 4);
    assert_int_not_equal(pixel_at(image, -0.5F, 0)[3], 0); /* an even row from the bottom, on either API */
    close_stage(&self);
    trp_asset_destroy(card);
}

static void only_a_double_sided_material_shows_from_behind(void **state)
{
    trp_asset *card = make_card();
    card->materials[0].double_sided = 1;
    const stage self = open_card(card, NULL);
    const trp_mat34 turned_away = {{{-1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, 0}}};
    assert_ok(trp_crowd_place(self.crowd, 0, 1, &turned_away, ERR));
    const picture *image =
        shoot_lit_by(*state, &self, (trp_light){TRP_LIGHT_DIRECTIONAL, {1, 1, 1}, .direction = {0, 0, -1}});
    assert_int_equal(covered_pixels(image), CARD_PIXELS / 2);
    assert_color(pixel_at(image, 0.5F, 0), 255, 255, 255);
    close_stage(&self);
    trp_asset_destroy(card);
}

static void the_host_may_shade(void **state)
{
    skip_unless_opengl();
    trp_asset *card = make_card();
    const stage self = open_card(card, "vec3 trp_shade(trp_surface s) {\n"
                                       "    return vec3(float(s.mesh), s.position.y, s.pixel.x / 255.0);\n"
                                       "}");
    const picture *image = shoot(*state, &self, NULL, TRP_DRAW_LINEAR_OUTPUT);
    assert_color(pixel_at(image, 0.5F, 0.5F), 255, 133, 92);
    assert_color(pixel_at(image, -0.5F, -0.5F), 0, 0, 68);

    trp_animator *animator = NULL;
    trp_crowd *crowd = NULL;
    assert_ok(trp_animator_create(card, NULL, &animator, ERR));
    assert_fails(trp_crowd_create(self.gl, animator,
                                  TRP_DESC(trp_crowd_desc, .shading_source = "vec3 f() { return oops; }"), &crowd, ERR),
                 TRP_ERR_GRAPHICS, "oops");
    assert_ok(trp_crowd_create(self.gl, animator, NULL, &crowd, ERR));
    trp_crowd_destroy(crowd);
    trp_animator_destroy(animator);
    close_stage(&self);
    trp_asset_destroy(card);
}

static void without_a_shadow_map_nothing_is_in_shadow(void **state)
{
    skip_unless_opengl();
    trp_asset *card = make_card();
    const stage self =
        open_card(card, "vec3 trp_shade(trp_surface s) { return vec3(trp_unshadowed(s.position, s.normal)); }");
    assert_color(middle_pixel(shoot(*state, &self, NULL, TRP_DRAW_LINEAR_OUTPUT)), 255, 255, 255);
    close_stage(&self);
    trp_asset_destroy(card);
}

static void one_character_shadows_another(void **state)
{
    trp_asset *card = make_card();
    const stage self = open_card(card, NULL);
    const trp_mat34 caster = standing_at(2, 0, 1);
    uint32_t character = 0;
    assert_ok(trp_crowd_add(self.crowd, &caster, &character, ERR));
    const trp_light lights[] = {{.kind = TRP_LIGHT_OFF}, {TRP_LIGHT_DIRECTIONAL, {1, 1, 1}, .direction = {-1, 0, -1}}};
    const trp_camera sun = trp_camera_orthographic((trp_vec3){5, 0, 5}, (trp_vec3){0, 0, 0}, 6, 1, 1, 12);
    for (uint32_t i = 0; i < 2; i++) {
        graphics_texture map;
        assert_ok(graphics->make_texture(128, 128, NULL, &map, ERR));
        graphics->enter_shadow_map(&map);
        assert_ok(graphics_draw_crowd(
            self.crowd, TRP_DESC(trp_draw_desc, .flags = TRP_DRAW_DEPTH_ONLY, .camera = &sun, .raster = RASTERS[i]),
            ERR));
        graphics->enter_shadow_map(NULL);
        const picture *image = shoot(*state, &self,
                                     TRP_DESC(trp_lighting_desc, .light_count = 2, .lights = lights,
                                              .shadow_camera = &sun, .shadow_texture = map.name, .shadow_light = 1),
                                     TRP_DRAW_LINEAR_OUTPUT);
        assert_color(pixel_at(image, -0.5F, 0), 180, 180, 180);
        assert_color(pixel_at(image, 0.5F, 0), 0, 0, 0);
        assert_color(pixel_at(image, 2, 0), 180, 180, 180);
        graphics->free_texture(&map);
    }
    close_stage(&self);
    trp_asset_destroy(card);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tint_and_output_encoding),
        cmocka_unit_test(each_kind_of_light_falls_off_as_documented),
        cmocka_unit_test(each_material_has_its_own_maps),
        cmocka_unit_test(vertex_colours_reach_unlit_and_metal_materials),
        cmocka_unit_test(normal_and_specular_maps_shape_the_light),
        cmocka_unit_test(blocks_and_names_are_drawn),
        cmocka_unit_test(see_through_materials_are_cut_out_or_dithered),
        cmocka_unit_test(only_a_double_sided_material_shows_from_behind),
        cmocka_unit_test(the_host_may_shade),
        cmocka_unit_test(without_a_shadow_map_nothing_is_in_shadow),
        cmocka_unit_test(one_character_shadows_another),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
