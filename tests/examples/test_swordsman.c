/* Plays the swordsman, and measures his feet, his cape, his lunge and his mirrors. */
#include <stdio.h>

#include "pose/pose.h"
#include "support/random.h"
#include "support/test.h"
#include "swordsman/level.h"
#include "swordsman/script.h"

static const float FRAME_S = 1.0F / 60;

static swordsman player;
static struct moment {
    swordsman_state game;
    uint8_t playback[4096], pose[16384];
    size_t pose_size;
} start;

static void save(struct moment *saved)
{
    *saved = (struct moment){.game = player.now};
    assert_ok(trp_animator_save(player.animator, 0, saved->playback, sizeof saved->playback, ERR));
    saved->pose_size = trp_pose_save(player.pose, saved->pose, sizeof saved->pose);
}

static void go_back_to(const struct moment *saved)
{
    player.now = saved->game;
    assert_ok(trp_animator_restore(player.animator, 0, saved->playback, sizeof saved->playback, ERR));
    assert_ok(trp_pose_restore(player.pose, saved->pose, saved->pose_size, ERR));
}

static int set_up(void **state)
{
    (void)state;
    assert_ok(swordsman_open(&player, SWORDSMAN_PATH, NULL, ERR));
    save(&start);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    swordsman_close(&player);
    return 0;
}

static trp_vec3 in_world(const char *joint)
{
    const trp_mat34 *model = &trp_pose_model(player.pose)[trp_asset_find_joint(player.asset, joint)];
    return trp_mat34_point(&player.placement, trp_mat34_column(model, 3));
}

static void follow_script(float step_s)
{
    assert_ok(swordsman_step(&player, script_commands(player.now.age_s, step_s), step_s, ERR));
}

TEST(the_bake_finds_each_footfall_and_none_in_a_stance)
{
    const trp_clip_info *walk = trp_asset_clip(player.asset, trp_asset_find_clip(player.asset, "walk"));
    const trp_clip_info *mirror = trp_asset_clip(player.asset, trp_asset_find_clip(player.asset, "walk_l"));
    assert_true(walk->footfall_count == 2 && mirror->footfall_count == 2);
    for (uint32_t i = 0; i < 2; i++) {
        assert_near(remainderf(walk->footfalls[i].time_s - 0.5F * (float)walk->footfalls[i].leg, 1), 0, 0.04);
        assert_int_equal(mirror->footfalls[i].leg, 1 - walk->footfalls[i].leg);
    }
    assert_int_equal(trp_asset_clip(player.asset, trp_asset_find_clip(player.asset, "forehand"))->footfall_count, 0);
}

TEST(he_travels_at_the_speed_that_he_is_told)
{
    static const float SPEEDS[] = {0.5F, 2, 3.3F, 5};
    for (uint32_t i = 0; i < TRP_COUNT_OF(SPEEDS); i++) {
        go_back_to(&start);
        trp_motion motion;
        assert_ok(trp_animator_set_parameter(player.animator, 0, "speed", SPEEDS[i], ERR));
        for (uint32_t part = 0; part < 2; part++) {
            assert_ok(trp_animator_advance(player.animator, 4 * TRP_TICKS_PER_SECOND, ERR));
            assert_ok(trp_animator_take_motion(player.animator, 0, &motion, ERR));
        }
        assert_near(motion.translation.z / 4, SPEEDS[i], 0.002);
    }
}

TEST(the_lunge_arrives_and_every_blow_lands_once_with_either_hand)
{
    static const float RATES[] = {30, 60, 144};
    for (uint32_t i = 0; i < TRP_COUNT_OF(RATES); i++) {
        go_back_to(&start);
        while (player.now.age_s < KNOCK_DOWN_S)
            follow_script(1 / RATES[i]);
        assert_near(player.now.damage, 15 + 2 * (10 + 10 + 30), 0);
        assert_int_equal(player.now.hand, 1);
        assert_near(trp_vec3_distance(player.now.place.position, player.now.goal.position), 0, 0.01);
        assert_near(player.now.place.heading, player.now.goal.heading, TRP_PI / 180);
        assert_near(trp_vec3_distance(player.now.place.position, DUMMY), 1.15, 0.01);
    }
}

/* A foot's slide is how far its toe strays, along the ground, from where it was locked. */
static float worst_slide(commands (*input)(float from_s, float step_s), float seconds, uint32_t *locks)
{
    static const char *const TOES[] = {"ball_l", "ball_r"};
    trp_vec3 locked_at[2] = {0};
    bool was_locked[2] = {0};
    float worst = 0;
    go_back_to(&start);
    while (player.now.age_s < seconds) {
        assert_ok(swordsman_step(&player, input(player.now.age_s, FRAME_S), FRAME_S, ERR));
        for (uint32_t leg = 0; leg < 2; leg++) {
            const trp_vec3 toe = in_world(TOES[leg]);
            const bool is_locked = player.pose->legs.stance.feet[leg].is_locked != 0;
            *locks += is_locked && !was_locked[leg];
            locked_at[leg] = was_locked[leg] ? locked_at[leg] : toe;
            was_locked[leg] = is_locked;
            if (!is_locked)
                continue;
            worst = fmaxf(worst, hypotf(toe.x - locked_at[leg].x, toe.z - locked_at[leg].z));
            const float height = toe.y - level_height(toe);
            require(height > 0 && height < 0.21F, "at %g s a locked toe is %g m up", player.now.age_s, height);
        }
    }
    return worst;
}

static commands wander(float from_s, float step_s)
{
    (void)step_s;
    return (commands){.turn = sinf(2 * from_s + 1.5F) / 3 + (float)(from_s > 9),
                      .forward = from_s<8, .run = fmodf(from_s, 3)> 2};
}

TEST(a_locked_foot_stays_put_on_the_stair_and_in_turns)
{
    uint32_t locks = 0;
    const float in_bout = worst_slide(script_commands, KNOCK_DOWN_S, &locks),
                in_turns = worst_slide(wander, 11, &locks);
    printf("%u locks; the worst slides are %.3f and %.3f mm\n", locks, in_bout * 1000, in_turns * 1000);
    assert_true(locks > 35 && in_bout < 0.002F && in_turns < 0.002F);
}

static const char *const HEMS[] = {"cape_l_4", "cape_c_4", "cape_r_4"};

/* Runs on a curve for two seconds, which both rates divide. */
static void swing_at(uint32_t rate, trp_vec3 hems[3])
{
    trp_pose_reset(player.pose);
    for (uint32_t frame = 0; frame <= 2 * rate; frame++) {
        const float time_s = (float)frame / (float)rate;
        player.placement =
            trp_matrix_from_placement((trp_placement){{4 - 4 * cosf(time_s), 0, 4 * sinf(time_s)}, time_s, 0});
        assert_ok(trp_pose_sample(player.pose, trp_asset_find_clip(player.asset, "run"), fmod(time_s, 0.7), ERR));
        assert_ok(trp_pose_swing(
            player.pose, TRP_DESC(trp_swing_desc, .placement = &player.placement, .step = TRP_TICKS_PER_SECOND / rate),
            1, ERR));
    }
    for (uint32_t i = 0; i < 3; i++)
        hems[i] = in_world(HEMS[i]);
}

TEST(the_cape_is_the_same_at_30_and_144_hz_and_calm_after_a_teleport)
{
    trp_vec3 slow[3], fast[3];
    swing_at(30, slow);
    swing_at(144, fast);
    for (uint32_t i = 0; i < 3; i++) {
        printf("%.2f mm apart\n", trp_vec3_distance(slow[i], fast[i]) * 1000);
        assert_near(trp_vec3_distance(slow[i], fast[i]), 0, 0.01);
    }
    assert_true(fast[1].y > 1); /* it streams out, where at rest it hangs to 0.78 m */

    trp_vec3 in_model[2];
    for (uint32_t leaps = 0; leaps < 2; leaps++) {
        go_back_to(&start);
        for (uint32_t frame = 0; frame < 70; frame++) {
            if (leaps && frame == 60)
                player.now.place = (trp_placement){{-300, 0, 200}, 2, 0};
            assert_ok(swordsman_step(&player, (commands){0}, FRAME_S, ERR));
        }
        in_model[leaps] =
            trp_mat34_column(&trp_pose_model(player.pose)[trp_asset_find_joint(player.asset, HEMS[1])], 3);
    }
    assert_near(trp_vec3_distance(in_model[0], in_model[1]), 0, 0.001);
}

TEST(the_cape_stays_behind_his_backpack_and_below_its_collar)
{
    const uint32_t chest = trp_asset_find_joint(player.asset, "spine_03");
    go_back_to(&start);
    while (player.now.age_s < KNOCK_DOWN_S) {
        follow_script(FRAME_S);
        const trp_mat34 *model = trp_pose_model(player.pose);
        trp_mat34 into_chest = {0};
        assert_true(trp_mat34_invert(&model[chest], &into_chest));
        for (uint32_t i = 0; i < trp_asset_get_info(player.asset)->joint_count; i++) {
            const char *name = trp_asset_joint(player.asset, i)->name;
            const trp_vec3 at = trp_mat34_point(&into_chest, trp_mat34_column(&model[i], 3));
            const bool is_in_backpack = fabsf(at.x) < 0.12F && at.y > -0.07F && at.z > -0.19F;
            require(strncmp(name, "cape_", 5) != 0 || (at.y < 0.19F && !is_in_backpack), "at %g s %s is at %g, %g, %g",
                    player.now.age_s, name, at.x, at.y, at.z);
        }
    }
}

TEST(a_misspelt_window_or_curve_is_an_error)
{
    trp_placement place = {0};
    float value;
    assert_fails(trp_animator_travel(player.animator, 0, TRP_DESC(trp_warp_desc, .window = "laep", .target = &place),
                                     &place, ERR),
                 TRP_ERR_NOT_FOUND, "'laep'");
    assert_fails(trp_animator_get_curve(player.animator, 0, "glaem", &value, ERR), TRP_ERR_NOT_FOUND, "'glaem'");
}

static void play_at_random(rng r, uint32_t frames)
{
    commands input = {0};
    for (uint32_t frame = 0; frame < frames; frame++) {
        const uint32_t bits = random_bits(&r), press = random_below(&r, 60);
        input =
            bits % 16 == 0 ? (commands){(float)(bits / 16 % 3) - 1, .forward = bits & 1024, .run = bits & 2048} : input;
        input.lunge = press == 0, input.attack = press == 1 || press == 2, input.change_hands = press == 3;
        player.now.place.position.x += press == 4 ? random_between(&r, -5, 5) : 0;
        assert_ok(swordsman_step(&player, input, press == 5 ? 0 : random_between(&r, 0, press == 6 ? 1 : 0.04F), ERR));
        for (uint32_t i = 0; i < trp_asset_get_info(player.asset)->joint_count; i++) {
            const trp_mat34 *model = &trp_pose_model(player.pose)[i];
            require(trp_mat34_is_finite(model) && trp_vec3_length(trp_mat34_column(model, 3)) < 3, "joint %u is astray",
                    i);
        }
    }
}

TEST(random_play_stays_finite_and_rolls_back_exactly)
{
    static struct moment middle, first, second;
    for (uint64_t seed = 0; seed < 25; seed++) {
        go_back_to(&start);
        play_at_random((rng){seed}, 150);
        save(&middle);
        play_at_random((rng){seed + 100}, 150);
        save(&first);
        go_back_to(&middle);
        play_at_random((rng){seed + 100}, 150);
        save(&second);
        assert_memory_equal(&first.game.place, &second.game.place, sizeof first.game.place);
        assert_memory_equal(first.playback, second.playback, sizeof first.playback);
        assert_memory_equal(first.pose, second.pose, sizeof first.pose);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bake_finds_each_footfall_and_none_in_a_stance),
        cmocka_unit_test(he_travels_at_the_speed_that_he_is_told),
        cmocka_unit_test(the_lunge_arrives_and_every_blow_lands_once_with_either_hand),
        cmocka_unit_test(a_locked_foot_stays_put_on_the_stair_and_in_turns),
        cmocka_unit_test(the_cape_is_the_same_at_30_and_144_hz_and_calm_after_a_teleport),
        cmocka_unit_test(the_cape_stays_behind_his_backpack_and_below_its_collar),
        cmocka_unit_test(a_misspelt_window_or_curve_is_an_error),
        cmocka_unit_test(random_play_stays_finite_and_rolls_back_exactly),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
