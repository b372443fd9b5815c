/* Brings JSON text up to date with an edited tree, and leaves all that did not change as it was typed. */
#ifndef VIEWER_EDITOR_JSON_REWRITE_H
#define VIEWER_EDITOR_JSON_REWRITE_H

#include <jansson.h>

/* NULL unless the text, after any byte order mark, is one object with no key repeated. */
json_t *parse_object(const char *text);

/* New items copy their neighbours' layout and the text's line ends. The caller frees the result, which is NULL if
 * memory runs out or parse_object refuses the text. */
char *rewrite_json(const char *text, json_t *edited);

#endif
