/* The hero example, playing its script. */
#include <stdio.h>

#include "common/common.h"
#include "hero/hero.h"
#include "hero/script.h"
#include "hero/terrain.h"
#include "support/test.h"

enum {
    RATE = 120
};

static hero open_hero(void)
{
    hero player;
    assert_ok(hero_open(&player, HERO_PATH, ERR));
    return player;
}

/* Returns false at the script's end. */
static bool play_frame(hero *player, float step_s)
{
    assert_ok(hero_step(player, script_controls(player->age_s), step_s, ERR));
    return player->age_s < SCRIPT_SECONDS;
}

static trp_mat34 in_world(const hero *player, const char *name)
{
    return trp_mat34_mul(&player->placement, &trp_pose_model(player->pose)[trp_asset_find_joint(player->asset, name)]);
}

static trp_vec3 point_of(const hero *player, const char *name, trp_vec3 point)
{
    const trp_mat34 joint = in_world(player, name);
    return trp_mat34_point(&joint, point);
}

typedef struct diary {
    const hero *player;
    char events[256];
    float out_s, in_s;
} diary;

static void note_event(void *user, const char *name)
{
    diary *log = user;
    const size_t length = strlen(log->events);
    snprintf(log->events + length, sizeof log->events - length, "%s (%u), ", name, log->player->ammo);
    if (strcmp(name, "shot") == 0)
        return;
    assert_near(log->player->speed, 4, 0);
    *(log->player->ammo ? &log->in_s : &log->out_s) = log->player->age_s;
}

TEST(events_fire_once_each_and_the_reload_is_on_the_run)
{
    const float rates[] = {25, 144};
    for (size_t i = 0; i < TRP_COUNT_OF(rates); i++) {
        hero player = open_hero();
        diary log = {.player = &player};
        player.on_event = note_event;
        player.user = &log;
        while (play_frame(&player, 1 / rates[i]))
            continue;
        assert_string_equal(log.events,
                            "shot (5), shot (4), shot (3), shot (2), shot (1), magazine out (0), magazine in (6), ");
        assert_near(log.in_s - log.out_s, 1.2, 1.01 / rates[i]);
        hero_close(&player);
    }
}

TEST(the_rifle_stays_in_the_hand_and_points_at_the_drone)
{
    hero player = open_hero();
    trp_mat34 into_hand = TRP_MAT34_IDENTITY;
    player.placement = TRP_MAT34_IDENTITY;
    const trp_mat34 resting_hand = in_world(&player, "hand_r");
    assert_true(trp_mat34_invert(&resting_hand, &into_hand));
    const trp_vec3 points[] = {{0, 0, 0}, {0, 0.094F, 0.54F}};
    const trp_vec3 held[] = {trp_mat34_point(&into_hand, point_of(&player, "rifle", points[0])),
                             trp_mat34_point(&into_hand, point_of(&player, "rifle", points[1]))};
    uint32_t aimed_frames = 0;
    while (play_frame(&player, 1.0F / RATE)) {
        for (size_t i = 0; i < TRP_COUNT_OF(points); i++)
            assert_near(distance_between(point_of(&player, "rifle", points[i]), point_of(&player, "hand_r", held[i])),
                        0, 5e-3);
        if (player.aiming < 1)
            continue;
        const float range = distance_between(origin_of(&player.muzzle), player.target);
        assert_near(distance_between(placed(&player.muzzle, (trp_vec3){0, 0, range}), player.target), 0, 1e-3);
        aimed_frames++;
    }
    assert_true(aimed_frames > 2 * RATE);
    hero_close(&player);
}

static float height_above_ground(trp_vec3 point)
{
    return (point.y - terrain_height(point.x, point.z)) * terrain_normal(point.x, point.z).y;
}

/* The clips alone say when a foot is flat on the ground. Then its sole must be on the slope, from heel to ball. */
TEST(planted_feet_lie_on_the_slope)
{
    const char *const feet[] = {"foot_l", "foot_r"};
    const trp_vec3 sole[] = {{0, -0.08F, -0.05F}, {0, -0.08F, 0.135F}};
    hero player = open_hero(), unplanted = player;
    assert_ok(trp_pose_create(player.asset, NULL, &unplanted.pose, ERR));
    uint32_t planted_frames = 0;
    float worst_without_ik = 0;
    while (play_frame(&player, 1.0F / RATE)) {
        assert_ok(trp_pose_evaluate(unplanted.pose, player.animator, 0, ERR));
        unplanted.placement = player.placement;
        for (size_t i = 0; i < 2 * TRP_COUNT_OF(feet); i++) {
            const trp_vec3 on_the_flat = point_of(&unplanted, feet[i / 2], sole[i % 2]);
            if (fabsf(on_the_flat.y - player.position.y) > 2e-3F)
                continue;
            assert_near(height_above_ground(point_of(&player, feet[i / 2], sole[i % 2])), 0, 5e-3);
            worst_without_ik = fmaxf(worst_without_ik, fabsf(height_above_ground(on_the_flat)));
            planted_frames++;
        }
    }
    assert_true(planted_frames > 10 * RATE && worst_without_ik > 0.05F);
    trp_pose_destroy(unplanted.pose);
    hero_close(&player);
}

/* Holds a speed for three seconds, and gives the left ankle's mean speed while that foot is flat on the ground. */
static float sliding_speed(hero *player, float speed)
{
    trp_vec3 before = {0}, slid = {0};
    uint32_t planted_frames = 0;
    for (uint32_t frame = 0; frame < 3 * RATE; frame++) {
        player->speed = speed - 6.0F / RATE; /* one frame's gain short of it */
        assert_ok(hero_step(player, (controls){.forward = true, .run = true}, 1.0F / RATE, ERR));
        const trp_vec3 ankle = point_of(player, "foot_l", (trp_vec3){0, 0, 0});
        const float rise =
            trp_mat34_column(&trp_pose_model(player->pose)[trp_asset_find_joint(player->asset, "foot_l")], 2).y;
        const float pitch = fabsf(rise + terrain_normal(ankle.x, ankle.z).z);
        if (frame > RATE / 2 && pitch < 0.05F && height_above_ground(ankle) < 0.085F) {
            slid = trp_vec3_add(slid, trp_vec3_sub(ankle, before));
            planted_frames++;
        }
        before = ankle;
    }
    assert_true(planted_frames > 10);
    return hypotf(slid.x, slid.z) * RATE / (float)planted_frames;
}

TEST(planted_feet_do_not_slide_at_any_speed)
{
    const float speeds[] = {0.7F, 1.4F, 2.7F, 4};
    hero player = open_hero();
    for (size_t i = 0; i < TRP_COUNT_OF(speeds); i++)
        assert_near(sliding_speed(&player, speeds[i]), 0, 0.04 * speeds[i]);
    hero_close(&player);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_fire_once_each_and_the_reload_is_on_the_run),
        cmocka_unit_test(the_rifle_stays_in_the_hand_and_points_at_the_drone),
        cmocka_unit_test(planted_feet_lie_on_the_slope),
        cmocka_unit_test(planted_feet_do_not_slide_at_any_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
