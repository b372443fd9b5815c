#ifndef TRP_BASE_UTF8_H
#define TRP_BASE_UTF8_H

#include <stdarg.h>

#include "base/compiler.h"

/* The length of the well-formed sequence at the start of text, or 0 if it is broken or size is 0. */
TRP_PRIVATE_API size_t trp_utf8_sequence_length(const char *text, size_t size);

TRP_PRIVATE_API bool trp_utf8_is_valid(const char *text, size_t size);

/* Replaces broken sequences and control characters with '?', so that the text is safe on a terminal. */
TRP_PRIVATE_API void trp_utf8_make_printable(char *text);

/* vsnprintf for messages: the text is printable, and what does not fit is cut between characters. */
TRP_PRIVATE_API void trp_utf8_format_message(char *text, size_t capacity, const char *format, va_list arguments);

#endif
