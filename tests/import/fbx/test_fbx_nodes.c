/* The transform chain, inherit types, units and axes, and what is reported as left out. */
#include "scene_text.h"

#include <stdio.h>

/* Where a child at (1, 2, 3) lands under a bone with these properties. */
static trp_vec3 child_under(const char *properties)
{
    scene_text scene = {0};
    add_bone(&scene, "child", add_bone(&scene, "bone", ROOT, properties), P("Lcl Translation", 1, 2, 3));
    trp_asset *asset = import_scene(&scene);
    const trp_vec3 position = joint_position_at(asset, TRP_NONE, 0, "child");
    trp_asset_destroy(asset);
    return position;
}

static trp_vec3 turned(trp_vec3 v, char axis, float degrees)
{
    const trp_vec3 direction = {axis == 'X' ? 1.0F : 0.0F, axis == 'Y' ? 1.0F : 0.0F, axis == 'Z' ? 1.0F : 0.0F};
    return trp_quat_rotate(trp_quat_axis_angle(direction, degrees * (float)TRP_PI / 180), v);
}

TEST(every_rotation_order_turns_its_first_letter_first)
{
    static const char *const ORDERS[] = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX", "XYZ"};
    const float degrees[] = {20, 50, -70};
    for (uint32_t order = 0; order < TRP_COUNT_OF(ORDERS); order++) {
        char properties[256];
        snprintf(properties, sizeof properties,
                 P("Lcl Rotation", 20, 50, -70) "P: \"RotationOrder\",\"\",\"\",\"\",%u\n", order);
        trp_vec3 expected = {1, 2, 3};
        for (const char *axis = ORDERS[order]; *axis; axis++)
            expected = turned(expected, *axis, degrees[*axis - 'X']);
        assert_vec3_near(child_under(properties), expected.x, expected.y, expected.z, 1e-5);
    }
}

/* clang-format off */
#define WHOLE_CHAIN \
    P("Lcl Translation", 1, 0, 2) P("RotationOffset", 0, 3, 0) P("RotationPivot", 1, 1, 0) \
    P("PreRotation", 30, 0, 0) P("Lcl Rotation", 0, 40, 0) P("PostRotation", 0, 0, 50) \
    P("ScalingOffset", 0, 0, 1) P("ScalingPivot", 2, 0, 1) P("Lcl Scaling", 2, 0, -1)
/* clang-format on */

TEST(the_chain_applies_in_order_even_with_a_zero_scale)
{
    const trp_vec3 scaled = {(1 - 2) * 2 + 2, 0, (3 - 1) * -1 + 1 + 1};
    const trp_vec3 from_pivot = trp_vec3_sub(scaled, (trp_vec3){1, 1, 0});
    const trp_vec3 active = turned(turned(turned(from_pivot, 'Z', -50), 'Y', 40), 'X', 30);
    assert_vec3_near(child_under(WHOLE_CHAIN), active.x + 2, active.y + 4, active.z + 2, 1e-5);
    const trp_vec3 plain = turned(from_pivot, 'Y', 40);
    assert_vec3_near(child_under(WHOLE_CHAIN P("RotationActive", 0)), plain.x + 2, plain.y + 4, plain.z + 2, 1e-5);
}

/* A child at (1, 0, 0), turned 90 degrees about Z, with a tip one further along its own X. */
static uint32_t add_arm(scene_text *scene, const char *parent_properties, uint32_t inherit_type)
{
    char properties[256];
    snprintf(properties, sizeof properties,
             P("Lcl Translation", 1, 0, 0) P("Lcl Rotation", 0, 0, 90) "P: \"InheritType\",\"\",\"\",\"\",%u\n",
             inherit_type);
    const uint32_t parent = add_bone(scene, "parent", ROOT, parent_properties);
    add_bone(scene, "tip", add_bone(scene, "child", parent, properties), P("Lcl Translation", 1, 0, 0));
    return parent;
}

static void check_arm(const char *parent_properties, uint32_t inherit_type, float tip_x, float tip_y, uint32_t helpers)
{
    scene_text scene = {0};
    add_arm(&scene, parent_properties, inherit_type);
    trp_asset *asset = import_scene(&scene);
    assert_vec3_near(joint_position_at(asset, TRP_NONE, 0, "tip"), tip_x, tip_y, 0, 1e-5);
    assert_int_equal(trp_asset_get_info(asset)->joint_count, 3 + helpers);
    assert_int_equal(trp_asset_joint(asset, trp_asset_find_joint(asset, "child"))->authored_parent,
                     trp_asset_find_joint(asset, "parent"));
    trp_asset_destroy(asset);
}

TEST(inherit_types_differ_under_an_uneven_scale)
{
    check_arm(P("Lcl Scaling", 2, 3, 1), 0, 2, 2, 1);
    check_arm(P("Lcl Scaling", 2, 3, 1), 1, 2, 3, 0);
    check_arm(P("Lcl Scaling", 2, 3, 1), 2, 2, 1, 1);
    check_arm(P("Lcl Scaling", 0, 0, 0), 2, 0, 1, 1);
}

TEST(an_even_and_steady_scale_needs_no_helper)
{
    check_arm("", 0, 1, 1, 0);
    check_arm("", 2, 1, 1, 0);
    check_arm(P("Lcl Scaling", 2, 2, 2), 0, 2, 2, 0);
    check_arm(P("Lcl Scaling", 2, 2, 2), 2, 2, 1, 0);
}

TEST(a_compensated_child_follows_an_animated_scale_through_zero)
{
    scene_text scene = {0};
    const uint32_t parent = add_arm(&scene, "", 2);
    animate(&scene, add_clip(&scene, "clip", 0, 1), parent, "Lcl Scaling", "X",
            KEYS({0, -1, .flags = LINEAR}, {1, 1, .flags = LINEAR}), "");
    trp_asset *asset = import_scene(&scene);
    assert_vec3_near(joint_position_at(asset, 0, 0.5F, "tip"), 0, 1, 0, 1e-4);
    assert_vec3_near(joint_position_at(asset, 0, 0.75F, "tip"), 0.5, 1, 0, 1e-4);
    trp_asset_destroy(asset);
}

TEST(units_and_axes_are_converted)
{
    scene_text scene = {.settings = P("UnitScaleFactor", 2.54) P("UpAxis", 2) P("FrontAxis", 1) P("FrontAxisSign", -1)};
    add_bone(&scene, "bone", ROOT, P("Lcl Translation", 100, 200, 300));
    trp_asset *asset = import_scene(&scene);
    assert_vec3_near(joint_position_at(asset, TRP_NONE, 0, "bone"), 2.54, 7.62, -5.08, 1e-5);
    trp_asset_destroy(asset);
}

TEST(only_skeleton_nodes_are_bones)
{
    static const struct {
        const char *subtype;
        trp_joint_kind kind;
    } KINDS[] = {{"LimbNode", TRP_JOINT_BONE}, {"Limb", TRP_JOINT_BONE},       {"Root", TRP_JOINT_BONE},
                 {"Null", TRP_JOINT_NODE},     {"FKEffector", TRP_JOINT_NODE}, {"Camera", TRP_JOINT_CAMERA},
                 {"Light", TRP_JOINT_LIGHT}};
    scene_text scene = {0};
    for (size_t i = 0; i < TRP_COUNT_OF(KINDS); i++)
        add_object(&scene, "Model", KINDS[i].subtype, KINDS[i].subtype, ROOT, "");
    const uint32_t light = scene.last_id;
    add_connection(&scene, add_object(&scene, "Model", "a::&quot;b", "Null", ROOT, ""), light, "LookAtProperty");
    trp_asset *asset = import_scene(&scene);
    for (size_t i = 0; i < TRP_COUNT_OF(KINDS); i++)
        assert_int_equal(trp_asset_joint(asset, trp_asset_find_joint(asset, KINDS[i].subtype))->kind, KINDS[i].kind);
    assert_int_equal(trp_asset_joint(asset, trp_asset_find_joint(asset, "a::\"b"))->kind, TRP_JOINT_TARGET);
    assert_int_equal(trp_asset_get_info(asset)->warning_count, 1); /* of the lens */
    trp_asset_destroy(asset);
}

TEST(what_is_left_out_is_reported)
{
    scene_text scene = {0};
    const uint32_t bone =
        add_bone(&scene, "elbow", ROOT, P("RotationActive", 1) P("RotationMaxZ", 1) P("QuaternionInterpolate", 1));
    add_object(&scene, "Constraint", "aim", "Aim", ROOT, "");
    add_object(&scene, "Deformer", "cloth", "VertexCacheDeformer", ROOT, "");
    add_object(&scene, "Model", "dome", "NurbsSurface", ROOT, "");
    const uint32_t layer = add_clip(&scene, "clip", 0, 1);
    const test_key keys[] = {{0, 0, .flags = LINEAR}, {1, 1, .flags = LINEAR}};
    animate(&scene, layer, bone, "Visibility", "Visibility", keys, 2, "");
    animate(&scene, layer, bone, "Lcl Rotation", "Z", keys, 2, "");
    trp_asset *asset = import_scene(&scene);
    const char *const expected[] = {"constraints", "vertex caches", "NURBS", "'Visibility'", "limits", "quaternion"};
    for (size_t i = 0; i < TRP_COUNT_OF(expected); i++)
        require(has_warning(asset, expected[i]), "no warning mentions %s", expected[i]);
    trp_asset_destroy(asset);
}

/* A clip file must put the character's tip where it has its own. */
static void check_clip_file(scene_text *character, scene_text *clip)
{
    trp_asset *alone = import_scene(clip);
    const char *text = finish_scene(character), *clip_path = "wave.fbx";
    const memory_file files[] = {{clip_path, clip->whole, strlen(clip->whole)}, {0}};
    const trp_file_reader reader = memory_file_reader(files);
    trp_asset *bound = import_bytes("hero.fbx", text, strlen(text),
                                    TRP_DESC(trp_import_desc, .file_reader = &reader, .max_error_m = 1e-5F,
                                             .clip_file_count = 1, .clip_files = &clip_path));
    assert_false(has_warning(bound, "bind to nothing"));
    for (uint32_t frame = 0; frame <= 10; frame++) {
        const float time_s = (float)frame / 10;
        const trp_vec3 tip = joint_position_at(alone, 0, time_s, "tip");
        assert_vec3_near(joint_position_at(bound, trp_asset_find_clip(bound, "wave"), time_s, "tip"), tip.x, tip.y,
                         tip.z, 1e-3);
    }
    trp_asset_destroy(alone);
    trp_asset_destroy(bound);
}

static void check_swing(const char *character_properties, const char *clip_properties, bool stretches)
{
    scene_text character = {0}, clip = {0};
    add_arm(&character, character_properties, 2);
    const uint32_t parent = add_arm(&clip, clip_properties, 2), layer = add_clip(&clip, "Take 001", 0, 1);
    animate(&clip, layer, parent, "Lcl Rotation", "Y", KEYS({0, 0, .flags = LINEAR}, {1, 80, .flags = LINEAR}), "");
    if (stretches)
        animate(&clip, layer, parent, "Lcl Scaling", "X", KEYS({0, 1, .flags = LINEAR}, {1, 2, .flags = LINEAR}), "");
    check_clip_file(&character, &clip);
}

TEST(a_clip_file_binds_whatever_pivots_or_helpers_either_file_has)
{
    const char *pivots = P("RotationPivot", 1, 2, 0) P("ScalingPivot", 0, 1, 0);
    check_swing(pivots, "", false);
    check_swing("", pivots, false);
    check_swing("", pivots, true);
    check_swing(P("Lcl Scaling", 1, 2, 1), "", false);
}

TEST(a_bone_that_a_clip_file_holds_still_keeps_that_pose)
{
    scene_text character = {0}, clip = {0};
    add_arm(&character, "", 1);
    const uint32_t parent = add_bone(&clip, "parent", ROOT, "");
    add_bone(&clip, "tip", add_bone(&clip, "child", parent, P("Lcl Translation", 1, 0, 0) P("Lcl Rotation", 0, 0, 30)),
             P("Lcl Translation", 1, 0, 0));
    animate(&clip, add_clip(&clip, "Take 001", 0, 1), parent, "Lcl Rotation", "Y",
            KEYS({0, 0, .flags = LINEAR}, {1, 80, .flags = LINEAR}), "");
    check_clip_file(&character, &clip);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rotation_order_turns_its_first_letter_first),
        cmocka_unit_test(the_chain_applies_in_order_even_with_a_zero_scale),
        cmocka_unit_test(inherit_types_differ_under_an_uneven_scale),
        cmocka_unit_test(an_even_and_steady_scale_needs_no_helper),
        cmocka_unit_test(a_compensated_child_follows_an_animated_scale_through_zero),
        cmocka_unit_test(units_and_axes_are_converted),
        cmocka_unit_test(only_skeleton_nodes_are_bones),
        cmocka_unit_test(what_is_left_out_is_reported),
        cmocka_unit_test(a_clip_file_binds_whatever_pivots_or_helpers_either_file_has),
        cmocka_unit_test(a_bone_that_a_clip_file_holds_still_keeps_that_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
