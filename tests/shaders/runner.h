/* A host's renderer in little: runs jobs.hlsl over the installed includes, in one language or the other. */
#ifndef TESTS_SHADERS_RUNNER_H
#define TESTS_SHADERS_RUNNER_H

#include "headless/headless.h"

typedef enum slot {
    TABLE,
    RECORDS,
    MASKS,
    ITEMS,
    PALETTES,
    RESULTS,
    SLOT_COUNT
} slot;

enum {
    JOB_POSE,
    JOB_SKIN,
    JOB_SPRITES,
    JOB_FLIPBOOKS
};

typedef struct job_settings {
    trp_ticks now;
    uint32_t job, mask_stride, palette_cells, morph_count, padding[2];
} job_settings;

typedef struct job_result {
    float cells[4][4];
} job_result;

/* For cmocka_run_group_tests. */
int open_hlsl(void **state);
int open_glsl(void **state);
int open_hlsl_2(void **state); /* these two are for layout 2 */
int open_glsl_2(void **state);
int close_runner(void **state);

/* Replaces a buffer. bytes may be NULL. */
void set_buffer(slot which, const void *bytes, size_t size);
void patch_buffer(slot which, size_t offset, const void *bytes, size_t size);
void read_buffer(slot which, void *bytes, size_t size);

void run_job(job_settings settings, uint32_t item_count, job_result *results);

/* Fails the test unless the driver links a vertex shader of these three pieces, of which the second is an include. */
void expect_vertex_shader(const char *before, const char *include_name, const char *after);

#endif
