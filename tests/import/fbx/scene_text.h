/* Small ASCII FBX files, built one object at a time. A unit is a metre, and there are ten frames a second. */
#ifndef TESTS_FBX_SCENE_TEXT_H
#define TESTS_FBX_SCENE_TEXT_H

#include "support/import.h"
#include "support/test.h"

/* Properties, with their values as they are typed. */
#define P(name, ...) "P: \"" name "\", \"\", \"\", \"\"," #__VA_ARGS__ "\n"
#define PROPERTIES(list) "Properties70: {\n" list "}\n"

enum {
    ROOT = 0,
    STEP = 0x2,
    STEP_TO_NEXT = 0x102,
    LINEAR = 0x4,
    AUTOMATIC = 0x108,
    TCB = 0x208,
    USER = 0x408,
    TIME_INDEPENDENT = 0x2000,
    NO_OVERSHOOT = 0x4000,
    WEIGHTED = 0x3000000
};

typedef struct scene_text {
    const char *header, *settings; /* further records and properties, or NULL */
    uint32_t last_id, stack;
    char objects[16384], connections[4096], whole[24576];
} scene_text;

typedef struct test_key {
    double time_s, value;
    uint32_t flags;
    float data[3];
    float weights[2];
} test_key;

#define KEYS(...) (const test_key[]){__VA_ARGS__}, sizeof((const test_key[]){__VA_ARGS__}) / sizeof(test_key)

/* Each gives the new object's id. */
uint32_t add_object(scene_text *scene, const char *record, const char *name, const char *subtype, uint32_t parent,
                    const char *body);
uint32_t add_bone(scene_text *scene, const char *name, uint32_t parent, const char *properties);
uint32_t add_mesh(scene_text *scene, uint32_t model, const char *vertices, const char *polygons, const char *more);

/* Gives the clip's base layer. */
uint32_t add_clip(scene_text *scene, const char *name, double start_s, double stop_s);
uint32_t add_layer(scene_text *scene, const char *properties);

/* Drives one component, such as "X". `more` goes into the curve's record. */
void animate(scene_text *scene, uint32_t layer, uint32_t object, const char *property, const char *component,
             const test_key *keys, size_t key_count, const char *more);

/* property may be NULL. */
void add_connection(scene_text *scene, uint32_t source, uint32_t destination, const char *property);

const char *finish_scene(scene_text *scene);

/* Bakes it to within a hundredth of a millimetre. */
trp_asset *import_scene(scene_text *scene);

/* One of the fuzzer's seeds, followed by a NUL. The caller frees it. */
char *read_seed(const char *name, size_t *size);

#endif
