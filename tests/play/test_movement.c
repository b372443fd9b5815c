#include "play/movement/course.h"
#include "play/script.h"

static const trp_characters FIRST = {.count = 1};

static trp_placement where(const stage *s)
{
    trp_placement placement;
    assert_ok(trp_animator_get_placements(s->animator, FIRST, &placement, ERR));
    return placement;
}

#define STEER(s, ...) assert_ok(trp_animator_steer((s)->animator, FIRST, &(trp_steering){__VA_ARGS__}, ERR))
#define PLACE(s, ...) assert_ok(trp_animator_place((s)->animator, FIRST, &(trp_placement){__VA_ARGS__}, ERR))

TEST(a_placed_character_stands_until_it_is_steered)
{
    const stage s = stage_open(0);
    assert_true(where(&s).scale == 1);
    PLAY(&s, .clip = WALK, .flags = TRP_PLAY_CUT);
    PLACE(&s, {1, 2, 3}, .scale = 2);
    advance(&s, 1);
    assert_vec3_near(where(&s).position, 1, 2, 3, 0);
    STEER(&s, .heading = (float)TRP_PI / 2);
    advance(&s, 2);
    assert_vec3_near(where(&s).position, 1 + 2 * 2 * 1.5, 2, 3, 1e-5);

    assert_ok(trp_animator_set_active(s.animator, 0, false, ERR));
    advance(&s, 5);
    assert_ok(trp_animator_set_active(s.animator, 0, true, ERR));
    PLACE(&s, where(&s).position, .heading = (float)TRP_PI);
    advance(&s, 1);
    assert_vec3_near(where(&s).position, 7, 2, 1.5, 1e-5);

    uint32_t reused;
    assert_ok(trp_animator_remove(s.animator, 0, ERR));
    assert_ok(trp_animator_add(s.animator, &reused, ERR));
    PLAY(&s, .clip = WALK);
    advance(&s, 1);
    assert_vec3_near(where(&s).position, 0, 0, 0, 0);
    stage_close(&s);
}

TEST(a_velocity_and_a_turn_make_an_arc_the_shorter_way_round)
{
    const stage s = stage_open(0);
    STEER(&s, .heading = 1.5F * (float)TRP_PI, .turn_rate = 0.5F, .drive = TRP_DRIVE_VELOCITY, .velocity_z = 2);
    advance(&s, TRP_PI / 2);
    assert_near(where(&s).heading, -TRP_PI / 4, 1e-6);
    advance(&s, TRP_PI / 2 + 3);
    assert_vec3_near(where(&s).position, -4 - 6, 0, 4, 1e-5);
    assert_near(where(&s).heading, -TRP_PI / 2, 1e-6);
    stage_close(&s);
}

TEST(steering_on_every_frame_far_from_the_origin_adds_up_no_error)
{
    const stage s = stage_open(0);
    PLACE(&s, .position = {4000, 0, -4000});
    for (uint32_t frame = 0; frame < 3600; frame++) {
        STEER(&s, .drive = TRP_DRIVE_VELOCITY, .velocity_x = 0.005F, .velocity_z = 1.4F);
        advance(&s, 1 / 60.0);
    }
    assert_vec3_near(where(&s).position, 4000.3, 0, -4000 + 84, 1e-3);
    stage_close(&s);
}

TEST(characters_stand_on_the_ground_and_its_edges_go_on)
{
    const stage s = stage_open(0);
    const float heights[] = {0, 1, 3, 4, 6, 9};
    assert_ok(trp_animator_set_ground(
        s.animator, TRP_DESC(trp_ground_desc, .columns = 3, .rows = 2, .spacing_m = 2, .x = -2, .heights = heights),
        ERR));
    PLACE(&s, .position = {1, 50, 0.5F});
    assert_near(where(&s).position.y, 0.75 * 2 + 0.25 * 7.5, 1e-6);
    STEER(&s, .drive = TRP_DRIVE_VELOCITY, .velocity_x = -1, .velocity_z = 1);
    advance(&s, 100);
    assert_near(where(&s).position.y, 4, 0);
    assert_ok(trp_animator_set_ground(s.animator, NULL, ERR));
    assert_near(where(&s).position.y, 50, 0);
    stage_close(&s);
}

TEST(wrong_orders_are_named_and_change_nothing)
{
    const stage s = stage_open(0);
    const trp_characters both = {.count = 2};
    assert_fails(trp_animator_place(s.animator, both, (trp_placement[]){{.position.x = 1}, {.heading = NAN}}, ERR),
                 TRP_ERR_ARGUMENT, "placement 1");
    assert_fails(trp_animator_place(s.animator, FIRST, &(trp_placement){.scale = -1}, ERR), TRP_ERR_ARGUMENT, "scale");
    assert_fails(trp_animator_steer(s.animator, both, (trp_steering[]){{.heading = 1}, {.velocity_x = 1}}, ERR),
                 TRP_ERR_ARGUMENT, "TRP_DRIVE_VELOCITY");
    assert_fails(trp_animator_steer(s.animator, (trp_characters){.first = 2, .count = 1}, &(trp_steering){0}, ERR),
                 TRP_ERR_ARGUMENT, "has 2");
    assert_fails(trp_animator_steer(s.animator, (trp_characters){(uint32_t[]){7}, 0, 1}, &(trp_steering){0}, ERR),
                 TRP_ERR_ARGUMENT, "no character 7");
    assert_fails(trp_animator_set_ground(s.animator,
                                         TRP_DESC(trp_ground_desc, .columns = 2, .rows = 2, .spacing_m = 1,
                                                  .heights = (float[]){0, 0, INFINITY, 0}),
                                         ERR),
                 TRP_ERR_ARGUMENT, "finite");
    assert_true(where(&s).position.x == 0 && where(&s).heading == 0);
    stage_close(&s);
}

/* A game that moves its character itself, by trp_animator_take_motion. */
typedef struct walker {
    double x, z, heading;
    double turn_left, turn_rate;
} walker;

static void walk(walker *w, const stage *s, trp_ticks step)
{
    enum {
        PARTS = 8
    };
    for (uint32_t part = 0; part < PARTS; part++) {
        assert_ok(trp_animator_advance(s->animator, step / PARTS, ERR));
        trp_motion motion;
        assert_ok(trp_animator_take_motion(s->animator, 0, &motion, ERR));
        const double most = layer_status(s, 0).active ? w->turn_rate * (double)step / PARTS / TRP_TICKS_PER_SECOND : 0;
        const double turn = fmax(-most, fmin(w->turn_left, most)), middle = w->heading + turn / 2;
        w->x += cos(middle) * motion.translation.x + sin(middle) * motion.translation.z;
        w->z += cos(middle) * motion.translation.z - sin(middle) * motion.translation.x;
        w->heading += turn + motion.yaw;
        w->turn_left -= turn;
    }
}

TEST(a_minute_of_random_orders_ends_where_taking_the_motion_leads)
{
    uint32_t closed_frames = 0, piecewise_frames = 0;
    for (uint64_t seed = 0; seed < 24; seed++) {
        rng r = {seed};
        trp_asset *asset = travelling_asset((travel_kind)(seed % TRAVEL_KINDS));
        const stage s = script_stage(asset, 3, NULL);
        const bool steers = seed >= TRAVEL_KINDS;
        walker w = {0};
        STEER(&s, .heading = 0);
        for (uint32_t frame = 0; frame < 3600; frame++) {
            if (random_below(&r, 20) == 0)
                any_call(&r, &s);
            if (steers && random_below(&r, 60) == 0) {
                const float heading = random_between(&r, -7, 7), turn_rate = random_between(&r, 0.2F, 6);
                STEER(&s, heading, .turn_rate = turn_rate);
                w.turn_left = remainder(heading - w.heading, 2 * TRP_PI);
                w.turn_rate = turn_rate;
            }
            walk(&w, &s, TRP_TICKS_PER_SECOND / 60);
            const trp_placement placement = where(&s);
            const double apart = hypot(placement.position.x - w.x, placement.position.z - w.z);
            require(apart < 0.01, "seed %u, frame %u: %g m apart", (uint32_t)seed, frame, apart);
            assert_near(remainder(placement.heading - w.heading, 2 * TRP_PI), 0, 1e-3);
            *(s.animator->storage.courses->flags & TRP_COURSE_IN_PIECES ? &piecewise_frames : &closed_frames) += 1;
        }
        stage_close(&s);
    }
    assert_true(closed_frames > 10000 && piecewise_frames > 10000);
}

TEST(a_snapshot_replays_the_way_bit_for_bit_on_another_clock)
{
    for (uint64_t seed = 0; seed < 30; seed++) {
        rng r = {seed};
        trp_asset *asset = travelling_asset((travel_kind)(seed % TRAVEL_KINDS));
        const stage s = script_stage(asset, 3, NULL), other = script_stage(asset, 3, NULL);
        advance(&other, 12.3);
        for (uint32_t i = 0; i < 20; i++) {
            any_call(&r, &s);
            STEER(&s, random_between(&r, -3, 3), .turn_rate = 1);
            advance(&s, random_between(&r, 0, 0.4F));
        }
        uint8_t bytes[8192];
        assert_ok(trp_animator_save(s.animator, 0, bytes, sizeof bytes, ERR));
        assert_ok(trp_animator_restore(other.animator, 0, bytes, trp_animator_snapshot_size(s.animator), ERR));
        for (uint32_t i = 0; i < 20; i++) {
            const trp_placement ours = where(&s), theirs = where(&other);
            assert_memory_equal(&ours, &theirs, sizeof ours);
            rng copy = r;
            any_call(&copy, &other);
            any_call(&r, &s);
            advance(&s, 0.3);
            advance(&other, 0.3);
        }
        trp_animator_destroy(other.animator);
        stage_close(&s);
    }
}

TEST(rolling_back_to_before_anyone_was_placed_takes_the_movement_away)
{
    const stage s = stage_open(0);
    uint8_t bytes[8192];
    PLAY(&s, .clip = WALK, .flags = TRP_PLAY_CUT);
    assert_ok(trp_animator_save(s.animator, 0, bytes, sizeof bytes, ERR));
    for (uint32_t replay = 0; replay < 2; replay++) {
        advance(&s, 1);
        STEER(&s, .heading = (float)TRP_PI / 2);
        advance(&s, 2);
        assert_vec3_near(where(&s).position, 3, 0, 0, 1e-5);
        assert_ok(trp_animator_restore(s.animator, 0, bytes, sizeof bytes, ERR));
    }
    stage_close(&s);
}

TEST(on_another_asset_a_character_goes_on_from_where_it_was_at_the_new_pace)
{
    const stage s = stage_open(0);
    trp_asset *longer = stage_asset();
    longer->clips[WALK].motion = longer->clips[RUN].motion;
    PLAY(&s, .clip = WALK, .flags = TRP_PLAY_CUT);
    STEER(&s, .heading = 0);
    advance(&s, 2);
    assert_ok(trp_animator_set_asset(s.animator, longer, ERR));
    advance(&s, 1);
    assert_near(where(&s).position.z, 2 * 1.5 + 2, 1e-5);
    stage_close(&s);
    trp_asset_destroy(longer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_placed_character_stands_until_it_is_steered),
        cmocka_unit_test(a_velocity_and_a_turn_make_an_arc_the_shorter_way_round),
        cmocka_unit_test(steering_on_every_frame_far_from_the_origin_adds_up_no_error),
        cmocka_unit_test(characters_stand_on_the_ground_and_its_edges_go_on),
        cmocka_unit_test(wrong_orders_are_named_and_change_nothing),
        cmocka_unit_test(a_minute_of_random_orders_ends_where_taking_the_motion_leads),
        cmocka_unit_test(a_snapshot_replays_the_way_bit_for_bit_on_another_clock),
        cmocka_unit_test(rolling_back_to_before_anyone_was_placed_takes_the_movement_away),
        cmocka_unit_test(on_another_asset_a_character_goes_on_from_where_it_was_at_the_new_pace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
