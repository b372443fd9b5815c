/* Numbers in text, whatever the process's locale. */
#ifndef TRP_IMPORT_TEXT_NUMBER_H
#define TRP_IMPORT_TEXT_NUMBER_H

#include <stdbool.h>

/* Parses a decimal number at the start of [at, end) and returns where it stops, or NULL if there is none. With
 * decimal_comma, a comma between digits is a decimal point too. */
const char *trp_parse_number(const char *at, const char *end, bool decimal_comma, double *value);

#endif
