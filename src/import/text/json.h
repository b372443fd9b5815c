/* JSON text as people have it, parsed by jansson. */
#ifndef TRP_IMPORT_TEXT_JSON_H
#define TRP_IMPORT_TEXT_JSON_H

#include <jansson.h>

#include "import/reader.h"

/* Parses an object in any encoding that trp_read_text accepts, within the limits. An error gives line and column.
 * Every string is then valid UTF-8 and every number is a real. The caller calls json_decref(*root). */
trp_status trp_parse_json(trp_reader *reader, trp_bytes bytes, json_t **root);

/* The same, but an object under this top-level key becomes an array of name, value, name, value..., so that members
 * whose names repeat are all kept. */
trp_status trp_parse_json_with_pairs(trp_reader *reader, trp_bytes bytes, const char *key, json_t **root);

/* Whether the first thing in the text is a brace. */
bool trp_json_opens_object(trp_bytes text);

/* Whether the text is an object with this key at its top level. It allocates nothing and may be cut short. */
bool trp_json_has_key(trp_bytes text, const char *key);

/* False, with *number untouched, unless the value is a whole number from 0 to UINT32_MAX - 1. value may be NULL. */
bool trp_json_whole_number(const json_t *value, uint32_t *number);

/* Whether the value is this string. value may be NULL. */
bool trp_json_equals(const json_t *value, const char *text);

#endif
