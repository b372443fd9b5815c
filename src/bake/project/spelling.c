#include "bake/project/spelling.h"

#include <string.h>

#include "import/bytes.h"

enum {
    LONGEST_COMPARED = 64
};

/* Levenshtein's, ignoring ASCII case. */
static uint32_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint32_t row[LONGEST_COMPARED + 1];
    for (uint32_t k = 0; k <= b_length; k++)
        row[k] = k;
    for (uint32_t i = 1; i <= a_length; i++) {
        uint32_t diagonal = row[0];
        row[0] = i;
        for (size_t k = 1; k <= b_length; k++) {
            const uint32_t replaced = diagonal + (trp_ascii_lower(a[i - 1]) != trp_ascii_lower(b[k - 1]));
            diagonal = row[k];
            row[k] = TRP_MIN(replaced, TRP_MIN(row[k], row[k - 1]) + 1);
        }
    }
    return row[b_length];
}

void trp_offer_spelling(trp_spelling *spelling, const char *name, size_t length)
{
    const uint32_t distance = edit_distance(spelling->wrong, TRP_MIN(strlen(spelling->wrong), (size_t)LONGEST_COMPARED),
                                            name, TRP_MIN(length, (size_t)LONGEST_COMPARED));
    if (!spelling->nearest || distance < spelling->distance)
        *spelling = (trp_spelling){spelling->wrong, name, (int32_t)TRP_MIN(length, (size_t)INT32_MAX), distance};
}
