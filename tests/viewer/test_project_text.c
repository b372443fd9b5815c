/* The editor's text: small diffs, the history, and edits that outlast a crash or a change on the disk. */
#include <stdio.h>

#include <unistd.h>

#include "support/test.h"
#include "tool/run_tool.h"
#include "viewer/editor/json_rewrite.h"
#include "viewer/editor/project_file.h"
#include "viewer/editor/read_file.h"
#include "viewer/editor/tree.h"

static void expect_rewrite(const char *text, const char *edited, const char *expected)
{
    json_t *tree = parse_object(edited);
    char *result = rewrite_json(text, tree);
    assert_string_equal(result, expected);
    json_decref(tree);
    free(result);
}

TEST(only_what_changed_is_written_again)
{
    expect_rewrite("\xEF\xBB\xBF{ \"a\" :1.50,\"x-\\u00e9\":\"}\\\"\",\t\"b\": [ 1e0,2 ] }\n",
                   "{\"a\": 1.5, \"x-é\": \"}\\\"\", \"b\": [1.0, 3]}",
                   "\xEF\xBB\xBF{ \"a\" :1.50,\"x-\\u00e9\":\"}\\\"\",\t\"b\": [ 1e0,3 ] }\n");
    expect_rewrite("{\"a\": [1.0, 2.00, 3.000, 4.0000]}", "{\"a\": [2.0, 4.0]}", "{\"a\": [2.00, 4.0000]}");
    expect_rewrite("{\"a\": [1.00]}", "{\"a\": [0, 1.0, 2]}", "{\"a\": [0, 1.00, 2]}");
    expect_rewrite("{\"a\": 1, \"b\": 2.0, \"c\": []}", "{\"b\": 2.0, \"c\": [\"\\n\"]}",
                   "{\"b\": 2.0, \"c\": [\"\\n\"]}");
}

TEST(new_lines_are_laid_out_as_the_old)
{
    expect_rewrite("{\r\n\t\"a\": [\r\n\t\t{\"n\": 1}\r\n\t]\r\n}",
                   "{\"a\": [{\"n\": 1}, {\"n\": 2}], \"b\": [{\"n\": [3]}]}",
                   "{\r\n\t\"a\": [\r\n\t\t{\"n\": 1},\r\n\t\t{\"n\": 2}\r\n\t],\r\n"
                   "\t\"b\": [\r\n\t\t{\"n\": [3]}\r\n\t]\r\n}");
}

static uint32_t next(uint32_t *seed, uint32_t count)
{
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 16) % count;
}

static json_t *random_value(uint32_t *seed, uint32_t depth)
{
    const uint32_t kind = depth == 0 ? 0 : next(seed, depth < 4 ? 4 : 2) + (depth < 4 ? 0 : 2);
    if (kind >= 2)
        return kind == 2 ? json_integer(next(seed, 3)) : json_string("],\"");
    json_t *made = kind == 0 ? json_object() : json_array();
    for (uint32_t i = next(seed, 5); i > 0; i--) {
        if (kind == 0)
            json_object_set_new(made, &"abc"[next(seed, 3)], random_value(seed, depth + 1));
        else
            json_array_append_new(made, random_value(seed, depth + 1));
    }
    return made;
}

TEST(any_tree_can_be_written_over_any_other)
{
    char *text = strdup("{}");
    for (uint32_t seed = 1, i = 0; i < 3000; i++) {
        json_t *tree = random_value(&seed, 0);
        char *result = rewrite_json(text, tree);
        json_t *again = parse_object(result);
        require(json_equal(again, tree), "%s became %s", text, result);
        free(text);
        text = result;
        json_decref(tree);
        json_decref(again);
    }
    free(text);
}

#define PATH "edited.troupe.json"

static void expect_file(const char *expected)
{
    char *text = read_file(PATH, NULL);
    assert_string_equal(text, expected);
    free(text);
}

static void edit(project_file *project, float value)
{
    set_number(project->root, "n", value, 0);
    assert_ok(project_commit(project, ERR));
}

static void open_fresh(project_file *project)
{
    remove(PATH UNSAVED_ENDING);
    write_text_file(PATH, "{\"n\":  1}");
    assert_ok(project_open(project, PATH, NULL, ERR));
}

TEST(unsaved_edits_come_back_and_can_be_undone)
{
    project_file project;
    open_fresh(&project);
    edit(&project, 2);
    edit(&project, 3);
    assert_ok(project_move(&project, false, ERR));
    project_close(&project);
    expect_file("{\"n\":  1}");

    assert_ok(project_open(&project, PATH, NULL, ERR));
    assert_string_equal(project_text(&project), "{\"n\":  2}");
    assert_false(project.in_conflict);
    assert_ok(project_move(&project, false, ERR));
    assert_false(project_is_unsaved(&project) || file_exists(PATH UNSAVED_ENDING));
    assert_ok(project_move(&project, true, ERR));
    assert_ok(project_save(&project, false, ERR));
    expect_file("{\"n\":  2}");
    assert_false(project_is_unsaved(&project) || file_exists(PATH UNSAVED_ENDING));
    project_close(&project);
}

TEST(neither_side_of_a_conflict_is_lost_unasked)
{
    project_file project;
    open_fresh(&project);
    write_text_file(PATH, "{\"n\": 5}");
    assert_ok(project_read(&project, false, ERR));
    assert_string_equal(project_text(&project), "{\"n\": 5}");

    edit(&project, 2);
    write_text_file(PATH, "{\"n\": 7}");
    assert_ok(project_save(&project, false, ERR));
    assert_ok(project_read(&project, false, ERR));
    assert_true(project.in_conflict);
    assert_string_equal(project_text(&project), "{\"n\": 2}");
    expect_file("{\"n\": 7}");

    assert_ok(project_read(&project, true, ERR));
    assert_false(project.in_conflict || project_is_unsaved(&project));
    assert_ok(project_move(&project, false, ERR));
    assert_ok(project_save(&project, false, ERR));
    expect_file("{\"n\": 2}");
    project_close(&project);
}

TEST(a_save_goes_through_a_link)
{
    write_text_file(PATH, "{\"n\": 1}");
    remove("link.troupe.json");
    assert_int_equal(symlink(PATH, "link.troupe.json"), 0);
    project_file project;
    assert_ok(project_open(&project, "link.troupe.json", NULL, ERR));
    edit(&project, 2);
    assert_ok(project_save(&project, false, ERR));
    expect_file("{\"n\": 2}");
    project_close(&project);
}

TEST(a_save_that_fails_keeps_the_edits)
{
    project_file project;
    assert_ok(project_open(&project, "no such folder/a.troupe.json", "{\"n\": 1}", ERR));
    set_number(project.root, "n", 2, 0);
    assert_fails(project_commit(&project, ERR), TRP_ERR_IO, UNSAVED_ENDING);
    assert_fails(project_save(&project, false, ERR), TRP_ERR_IO, "cannot write");
    assert_true(project_is_unsaved(&project) && !project.is_backed_up);
    project_close(&project);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_changed_is_written_again),
        cmocka_unit_test(new_lines_are_laid_out_as_the_old),
        cmocka_unit_test(any_tree_can_be_written_over_any_other),
        cmocka_unit_test(unsaved_edits_come_back_and_can_be_undone),
        cmocka_unit_test(neither_side_of_a_conflict_is_lost_unasked),
        cmocka_unit_test(a_save_goes_through_a_link),
        cmocka_unit_test(a_save_that_fails_keeps_the_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
