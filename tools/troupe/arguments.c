#include "arguments.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

exit_status wrong_call(arguments *args, const char *format, ...)
{
    if (!args->wrong) {
        char fault[1024];
        va_list values;
        va_start(values, format);
        format_message(fault, sizeof fault, format, values);
        va_end(values);
        report_failure("%s: see `troupe %s --help`", fault, args->command);
    }
    args->wrong = true;
    return EXIT_WRONG_CALL;
}

bool next_argument(arguments *args)
{
    if (!args->options_ended && *args->next && strcmp(*args->next, "--") == 0) {
        args->options_ended = true;
        args->next++;
    }
    if (args->wrong || !*args->next)
        return false;
    args->word = *args->next++;
    return true;
}

static bool is_option(const arguments *args)
{
    return !args->options_ended && args->word[0] == '-' && args->word[1] != '\0';
}

void reject_argument(arguments *args)
{
    wrong_call(args, is_option(args) ? "there is no option '%s'" : "'%s' is one argument too many", args->word);
}

bool take_operand(arguments *args, const char **value)
{
    if (is_option(args) || *value)
        return false;
    *value = args->word;
    return true;
}

bool take_flag(arguments *args, const char *name, bool *set)
{
    if (!is_option(args) || strcmp(args->word, name) != 0)
        return false;
    *set = true;
    return true;
}

bool take_text(arguments *args, const char *name, const char **value)
{
    const size_t length = strlen(name);
    if (!is_option(args) || strncmp(args->word, name, length) != 0)
        return false;
    if (args->word[length] == '=') {
        *value = args->word + length + 1;
    } else if (args->word[length] != '\0') {
        return false;
    } else if (*args->next) {
        *value = *args->next++;
    } else {
        wrong_call(args, "%s needs a value", name);
        *value = "";
    }
    return true;
}

bool parse_number(const char *text, double *value)
{
    char *end;
    *value = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*value);
}

static const char *parse_digits(const char *text, uint32_t *value)
{
    char *end;
    const unsigned long long number = strtoull(text, &end, 10);
    *value = (uint32_t)number;
    return text[0] >= '0' && text[0] <= '9' && number <= UINT32_MAX ? end : NULL;
}

bool parse_count(const char *text, uint32_t *value)
{
    const char *end = parse_digits(text, value);
    return end && *end == '\0';
}

bool take_number(arguments *args, const char *name, double lowest, double highest, double *value)
{
    const char *text;
    if (!take_text(args, name, &text))
        return false;
    if (!parse_number(text, value))
        wrong_call(args, "%s takes a number, not '%s'", name, text);
    else if (*value < lowest || *value > highest)
        wrong_call(args, "%s takes a number from %g to %g, not %s", name, lowest, highest, text);
    return true;
}

bool take_count(arguments *args, const char *name, uint32_t lowest, uint32_t highest, uint32_t *value)
{
    const char *text;
    if (!take_text(args, name, &text))
        return false;
    if (!parse_count(text, value) || *value < lowest || *value > highest)
        wrong_call(args, "%s takes a whole number from %u to %u, not '%s'", name, lowest, highest, text);
    return true;
}

bool take_size(arguments *args, const char *name, uint32_t highest, uint32_t *width, uint32_t *height)
{
    const char *text;
    if (!take_text(args, name, &text))
        return false;
    const char *cross = parse_digits(text, width);
    if (!cross || (*cross != 'x' && *cross != 'X') || !parse_count(cross + 1, height) || *width == 0 || *height == 0 ||
        *width > highest || *height > highest)
        wrong_call(args, "%s takes WxH, each from 1 to %u, not '%s'", name, highest, text);
    return true;
}

bool take_choice(arguments *args, const char *name, const char *choices, uint32_t *index)
{
    const char *text;
    if (!take_text(args, name, &text))
        return false;
    const char *choice = choices;
    for (uint32_t i = 0; *choice != '\0'; i++) {
        const size_t length = strcspn(choice, "|");
        if (strlen(text) == length && strncmp(text, choice, length) == 0) {
            *index = i;
            return true;
        }
        choice += length + (choice[length] == '|');
    }
    wrong_call(args, "%s takes %s, not '%s'", name, choices, text);
    return true;
}
