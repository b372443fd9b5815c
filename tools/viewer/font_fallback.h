/* The letters that the panel must be able to draw, and the system's fonts that have them. */
#ifndef VIEWER_FONT_FALLBACK_H
#define VIEWER_FONT_FALLBACK_H

#include <troupe/asset.h>

enum {
    LETTER_COUNT = 0x10000, /* Dear ImGui draws none beyond the first plane */
    MOST_FONTS = 16
};

/* Zero is empty. */
typedef struct letter_set {
    uint32_t bits[LETTER_COUNT / 32];
} letter_set;

typedef struct system_font {
    char path[1024];
    uint32_t index;    /* within the file */
    float line_height; /* in ems */
} system_font;

static inline bool letters_have(const letter_set *letters, uint32_t letter)
{
    return (letters->bits[letter / 32] >> letter % 32 & 1) != 0;
}

/* These leave out ASCII and what is not UTF-8, and say whether any letter was new. */
bool letters_add_text(letter_set *letters, const char *text);
bool letters_add_names(letter_set *letters, const trp_asset *asset);

/* Fonts that between them have as many of the letters as can be had, in the order that the system prefers. Gives how
 * many. */
uint32_t find_fonts(const letter_set *letters, system_font fonts[MOST_FONTS]);

#endif
