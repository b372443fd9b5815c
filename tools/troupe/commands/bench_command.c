#include <string.h>

#include "bench.h"
#include "commands.h"
#include "options/import_options.h"

static const struct {
    const char *name;
    exit_status (*run)(arguments *args);
} benchmarks[] = {
    {"battle", run_battle_bench},
    {"cpu", run_cpu_bench},
    {"gpu", run_gpu_bench},
    {"sprites", run_sprites_bench},
};

static const char *const help[] = {
    "Usage: troupe bench battle|cpu|gpu|sprites [FILE] [--json]\n\n"
    "Times this machine on a file, or on the built-in mannequin.\n\n"
    "  --json                print the figures for programs\n",
    battle_bench_help,
    cpu_bench_help,
    gpu_bench_help,
    sprites_bench_help,
    import_options_help,
    "Examples:\n"
    "  troupe bench cpu\n"
    "  troupe bench gpu knight.glb --count 100000 --compare\n"
    "  troupe bench cpu hero.troupe --layer reload --mask Spine1 --json\n",
    NULL,
};

static exit_status run(arguments *args)
{
    const char *name = *args->next;
    for (size_t i = 0; name && i < sizeof benchmarks / sizeof benchmarks[0]; i++) {
        if (strcmp(name, benchmarks[i].name) == 0) {
            args->next++;
            return benchmarks[i].run(args);
        }
    }
    return wrong_call(args, "first say what to time, as in `troupe bench cpu`");
}

const command bench_command = {"bench", "time this machine", help, run};
