#include "play/stage.h"
#include "support/random.h"

static void move_point(const stage *s, float x, float y)
{
    assert_ok(trp_animator_set_blend_point(s->animator, 0, 0, x, y, ERR));
}

TEST(a_line_blends_neighbours_in_step)
{
    const stage s = stage_open(0);
    PLAY(&s, .space = add_gaits(&s, TRP_SYNC_TIME), .x = 2.125F, .flags = TRP_PLAY_CUT);
    assert_near(clip_weight(&s, WALK), 0.75, 1e-6);
    assert_near(clip_weight(&s, RUN), 0.25, 1e-6);
    assert_int_equal(layer_status(&s, 0).clip, WALK);
    advance(&s, 0.875 * 10.3);
    assert_near(clip_progress(&s, WALK), 0.3, 1e-6);
    assert_true(clip_progress(&s, RUN) == clip_progress(&s, WALK));

    move_point(&s, 1e30F, 7);
    advance(&s, 0.1);
    assert_true(clip_weight(&s, RUN) == 1);
    move_point(&s, -1, 0);
    advance(&s, 0.05);
    assert_near(clip_weight(&s, IDLE), 0.5, 1e-5);
    assert_true(clip_progress(&s, RUN) == clip_progress(&s, IDLE));
    stage_close(&s);
}

TEST(footfalls_land_together_and_a_clip_without_them_keeps_its_own_time)
{
    const stage s = stage_open(0);
    PLAY(&s, .space = add_gaits(&s, TRP_SYNC_FOOTFALLS), .x = 2.75F, .flags = TRP_PLAY_CUT);
    const double walk[] = {0.1, 0.35, 0.6, 0.85}, run[] = {0.7, 0.9, 0.1, 0.4};
    for (uint32_t quarter = 0; quarter < 12; quarter++) {
        assert_near(clip_progress(&s, WALK), walk[quarter % 4], 1e-6);
        assert_near(clip_progress(&s, RUN), run[quarter % 4], 1e-6);
        advance(&s, 0.75 / 4);
    }
    move_point(&s, 0.75F, 0);
    advance(&s, 0.25);
    assert_near(clip_progress(&s, WALK), 0.35, 1e-6);
    assert_near(clip_progress(&s, IDLE), 0.25 / 4, 1e-6);
    stage_close(&s);
}

TEST(a_point_that_moves_on_every_frame_lets_a_fade_end)
{
    const stage s = stage_open(0);
    PLAY(&s, .clip = RELOAD, .flags = TRP_PLAY_CUT);
    PLAY(&s, .space = add_gaits(&s, TRP_SYNC_TIME), .x = 2, .fade_s = 0.5F);
    for (uint32_t frame = 1; frame <= 30; frame++) {
        move_point(&s, 2 + 0.01F * (float)frame, 0);
        advance(&s, 1.0 / 60);
        assert_near(clip_weight(&s, RELOAD), 1 - frame / 30.0, 1e-4);
    }
    assert_near(clip_weight(&s, RUN), 0.8 / 2.5, 1e-5);
    stage_close(&s);
}

/* The place that the weights stand for. Inside the space, that is the point itself. */
static trp_vec3 centre_of_weights(const stage *s, const trp_blend_point *points)
{
    trp_vec3 sum = {0};
    for (uint32_t clip = 0; clip < CLIP_COUNT; clip++)
        sum = trp_vec3_add(sum, trp_vec3_scale((trp_vec3){points[clip].x, points[clip].y, 1}, clip_weight(s, clip)));
    return sum;
}

static const trp_blend_point grid[CLIP_COUNT] = {
    {.clip = "idle"},           {.clip = "walk", .x = 90},         {.clip = "run", .x = 180},
    {.clip = "reload", .y = 2}, {.clip = "turn", .x = 90, .y = 2}, {.clip = "still", .x = 180, .y = 2}};

TEST(a_grid_reaches_every_point_with_three_slots)
{
    const stage s = stage_open(3);
    PLAY(&s, .clip = STILL, .flags = TRP_PLAY_CUT);
    PLAY(&s, .space = add_space(&s, grid, CLIP_COUNT, TRP_SYNC_TIME), .x = 10, .y = 1);
    rng r = {1};
    for (uint32_t i = 0; i < 500; i++) {
        const float x = random_between(&r, -40, 220), y = random_between(&r, -0.5F, 2.5F);
        move_point(&s, x, y);
        advance(&s, 0.3);
        const trp_vec3 centre = centre_of_weights(&s, grid);
        assert_near(centre.x, trp_clamp(x, 0, 180), 5e-3);
        assert_near(centre.y, trp_clamp(y, 0, 2), 1e-4);
        assert_near(centre.z, 1, 1e-5);
    }
    stage_close(&s);
}

TEST(weights_are_continuous_across_a_grid)
{
    const stage s = stage_open(3);
    const trp_space space = add_space(&s, grid, CLIP_COUNT, TRP_SYNC_TIME);
    for (uint32_t row = 1; row < 8; row++) {
        float before[CLIP_COUNT];
        for (uint32_t x = 0; x <= 180; x++) {
            PLAY(&s, .space = space, .x = (float)x, .y = (float)row / 4, .flags = TRP_PLAY_CUT);
            for (uint32_t clip = 0; clip < CLIP_COUNT; clip++) {
                if (x > 0)
                    assert_near(clip_weight(&s, clip), before[clip], 1.01 / 90);
                before[clip] = clip_weight(&s, clip);
            }
        }
    }
    stage_close(&s);
}

TEST(one_clip_can_stand_at_two_speeds)
{
    const stage s = stage_open(0);
    const trp_blend_point points[] = {{.clip = "walk", .y = 1, .speed = 0.5F}, {.clip = "walk", .y = 2}};
    PLAY(&s, .space = add_space(&s, points, 2, TRP_SYNC_TIME), .y = 1.5F, .flags = TRP_PLAY_CUT);
    advance(&s, 0.75);
    assert_near(hips_x(&s), 10 * WALK + 0.5, 1e-5);
    stage_close(&s);
}

TEST(a_bad_space_is_refused_with_the_reason)
{
    const stage s = stage_open(2);
    trp_space space;
#define ADD_SPACE(...) trp_animator_add_space(s.animator, TRP_DESC(trp_space_desc, __VA_ARGS__), &space, ERR)
    const trp_blend_point unknown[] = {{.clip = "fly"}}, same[] = {{.clip = "walk"}, {.clip = "run"}};
    assert_fails(ADD_SPACE(.point_count = 0), TRP_ERR_ARGUMENT, "needs points");
    assert_fails(ADD_SPACE(.point_count = 1, .points = unknown), TRP_ERR_NOT_FOUND, "'fly'");
    assert_fails(ADD_SPACE(.point_count = 2, .points = same), TRP_ERR_ARGUMENT, "same place");
    assert_fails(ADD_SPACE(.point_count = 4, .points = grid), TRP_ERR_LIMIT, "slots_per_layer");
    assert_fails(ADD_SPACE(.point_count = 1, .points = grid, .sync = TRP_SYNC_FOOTFALLS), TRP_ERR_ARGUMENT,
                 "no clip has");
    assert_ok(trp_asset_set_footfalls(s.asset, IDLE, (const float[]){1}, 1, ERR));
    assert_fails(ADD_SPACE(.point_count = 2, .points = grid, .sync = TRP_SYNC_FOOTFALLS), TRP_ERR_ARGUMENT,
                 "'walk' has 2 footfalls");
    assert_fails(trp_animator_set_blend_point(s.animator, 0, 0, 0, 0, ERR), TRP_ERR_ARGUMENT, "no blend space");
    stage_close(&s);
}

TEST(a_single_pose_does_not_hurry_the_clips_beside_it)
{
    const stage s = stage_open(0);
    const trp_blend_point points[] = {{.clip = "still"}, {.clip = "walk", .x = 1}};
    assert_ok(trp_animator_watch(s.animator, 0, NULL, ERR));
    PLAY(&s, .space = add_space(&s, points, 2, TRP_SYNC_TIME), .x = 0.02F, .flags = TRP_PLAY_CUT);
    advance(&s, 0.25);
    assert_near(clip_progress(&s, WALK), 0.25, 1e-6);
    trp_motion sum = {0};
    add_motion(&s, &sum);
    assert_near(sum.translation.z, 0.02 * 1.5 * 0.25, 1e-6);

    /* Nor does it freeze one that is on its way out. */
    move_point(&s, 0.5F, 0);
    advance(&s, 0.25);
    move_point(&s, 0, 0);
    advance(&s, 0.025);
    assert_near(clip_progress(&s, WALK), 0.525, 1e-6);
    stage_close(&s);
}

TEST(the_nearest_place_counts_however_far_the_point_is)
{
    const stage s = stage_open(0);
    const trp_blend_point square[] = {
        {.clip = "idle"}, {.clip = "walk", .x = 1}, {.clip = "run", .x = 1, .y = 1}, {.clip = "turn", .y = 1}};
    const trp_space spaces[] = {add_space(&s, square, 4, TRP_SYNC_TIME), add_space(&s, square, 2, TRP_SYNC_TIME)};
    for (int power = 1; power <= 38; power++) {
        const float far = powf(10, (float)power);
        const struct {
            uint32_t space;
            float x, y;
            uint32_t clip;
            float weight;
        } cases[] = {{0, far, far, RUN, 1},       {0, -far, -far, IDLE, 1},     {0, far, -far, WALK, 1},
                     {0, -far, far, TURN, 1},     {0, far, 0.25F, WALK, 0.75F}, {0, 0.25F, far, TURN, 0.75F},
                     {0, -far, 0.5F, IDLE, 0.5F}, {1, far, far, WALK, 1},       {1, 0.25F, -far, IDLE, 0.75F}};
        for (size_t i = 0; i < TRP_COUNT_OF(cases); i++) {
            PLAY(&s, .space = spaces[cases[i].space], .x = cases[i].x, .y = cases[i].y,
                 .flags = TRP_PLAY_CUT | TRP_PLAY_KEEP_PHASE);
            assert_near(clip_weight(&s, cases[i].clip), cases[i].weight, 1e-6);
        }
    }
    stage_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_blends_neighbours_in_step),
        cmocka_unit_test(footfalls_land_together_and_a_clip_without_them_keeps_its_own_time),
        cmocka_unit_test(a_point_that_moves_on_every_frame_lets_a_fade_end),
        cmocka_unit_test(a_grid_reaches_every_point_with_three_slots),
        cmocka_unit_test(weights_are_continuous_across_a_grid),
        cmocka_unit_test(one_clip_can_stand_at_two_speeds),
        cmocka_unit_test(a_bad_space_is_refused_with_the_reason),
        cmocka_unit_test(a_single_pose_does_not_hurry_the_clips_beside_it),
        cmocka_unit_test(the_nearest_place_counts_however_far_the_point_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
