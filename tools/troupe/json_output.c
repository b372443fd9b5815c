#include "json_output.h"

#include <stdint.h>
#include <stdlib.h>

json_t *with_item(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

bool print_json(json_t *root)
{
    char *text = root ? json_dumps(root, JSON_INDENT(2) | JSON_REAL_PRECISION(9)) : NULL;
    json_decref(root);
    if (!text)
        return false;
    /* JSON lets U+007F to U+009F stand as they are, but a terminal obeys them. */
    for (const uint8_t *at = (const uint8_t *)text; *at != 0; at++) {
        const bool c1_control = at[0] == 0xC2 && at[1] < 0xA0;
        at += c1_control;
        if (c1_control || *at == 0x7F)
            printf("\\u%04X", *at);
        else
            putchar(*at);
    }
    putchar('\n');
    free(text);
    return true;
}
