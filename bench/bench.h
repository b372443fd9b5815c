/* The benchmarks of `troupe bench`. Each takes the words after its own name. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "arguments.h"

extern const char battle_bench_help[];
exit_status run_battle_bench(arguments *args);

extern const char cpu_bench_help[];
exit_status run_cpu_bench(arguments *args);

extern const char gpu_bench_help[];
exit_status run_gpu_bench(arguments *args);

extern const char sprites_bench_help[];
exit_status run_sprites_bench(arguments *args);

#endif
