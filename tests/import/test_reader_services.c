#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): POSIX asks for this very name */

#include <sys/stat.h>
#include <unistd.h>

#include "import/inflate.h"
#include "import/side_file.h"
#include "import/text/number.h"
#include "import/text/text.h"
#include "support/bare_reader.h"
#include "support/import.h"
#include "support/test.h"

#define BYTES(literal) ((trp_bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

static int open_reader(void **state)
{
    bare_reader *bare = malloc(sizeof *bare);
    require(bare, "out of memory");
    bare_reader_open(bare, "services/model/hero.fbx", NULL);
    *state = bare;
    return 0;
}

static int close_reader(void **state)
{
    bare_reader_close(*state);
    free(*state);
    return 0;
}

TEST(every_encoding_gives_the_same_text)
{
    bare_reader *bare = *state;
    const trp_bytes forms[] = {
        BYTES("ROOT\n\xED\x8C\x94\xF0\x9F\x8E\xAD\n"),
        BYTES("\xEF\xBB\xBFROOT\r\n\xED\x8C\x94\xF0\x9F\x8E\xAD\r\n\x1A"),
        BYTES("ROOT\r\xED\x8C\x94\xF0\x9F\x8E\xAD\r"),
        BYTES("\xFF\xFER\0O\0O\0T\0\r\0\n\0\x14\xD3\x3C\xD8\xAD\xDF\n\0"),
        BYTES("\xFE\xFF\0R\0O\0O\0T\0\n\xD3\x14\xD8\x3C\xDF\xAD\0\n"),
        BYTES("R\0O\0O\0T\0\n\0\x14\xD3\x3C\xD8\xAD\xDF\n\0"),
    };
    for (size_t i = 0; i < TRP_COUNT_OF(forms); i++) {
        trp_text text;
        assert_int_equal(trp_read_text(&bare->reader, forms[i], &text), TRP_OK);
        assert_string_equal(text.chars, (const char *)forms[0].data);
    }
}

TEST(numbers_parse_without_the_locale)
{
    const struct {
        const char *text;
        bool comma;
        double value;
        ptrdiff_t length;
    } cases[] = {
        {"-12.5e-1x", false, -1.25, 8},
        {"+.5", false, 0.5, 3},
        {"3.", false, 3, 2},
        {"1,5", false, 1, 1},
        {"1,5", true, 1.5, 3},
        {"1, 5", true, 1, 1},
        {"2e", false, 2, 1},
        {"0.1", false, 0.1, 3},
        {"0e999999999999", false, 0, 14},
        {"100000000000000000000000000", false, 1e26, 27},
    };
    for (size_t i = 0; i < TRP_COUNT_OF(cases); i++) {
        double value = NAN;
        const char *text = cases[i].text;
        assert_ptr_equal(trp_parse_number(text, text + strlen(text), cases[i].comma, &value), text + cases[i].length);
        assert_near(value, cases[i].value, fabs(cases[i].value) * 3e-16);
    }
    double value;
    const char *const sign_only = "-.e5";
    assert_null(trp_parse_number(sign_only, sign_only + 4, true, &value));
}

TEST(names_in_a_code_page_are_converted_or_kept_distinct)
{
    bare_reader *bare = *state;
    const char *name;
    assert_int_equal(trp_read_name(&bare->reader, "\xC6\xC8 L", 4, &name), TRP_OK);
    assert_string_equal(name, "%C6%C8 L");
    assert_int_equal(bare->warnings.count, 1);

    bare->desc.code_page = "CP949";
    assert_int_equal(trp_read_name(&bare->reader, "\xC6\xC8 L", 4, &name), TRP_OK);
    assert_string_equal(name, "\xED\x8C\x94 L");
    bare->desc.code_page = "CP-nonsense";
    assert_int_equal(trp_read_name(&bare->reader, "\xC6\xC8", 2, &name), TRP_ERR_ARGUMENT);
}

TEST(side_files_stay_in_the_folder_unless_allowed)
{
    bare_reader *bare = *state;
    mkdir("services", 0777);
    mkdir("services/model", 0777);
    assert_ok(trp_file_write("services/outside.bin", BYTES("outside"), ERR));
    assert_ok(trp_file_write("services/model/inside.bin", BYTES("in"), ERR));
    unlink("services/model/link.bin");
    assert_int_equal(symlink("../outside.bin", "services/model/link.bin"), 0);

    trp_bytes bytes;
    assert_int_equal(trp_read_side_file(&bare->reader, ".\\inside.bin", &bytes), TRP_OK);
    assert_int_equal(bytes.size, 2);
    const char *const escapes[] = {"../outside.bin", "..\\outside.bin", "./a/../../outside.bin", "link.bin",
                                   "C:\\outside.bin"};
    for (size_t i = 0; i < TRP_COUNT_OF(escapes); i++) {
        assert_int_equal(trp_find_side_file(&bare->reader, escapes[i], &bytes), TRP_ERR_IO);
        assert_non_null(strstr(bare->error.message, "outside the file's own folder"));
    }
    bare->desc.flags = TRP_IMPORT_ANY_FOLDER;
    assert_int_equal(trp_read_side_file(&bare->reader, "../outside.bin", &bytes), TRP_OK);
    assert_int_equal(bytes.size, 7);
}

TEST(stale_paths_find_the_file_nearby)
{
    bare_reader *bare = *state;
    const memory_file files[] = {{"services/model/skin.png", "1", 1},
                                 {"services/model/maps/eye.png", "22", 2},
                                 {"services/model/textures/hat.png", "333", 3},
                                 {0}};
    const trp_file_reader file_reader = memory_file_reader(files);
    bare->desc.file_reader = &file_reader;
    const char *const stale[] = {"C:\\Users\\art\\SKIN.PNG", "/home/art/maps/eye.png", "../hat.png"};
    for (size_t i = 0; i < TRP_COUNT_OF(stale); i++) {
        trp_bytes bytes = {0};
        assert_int_equal(trp_find_side_file(&bare->reader, stale[i], &bytes), TRP_OK);
        assert_int_equal(bytes.size, i + 1);
    }
    bare->desc.file_reader = NULL;
}

TEST(a_claimed_size_allocates_nothing_until_it_is_plausible)
{
    bare_reader *bare = *state;
    uint8_t *unpacked = NULL;
    const trp_bytes packed = BYTES("\x78\x9C\x4B\x4C\x4A\x06\x00\x02\x4D\x01\x27");
    assert_int_equal(trp_inflate(&bare->reader, packed, UINT64_MAX, &unpacked), TRP_ERR_LIMIT);
    assert_int_equal(trp_inflate(&bare->reader, packed, 1 << 29, &unpacked), TRP_ERR_CORRUPT);
    assert_null(unpacked);
    assert_int_equal(trp_inflate(&bare->reader, packed, 4, &unpacked), TRP_ERR_CORRUPT);
    assert_int_equal(trp_inflate(&bare->reader, packed, 3, &unpacked), TRP_OK);
    assert_memory_equal(unpacked, "abc", 3);
}

#define WITH_READER(test) cmocka_unit_test_setup_teardown(test, open_reader, close_reader)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_READER(every_encoding_gives_the_same_text),
        WITH_READER(numbers_parse_without_the_locale),
        WITH_READER(names_in_a_code_page_are_converted_or_kept_distinct),
        WITH_READER(side_files_stay_in_the_folder_unless_allowed),
        WITH_READER(stale_paths_find_the_file_nearby),
        WITH_READER(a_claimed_size_allocates_nothing_until_it_is_plausible),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
