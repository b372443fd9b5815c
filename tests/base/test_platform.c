#include <errno.h>

#include "base/file.h"
#include "base/platform.h"
#include "support/test.h"

/* Korean, an accent and a character beyond 16 bits: no single Windows code page holds them. */
#define NAME "platform_\xED\x8C\x94\xC3\xA9\xF0\x9F\x8E\xAD.bin"

#ifdef _WIN32
#define DEVICE "NUL"
#else
#define DEVICE "/dev/null"
#endif

static const uint8_t line_ends[] = {'\n', '\r', '\n', 0x1A, 0, 'z'};

TEST(paths_are_utf8_and_bytes_are_untranslated)
{
    assert_ok(trp_file_write(NAME, (trp_bytes){line_ends, sizeof line_ends}, ERR));
#ifdef _WIN32
    /* Reading it back ourselves would pass with any mangling of the name. */
    FILE *by_wide_name = _wfopen(L"platform_\xD314\x00E9\xD83C\xDFAD.bin", L"rb");
    require(by_wide_name, "the file has another name");
    fclose(by_wide_name);
#endif
    trp_arena arena = trp_arena_make(NULL);
    trp_bytes bytes = {0};
    assert_ok(trp_file_read(NAME, NULL, 99, &arena, &bytes, ERR));
    assert_int_equal(bytes.size, sizeof line_ends);
    assert_memory_equal(bytes.data, line_ends, sizeof line_ends);

    trp_platform_remove(NAME);
    assert_fails(trp_file_read(NAME, NULL, 99, &arena, &bytes, ERR), TRP_ERR_IO, "cannot open");
    trp_arena_free(&arena);
}

TEST(creating_spares_a_file_that_exists)
{
    assert_ok(trp_file_write(NAME, (trp_bytes){line_ends, sizeof line_ends}, ERR));
    assert_null(trp_platform_create(NAME));
    assert_int_equal(errno, EEXIST);
}

TEST(folders_and_devices_are_not_files)
{
    uint64_t size = 0;
    assert_null(trp_platform_open_for_reading(".", &size));
    assert_int_equal(errno, EISDIR);
    assert_null(trp_platform_open_for_reading(DEVICE, &size));
    assert_int_equal(errno, EINVAL);

    assert_ok(trp_file_write(NAME, (trp_bytes){line_ends, sizeof line_ends}, ERR));
    assert_false(trp_platform_replace(NAME, ".."));
    assert_int_equal(errno, EISDIR);
}

TEST(a_real_path_is_its_folder_and_its_name)
{
    char folder[1024], file[1024];
    assert_ok(trp_file_write(NAME, (trp_bytes){line_ends, sizeof line_ends}, ERR));
    assert_true(trp_platform_real_path(".", folder, sizeof folder));
    assert_true(trp_platform_real_path("./" NAME, file, sizeof file));
    assert_memory_equal(file, folder, strlen(folder));
    assert_string_equal(file + strlen(folder), "/" NAME);
    assert_false(trp_platform_real_path(NAME, file, 8));
    assert_false(trp_platform_real_path("missing", file, sizeof file));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_utf8_and_bytes_are_untranslated),
        cmocka_unit_test(creating_spares_a_file_that_exists),
        cmocka_unit_test(folders_and_devices_are_not_files),
        cmocka_unit_test(a_real_path_is_its_folder_and_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
