/* Frames called run_2.png and run_10.png belong to the clip "run", in that order. */
#ifndef TRP_IMPORT_SPRITE_FRAME_NAMES_H
#define TRP_IMPORT_SPRITE_FRAME_NAMES_H

#include "import/reader.h"

typedef struct trp_numbered_name {
    const char *stem; /* without the number, what joins it on, and any extension; not terminated */
    size_t stem_length;
    const char *digits; /* without leading zeros; NULL if the name has no number */
    size_t digit_count;
} trp_numbered_name;

trp_numbered_name trp_split_numbered_name(const trp_source_frame *frame);

bool trp_same_stem(const trp_numbered_name *a, const trp_numbered_name *b);

/* Less than 0 if a's number is lower, and 0 if they are equal. */
int trp_compare_numbers(const trp_numbered_name *a, const trp_numbered_name *b);

/* An order in which equal stems are neighbours. */
int trp_compare_stems(const trp_numbered_name *a, const trp_numbered_name *b);

/* Whether b has the stem of a, and a lower number. */
bool trp_counts_down(const trp_source_frame *a, const trp_source_frame *b);

#endif
