/* Each instance plays by itself, and goes on doing so in a scene that is staged afresh. */
#include <troupe/import.h>

#include "headless/headless.h"
#include "support/test.h"
#include "tool/run_tool.h"
#include "viewer/controls/playback.h"

/* Stands in for the tool's, which only the reading of a command line needs. */
bool scene_follows_layers(const scene *shown, const layer_options *layers, uint32_t index)
{
    (void)shown;
    return index < layers->count;
}

/* The take's stick starts far from the origin. Its machine starts in the second clip. */
static int write_project(void **state)
{
    (void)state;
    write_text_file("far.bvh", "HIERARCHY ROOT hips { OFFSET 9 0 0 CHANNELS 1 Zrotation End Site { OFFSET 0 1 0 } }\n"
                               "MOTION\nFrames: 3\nFrame Time: 1\n0\n45\n90\n");
    write_text_file(
        "far.troupe.json",
        "{\"sources\": [\"far.bvh\"], \"clips\": [{\"name\": \"a\", \"cut\": [0, 1]}, {\"name\": \"b\", "
        "\"cut\": [1, 2]}], \"layers\": [{\"name\": \"l\", \"states\": [{\"name\": \"s\", \"clip\": \"b\"}]}]}");
    return 0;
}

static void perform(viewer_model *model, const scene *shown, uint32_t character, request asked)
{
    model->instance.character = character;
    playback_observe(model, shown);
    model->files[0].layers[0].speed = asked.amount != 0 ? asked.amount : model->files[0].layers[0].speed;
    assert_ok(playback_perform(model, &shown->set.groups[0], asked, ERR));
}

static void expect_playing(const character_group *group, uint32_t character, uint32_t clip, float speed, bool machine)
{
    const trp_layer_status status = character_layer(group, character, 0);
    assert_int_equal(status.clip, clip);
    assert_near(status.speed, speed, 1e-4);
    assert_int_equal(character_runs_machine(group, character), machine);
}

TEST(the_chosen_instance_plays_by_itself_and_a_lone_one_stands_at_the_origin)
{
    static scene shown;
    static viewer_model model = {.kind = SHOWS_CHARACTERS, .file_count = 1, .count = 3, .fade_s = 0.5F};
    headless *context;
    trp_asset *asset = NULL;
    character_group *group, *fresh;
    assert_ok(headless_create(1, 1, &context, ERR));
    assert_ok(trp_import("far.troupe.json", NULL, &asset, ERR));
    assert_ok(stage_create(&shown.set, headless_get_function, ERR));
    assert_ok(stage_add_group(&shown.set, asset, 3, 2, &group, ERR));
    assert_ok(settings_create(&model.files[0], "far.troupe.json", asset, ERR));

    perform(&model, &shown, 1, (request){ASK_PLAY, 0, 0});
    perform(&model, &shown, 1, (request){ASK_TUNE_LAYER, 0, 2});
    assert_true(character_layer(group, 1, 0).fading && !character_layer(group, 2, 0).fading);
    perform(&model, &shown, 2, (request){ASK_TUNE_LAYER, 0, 0.5F});
    assert_ok(stage_add_group(&shown.set, asset, 3, 2, &fresh, ERR));
    assert_ok(playback_carry_on(&model.files[0], fresh, group, 2, ERR));
    for (const character_group *each = group; each <= fresh; each++) {
        expect_playing(each, 0, 1, 1, true);
        expect_playing(each, 1, 0, 2, false);
        expect_playing(each, 2, 1, 0.5F, false);
    }

    model.applies_to_all = true;
    perform(&model, &shown, 1, (request){ASK_REPLAY, 0, 0});
    for (uint32_t i = 0; i < 3; i++)
        expect_playing(group, i, 0, 2, false);

    stage_clear_groups(&shown.set);
    assert_ok(stage_add_group(&shown.set, asset, 1, 2, &group, ERR));
    assert_ok(stage_arrange(&shown.set, ERR));
    trp_mat34 place;
    assert_ok(trp_crowd_get_placement(group->crowd, 0, &place, ERR));
    assert_true(group->reach.low.x > 0 && place.m[0][3] == 0 && place.m[2][3] == 0);

    settings_destroy(&model.files[0]);
    stage_destroy(&shown.set);
    trp_asset_destroy(asset);
    headless_destroy(context);
}

#define RENDER(...) \
    expect_run(RUN_TOOL("render", "far.troupe.json", "--size", "32x32", "--no-shadows", __VA_ARGS__), 0, "")

TEST(a_project_with_no_clip_named_runs_its_graph)
{
    RENDER("-o", "graph.png");
    RENDER("-o", "a.png", "--clip", "a");
    RENDER("-o", "b.png", "--clip", "b");
    assert_true(files_are_equal("graph.png", "b.png"));
    assert_false(files_are_equal("graph.png", "a.png"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_chosen_instance_plays_by_itself_and_a_lone_one_stands_at_the_origin),
        cmocka_unit_test(a_project_with_no_clip_named_runs_its_graph),
    };
    return cmocka_run_group_tests(tests, write_project, NULL);
}
