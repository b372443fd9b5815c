/* Text in a legacy encoding, through the system's own converter. */
#ifndef TRP_IMPORT_TEXT_CODE_PAGE_H
#define TRP_IMPORT_TEXT_CODE_PAGE_H

#include "base/compiler.h"

/* Converts text from a code page such as "CP949". False if that is unknown, or the text is not in it or too long. */
bool trp_code_page_to_utf8(const char *code_page, const char *text, size_t size, char *utf8, size_t capacity);

#endif
