/* Builds a binary glTF file: a JSON document, and one buffer that its accessors and images point into.
 *
 * Running out of memory is remembered and reported once, when the file is saved, so callers need not check each step.
 */
#ifndef MANNEQUIN_GLB_H
#define MANNEQUIN_GLB_H

#include <jansson.h>
#include <troupe/base.h>

typedef enum glb_component {
    GLB_U8 = 5121,
    GLB_U16 = 5123,
    GLB_FLOAT = 5126
} glb_component;
typedef enum glb_target {
    GLB_NO_TARGET = 0,
    GLB_VERTICES = 34962,
    GLB_INDICES = 34963
} glb_target;

typedef struct glb {
    json_t *document;
    uint8_t *buffer;
    size_t buffer_size;
    bool failed;
} glb;

typedef struct glb_array {
    const void *data;
    uint32_t count;
    uint32_t width; /* components in each element: 1 to 4, or 16 */
    glb_component component;
    glb_target target;
    bool with_bounds; /* floats only, up to 4 wide */
} glb_array;

glb glb_begin(void);

/* Takes over `value`. */
void glb_set(glb *file, json_t *object, const char *key, json_t *value);

/* Appends to the array `key` of `object`, making it if need be, and returns the item's index. Takes over `item`. */
int glb_append(glb *file, json_t *object, const char *key, json_t *item);

/* Each returns the index of what it added. */
int glb_add_accessor(glb *file, glb_array array);
int glb_add_png(glb *file, const char *name, const uint8_t *rgb, int size);

/* Saves and releases it, prints any failure, and gives the program's exit status. */
int glb_finish(glb *file, const char *program, const char *path);

#endif
