#include "import/text/words.h"

#include <float.h>
#include <math.h>

#include "import/text/number.h"

enum {
    LONGEST_QUOTATION = 40
};

bool trp_words_remain(trp_words *words)
{
    while (words->at < words->end && trp_is_blank(*words->at))
        words->at++;
    return words->at < words->end;
}

bool trp_take_word(trp_words *words, const char *word)
{
    trp_words_remain(words);
    const char *at = words->at;
    for (; *word; word++, at++) {
        if (at == words->end || trp_ascii_lower(*at) != trp_ascii_lower(*word))
            return false;
    }
    if (at < words->end && trp_is_letter(at[-1]) && trp_is_letter(*at))
        return false;
    words->at = at;
    return true;
}

size_t trp_line_number(const trp_words *words)
{
    size_t line = 1;
    for (const char *at = words->text; at < words->at; at++)
        line += *at == '\n';
    return line;
}

trp_status trp_unexpected(trp_words *words, const char *expected)
{
    trp_words rest = *words;
    if (trp_words_remain(&rest))
        words->at = rest.at;
    int length = 0;
    while (rest.at + length < rest.end && length < LONGEST_QUOTATION && !trp_is_blank(rest.at[length]))
        length++;
    if (rest.at + length == rest.end && *rest.end == '\0')
        return TRP_FAIL_ON_LINE(words, TRP_ERR_TRUNCATED, "the file ends early: expected %s", expected);
    if (length == 0)
        return TRP_FAIL_ON_LINE(words, TRP_ERR_CORRUPT, "%s is missing", expected);
    return TRP_FAIL_ON_LINE(words, TRP_ERR_CORRUPT, "expected %s, found '%.*s'", expected, length, rest.at);
}

trp_status trp_expect_word(trp_words *words, const char *word)
{
    return trp_take_word(words, word) ? TRP_OK : trp_unexpected(words, word);
}

trp_status trp_expect_number(trp_words *words, double *value)
{
    trp_words next = *words;
    trp_words_remain(&next);
    const char *stop = trp_parse_number(next.at, next.end, true, value);
    const bool ends = stop && (stop == next.end || trp_is_blank(*stop) || *stop == ':' || *stop == '}');
    if (!ends || !(fabs(*value) <= FLT_MAX)) {
        *value = 0;
        return trp_unexpected(words, "a finite number");
    }
    words->at = stop;
    return TRP_OK;
}

trp_status trp_expect_float(trp_words *words, float *value)
{
    double number = 0;
    TRP_TRY(trp_expect_number(words, &number));
    *value = (float)number;
    return TRP_OK;
}

trp_status trp_expect_vec3(trp_words *words, trp_vec3 *value)
{
    TRP_TRY(trp_expect_float(words, &value->x));
    TRP_TRY(trp_expect_float(words, &value->y));
    return trp_expect_float(words, &value->z);
}

trp_status trp_expect_count(trp_words *words, uint32_t *count)
{
    trp_words before = *words;
    double number = 0;
    TRP_TRY(trp_expect_number(words, &number));
    if (number < 0 || number > UINT32_MAX || number != floor(number))
        return trp_unexpected(&before, "a whole number from 0 to 2^32 - 1");
    *count = (uint32_t)number;
    return TRP_OK;
}
