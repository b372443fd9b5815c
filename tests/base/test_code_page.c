#include "import/text/code_page.h"
#include "support/test.h"

TEST(code_pages_become_utf8)
{
#ifdef WITHOUT_ICONV_TABLES
    skip();
#endif
    char text[8];
    assert_true(trp_code_page_to_utf8("CP949", "\xC6\xC8", 2, text, sizeof text));
    assert_string_equal(text, "\xED\x8C\x94");
    assert_true(trp_code_page_to_utf8("shift_jis", "\x98\x72", 2, text, sizeof text));
    assert_string_equal(text, "\xE8\x85\x95");
    assert_true(trp_code_page_to_utf8("ISO-8859-1", "\xE9", 1, text, sizeof text));
    assert_string_equal(text, "\xC3\xA9");
    assert_false(trp_code_page_to_utf8("CP949", "\xC6", 1, text, sizeof text));
    assert_false(trp_code_page_to_utf8("CP949", "\xC6\xC8", 2, text, 3));
    assert_false(trp_code_page_to_utf8("CP99999", "a", 1, text, sizeof text));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(code_pages_become_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
