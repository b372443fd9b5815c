/* Decoding text and names as people save them. */
#ifndef TRP_IMPORT_TEXT_TEXT_H
#define TRP_IMPORT_TEXT_TEXT_H

#include "import/reader.h"

typedef struct trp_text {
    const char *chars; /* followed by a NUL */
    size_t size;
} trp_text;

/* Copies text into scratch, with UTF-16 turned into UTF-8, no byte order mark, and every line ending in '\n'.
 * Other bytes are kept as they are, so names must go through trp_read_name. */
trp_status trp_read_text(trp_reader *reader, trp_bytes bytes, trp_text *text);

/* The same for a format that fixes no encoding. Without a byte order mark, the caller's code page is applied first. */
trp_status trp_read_legacy_text(trp_reader *reader, trp_bytes bytes, trp_text *text);

/* Converts into scratch from the caller's code page, if one is given. Bytes that are not in it stay, with a warning. */
trp_status trp_apply_code_page(trp_reader *reader, trp_bytes *bytes);

/* Makes JSON or XML valid UTF-8, as trp_read_name does a name. A stray byte changes only its own string. */
trp_status trp_repair_strings(trp_reader *reader, trp_text *text);

/* Copies a name into reader->arena as valid UTF-8. If it is not, it is converted from the caller's code page; with
 * none given, its stray bytes become %XX, so that names stay distinct, and there is a warning. */
trp_status trp_read_name(trp_reader *reader, const char *chars, size_t size, const char **name);

/* Copies the start of a file for trp_format.recognises, and gives the size used. */
size_t trp_narrow_start(trp_bytes bytes, uint8_t *start, size_t capacity);

#endif
