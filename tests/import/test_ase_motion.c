#include "import/samples.h"

#define CLOSE 2e-3
#define QUARTER "1.5707963"

/* Node "a" has these matrix rows and controllers, and its child "tip" is at tip_row. A second is 1000 ticks. */
static trp_asset *import_rig(const char *rows, const char *controllers, const char *tip_row)
{
    sample file = {0};
    sample_printf(&file,
                  "*3DSMAX_ASCIIEXPORT 200 *SCENE { *SCENE_FIRSTFRAME 0 *SCENE_LASTFRAME 40 *SCENE_FRAMESPEED 20 "
                  "*SCENE_TICKSPERFRAME 50 }\n"
                  "*HELPEROBJECT { *NODE_NAME \"tip\" *NODE_PARENT \"a\" *NODE_TM { %s *TM_ROW3 %s } }\n"
                  "*HELPEROBJECT { *NODE_NAME \"a\" *NODE_TM { %s } *TM_ANIMATION { %s } }\n",
                  rows, tip_row, rows, controllers);
    return import_sample(&file, TRP_DESC(trp_import_desc, .up_axis = TRP_UP_Y, .max_error_m = 2e-4F));
}

/* Where the point (1, 2, 3) of a node with these controllers is, in the file's own axes. */
static trp_vec3 tip_at(const char *controllers, float time_s)
{
    trp_asset *asset = import_rig("", controllers, "1 2 3");
    const trp_vec3 tip = joint_position_at(asset, 0, time_s, "tip");
    trp_asset_destroy(asset);
    return tip;
}

static uint32_t joint_count_of(const char *rows, const char *controllers)
{
    trp_asset *asset = import_rig(rows, controllers, "1 2 3");
    const uint32_t count = trp_asset_get_info(asset)->joint_count;
    trp_asset_destroy(asset);
    return count;
}

TEST(sampled_and_tcb_rotations_are_clockwise_deltas)
{
    const char *sampled =
        "*CONTROL_ROT_TRACK { *CONTROL_ROT_SAMPLE 0 0 0 1 " QUARTER " *CONTROL_ROT_SAMPLE 1000 1 0 0 " QUARTER " }";
    const char *tcb = "*CONTROL_ROT_TCB { *CONTROL_TCB_ROT_KEY 0 0 0 1 " QUARTER " 0 0 0 0 0"
                      " *CONTROL_TCB_ROT_KEY 1000 1 0 0 " QUARTER " 0 0 0 0 0 }";
    assert_vec3_near(tip_at(sampled, 0), 2, -1, 3, CLOSE);
    assert_vec3_near(tip_at(sampled, 1), 2, 3, 1, CLOSE);
    assert_vec3_near(tip_at(tcb, 1), 2, 3, 1, CLOSE);
}

TEST(linear_and_bezier_rotations_are_absolute)
{
#define KEYS " { *CONTROL_ROT_KEY 0 0 0 1 " QUARTER " *CONTROL_ROT_KEY 1000 1 0 0 " QUARTER " }"
    assert_vec3_near(tip_at("*CONTROL_ROT_LINEAR" KEYS, 1), 1, 3, -2, CLOSE);
    assert_vec3_near(tip_at("*CONTROL_ROT_BEZIER" KEYS, 1), 1, 3, -2, CLOSE);
}

TEST(a_tcb_rotation_can_make_a_whole_turn)
{
    const char *turn = "*CONTROL_ROT_TCB { *CONTROL_TCB_ROT_KEY 0 0 0 0 0 0 0 0 0 0"
                       " *CONTROL_TCB_ROT_KEY 1000 0 0 1 6.2831853 0 0 0 0 0 }";
    assert_vec3_near(tip_at(turn, 0.25F), 2, -1, 3, CLOSE);
    assert_vec3_near(tip_at(turn, 0.5F), -1, -2, 3, CLOSE);
}

TEST(a_gap_between_samples_is_a_hold)
{
    const char *track = "*CONTROL_POS_TRACK { *CONTROL_POS_SAMPLE 0 0 0 0 *CONTROL_POS_SAMPLE 100 1 0 0"
                        " *CONTROL_POS_SAMPLE 1000 5 0 0 }";
    assert_near(tip_at(track, 0.05F).x, 1.5, CLOSE);
    assert_near(tip_at(track, 0.9F).x, 2, CLOSE);
    assert_near(tip_at(track, 0.95F).x, 4, CLOSE);
}

TEST(keys_outside_the_scene_still_shape_the_clip)
{
    const char *track = "*CONTROL_POS_LINEAR { *CONTROL_POS_KEY -1000 0 0 0 *CONTROL_POS_KEY 3000 4 0 0 }";
    assert_near(tip_at(track, 0).x, 2, CLOSE);
    assert_near(tip_at(track, 9).x, 4, CLOSE);
}

/* The position runs 0, 1, 0 with keys a second apart, and the middle key has these settings. */
static float tcb_position(const char *settings, float time_s)
{
    sample track = {0};
    sample_printf(&track,
                  "*CONTROL_POS_TCB { *CONTROL_TCB_POS_KEY 0 0 0 0 1 0 0 0 0 *CONTROL_TCB_POS_KEY 1000 1 0 0 %s"
                  " *CONTROL_TCB_POS_KEY 2000 0 0 0 1 0 0 0 0 }",
                  settings);
    return tip_at(track.bytes, time_s).x - 1;
}

/* Halfway along, a Hermite curve is (leaving - arriving) / 8 off the straight line. */
TEST(tcb_settings_shape_the_curve)
{
    assert_near(tcb_position("0 0 0 0 0", 0.5F), 0.5, CLOSE);
    assert_near(tcb_position("0 0 1 0 0", 0.5F), 0.375, CLOSE);
    assert_near(tcb_position("0 0 1 0 0", 1.5F), 0.625, CLOSE);
    assert_near(tcb_position("0.5 0 1 0 0", 1.5F), 0.5625, CLOSE);
    assert_near(tcb_position("0 -1 0 0 0", 1.5F), 0.375, CLOSE);
    assert_near(tcb_position("0 0 0 1 0", 0.5F), 0.84375, CLOSE);
    assert_near(tcb_position("0 0 0 0 1", 1.5F), 0.84375, CLOSE);
}

TEST(tcb_keeps_a_steady_speed_over_uneven_keys)
{
    const char *track = "*CONTROL_POS_TCB { *CONTROL_TCB_POS_KEY 0 0 0 0 *CONTROL_TCB_POS_KEY 500 0.5 0 0"
                        " *CONTROL_TCB_POS_KEY 2000 2 0 0 }";
    assert_near(tip_at(track, 0.25F).x, 1.25, CLOSE);
    assert_near(tip_at(track, 1).x, 2, CLOSE);
}

static float bezier_position(uint32_t first_flags, uint32_t second_flags, float time_s)
{
    sample track = {0};
    sample_printf(&track,
                  "*CONTROL_POS_BEZIER { *CONTROL_BEZIER_POS_KEY 0 0 0 0 9 9 9 0.004 0 0 %u"
                  " *CONTROL_BEZIER_POS_KEY 1000 1 0 0 0.002 0 0 9 9 9 %u }",
                  first_flags, second_flags);
    return tip_at(track.bytes, time_s).x - 1;
}

TEST(bezier_tangents_are_per_tick_and_flags_make_lines_and_steps)
{
    assert_near(bezier_position(0, 0, 0.5F), 1.25, CLOSE);
    assert_near(bezier_position(1 << 10, 1 << 7, 0.25F), 0.25, CLOSE);
    assert_near(bezier_position(2 << 10, 0, 0.999F), 0, CLOSE);
    assert_near(bezier_position(0, 2 << 7, 1), 1, CLOSE);
}

TEST(a_scale_key_has_an_axis)
{
    const char *turned = "*CONTROL_SCALE_TRACK { *CONTROL_SCALE_SAMPLE 0 2 1 1 0 0 1 1.5708 }";
    assert_vec3_near(tip_at(turned, 0), 1, 4, 3, CLOSE);
    assert_int_equal(joint_count_of("", turned), 2);
}

TEST(a_scale_that_shears_gets_a_helper)
{
    const char *slanted = "*CONTROL_POS_LINEAR { *CONTROL_POS_KEY 0 0 0 10 }"
                          "*CONTROL_ROT_LINEAR { *CONTROL_ROT_KEY 0 0 0 0 0 *CONTROL_ROT_KEY 2000 0 0 1 3.14159 }"
                          "*CONTROL_SCALE_LINEAR { *CONTROL_SCALE_KEY 0 1 1 1 0 0 1 0.785398"
                          " *CONTROL_SCALE_KEY 2000 5 1 1 0 0 1 0.785398 }";
    /* The stretch is along (1, -1, 0), three times at one second. Then comes a quarter turn clockwise. */
    assert_vec3_near(tip_at(slanted, 1), 3, 0, 13, CLOSE);
    assert_int_equal(joint_count_of("", slanted), 3);
}

TEST(a_matrix_gets_a_helper_only_if_it_shears_beyond_its_rounding)
{
    assert_int_equal(joint_count_of("*TM_ROW0 0.0866 0.0500 0 *TM_ROW1 -0.0501 0.0866 0 *TM_ROW2 0 0 0.1", ""), 2);
    trp_asset *asset = import_rig("*TM_ROW1 0.5 1 0 *TM_ROW2 0.25 -1 2", "", "1 2 3");
    assert_int_equal(trp_asset_get_info(asset)->joint_count, 3);
    const trp_mat34 world = joint_matrix_at(asset, TRP_NONE, 0, "tip");
    assert_vec3_near(trp_mat34_point(&world, (trp_vec3){1, 1, 1}), 2.75, 2, 5, 1e-4);
    trp_asset_destroy(asset);
}

/* The exporter writes diag(-1, 1, 1) as half a turn about X, and leaves out the sign that goes with it. */
TEST(samples_keep_a_mirrored_node_mirrored)
{
#define HALF_TURN "*CONTROL_ROT_TRACK { *CONTROL_ROT_SAMPLE 0 1 0 0 3.14159 }"
    const char *const tracks[] = {HALF_TURN,
                                  HALF_TURN "*CONTROL_SCALE_TRACK { *CONTROL_SCALE_SAMPLE 0 1 1 1 0 0 0 0 }"};
    for (size_t i = 0; i < TRP_COUNT_OF(tracks); i++) {
        trp_asset *asset = import_rig("*TM_ROW0 -1 0 0", tracks[i], "1 2 3");
        assert_vec3_near(joint_position_at(asset, 0, 0, "tip"), 1, 2, 3, CLOSE);
        trp_asset_destroy(asset);
    }
}

TEST(inheritance_locks_on_keyed_nodes_are_reported)
{
    trp_asset *asset = import_rig("*INHERIT_ROT 0 0 1", "*CONTROL_ROT_LINEAR" KEYS, "1 2 3");
    assert_true(has_warning(asset, "inheritance locks of 'tip'"));
    trp_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sampled_and_tcb_rotations_are_clockwise_deltas),
        cmocka_unit_test(linear_and_bezier_rotations_are_absolute),
        cmocka_unit_test(a_tcb_rotation_can_make_a_whole_turn),
        cmocka_unit_test(a_gap_between_samples_is_a_hold),
        cmocka_unit_test(keys_outside_the_scene_still_shape_the_clip),
        cmocka_unit_test(tcb_settings_shape_the_curve),
        cmocka_unit_test(tcb_keeps_a_steady_speed_over_uneven_keys),
        cmocka_unit_test(bezier_tangents_are_per_tick_and_flags_make_lines_and_steps),
        cmocka_unit_test(a_scale_key_has_an_axis),
        cmocka_unit_test(a_scale_that_shears_gets_a_helper),
        cmocka_unit_test(a_matrix_gets_a_helper_only_if_it_shears_beyond_its_rounding),
        cmocka_unit_test(samples_keep_a_mirrored_node_mirrored),
        cmocka_unit_test(inheritance_locks_on_keyed_nodes_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
