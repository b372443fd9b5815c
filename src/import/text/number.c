#include "import/text/number.h"

#include <math.h>

#include "base/compiler.h"
#include "import/bytes.h"

static bool is_digit(const char *at, const char *end)
{
    return at < end && trp_is_digit(*at);
}

static const char *take_sign(const char *at, const char *end, bool *negative)
{
    *negative = at < end && *at == '-';
    return at < end && (*at == '-' || *at == '+') ? at + 1 : at;
}

static const char *take_exponent(const char *at, const char *end, int64_t *exponent)
{
    if (at == end || (*at != 'e' && *at != 'E'))
        return at;
    bool negative;
    const char *digit = take_sign(at + 1, end, &negative);
    if (!is_digit(digit, end))
        return at;
    int64_t written = 0;
    for (; is_digit(digit, end); digit++)
        written = TRP_MIN(written * 10 + (*digit - '0'), INT32_MAX);
    *exponent += negative ? -written : written;
    return digit;
}

/* Exact for the numbers that exporters write, and otherwise within a few units in the last place. */
static double scale_by_ten(uint64_t digits, int64_t exponent)
{
    static const double exact[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                   1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const int64_t distance = exponent < 0 ? -exponent : exponent;
    if (digits == 0)
        return 0;
    const double power = distance < (int64_t)TRP_COUNT_OF(exact) ? exact[distance] : pow(10, (double)distance);
    return exponent < 0 ? (double)digits / power : (double)digits * power;
}

const char *trp_parse_number(const char *at, const char *end, bool decimal_comma, double *value)
{
    const uint64_t full = UINT64_MAX / 10 - 1;
    bool negative;
    at = take_sign(at, end, &negative);

    uint64_t digits = 0;
    int64_t exponent = 0;
    const bool has_whole_part = is_digit(at, end);
    for (; is_digit(at, end); at++) {
        if (digits < full)
            digits = digits * 10 + (uint64_t)(*at - '0');
        else
            exponent++;
    }
    const bool has_fraction =
        at < end && is_digit(at + 1, end) && (*at == '.' || (*at == ',' && decimal_comma && has_whole_part));
    if (!has_whole_part && !has_fraction)
        return NULL;
    if (has_fraction || (at < end && *at == '.')) {
        for (at++; is_digit(at, end); at++) {
            if (digits < full) {
                digits = digits * 10 + (uint64_t)(*at - '0');
                exponent--;
            }
        }
    }
    at = take_exponent(at, end, &exponent);
    const double magnitude = scale_by_ten(digits, exponent);
    *value = negative ? -magnitude : magnitude;
    return at;
}
