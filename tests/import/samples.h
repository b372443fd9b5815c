/* Small files for the readers' tests: the fuzzers' seeds, changed copies of them, and glTF written in place. */
#ifndef TESTS_READERS_SAMPLES_H
#define TESTS_READERS_SAMPLES_H

#include "support/import.h"
#include "support/test.h"

enum {
    SAMPLE_CAPACITY = 32768
};

typedef struct sample {
    size_t size;
    char bytes[SAMPLE_CAPACITY]; /* followed by a NUL */
} sample;

void sample_printf(sample *file, const char *format, ...) TRP_PRINTF(2, 3);

/* name is below tests/fuzz/seeds, such as "bvh/arm.bvh". */
void load_seed(sample *file, const char *name);

/* Replaces every occurrence, of which there must be one. */
void replace(sample *file, const char *from, const char *to);

/* A glTF file of these members, written with ' for ". Unless they say otherwise, `data` is all of bufferViews[0]. */
void write_gltf(sample *file, const char *members, const void *data, size_t size);

/* desc may be NULL. Side files come from it or from nowhere. */
trp_asset *import_sample(const sample *file, const trp_import_desc *desc);

/* A change to a seed, and what its import must then say: as a warning if the status is TRP_OK. */
typedef struct damage {
    const char *from, *to;
    trp_status status;
    const char *message;
} damage;

void assert_damage_reported(const char *seed, const damage *cases, size_t count);

void assert_limit_named(const char *seed, const trp_import_limits *limits, const char *field);

#endif
