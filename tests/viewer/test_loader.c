#include <stdio.h>

#include "support/test.h"
#include "tool/run_tool.h"
#include "viewer/loader.h"

static SDL_sem *may_import;

/* Stands in for the tool's, so that the test says when the import goes ahead. */
trp_status scene_load(scene *shown, const scene_options *options, trp_error *err)
{
    SDL_SemWait(may_import);
    trp_import_desc desc = options->import.desc;
    desc.struct_size = sizeof desc;
    desc.flags = TRP_IMPORT_ANIMATION_ONLY;
    return trp_import(options->files[0], &desc, &shown->assets[0], err);
}

static loader job;
static scene loaded;

TEST(the_caller_goes_on_while_a_copy_of_its_options_is_imported)
{
    scene_options options = {.file_count = 1, .files = {MANNEQUIN_PATH}};
    file_watch files;
    assert_ok(loader_start(&job, &options, ERR));
    options.files[0] = "dropped meanwhile.glb";
    assert_true(loader_is_working(&job));
    SDL_SemPost(may_import);
    while (loader_is_working(&job))
        SDL_Delay(1);
    assert_ok(loader_finish(&job, &loaded, &files, ERR));
    assert_int_not_equal(trp_asset_find_clip(loaded.assets[0], "walk"), TRP_NONE);
    trp_asset_destroy(loaded.assets[0]);
    file_watch_clear(&files);
}

TEST(a_cancelled_import_gives_up_and_does_not_spoil_the_next)
{
    const scene_options options = {.file_count = 1, .files = {MANNEQUIN_PATH}};
    file_watch files;
    assert_ok(loader_start(&job, &options, ERR));
    loader_cancel(&job);
    SDL_SemPost(may_import);
    assert_fails(loader_finish(&job, &loaded, &files, ERR), TRP_ERR_MEMORY, "mannequin.glb");
    file_watch_clear(&files);

    assert_ok(loader_start(&job, &options, ERR));
    SDL_SemPost(may_import);
    assert_ok(loader_finish(&job, &loaded, &files, ERR));
    trp_asset_destroy(loaded.assets[0]);
    file_watch_clear(&files);
}

TEST(a_file_that_failed_is_watched)
{
    file_watch files;
    remove("late.glb");
    assert_ok(loader_start(&job, &(const scene_options){.file_count = 1, .files = {"late.glb"}}, ERR));
    SDL_SemPost(may_import);
    assert_fails(loader_finish(&job, &loaded, &files, ERR), TRP_ERR_IO, "late.glb");
    write_text_file("late.glb", "data");
    file_watch_has_settled_change(&files);
    assert_true(file_watch_has_settled_change(&files));
    file_watch_clear(&files);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_caller_goes_on_while_a_copy_of_its_options_is_imported),
        cmocka_unit_test(a_cancelled_import_gives_up_and_does_not_spoil_the_next),
        cmocka_unit_test(a_file_that_failed_is_watched),
    };
    may_import = SDL_CreateSemaphore(0);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    SDL_DestroySemaphore(may_import);
    return failures;
}
