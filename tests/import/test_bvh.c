#include "import/samples.h"
#include "support/counting_allocator.h"

#define SEED "bvh/arm.bvh"
#define CLOSE 2e-3

/* A root with these channels, and a tip one unit along X, Y and Z from it. */
static trp_vec3 tip_after(const char *channels, const char *frame)
{
    sample file = {0};
    sample_printf(&file,
                  "HIERARCHY ROOT a { OFFSET 10 20 30 CHANNELS %s End Site { OFFSET 1 2 3 } }\n"
                  "MOTION\nFrames: 1\nFrame Time: 0\n%s\n",
                  channels, frame);
    trp_asset *asset = import_sample(&file, NULL);
    const trp_vec3 tip = joint_position_at(asset, 0, 0, "a_end");
    trp_asset_destroy(asset);
    return tip;
}

TEST(rotations_compose_in_the_declared_order)
{
    assert_vec3_near(tip_after("3 Xrotation Yrotation Zrotation", "90 90 90"), 13, 18, 31, CLOSE);
    assert_vec3_near(tip_after("3 Xrotation Zrotation Yrotation", "90 90 90"), 8, 21, 33, CLOSE);
    assert_vec3_near(tip_after("3 Yrotation Xrotation Zrotation", "90 90 90"), 11, 17, 32, CLOSE);
    assert_vec3_near(tip_after("3 Yrotation Zrotation Xrotation", "90 90 90"), 12, 21, 27, CLOSE);
    assert_vec3_near(tip_after("3 Zrotation Xrotation Yrotation", "90 90 90"), 9, 23, 32, CLOSE);
    assert_vec3_near(tip_after("3 Zrotation Yrotation Xrotation", "90 90 90"), 13, 22, 29, CLOSE);
}

TEST(each_joint_has_its_own_order)
{
    trp_asset *asset = import_text("two.bvh", "HIERARCHY\nROOT a { CHANNELS 2 Xrotation Zrotation\n"
                                              "JOINT b { OFFSET 1 0 0 CHANNELS 2 Zrotation Xrotation\n"
                                              "End Site { OFFSET 0 0 1 } } }\n"
                                              "MOTION\nFrames: 1\nFrame Time: 1\n90 90 90 90\n");
    assert_vec3_near(joint_position_at(asset, 0, 0, "b"), 0, 0, 1, CLOSE);
    assert_vec3_near(joint_position_at(asset, 0, 0, "b_end"), 0, 0, 2, CLOSE);
    trp_asset_destroy(asset);
}

TEST(a_position_replaces_its_axis_of_the_offset)
{
    assert_vec3_near(tip_after("1 Yposition", "5"), 11, 7, 33, CLOSE);
    assert_vec3_near(tip_after("4 Zrotation Zposition Xposition Yposition", "90 3 1 2"), -1, 3, 6, CLOSE);
}

TEST(scale_channels_scale)
{
    assert_vec3_near(tip_after("2 zSCALE xscale", "2 3"), 13, 22, 36, CLOSE);
}

TEST(joints_and_end_sites_are_bones_that_get_drawn)
{
    sample file;
    load_seed(&file, SEED);
    trp_asset *asset = import_sample(&file, NULL);
    assert_int_equal(trp_asset_get_info(asset)->joint_count, 5);
    for (uint32_t i = 0; i < 5; i++)
        assert_int_equal(trp_asset_joint(asset, i)->kind, TRP_JOINT_BONE);
    assert_vec3_near(joint_position_at(asset, TRP_NONE, 0, "upper arm"), 0.5, 1.25, 0, 1e-6);
    assert_vec3_near(joint_position_at(asset, 0, 0.125F, "hips"), 0.25, 1.25, 0, CLOSE);
    assert_near(trp_asset_clip(asset, 0)->duration_s, 0.5, 1e-9);
    assert_int_equal(trp_asset_mesh(asset, 0)->flags, TRP_MESH_BONES);
    assert_int_equal(trp_asset_get_info(asset)->warning_count, 0);
    trp_asset_destroy(asset);
}

TEST(bad_input_names_its_cause)
{
    static const damage cases[] = {
        {"Frames: 3", "Frames: 4", TRP_ERR_TRUNCATED, "frame 4 of 4"},
        {"Frames: 3", "Frames: 4000000000", TRP_ERR_TRUNCATED, "no room for its 4000000000 frames"},
        {"Frames: 3", "Frames: -3", TRP_ERR_CORRUPT, "line 27: expected a whole number"},
        {"Frames: 3", "Frames: 2", TRP_OK, "what follows from line 31 is dropped"},
        {"Time: 0.25", "Time: 0", TRP_ERR_CORRUPT, "frame time"},
        {"Time: 0.25", "Time: 1e30", TRP_ERR_LIMIT, "max_clip_seconds"},
        {"10.5 ", "", TRP_ERR_CORRUPT, "line 30: it does not have one value for each of the 12 channels"},
        {"10.5 ", "10.5 7 ", TRP_ERR_CORRUPT, "line 30: it does not have one value"},
        {"10.5", "nan", TRP_ERR_CORRUPT, "line 30: expected a finite number, found 'nan'"},
        {"10.5", "-1.#IND00", TRP_ERR_CORRUPT, "found '-1.#IND00'"},
        {"10.5", "1e99", TRP_ERR_CORRUPT, "finite"},
        {"Xscale", "Wrotation", TRP_ERR_CORRUPT, "found 'Wrotation'"},
        {"CHANNELS 0", "CHANNELS 99", TRP_ERR_CORRUPT, "99 channels"},
        {"CHANNELS 0", "CHANNELS 0 CHANNELS 0", TRP_ERR_CORRUPT, "twice"},
        {"}\nMOTION", "MOTION", TRP_ERR_CORRUPT, "found 'MOTION'"}};
    assert_damage_reported(SEED, cases, TRP_COUNT_OF(cases));
    assert_limit_named(SEED, TRP_DESC(trp_import_limits, .max_joints = 4), "max_joints");
    assert_limit_named(SEED, TRP_DESC(trp_import_limits, .max_nesting = 3), "max_nesting");
}

static uint64_t bytes_to_import(uint32_t frame_count)
{
    sample file = {0};
    sample_printf(&file, "HIERARCHY ROOT a { CHANNELS 1 Zrotation End Site { OFFSET 1 0 0 } }\n");
    sample_printf(&file, "MOTION\nFrames: %u\nFrame Time: 0.01\n", frame_count);
    for (uint32_t i = 0; i < frame_count; i++)
        sample_printf(&file, "%u\n", i * i % 37);
    allocation_counts counts = {0};
    const trp_allocator allocator = counting_allocator(&counts);
    trp_asset_destroy(import_sample(&file, TRP_DESC(trp_import_desc, .allocator = &allocator)));
    return counts.bytes;
}

TEST(memory_grows_no_faster_than_the_clip)
{
    assert_in_range(bytes_to_import(9000), 1, 12 * bytes_to_import(900));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rotations_compose_in_the_declared_order),       cmocka_unit_test(each_joint_has_its_own_order),
        cmocka_unit_test(a_position_replaces_its_axis_of_the_offset),    cmocka_unit_test(scale_channels_scale),
        cmocka_unit_test(joints_and_end_sites_are_bones_that_get_drawn), cmocka_unit_test(bad_input_names_its_cause),
        cmocka_unit_test(memory_grows_no_faster_than_the_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
