/* Text in a stated encoding, through the system's own converter. */
#ifndef TRP_IMPORT_TEXT_CODE_PAGE_H
#define TRP_IMPORT_TEXT_CODE_PAGE_H

#include "base/compiler.h"

enum {
    TRP_UTF8_PER_BYTE = 3 /* the most that one byte of any encoding becomes */
};

/* Converts from "UTF-16LE", "UTF-16BE" or a code page such as "CP949", and gives the size used, or SIZE_MAX if the
 * encoding is unknown or the text is not in it. Half a UTF-16 pair becomes U+FFFD. utf8 has room for the most. */
size_t trp_convert_to_utf8(const char *encoding, const char *text, size_t size, char *utf8);

#endif
