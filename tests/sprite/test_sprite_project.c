/* Sprites' events and facings, and what a project file adds to sprites. */
#include <stdio.h>

#include <troupe/troupe.h>

#include "aseprite_file.h"
#include "asset/file/troupe_file.h"

#define TURN 6.2831853F
#define GRID "{\"sources\": [\"s.tga\"], \"options\": {\"grid\": {\"columns\": 4, \"rows\": 3}, \"pivot\": [1, 2]}, "

static const char machine[] =
    GRID "\"clips\": [{\"name\": \"idle_down\", \"frame_count\": 1}, {\"name\": \"idle_right\", \"frames\": [1]},"
         " {\"name\": \"sway\", \"first_frame\": 4, \"frame_count\": 3, \"mode\": \"ping-pong\", \"pivot\": [0, 0],"
         "  \"events\": [{\"name\": \"middle\", \"time\": 0.15}]},"
         " {\"name\": \"hit_right\", \"first_frame\": 8, \"fps\": 12, \"mode\": \"clamp\","
         "  \"events\": [{\"name\": \"strike\", \"frame\": 2}],"
         "  \"slices\": [{\"name\": \"box\", \"first_frame\": 2, \"frame_count\": 1, \"rectangle\": [-1, 0, 3, 4]}]}],"
         "\"parameters\": [{\"name\": \"go\", \"trigger\": true}],"
         "\"layers\": [{\"name\": \"body\", \"states\": [{\"name\": \"idle\", \"clip\": \"idle\"},"
         "  {\"name\": \"hit\", \"clip\": \"hit\"}],"
         " \"transitions\": [{\"to\": \"hit\", \"when\": {\"go\": true}},"
         "  {\"from\": \"hit\", \"to\": \"idle\", \"exit_time\": 1}]}, {\"name\": \"free\"}]}";

static trp_status try_project(const char *text, trp_asset **asset, trp_error *err)
{
    const file_bytes sheet = make_tga("RGBW/GBWR/BWRG");
    return try_files(
        (const memory_file[]){{"a.troupe.json", text, strlen(text)}, {"s.tga", sheet.data, sheet.size}, {0}},
        (trp_import_desc){0}, asset, err);
}

static trp_asset *by_way_of_a_file(trp_asset *imported)
{
    trp_asset *loaded = NULL;
    trp_arena arena = trp_arena_make(NULL);
    trp_bytes file;
    assert_ok(trp_asset_encode(imported, &arena, &file, ERR));
    assert_ok(trp_asset_load_memory(file.data, file.size, NULL, &loaded, ERR));
    trp_arena_free(&arena);
    trp_asset_destroy(imported);
    return loaded;
}

static trp_asset *bake(const char *text)
{
    trp_asset *imported = NULL;
    assert_ok(try_project(text, &imported, ERR));
    return by_way_of_a_file(imported);
}

static void assert_events(const trp_asset *asset, uint32_t clip, const char *expected)
{
    const trp_sprite_clip *view = trp_asset_sprite_clip(asset, clip);
    char text[200] = "";
    for (uint32_t i = 0; i < view->event_count; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%u:%s;", view->events[i].key, view->events[i].name);
    assert_string_equal(text, expected);
}

TEST(a_grid_becomes_several_clips_with_pivots_and_slices)
{
    trp_asset *asset = bake(machine);
    assert_int_equal(trp_asset_get_info(asset)->sprite_clip_count, 4);
    assert_clip(asset, 1, "idle_right", "1");
    assert_clip(asset, 2, "sway", "4 5 6");
    assert_clip(asset, 3, "hit_right", "8 9 10 11");
    assert_int_equal(trp_asset_sprite_clip(asset, 3)->duration, TRP_TICKS_PER_SECOND / 3);
    assert_events(asset, 2, "1:middle;");
    assert_pivot(asset, 3, 1, 2);
    assert_pivot(asset, 4, 0, 0);
    for (uint32_t frame = 0; frame < 12; frame++) {
        const trp_sprite_slice *box = trp_asset_sprite_slice(asset, trp_asset_find_sprite_slice(asset, "box", frame));
        assert_int_equal(box ? box->width : 0, frame == 10 ? 3 : 0);
    }
    trp_asset_destroy(asset);
}

TEST(sprites_are_no_library_for_a_body)
{
    trp_asset *sprites = bake(machine), *body = NULL, *composed = NULL;
    const trp_asset *library = sprites;
    const trp_bone root = {.parent = TRP_NONE};
    assert_ok(trp_asset_build(TRP_DESC(trp_build_desc, .bone_count = 1, .bones = &root), &body, ERR));
    assert_fails(
        trp_asset_compose(body, TRP_DESC(trp_compose_desc, .library_count = 1, .libraries = &library), &composed, ERR),
        TRP_ERR_UNSUPPORTED, "for sprites");
    trp_asset_destroy(body);
    trp_asset_destroy(sprites);
}

static uint32_t frame_of(const trp_animator *animator, uint32_t layer, float heading, trp_sprite_flips *flips)
{
    uint32_t frame = 0;
    assert_ok(trp_animator_get_sprite(animator, 0, layer, heading, &frame, flips, ERR));
    return frame;
}

TEST(an_event_comes_in_the_step_that_first_shows_its_frame)
{
    trp_asset *asset = bake(machine);
    for (uint32_t rate = 13; rate <= 240; rate++) {
        trp_animator *animator = NULL;
        assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, ERR));
        assert_ok(trp_animator_watch(animator, 0, NULL, ERR));
        assert_ok(trp_animator_set_parameter(animator, 0, "go", 1, ERR));
        uint32_t strikes = 0, before = 0;
        for (uint32_t step = 0; step < rate; step++) {
            assert_ok(trp_animator_advance(animator, TRP_TICKS_PER_SECOND / rate, ERR));
            bool struck = false;
            for (const trp_event *event; (event = trp_animator_poll_event(animator, 0)) != NULL;)
                struck |= strcmp(event->name, "strike") == 0;
            const uint32_t frame = frame_of(animator, 0, 0, NULL);
            assert_int_equal(struck, frame == 10 && before != 10);
            strikes += struck;
            before = frame;
        }
        assert_int_equal(strikes, 1);
        assert_int_equal(before, 0);
        trp_animator_destroy(animator);
    }
    trp_asset_destroy(asset);
}

TEST(an_animator_shows_the_frames_that_a_player_does_and_turns_with_the_heading)
{
    trp_asset *asset = bake(machine);
    trp_animator *animator = NULL;
    assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, ERR));
    trp_sprite_flips flips;
    assert_true(frame_of(animator, 0, 0.1F, &flips) == 0 && flips == 0);
    assert_true(frame_of(animator, 0, -TURN / 4, &flips) == 1 && flips == TRP_FLIP_X);
    assert_int_equal(frame_of(animator, 1, 0, NULL), TRP_NONE);

    trp_sprite_player player = {0};
    assert_ok(trp_sprite_play(asset, &player, TRP_DESC(trp_sprite_play_desc, .clip = 2), 0, ERR));
    assert_ok(
        trp_animator_play(animator, 0, TRP_DESC(trp_play_desc, .clip = 2, .layer = 1, .flags = TRP_PLAY_CUT), ERR));
    assert_ok(trp_animator_watch(animator, 0, NULL, ERR));
    uint32_t middles = 0;
    for (trp_ticks step = trp_ticks_from_seconds(0.0371), now = step; now < 2 * TRP_TICKS_PER_SECOND; now += step) {
        assert_ok(trp_animator_advance(animator, step, ERR));
        trp_sprite_advance(asset, &player, 1, now);
        assert_int_equal(frame_of(animator, 1, 0, NULL), player.frame);
        for (const trp_event *event; (event = trp_animator_poll_event(animator, 0)) != NULL;)
            middles += strcmp(event->name, "middle") == 0;
    }
    assert_int_equal(middles, 10); /* there and back, five times */
    trp_animator_destroy(animator);
    trp_asset_destroy(asset);
}

TEST(the_nearest_facing_is_found_by_name)
{
    static const struct {
        const char *clips[4];
        float degrees;
        uint32_t drawn, mirrored; /* the choice without flips, and with them, plus 100 if it flips */
    } cases[] = {{{"a_down", "a_right", "a_up", "a_left"}, 250, 3, 3},
                 {{"a_down", "a_right", "a_up", "b_left"}, 250, 2, 101},
                 {{"a-S", "a-NE", "a-SE", "a-N"}, -50, 0, 102},
                 {{"a_0", "a_45", "a_90", "a_315"}, 720 + 330, 3, 3},
                 {{"a Up", "a Up-Left", "a Left", "ab_right"}, 130, 0, 101},
                 {{"a", "a_1", "a_2", "a_shield_left"}, 270, 0, 0},
                 {{"ab", "a_", "_left", "a_360"}, 0, TRP_NONE, TRP_NONE}};
    for (size_t i = 0; i < TRP_COUNT_OF(cases); i++) {
        trp_sprite_builder *builder;
        assert_ok(trp_sprite_builder_create(NULL, &builder, ERR));
        assert_ok(
            trp_sprite_builder_add_texture(builder, TRP_DESC(trp_sprite_texture_desc, .width = 1, .height = 1), ERR));
        assert_ok(trp_sprite_builder_add_frame(builder, TRP_DESC(trp_sprite_frame_desc, .width = 1, .height = 1), ERR));
        for (size_t k = 0; k < 4; k++)
            assert_ok(
                trp_sprite_builder_add_clip(builder, TRP_DESC(trp_sprite_clip_desc, .name = cases[i].clips[k]), ERR));
        trp_asset *asset = trp_sprite_builder_finish(builder);
        trp_sprite_flips flips;
        const float heading = cases[i].degrees * TURN / 360;
        assert_int_equal(trp_asset_find_sprite_facing(asset, "a", heading, NULL), cases[i].drawn);
        const uint32_t clip = trp_asset_find_sprite_facing(asset, "a", heading, &flips);
        assert_int_equal(clip + 100 * flips, cases[i].mirrored);
        trp_asset_destroy(asset);
    }
}

TEST(the_text_of_an_aseprite_cel_is_an_event_in_each_clip_that_shows_it)
{
    aseprite_file file = ase_begin(1, 1, 32, 0);
    ase_add_layer(&file, (ase_layer){0});
    ase_tag(&file, "back", 0, 2, 1, 0);
    ase_frame(&file, 100);
    ase_frame(&file, 100);
    ase_picture_cel(&file, (ase_cel){0}, "R");
    file_bytes data = {0};
    put_number(&data, 1, 4);
    put_number(&data, 19, 2);
    put_bytes(&data, "event:step , dust ,", 19);
    ase_chunk(&file, 0x2020, &data);
    trp_asset *asset = by_way_of_a_file(ase_import(&file));
    assert_null(trp_asset_warning(asset, 0));
    assert_events(asset, 0, "0:step;0:dust;");
    trp_asset_destroy(asset);

    static const char project[] = "{\"sources\": [\"k.ase\"], \"clips\": [{\"name\": \"twice\", \"frames\": [2, 1, 2]},"
                                  "{\"name\": \"cut\", \"from\": \"back\", \"frames\": [1, 0]}]}";
    asset = import_files((const memory_file[]){{"a.troupe.json", project, sizeof project - 1},
                                               {"k.ase", file.bytes.data, file.bytes.size},
                                               {0}},
                         (trp_import_desc){0});
    assert_events(asset, 0, "0:step;0:dust;2:step;2:dust;");
    assert_clip(asset, 1, "cut", "1 2");
    assert_events(asset, 1, "1:step;1:dust;");
    trp_asset_destroy(asset);
}

TEST(so_is_the_text_of_a_cel_in_a_sheet)
{
    static const char json[] = "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}}, {\"frame\": "
                               "{\"x\": 1, \"y\": 0, \"w\": 1, \"h\": 1}}],"
                               "\"meta\": {\"image\": \"s.tga\", \"layers\": [{\"cels\": [{\"frame\": 1, \"data\": "
                               "\"step\"}, {\"frame\": 9, \"data\": \"lost\"}]}],"
                               "\"frameTags\": [{\"name\": \"run\", \"from\": 0, \"to\": 1, \"events\": [{\"name\": "
                               "\"lift\", \"frame\": 0}]}]}}";
    const file_bytes sheet = make_tga("RG");
    trp_asset *asset =
        import_files((const memory_file[]){{"s.json", json, sizeof json - 1}, {"s.tga", sheet.data, sheet.size}, {0}},
                     (trp_import_desc){0});
    assert_events(asset, 0, "0:lift;1:step;");
    assert_true(has_warning(asset, "'lost'"));
    assert_int_equal(trp_asset_get_info(asset)->warning_count, 1);
    trp_asset_destroy(asset);
}

TEST(mistakes_are_placed)
{
    static const char *const cases[][2] = {
        {GRID "\"clips\": [{\"name\": \"a\", \"first_frame\": 12}]}", "clips[0].first_frame"},
        {GRID "\"clips\": [{\"name\": \"a\", \"first_frame\": 10, \"frames\": [2]}]}", "clips[0].frames[0]"},
        {GRID "\"clips\": [{\"name\": \"a\", \"frames\": []}]}", "at least one frame"},
        {GRID "\"clips\": [{\"name\": \"defalt\"}]}", "the nearest is 'default'"},
        {GRID "\"clips\": [{\"name\": \"default\", \"footfalls\": [0]}]}", "footfalls"},
        {GRID "\"clips\": [{\"name\": \"default\", \"events\": [{\"name\": \"e\"}]}]}", "a frame or a time"},
        {GRID "\"clips\": [{\"name\": \"default\", \"events\": [{\"name\": \"e\", \"frame\": 12}]}]}",
         "events[0].frame"},
        {GRID "\"clips\": [{\"name\": \"default\", \"slices\": [{\"name\": \"e\", \"rectangle\": [1]}]}]}",
         "width and height"},
        {GRID "\"layers\": [{\"name\": \"a\", \"states\": [{\"name\": \"s\", \"clip\": \"run\"}]}]}",
         "states[0].clip"}};
    for (size_t i = 0; i < TRP_COUNT_OF(cases); i++) {
        trp_asset *asset = NULL;
        trp_error err = {0};
        require(try_project(cases[i][0], &asset, &err) != TRP_OK && strstr(err.message, cases[i][1]), "%zu: %s", i,
                err.message);
    }
    const file_bytes sheet = make_tga("RGBW/GBWR/BWRG");
    assert_survives_damage(
        (const memory_file[]){{"a.troupe.json", machine, sizeof machine - 1}, {"s.tga", sheet.data, sheet.size}, {0}},
        (trp_import_desc){0});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_becomes_several_clips_with_pivots_and_slices),
        cmocka_unit_test(sprites_are_no_library_for_a_body),
        cmocka_unit_test(an_event_comes_in_the_step_that_first_shows_its_frame),
        cmocka_unit_test(an_animator_shows_the_frames_that_a_player_does_and_turns_with_the_heading),
        cmocka_unit_test(the_nearest_facing_is_found_by_name),
        cmocka_unit_test(the_text_of_an_aseprite_cel_is_an_event_in_each_clip_that_shows_it),
        cmocka_unit_test(so_is_the_text_of_a_cel_in_a_sheet),
        cmocka_unit_test(mistakes_are_placed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
