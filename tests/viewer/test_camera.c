#include <stdio.h>

#include <troupe/import.h>

#include "headless/headless.h"
#include "support/test.h"
#include "viewer/camera.h"
#include "viewer/controls/instance.h"

#define WALK_M 20.0F

/* A stick one metre tall on a stage. Its one clip takes two seconds. */
typedef struct rig {
    headless *context;
    trp_asset *asset;
    stage set;
    viewer_model model;
} rig;

static rig *open_rig(uint32_t count, float distance_m)
{
    char text[512];
    const int size = snprintf(text, sizeof text,
                              "HIERARCHY ROOT hips { OFFSET 0 0 0 CHANNELS 2 Xposition Zrotation\n"
                              "End Site { OFFSET 0 1 0 } }\nMOTION\nFrames: 2\nFrame Time: 2\n0 0\n%d 10\n",
                              (int)distance_m);
    rig *made = calloc(1, sizeof *made);
    assert_non_null(made);
    viewer_model *model = &made->model;
    character_group *group;
    assert_ok(headless_create(1, 1, &made->context, ERR));
    assert_ok(
        trp_import_memory("a.bvh", text, (size_t)size, TRP_DESC(trp_import_desc, .unit_m = 1), &made->asset, ERR));
    assert_ok(stage_create(&made->set, headless_get_function, ERR));
    assert_ok(stage_add_group(&made->set, made->asset, count, 1, &group, ERR));
    assert_ok(stage_arrange(&made->set, ERR));
    orbit_frame(&made->set.view, made->set.covered, 1);
    for (uint32_t i = 0; i < count; i++)
        assert_ok(trp_animator_play(group->animator, i, TRP_DESC(trp_play_desc, .flags = TRP_PLAY_CUT), ERR));

    *model = (viewer_model){.kind = SHOWS_CHARACTERS, .file_count = 1, .count = count, .view = {0, 0, 500, 500}};
    assert_ok(settings_create(&model->files[0], "a.bvh", made->asset, ERR));
    model->files[0].layers[0].clip = 0;
    assert_ok(camera_survey(model, &made->set, ERR));
    assert_ok(camera_start(model, &made->set, 1, ERR));
    return made;
}

static void close_rig(rig *shown)
{
    settings_destroy(&shown->model.files[0]);
    stage_destroy(&shown->set);
    trp_asset_destroy(shown->asset);
    headless_destroy(shown->context);
    free(shown);
}

static void step(rig *shown, double seconds)
{
    assert_ok(stage_advance(&shown->set, trp_ticks_from_seconds(seconds), ERR));
    assert_ok(camera_follow(&shown->model, &shown->set, ERR));
}

static screen_point hips_of(rig *shown, uint32_t character)
{
    shown->model.instance.character = character;
    assert_ok(instance_observe(&shown->model, &shown->set, ERR));
    return shown->model.files[0].joint_points[trp_asset_find_joint(shown->asset, "hips")];
}

static bool is_in_view(rig *shown, uint32_t character)
{
    const screen_point hips = hips_of(shown, character);
    const area view = shown->model.view;
    return hips.shown && hips.x >= 0 && hips.x <= view.width && hips.y >= 0 && hips.y <= view.height;
}

/* Past the end, so that the clip jumps back once. */
static void expect_always_in_view(rig *shown)
{
    for (uint32_t i = 0; i < 20; i++) {
        step(shown, 0.13);
        for (uint32_t character = 0; character < shown->model.count; character++)
            assert_true(is_in_view(shown, character));
    }
}

static void move(rig *shown, instance_choice to)
{
    shown->model.instance = to;
    assert_ok(instance_move(&shown->model, &shown->set, ERR));
    assert_ok(camera_cover_instance(&shown->model, &shown->set, ERR));
}

TEST(a_lone_walker_is_followed_closely)
{
    rig *shown = open_rig(1, WALK_M);
    assert_true(shown->model.follows);
    assert_true(shown->set.view.distance < 4);
    assert_true(shown->set.covered.high.x > WALK_M - 1); /* or it would walk out of its shadow */
    expect_always_in_view(shown);
    close_rig(shown);
}

TEST(without_following_the_whole_path_is_framed_and_the_camera_stands)
{
    rig *shown = open_rig(1, WALK_M);
    shown->model.follows = false;
    assert_ok(camera_keep_in_view(&shown->model, &shown->set, ERR));
    const orbit before = shown->set.view;
    expect_always_in_view(shown);
    assert_memory_equal(&shown->set.view, &before, sizeof before);
    close_rig(shown);
}

TEST(a_camera_that_the_user_has_aimed_is_not_framed_again)
{
    rig *shown = open_rig(1, WALK_M);
    shown->set.view.distance = 50;
    shown->model.aimed_by_user = true;
    assert_ok(camera_keep_in_view(&shown->model, &shown->set, ERR));
    assert_near(shown->set.view.distance, 50, 0);
    assert_ok(camera_frame_all(&shown->model, &shown->set, ERR));
    assert_true(shown->set.view.distance < 4 && shown->model.follows && !shown->model.aimed_by_user);
    close_rig(shown);
}

TEST(a_clip_in_place_never_moves_the_camera)
{
    rig *shown = open_rig(1, 0);
    const orbit before = shown->set.view;
    assert_true(shown->model.follows);
    assert_ok(camera_keep_in_view(&shown->model, &shown->set, ERR));
    expect_always_in_view(shown);
    assert_memory_equal(&shown->set.view, &before, sizeof before);
    close_rig(shown);
}

TEST(frame_all_takes_the_instances_as_they_stand_now)
{
    rig *shown = open_rig(3, 0);
    assert_false(shown->model.follows);
    instance_choice far = {.character = 1, .position = {60, 30, -40}, .turn_degrees = 70, .scale = 5, .active = true};
    const float floor_height = shown->set.covered.low.y;
    move(shown, far);
    assert_false(is_in_view(shown, 1));
    assert_true(shown->set.covered.high.x >= 60);
    assert_near(shown->set.covered.low.y, floor_height, 0);
    assert_ok(camera_frame_all(&shown->model, &shown->set, ERR));
    expect_always_in_view(shown);

    far.active = false;
    move(shown, far);
    assert_ok(camera_frame_all(&shown->model, &shown->set, ERR));
    assert_true(shown->set.view.distance < 10);
    assert_true(is_in_view(shown, 0) && is_in_view(shown, 2));
    close_rig(shown);
}

TEST(a_click_finds_a_walker_where_it_has_got_to)
{
    rig *shown = open_rig(2, WALK_M);
    move(shown, (instance_choice){.character = 1, .position = {0, 4, 0}, .scale = 1, .active = true});
    assert_ok(camera_frame_all(&shown->model, &shown->set, ERR));
    const screen_point start = hips_of(shown, 1);
    step(shown, 1.5);
    const screen_point now = hips_of(shown, 1);

    shown->model.instance.character = 0;
    instance_pick(&shown->model, &shown->set, start.x, start.y - 5);
    assert_int_equal(shown->model.instance.character, 0);
    instance_pick(&shown->model, &shown->set, now.x - 1, now.y - 5);
    assert_int_equal(shown->model.instance.character, 1);
    close_rig(shown);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_walker_is_followed_closely),
        cmocka_unit_test(without_following_the_whole_path_is_framed_and_the_camera_stands),
        cmocka_unit_test(a_camera_that_the_user_has_aimed_is_not_framed_again),
        cmocka_unit_test(a_clip_in_place_never_moves_the_camera),
        cmocka_unit_test(frame_all_takes_the_instances_as_they_stand_now),
        cmocka_unit_test(a_click_finds_a_walker_where_it_has_got_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
