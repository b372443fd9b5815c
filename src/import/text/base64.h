#ifndef TRP_IMPORT_TEXT_BASE64_H
#define TRP_IMPORT_TEXT_BASE64_H

#include <troupe/base.h>

/* Decodes in place, up to any padding, and shrinks *size. Returns false if the text is not base64. */
bool trp_decode_base64(uint8_t *text, size_t *size);

#endif
