#include <stdio.h>

#include <troupe/import.h>

#include "support/test.h"
#include "tool/run_tool.h"
#include "viewer/file_watch.h"
#include "viewer/settings.h"

#define JOINT(name, below) "JOINT " name " { OFFSET 0 1 0 CHANNELS 0 " below " } "

static trp_asset *skeleton_of(const char *joints)
{
    char text[1024];
    const int size = snprintf(text, sizeof text,
                              "HIERARCHY ROOT hips { OFFSET 0 0 0 CHANNELS 1 Zrotation %s }\n"
                              "MOTION\nFrames: 2\nFrame Time: 1\n0\n45\n",
                              joints);
    trp_asset *asset = NULL;
    assert_ok(trp_import_memory("take.bvh", text, (size_t)size, NULL, &asset, ERR));
    return asset;
}

static bool is_masked(const file_settings *file, uint32_t layer, const char *joint)
{
    return file->layers[layer].masked[trp_asset_find_joint(file->asset, joint)];
}

TEST(every_joint_is_followed_by_all_below_it)
{
    trp_asset *asset = NULL;
    assert_ok(trp_import(MANNEQUIN_PATH, TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_ANIMATION_ONLY), &asset, ERR));
    file_settings file;
    assert_ok(settings_create(&file, "art/hero.glb", asset, ERR));
    assert_string_equal(file.name, "hero.glb");
    assert_int_equal(file.row_count, trp_asset_get_info(asset)->joint_count);
    for (uint32_t above = 0; above < file.row_count; above++) {
        for (uint32_t row = 0; row < file.row_count; row++) {
            uint32_t joint = file.rows[row].joint, levels = 0;
            for (; joint != TRP_NONE && joint != file.rows[above].joint; levels++)
                joint = trp_asset_joint(asset, joint)->authored_parent;
            assert_int_equal(joint != TRP_NONE, row >= above && row <= above + file.rows[above].rows_below);
            assert_true(joint == TRP_NONE || file.rows[row].depth == file.rows[above].depth + levels);
        }
    }
    settings_destroy(&file);
    trp_asset_destroy(asset);
}

TEST(a_mask_follows_its_joints_into_a_changed_file)
{
    trp_asset *first = skeleton_of(JOINT("spine", JOINT("head", "")) JOINT("leg", ""));
    trp_asset *second = skeleton_of(JOINT("leg", JOINT("foot", "")) JOINT("spine", JOINT("neck", JOINT("head", ""))));
    file_settings before, after;
    assert_ok(settings_create(&before, "take.bvh", first, ERR));
    assert_ok(settings_create(&after, "take.bvh", second, ERR));
    settings_add_layer(&before);
    settings_add_layer(&before);
    before.layers[2].clip = 0;
    before.layers[2].weight = 0.5F;
    assert_string_equal(trp_asset_joint(first, before.rows[1].joint)->name, "spine");
    settings_mask_rows(&before, 2, 1, before.rows[1].rows_below + 1, true);
    settings_remove_layer(&before, 1);

    settings_inherit(&after, &before);
    assert_int_equal(after.layer_count, 2);
    assert_int_equal(after.layers[1].clip, 0);
    assert_near(after.layers[1].weight, 0.5, 0);
    assert_int_equal(after.layers[0].masked_count, 0);
    assert_int_equal(after.layers[1].masked_count, 3);
    assert_true(is_masked(&after, 1, "spine") && is_masked(&after, 1, "neck") && is_masked(&after, 1, "head"));
    settings_destroy(&before);
    settings_destroy(&after);
    trp_asset_destroy(first);
    trp_asset_destroy(second);
}

TEST(a_file_that_gains_its_first_clip_plays_it)
{
    static const char still[] = "HIERARCHY ROOT hips { OFFSET 0 0 0 CHANNELS 1 Zrotation End Site { OFFSET 0 1 0 } }\n"
                                "MOTION\nFrames: 0\nFrame Time: 1\n";
    trp_asset *first = NULL, *second = skeleton_of(JOINT("spine", ""));
    assert_ok(trp_import_memory("take.bvh", still, strlen(still), NULL, &first, ERR));
    assert_int_equal(count_clips(first), 0);
    file_settings before, after, later;
    assert_ok(settings_create(&before, "take.bvh", first, ERR));
    assert_ok(settings_create(&after, "take.bvh", second, ERR));
    assert_ok(settings_create(&later, "take.bvh", second, ERR));
    after.layers[0].clip = later.layers[0].clip = 0; /* as a scene starts */
    settings_inherit(&after, &before);
    assert_int_equal(after.layers[0].clip, 0);

    after.layers[0].clip = TRP_NONE; /* the user's own choice, which stays */
    settings_inherit(&later, &after);
    assert_int_equal(later.layers[0].clip, TRP_NONE);
    settings_destroy(&before);
    settings_destroy(&after);
    settings_destroy(&later);
    trp_asset_destroy(first);
    trp_asset_destroy(second);
}

TEST(a_change_counts_once_it_has_stopped)
{
    file_watch files = {0};
    remove("watched.txt");
    file_watch_add(&files, "watched.txt");
    assert_false(file_watch_has_settled_change(&files));
    write_text_file("watched.txt", "half");
    assert_false(file_watch_has_settled_change(&files));
    write_text_file("watched.txt", "half and half");
    assert_false(file_watch_has_settled_change(&files));
    assert_true(file_watch_has_settled_change(&files));
    file_watch_clear(&files);
    assert_false(file_watch_has_settled_change(&files));
}

TEST(a_missing_side_file_is_watched_for)
{
    static const char atlas[] =
        "{\"frames\": [{\"filename\": \"a\", \"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}}],"
        "\"meta\": {\"image\": \"side.png\"}}";
    file_watch files = {0};
    trp_asset *asset = NULL;
    remove("side.png");
    assert_fails(trp_import_memory("atlas.json", atlas, strlen(atlas),
                                   TRP_DESC(trp_import_desc, .side_file = file_watch_add, .side_file_user = &files),
                                   &asset, ERR),
                 TRP_ERR_IO, "side.png");
    write_text_file("side.png", "data");
    file_watch_has_settled_change(&files);
    assert_true(file_watch_has_settled_change(&files));
    file_watch_clear(&files);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_joint_is_followed_by_all_below_it),
        cmocka_unit_test(a_mask_follows_its_joints_into_a_changed_file),
        cmocka_unit_test(a_file_that_gains_its_first_clip_plays_it),
        cmocka_unit_test(a_change_counts_once_it_has_stopped),
        cmocka_unit_test(a_missing_side_file_is_watched_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
