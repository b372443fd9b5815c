#include "import/text/code_page.h"
#include "support/test.h"

#define ASSERT_CONVERTS(encoding, text, expected)                                                            \
    do {                                                                                                     \
        char utf8[sizeof(text) * TRP_UTF8_PER_BYTE] = "";                                                    \
        assert_int_equal(trp_convert_to_utf8(encoding, text, sizeof(text) - 1, utf8), sizeof(expected) - 1); \
        assert_string_equal(utf8, expected);                                                                 \
    } while (0)

TEST(code_pages_become_utf8)
{
#ifdef WITHOUT_ICONV_TABLES
    skip();
#endif
    ASSERT_CONVERTS("CP949", "\xC6\xC8", "\xED\x8C\x94");
    ASSERT_CONVERTS("shift_jis", "\x98\x72\\", "\xE8\x85\x95\\");
    ASSERT_CONVERTS("ISO-8859-1", "\xE9", "\xC3\xA9");
    ASSERT_CONVERTS("CP1255", "\xE0", "\xD7\x90");
    ASSERT_CONVERTS("UTF-16LE", "\x3C\xD8\xAD\xDF", "\xF0\x9F\x8E\xAD");
    ASSERT_CONVERTS("UTF-16BE", "\xD8\x3C\0x\xD8\x3C", "\xEF\xBF\xBDx\xEF\xBF\xBD");
    char text[8];
    assert_true(trp_convert_to_utf8("CP949", "\xC6", 1, text) == SIZE_MAX);
    assert_true(trp_convert_to_utf8("CP99999", "a", 1, text) == SIZE_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(code_pages_become_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
