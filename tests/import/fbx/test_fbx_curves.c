/* Keys, tangents, extrapolation and layers. */
#include "scene_text.h"

#define CYCLE(side, type, count) side "-Extrapolation: {\nType: " #type "\nRepetition: " #count "\n}\n"

/* A bone whose X follows the curve from 0 to 4 seconds. */
static trp_asset *import_slider(const test_key *keys, size_t key_count, const char *more)
{
    scene_text scene = {0};
    const uint32_t bone = add_bone(&scene, "bone", ROOT, "");
    animate(&scene, add_clip(&scene, "clip", 0, 4), bone, "Lcl Translation", "X", keys, key_count, more);
    return import_scene(&scene);
}

typedef struct point {
    float time_s, value;
} point;

#define POINTS(...) (const point[]){__VA_ARGS__}, sizeof((const point[]){__VA_ARGS__}) / sizeof(point)

static void check_curve(const test_key *keys, size_t key_count, const char *more, const point *points, size_t count)
{
    trp_asset *asset = import_slider(keys, key_count, more);
    for (size_t i = 0; i < count; i++) {
        const float x = joint_position_at(asset, 0, points[i].time_s, "bone").x;
        require(fabsf(x - points[i].value) < 2e-4F, "at %g s it is %g, not %g", points[i].time_s, x, points[i].value);
    }
    trp_asset_destroy(asset);
}

/* A tip one metre along X from a bone that turns about Z. */
static trp_asset *import_spinner(const test_key *keys, size_t key_count)
{
    scene_text scene = {0};
    const uint32_t bone = add_bone(&scene, "bone", ROOT, "");
    add_bone(&scene, "tip", bone, P("Lcl Translation", 1, 0, 0));
    animate(&scene, add_clip(&scene, "clip", 0, 1), bone, "Lcl Rotation", "Z", keys, key_count, "");
    return import_scene(&scene);
}

TEST(a_full_turn_is_half_done_halfway)
{
    const double durations[] = {1, 0.1};
    for (size_t i = 0; i < TRP_COUNT_OF(durations); i++) {
        trp_asset *asset = import_spinner(KEYS({0, 0, .flags = LINEAR}, {durations[i], 360, .flags = LINEAR}));
        assert_vec3_near(joint_position_at(asset, 0, (float)durations[i] / 4, "tip"), 0, 1, 0, 1e-3);
        assert_vec3_near(joint_position_at(asset, 0, (float)durations[i] / 2, "tip"), -1, 0, 0, 1e-3);
        trp_asset_destroy(asset);
    }
}

TEST(a_baked_angle_that_wraps_round_does_not_spin)
{
    trp_asset *asset = import_spinner(KEYS({0, 150, .flags = LINEAR}, {0.1, 170, .flags = LINEAR},
                                           {0.2, -170, .flags = LINEAR}, {0.3, -150, .flags = LINEAR}));
    assert_vec3_near(joint_position_at(asset, 0, 0.15F, "tip"), -1, 0, 0, 1e-3);
    trp_asset_destroy(asset);
}

TEST(steps_are_sharp_on_and_between_frames)
{
    check_curve(KEYS({0, 1, .flags = STEP}, {1, 2, .flags = STEP}, {1.55, 3, .flags = STEP_TO_NEXT},
                     {2, 4, .flags = STEP_TO_NEXT}, {3, 5, .flags = STEP}),
                "", POINTS({0.999F, 1}, {1, 2}, {1.549F, 2}, {1.551F, 4}, {2, 4}, {2.001F, 5}));
}

TEST(corners_and_peaks_between_frames_are_kept)
{
    check_curve(KEYS({0, 0, .flags = LINEAR}, {0.25, 1, .flags = LINEAR}, {1.25, 0, .flags = LINEAR}), "",
                POINTS({0.25F, 1}, {0.75F, 0.5F}));
    check_curve(KEYS({0, 0, .flags = USER}, {1, 0, .flags = USER}, {1.05, 1, .flags = USER}, {1.1, 0, .flags = USER}),
                "", POINTS({1.05F, 1}));
}

TEST(a_smooth_key_between_frames_costs_nothing)
{
    trp_asset *asset =
        import_slider(KEYS({0, 0, .flags = AUTOMATIC}, {1.37, 2, .flags = AUTOMATIC}, {4, 3, .flags = AUTOMATIC}), "");
    assert_int_equal(trp_asset_clip(asset, 0)->key_count, 41);
    trp_asset_destroy(asset);
}

TEST(stored_slopes_and_weights_shape_a_span)
{
    /* Halfway along, a Hermite span is the mean of its values plus (slope out - slope in) * length / 8. */
    check_curve(KEYS({0, 0, USER, .data = {3, -1}}, {2, 1, .flags = USER}), "", POINTS({1, 1.5F}));
    /* With weights 0.8 and 0.4, the parameter's midpoint is at 0.65 of the time: (0 + 3 * 1.6 + 3 * 1 + 1) / 8. */
    check_curve(KEYS({0, 0, USER | WEIGHTED, {1, 0}, {0.8F, 0.4F}}, {2, 1, .flags = USER}), "", POINTS({1.3F, 1.1F}));
}

TEST(automatic_slopes_follow_their_flags)
{
    /* The chords are 2 and 0.5, and the chord from end to end is 1. */
    const uint32_t spline = AUTOMATIC | TIME_INDEPENDENT, flat = spline | NO_OVERSHOOT;
    check_curve(KEYS({0, 0, .flags = spline}, {1, 2, .flags = spline}, {3, 3, .flags = spline}), "",
                POINTS({0.5F, 1 + (2 - 1) / 8.0F}));
    check_curve(KEYS({0, 0, .flags = AUTOMATIC}, {1, 2, .flags = AUTOMATIC}, {3, 3, .flags = AUTOMATIC}), "",
                POINTS({0.5F, 1 + (2 - 1.25F) / 8}));
    check_curve(KEYS({0, 0, .flags = flat}, {1, 2, .flags = flat}, {3, 3, .flags = flat}), "",
                POINTS({0.5F, 1 + (0 - 1) / 8.0F}));
    check_curve(KEYS({0, 0, .flags = flat}, {1, 2, .flags = flat}, {3, 1, .flags = flat}), "",
                POINTS({0.5F, 1}, {2, 1.5F}));
    check_curve(KEYS({0, 0, .flags = TCB}, {1, 2, TCB, .data = {0.5F, 0, 1}}, {3, 3, .flags = TCB}), "",
                POINTS({0.5F, 1 + (2 - 1) / 8.0F}));
}

TEST(curves_go_on_past_their_keys)
{
    const test_key ramp[] = {{1, 0, .flags = LINEAR}, {2, 1, .flags = LINEAR}};
    check_curve(ramp, 2, "", POINTS({0, 0}, {4, 1}));
    check_curve(ramp, 2, CYCLE("Pre", K, -1) CYCLE("Post", K, -1), POINTS({0, -1}, {4, 3}));
    check_curve(ramp, 2, CYCLE("Pre", R, -1) CYCLE("Post", R, -1),
                POINTS({0.3F, 0.3F}, {0.99F, 0.99F}, {2, 1}, {2.01F, 0.01F}, {2.99F, 0.99F}, {3.01F, 0.01F}));
    check_curve(ramp, 2, CYCLE("Pre", M, -1) CYCLE("Post", M, -1), POINTS({0.3F, 0.7F}, {2.3F, 0.7F}, {3.3F, 0.3F}));
    check_curve(ramp, 2, CYCLE("Pre", A, -1) CYCLE("Post", 65, 1), POINTS({0.3F, -0.7F}, {2.3F, 1.3F}, {3.5F, 2}));
}

TEST(each_stack_is_a_clip_from_its_own_start)
{
    scene_text scene = {0};
    const uint32_t bone = add_bone(&scene, "bone", ROOT, P("Lcl Translation", 0, 7, 0));
    const test_key keys[] = {{-1, 0, .flags = LINEAR}, {3, 4, .flags = LINEAR}};
    animate(&scene, add_clip(&scene, "late", 2, 2.55), bone, "Lcl Translation", "X", keys, 2, "");
    animate(&scene, add_clip(&scene, "unranged", 0, 0), bone, "Lcl Translation", "Z", keys, 2, "");
    trp_asset *asset = import_scene(&scene);
    assert_near(trp_asset_clip(asset, trp_asset_find_clip(asset, "late"))->duration_s, 0.55, 1e-6);
    assert_vec3_near(joint_position_at(asset, 0, 0.55F, "bone"), 3.55, 7, 0, 1e-4);
    assert_near(trp_asset_clip(asset, 1)->duration_s, 4, 1e-6);
    assert_vec3_near(joint_position_at(asset, 1, 1, "bone"), 0, 7, 1, 1e-4);
    trp_asset_destroy(asset);
}

TEST(newer_headers_count_time_in_other_ticks)
{
    scene_text scene = {.header = "FBXHeaderVersion: 1004\nOtherFlags: {\nTCDefinition: 0\n}\n"};
    add_bone(&scene, "bone", ROOT, "");
    add_clip(&scene, "clip", 0, 141120000 / 46186158000.0);
    trp_asset *asset = import_scene(&scene);
    assert_near(trp_asset_clip(asset, 0)->duration_s, 1, 1e-6);
    trp_asset_destroy(asset);
}

/* Where a tip at (1, 0, 0) lands when the base layer sets one component and a second layer another. */
static trp_vec3 layered_tip(const char *layer, const char *property, const char *base_component, double base_value,
                            const char *component, double value)
{
    scene_text scene = {0};
    const uint32_t bone = add_bone(&scene, "bone", ROOT, "");
    add_bone(&scene, "tip", bone, P("Lcl Translation", 1, 0, 0));
    animate(&scene, add_clip(&scene, "clip", 0, 1), bone, property, base_component,
            KEYS({0, base_value, .flags = LINEAR}), "");
    animate(&scene, add_layer(&scene, layer), bone, property, component, KEYS({0, value, .flags = LINEAR}), "");
    trp_asset *asset = import_scene(&scene);
    const trp_vec3 tip = joint_position_at(asset, 0, 0.5F, "tip");
    trp_asset_destroy(asset);
    return tip;
}

TEST(layers_blend_by_their_modes)
{
    const char *move = "Lcl Translation", *turn = "Lcl Rotation", *scale = "Lcl Scaling";
    assert_near(layered_tip(P("Weight", 50), move, "Y", 2, "Y", 6).y, 5, 1e-4);
    assert_near(layered_tip(P("Weight", 50) P("BlendMode", 1), move, "Y", 2, "Y", 6).y, 6, 1e-4);
    assert_near(layered_tip(P("Weight", 50) P("BlendMode", 2), move, "Y", 2, "Y", 6).y, 4, 1e-4);
    assert_near(layered_tip(P("Mute", 1), move, "Y", 2, "Y", 6).y, 2, 1e-4);
    assert_near(layered_tip(P("Weight", 50), scale, "X", 3, "X", 4).x, 6, 1e-4);
    assert_near(layered_tip(P("Weight", 50) P("ScaleAccumulationMode", 1), scale, "X", 3, "X", 4).x, 5, 1e-4);

    /* As quaternions the layer's Z acts first; as plain angles, Z acts last. The first ends in gimbal lock. */
    assert_vec3_near(layered_tip("", turn, "X", 90, "Z", 90), 0, 0, 1, 1e-4);
    assert_vec3_near(layered_tip(P("RotationAccumulationMode", 1), turn, "X", 90, "Z", 90), 0, 1, 0, 1e-4);
    assert_vec3_near(layered_tip(P("Weight", 50), turn, "X", 0, "Z", 180), 0, 1, 0, 1e-4);
}

TEST(a_layers_weight_can_be_animated)
{
    scene_text scene = {0};
    const uint32_t bone = add_bone(&scene, "bone", ROOT, "");
    add_clip(&scene, "clip", 0, 1);
    const uint32_t layer = add_layer(&scene, "");
    animate(&scene, layer, bone, "Lcl Translation", "X", KEYS({0, 2, .flags = LINEAR}), "");
    animate(&scene, layer, layer, "Weight", "Weight", KEYS({0, 0, .flags = LINEAR}, {1, 200, .flags = LINEAR}), "");
    trp_asset *asset = import_scene(&scene);
    assert_near(joint_position_at(asset, 0, 0.2F, "bone").x, 0.8, 1e-4);
    assert_near(joint_position_at(asset, 0, 0.9F, "bone").x, 2, 1e-4);
    trp_asset_destroy(asset);
}

TEST(a_custom_property_becomes_a_curve)
{
    scene_text scene = {0};
    const uint32_t bone = add_bone(&scene, "bone", ROOT, "P: \"grip\", \"Number\", \"\", \"A+U\",0\n" P("Show", 1));
    const uint32_t layer = add_clip(&scene, "clip", 1, 2);
    animate(&scene, layer, bone, "grip", "grip", KEYS({1, 3, .flags = STEP}, {1.5, 5, .flags = STEP}), "");
    animate(&scene, layer, bone, "Show", "Show", KEYS({1, 0, .flags = STEP}, {1.5, 1, .flags = STEP}), "");
    trp_asset *asset = import_scene(&scene);
    const trp_clip_info *clip = trp_asset_clip(asset, 0);
    assert_true(clip->curve_count == 1 && clip->curves->key_count == 4);
    assert_string_equal(clip->curves->name, "grip");
    assert_true(clip->curves->keys[1].value == 3 && clip->curves->keys[2].value == 5);
    assert_near(clip->curves->keys[2].time_s, 0.5, 1e-3);
    trp_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_turn_is_half_done_halfway),
        cmocka_unit_test(a_baked_angle_that_wraps_round_does_not_spin),
        cmocka_unit_test(steps_are_sharp_on_and_between_frames),
        cmocka_unit_test(corners_and_peaks_between_frames_are_kept),
        cmocka_unit_test(a_smooth_key_between_frames_costs_nothing),
        cmocka_unit_test(stored_slopes_and_weights_shape_a_span),
        cmocka_unit_test(automatic_slopes_follow_their_flags),
        cmocka_unit_test(curves_go_on_past_their_keys),
        cmocka_unit_test(each_stack_is_a_clip_from_its_own_start),
        cmocka_unit_test(newer_headers_count_time_in_other_ticks),
        cmocka_unit_test(layers_blend_by_their_modes),
        cmocka_unit_test(a_layers_weight_can_be_animated),
        cmocka_unit_test(a_custom_property_becomes_a_curve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
