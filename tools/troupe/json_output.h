/* Results as JSON. A NULL from any step stands for exhausted memory, and passes through the later ones. */
#ifndef TOOL_JSON_OUTPUT_H
#define TOOL_JSON_OUTPUT_H

#include <stdbool.h>

#include <jansson.h>

/* Gives the array with the item added. Takes over both. */
json_t *with_item(json_t *array, json_t *item);

/* Prints on standard output, and frees. False for NULL. */
bool print_json(json_t *root);

#endif
