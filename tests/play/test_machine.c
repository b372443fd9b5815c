#include <stdio.h>

#include <troupe/buffers.h>

#include "play/change_tracking.h"
#include "play/stage.h"

static const trp_parameter parameters[] = {
    {.name = "speed"}, {.name = "pace", .initial = 1}, {.name = "go", .kind = TRP_PARAMETER_TRIGGER}};

static const trp_state states[] = {{.name = "walk", .clip = "walk", .speed_parameter = "pace"},
                                   {.name = "run", .clip = "run"},
                                   {.name = "reload", .clip = "reload", .mode = TRP_PLAY_CLAMP},
                                   {.name = "none"}};

static trp_machine_desc describe(const trp_transition *transitions, uint32_t count)
{
    return *TRP_DESC(trp_machine_desc, .parameters = parameters, .parameter_count = TRP_COUNT_OF(parameters),
                     .states = states, .state_count = TRP_COUNT_OF(states), .transitions = transitions,
                     .transition_count = count);
}

static stage open_machine(const trp_transition *transitions, uint32_t count)
{
    const stage s = stage_open(0);
    const trp_machine_desc desc = describe(transitions, count);
    trp_machine machine;
    assert_ok(trp_animator_add_machine(s.animator, &desc, &machine, ERR));
    assert_ok(trp_animator_watch(s.animator, 0, NULL, ERR));
    assert_ok(trp_animator_start_machine(s.animator, 0, 0, machine, 0, ERR));
    assert_events(&s, "walk ");
    return s;
}

static void set(const stage *s, const char *name, float value)
{
    assert_ok(trp_animator_set_parameter(s->animator, 0, name, value, ERR));
}

TEST(conditions_are_read_when_time_moves_and_the_first_ready_transition_wins)
{
    const trp_transition transitions[] = {
        {.from = "walk", .to = "none", .when = {{"speed", TRP_IS_ABOVE, 2}, {"pace", TRP_IS_CLEAR, 0}}},
        {.from = "walk", .to = "run", .when = {{"speed", TRP_IS_ABOVE, 2}}, .fade_s = 0.5F},
        {.from = "run", .to = "walk", .when = {{"speed", TRP_IS_BELOW, 1}}}};
    const stage s = open_machine(transitions, TRP_COUNT_OF(transitions));
    advance(&s, 0.2);
    set(&s, "speed", 3);
    set(&s, "speed", 0);
    advance(&s, 0.2);
    assert_events(&s, "");

    set(&s, "speed", 3);
    advance(&s, 0.125);
    assert_near(clip_weight(&s, RUN), 0.25, 1e-6);
    assert_int_equal(layer_status(&s, 0).state, 1);
    set(&s, "speed", 0);
    advance(&s, 0.2);
    set(&s, "speed", 3);
    set(&s, "pace", 0);
    advance(&s, 0.2);
    assert_events(&s, "run walk none ");
    assert_true(layer_status(&s, 0).weight == 0);
    stage_close(&s);
}

TEST(a_trigger_is_spent_once_and_exit_times_fall_on_their_tick)
{
    const trp_transition transitions[] = {{.to = "reload", .when = {{.parameter = "go"}}},
                                          {.from = "reload", .to = "run", .exit_time = 1},
                                          {.from = "run", .to = "walk", .exit_time = 2.5F}};
    const stage s = open_machine(transitions, TRP_COUNT_OF(transitions));
    advance(&s, 0.5);
    set(&s, "go", 1);
    advance(&s, 2 + 1.25 + 0.3);
    assert_events(&s, "reload END run LOOP LOOP walk ");
    assert_near(clip_progress(&s, WALK), 0.3, 1e-8);

    /* "Any state" leaves out the one that it leads to, so a second pull waits. */
    set(&s, "go", 1);
    advance(&s, 1);
    set(&s, "go", 1);
    advance(&s, 1.1);
    assert_events(&s, "reload END run reload ");
    stage_close(&s);
}

TEST(a_loop_is_left_only_as_it_passes_its_exit_time)
{
    const trp_transition transitions[] = {
        {.from = "walk", .to = "reload", .when = {{.parameter = "speed"}}, .exit_time = 0.25F}};
    for (int32_t pace = -1; pace <= 1; pace += 2) {
        const stage s = open_machine(transitions, 1);
        set(&s, "pace", (float)-pace);
        advance(&s, 7);
        set(&s, "pace", (float)pace);
        advance(&s, 3.5);
        set(&s, "speed", 1);
        advance(&s, 1);
        assert_int_equal(layer_status(&s, 0).clip, RELOAD);
        assert_near(layer_status(&s, 0).time_s, 0.25, 1e-6);
        stage_close(&s);
    }
}

TEST(transitions_can_forbid_interruption_or_restart_their_state)
{
    const trp_transition transitions[] = {
        {.from = "walk",
         .to = "run",
         .when = {{.parameter = "speed"}},
         .fade_s = 0.4F,
         .flags = TRP_TRANSITION_UNINTERRUPTIBLE},
        {.to = "reload", .when = {{.parameter = "go"}}, .flags = TRP_TRANSITION_RESTART}};
    const stage s = open_machine(transitions, TRP_COUNT_OF(transitions));
    advance(&s, 0.5);
    set(&s, "speed", 1);
    advance(&s, 0.1);
    set(&s, "go", 1);
    advance(&s, 0.5);
    assert_near(layer_status(&s, 0).time_s, 0.2, 1e-6);
    set(&s, "go", 1);
    advance(&s, 0.05);
    assert_near(layer_status(&s, 0).time_s, 0.05, 1e-6);
    assert_events(&s, "run reload reload ");
    stage_close(&s);
}

TEST(a_ring_of_ready_transitions_does_not_hang_and_a_call_takes_the_layer_back)
{
    const trp_transition transitions[] = {{.from = "walk", .to = "run", .when = {{.parameter = "pace"}}},
                                          {.from = "run", .to = "walk", .when = {{.parameter = "pace"}}}};
    const stage s = open_machine(transitions, TRP_COUNT_OF(transitions));
    advance(&s, 4.0 / 120);
    assert_events(&s, "run walk run walk ");
    PLAY(&s, .clip = IDLE);
    advance(&s, 1);
    assert_events(&s, "");
    assert_int_equal(layer_status(&s, 0).state, TRP_NONE);
    stage_close(&s);
}

TEST(parameters_place_a_blend_space_and_belong_to_one_character)
{
    const stage s = stage_open(0);
    const trp_state moving = {
        .name = "move", .space = add_gaits(&s, TRP_SYNC_TIME), .x = "speed", .speed_parameter = "pace"};
    trp_machine_desc desc = describe(NULL, 0);
    desc.states = &moving;
    desc.state_count = 1;
    trp_machine machine;
    assert_ok(trp_animator_add_machine(s.animator, &desc, &machine, ERR));
    set(&s, "speed", 1.5F);
    assert_ok(trp_animator_start_machine(s.animator, 0, 0, machine, 0, ERR));
    assert_true(clip_weight(&s, WALK) == 1);

    assert_ok(trp_animator_set_parameter(s.animator, 1, "speed", 4, ERR));
    set(&s, "pace", 0.5F);
    advance(&s, 0.5);
    assert_near(hips_x(&s), 10 * WALK + 0.25, 1e-5);
    set(&s, "speed", 4);
    advance(&s, 0.1);
    assert_true(clip_weight(&s, RUN) == 1);
    assert_fails(trp_animator_set_parameter(s.animator, 0, "sped", 1, ERR), TRP_ERR_NOT_FOUND, "'sped'");
    stage_close(&s);
}

TEST(an_inertial_machine_cannot_go_with_a_feed)
{
    const trp_transition transition = {.to = "none", .when = {{.parameter = "go"}}, .play_flags = TRP_PLAY_INERTIAL};
    const stage s = open_machine(&transition, 1);
    set(&s, "go", 1);
    advance(&s, 1);
    trp_feed *feed = NULL;
    assert_fails(trp_feed_create(s.animator, TRP_BUFFER_LAYOUT, &feed, ERR), TRP_ERR_UNSUPPORTED, "inertial");
    PLAY(&s, .clip = IDLE);
    assert_ok(trp_feed_create(s.animator, TRP_BUFFER_LAYOUT, &feed, ERR));
    assert_fails(trp_animator_start_machine(s.animator, 0, 0, 1, 0, ERR), TRP_ERR_UNSUPPORTED, "has a feed");
    trp_feed_destroy(feed);
    stage_close(&s);
}

static void assert_refused(trp_machine_desc desc, trp_status status, const char *reason)
{
    const stage s = stage_open(0);
    const size_t size_before = trp_animator_snapshot_size(s.animator);
    trp_machine machine;
    assert_fails(trp_animator_add_machine(s.animator, &desc, &machine, ERR), status, reason);
    assert_int_equal(trp_animator_snapshot_size(s.animator), size_before);
    stage_close(&s);
}

TEST(a_bad_transition_is_refused_with_the_reason)
{
#define WITH(...) describe(&(trp_transition){__VA_ARGS__}, 1)
    assert_refused(WITH(.to = "fly", .exit_time = 1), TRP_ERR_NOT_FOUND, "transition 0: no state is named 'fly'");
    assert_refused(WITH(.from = "walk", .exit_time = 1), TRP_ERR_ARGUMENT, "leads to no state");
    assert_refused(WITH(.to = "run"), TRP_ERR_ARGUMENT, "neither a condition nor an exit_time");
    assert_refused(WITH(.to = "run", .when = {{.parameter = "sped"}}), TRP_ERR_NOT_FOUND, "'sped'");
    assert_refused(WITH(.to = "run", .when = {{"go", TRP_IS_ABOVE, 0}}), TRP_ERR_ARGUMENT, "trigger 'go'");
    assert_refused(WITH(.to = "run", .when = {{"speed", TRP_IS_SET, 2}}), TRP_ERR_ARGUMENT, "do not go together");
    assert_refused(WITH(.from = "none", .to = "run", .exit_time = 1), TRP_ERR_ARGUMENT, "plays nothing");
    assert_refused(WITH(.from = "reload", .to = "run", .exit_time = 2), TRP_ERR_ARGUMENT, "never reaches");
    assert_refused(WITH(.to = "run", .exit_time = 1, .play_flags = TRP_PLAY_ONCE), TRP_ERR_ARGUMENT, "play_flags");
}

static trp_machine_desc with_second_state(const trp_state *pair)
{
    trp_machine_desc desc = describe(NULL, 0);
    desc.states = pair;
    desc.state_count = 2;
    return desc;
}

TEST(a_bad_state_is_refused_with_the_reason)
{
#define AND(...) with_second_state((const trp_state[]){{.name = "a"}, {__VA_ARGS__}})
    assert_refused(AND(.clip = "walk"), TRP_ERR_ARGUMENT, "state 1 has no name");
    assert_refused(AND(.name = "a"), TRP_ERR_ARGUMENT, "same name");
    assert_refused(AND(.name = "b", .clip = "fly"), TRP_ERR_NOT_FOUND, "state 'b': no clip is named 'fly'");
    assert_refused(AND(.name = "b", .space = 1), TRP_ERR_ARGUMENT, "no blend space 1");
    assert_refused(AND(.name = "b", .clip = "walk", .x = "speed"), TRP_ERR_ARGUMENT, "but no blend space");
    assert_refused(AND(.name = "b", .clip = "walk", .speed_parameter = "go"), TRP_ERR_ARGUMENT, "is a trigger");
}

TEST(a_clamped_state_that_stands_still_past_its_exit_time_can_be_left)
{
    const trp_transition transitions[] = {
        {.to = "reload", .when = {{.parameter = "go"}}},
        {.from = "reload", .to = "run", .when = {{.parameter = "speed"}}, .exit_time = 0.5F}};
    for (uint32_t past = 0; past < 2; past++) {
        const stage s = open_machine(transitions, TRP_COUNT_OF(transitions));
        set(&s, "go", 1);
        advance(&s, past ? 1.5 : 0.5);
        assert_ok(trp_animator_set_speed(s.animator, 0, 0, 0, ERR));
        set(&s, "speed", 1);
        advance(&s, 10);
        assert_int_equal(layer_status(&s, 0).clip, past ? RUN : RELOAD);
        stage_close(&s);
    }
}

TEST(only_the_fade_itself_is_uninterruptible)
{
    trp_transition transitions[] = {
        {.from = "walk", .to = "run", .when = {{.parameter = "speed"}}, .flags = TRP_TRANSITION_UNINTERRUPTIBLE},
        {.from = "run", .to = "reload", .when = {{.parameter = "speed"}}}};
    const stage crowded = open_machine(transitions, TRP_COUNT_OF(transitions));
    for (uint32_t i = 0; i < 2; i++) {
        assert_ok(trp_animator_start_machine(crowded.animator, 0, 0, 1, 1, ERR));
        advance(&crowded, 0.4);
    }
    /* The run waits 0.024 s for a slot, and then has all of its 0.1 s. */
    set(&crowded, "speed", 1);
    advance(&crowded, 0.1245);
    assert_near(clip_weight(&crowded, RUN), 1, 0.01);
    assert_int_equal(layer_status(&crowded, 0).clip, RELOAD);
    stage_close(&crowded);

    transitions[0].play_flags = TRP_PLAY_CUT;
    const stage cut = open_machine(transitions, TRP_COUNT_OF(transitions));
    set(&cut, "speed", 1);
    advance(&cut, 2.0 / 120);
    assert_events(&cut, "run reload ");
    stage_close(&cut);
}

TEST(a_backward_state_that_is_entered_standing_still_starts_at_its_end)
{
    const stage s = stage_open(0);
    const trp_state pair[] = {
        {.name = "undo", .clip = "reload", .mode = TRP_PLAY_CLAMP, .speed = -1, .speed_parameter = "speed"},
        {.name = "none"}};
    const trp_machine_desc desc = with_second_state(pair);
    trp_machine machine;
    assert_ok(trp_animator_add_machine(s.animator, &desc, &machine, ERR));
    assert_ok(trp_animator_start_machine(s.animator, 0, 0, machine, 0, ERR));
    set(&s, "speed", 1);
    advance(&s, 0.5);
    assert_near(layer_status(&s, 0).time_s, 1.5, 1e-6);
    stage_close(&s);
}

TEST(an_exit_time_from_a_repeating_single_pose_is_refused)
{
    trp_machine_desc desc = with_second_state((const trp_state[]){{.name = "a", .clip = "still"}, {.name = "b"}});
    desc.transitions = &(trp_transition){.from = "a", .to = "b", .exit_time = 1};
    desc.transition_count = 1;
    assert_refused(desc, TRP_ERR_ARGUMENT, "single pose");
}

TEST(flags_in_the_wrong_field_are_refused)
{
    assert_refused(WITH(.to = "run", .exit_time = 1, .flags = TRP_PLAY_CUT), TRP_ERR_ARGUMENT, "unknown flags");
    assert_refused(WITH(.to = "run", .exit_time = 1, .play_flags = TRP_TRANSITION_UNINTERRUPTIBLE), TRP_ERR_ARGUMENT,
                   "play_flags");
}

TEST(a_ring_of_the_most_states_finds_each_by_its_name)
{
    enum {
        COUNT = 4096
    };
    static char names[COUNT][8];
    static trp_state stops[COUNT];
    static trp_transition links[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        snprintf(names[i], sizeof names[i], "s%u", i);
        stops[i] = (trp_state){names[i], .clip = "walk", .mode = TRP_PLAY_CLAMP};
        links[i] = (trp_transition){names[i], names[(i + 1021) % COUNT], .exit_time = 1};
    }
    const stage s = stage_open(0);
    const trp_machine_desc *ring = TRP_DESC(trp_machine_desc, .states = stops, .state_count = COUNT,
                                            .transitions = links, .transition_count = COUNT);
    trp_machine machine;
    assert_ok(trp_animator_add_machine(s.animator, ring, &machine, ERR));
    assert_ok(trp_animator_start_machine(s.animator, 0, 0, machine, 0, ERR));
    advance(&s, 100.5);
    assert_int_equal(layer_status(&s, 0).state, 100 * 1021 % COUNT);
    stops[COUNT - 1].name = "s7";
    assert_fails(trp_animator_add_machine(s.animator, ring, &machine, ERR), TRP_ERR_ARGUMENT, "same name");
    stage_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conditions_are_read_when_time_moves_and_the_first_ready_transition_wins),
        cmocka_unit_test(a_trigger_is_spent_once_and_exit_times_fall_on_their_tick),
        cmocka_unit_test(a_loop_is_left_only_as_it_passes_its_exit_time),
        cmocka_unit_test(transitions_can_forbid_interruption_or_restart_their_state),
        cmocka_unit_test(a_ring_of_ready_transitions_does_not_hang_and_a_call_takes_the_layer_back),
        cmocka_unit_test(parameters_place_a_blend_space_and_belong_to_one_character),
        cmocka_unit_test(an_inertial_machine_cannot_go_with_a_feed),
        cmocka_unit_test(a_bad_transition_is_refused_with_the_reason),
        cmocka_unit_test(a_bad_state_is_refused_with_the_reason),
        cmocka_unit_test(a_clamped_state_that_stands_still_past_its_exit_time_can_be_left),
        cmocka_unit_test(only_the_fade_itself_is_uninterruptible),
        cmocka_unit_test(a_backward_state_that_is_entered_standing_still_starts_at_its_end),
        cmocka_unit_test(an_exit_time_from_a_repeating_single_pose_is_refused),
        cmocka_unit_test(flags_in_the_wrong_field_are_refused),
        cmocka_unit_test(a_ring_of_the_most_states_finds_each_by_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
