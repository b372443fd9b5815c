#include "import/sprite/frame_names.h"

#include <string.h>

#include "import/bytes.h"

enum {
    ANIMATE_DIGITS = 4
};

/* Animate calls what is on the stage "idle instance 1", and that 1 is no part of the artist's name. */
static bool is_first_instance(const char *name, const char *stem_end)
{
    static const char ending[] = " instance 1";
    const size_t length = sizeof ending - 1;
    return (size_t)(stem_end - name) >= length && memcmp(stem_end - length, ending, length) == 0;
}

trp_numbered_name trp_split_numbered_name(const trp_source_frame *frame)
{
    const char *name = frame->frame.name, *end = name + strlen(name);
    const char *extension = end;
    while (extension > name && trp_is_letter(extension[-1]))
        extension--;
    if (extension < end && extension > name && extension[-1] == '.')
        end = extension - 1;
    if (end > name && end[-1] == ')')
        end--;

    const char *digits = end;
    while (digits > name && trp_is_digit(digits[-1]) && !(frame->named_by_animate && end - digits == ANIMATE_DIGITS))
        digits--;
    if (digits == end)
        return (trp_numbered_name){.stem = name, .stem_length = strlen(name)};
    const char *stem_end = digits;
    while (stem_end > name && strchr(" _-./#(", stem_end[-1]))
        stem_end--;
    if (stem_end == name && frame->named_by_animate)
        stem_end = digits; /* a font has symbols such as "-" */
    if (frame->named_by_animate && is_first_instance(name, stem_end))
        stem_end -= strlen(" 1");
    while (digits < end && *digits == '0')
        digits++;
    return (trp_numbered_name){name, (size_t)(stem_end - name), digits, (size_t)(end - digits)};
}

/* Shorter first, which for digits is the order of their values, however many there are. */
static int compare_text(const char *a, size_t a_length, const char *b, size_t b_length)
{
    return a_length != b_length ? (a_length < b_length ? -1 : 1) : memcmp(a, b, a_length);
}

int trp_compare_numbers(const trp_numbered_name *a, const trp_numbered_name *b)
{
    return compare_text(a->digits, a->digit_count, b->digits, b->digit_count);
}

int trp_compare_stems(const trp_numbered_name *a, const trp_numbered_name *b)
{
    return compare_text(a->stem, a->stem_length, b->stem, b->stem_length);
}

bool trp_same_stem(const trp_numbered_name *a, const trp_numbered_name *b)
{
    return trp_compare_stems(a, b) == 0;
}

bool trp_counts_down(const trp_source_frame *a, const trp_source_frame *b)
{
    const trp_numbered_name first = trp_split_numbered_name(a), second = trp_split_numbered_name(b);
    return first.digits && second.digits && trp_same_stem(&first, &second) && trp_compare_numbers(&second, &first) < 0;
}
