/* The nearest right name to a wrong one. */
#ifndef TRP_BAKE_PROJECT_SPELLING_H
#define TRP_BAKE_PROJECT_SPELLING_H

#include "base/compiler.h"

typedef struct trp_spelling {
    const char *wrong;
    const char *nearest; /* NULL until one is offered; it need not end where nearest_length does */
    int32_t nearest_length;
    uint32_t distance;
} trp_spelling;

void trp_offer_spelling(trp_spelling *spelling, const char *name, size_t length);

#endif
