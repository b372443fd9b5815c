/* Times posing and skinning on the CPU, through the public interface. */
#ifndef BENCH_CPU_MEASURE_H
#define BENCH_CPU_MEASURE_H

#include <troupe/batch.h>

#include "cpu_scene.h"

enum {
    MOST_POSING_ROWS = 2 * 3 * 2 * 2 /* pipelines, crowd sizes, kernels and thread counts */
};

typedef struct cpu_settings {
    trp_kernel kernel;     /* timed beside the reference */
    uint32_t thread_count; /* timed beside one */
    uint32_t characters;   /* 0: 1, 1,000 and 20,000 */
    uint32_t joint_limit;
    double seconds_per_row;
} cpu_settings;

typedef struct posing_row {
    const char *pipeline;
    trp_kernel kernel;
    uint32_t characters, threads;
    double ns_per_joint;
} posing_row;

typedef struct skinning_row {
    trp_kernel kernel;
    double ns_per_vertex; /* position and normal */
} skinning_row;

typedef struct cpu_results {
    posing_row posing[MOST_POSING_ROWS];
    skinning_row skinning[2];
    uint32_t posing_count, skinning_count;
    uint64_t vertex_count;
    size_t character_bytes;
    double hero_us; /* 0 if it was not timed */
} cpu_results;

/* Each adds its rows. An asset with no mesh of its own has none for skinning. */
trp_status measure_posing(const cpu_scene *scene, const cpu_settings *settings, cpu_results *results, trp_error *err);
trp_status measure_skinning(const trp_asset *asset, const cpu_settings *settings, cpu_results *results, trp_error *err);

#endif
