/* Edits that reach across a project, and masks as they are painted. */
#include <troupe/import.h>

#include "support/test.h"
#include "viewer/editor/edits.h"
#include "viewer/editor/mask_weights.h"

/* With ' for ". */
static json_t *tree_of(const char *text)
{
    char *copy = strdup(text);
    for (char *at = copy; (at = strchr(at, '\''));)
        *at = '"';
    json_t *tree = json_loads(copy, 0, NULL);
    require(tree, "%s is not JSON", copy);
    free(copy);
    return tree;
}

static void expect_tree(const json_t *tree, const char *text)
{
    json_t *expected = tree_of(text);
    require(json_equal(tree, expected), "it is %s", json_dumps(tree, 0));
    json_decref(expected);
}

TEST(what_names_an_item_follows_it)
{
    json_t *root = tree_of("{'parameters': [{'name': 'p'}, {'name': 'q'}], 'layers': ["
                           "{'states': [{'name': 'a', 'x': 'p'}, {'name': 'b'}, {'name': 'c'}], 'transitions': ["
                           "{'from': 'a', 'to': 'b', 'when': {'p': true}}, {'to': 'c'}, {'from': 'c', 'to': 'a'}]},"
                           "{'states': [{'name': 'a'}], 'transitions': [{'to': 'a'}]}]}");
    json_t *layer = item_at(root, "layers", 0);
    rename_item(root, root, "parameters", 0, "q");
    rename_item(root, root, "parameters", 0, "speed");
    rename_item(root, layer, "states", 0, "idle");
    delete_item(root, layer, "states", 2);
    delete_item(root, root, "parameters", 0);
    delete_item(root, root, "parameters", 1);
    expect_tree(root, "{'parameters': [{'name': 'speed'}], 'layers': ["
                      "{'states': [{'name': 'idle', 'x': 'speed'}, {'name': 'b'}], 'transitions': ["
                      "{'from': 'idle', 'to': 'b', 'when': {'speed': true}}]},"
                      "{'states': [{'name': 'a'}], 'transitions': [{'to': 'a'}]}]}");
    json_decref(root);
}

TEST(conditions_keep_their_comments_and_events_stay_in_their_clips)
{
    json_t *item = tree_of("{'when': {'a': false, 'b': {'above': 1, 'below': 2, 'comment': 'why'}}}");
    transition_condition tests[4];
    assert_int_equal(read_conditions(item, tests, 4), 3);
    tests[2] = (transition_condition){tests[2].parameter, TEST_NOT_EQUAL, 0};
    write_conditions(item, tests + 1, 2);
    expect_tree(item, "{'when': {'b': {'above': 1, 'not_equal': 0, 'comment': 'why'}}}");

    json_object_clear(item);
    place_event(item, 5, 0, 2.0 / 3);
    expect_tree(item, "{'time': 0.666}");
    place_event(item, 0.9F, 0.25F, 1);
    expect_tree(item, "{'time': 0.75, 'length': 0.25}");
    json_decref(item);
}

static uint32_t row_of(const file_settings *file, const char *name)
{
    uint32_t row = 0;
    while (file->rows[row].joint != trp_asset_find_joint(file->asset, name))
        row++;
    return row;
}

TEST(a_painted_mask_is_stated_briefly_and_reads_back_the_same)
{
    trp_asset *asset = NULL;
    assert_ok(trp_import(MANNEQUIN_PATH, TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_ANIMATION_ONLY), &asset, ERR));
    file_settings file;
    assert_ok(settings_create(&file, "hero.glb", asset, ERR));
    float weights[64] = {0}, read[64];
    json_t *mask = tree_of("{'feather': 1}");
    paint_mask(&file, mask, weights, row_of(&file, "spine_01"), true, 1);
    paint_mask(&file, mask, weights, row_of(&file, "clavicle_l"), true, 0);
    paint_mask(&file, mask, weights, row_of(&file, "pelvis"), false, 0.25F);
    expect_tree(mask,
                "{'feather': 1, 'subtrees': ['spine_01'], 'exclude': ['clavicle_l'], 'weights': {'pelvis': 0.25}}");

    for (uint32_t stroke = 0; stroke < 300; stroke++) {
        paint_mask(&file, mask, weights, stroke * 7 % file.row_count, stroke % 5 < 3, (float)(stroke % 4 % 3) / 2);
        read_mask_weights(&file, mask, read);
        for (uint32_t row = 0; row < file.row_count; row++)
            assert_near(read[row], weights[row], 1e-4);
    }
    json_decref(mask);
    settings_destroy(&file);
    trp_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_names_an_item_follows_it),
        cmocka_unit_test(conditions_keep_their_comments_and_events_stay_in_their_clips),
        cmocka_unit_test(a_painted_mask_is_stated_briefly_and_reads_back_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
