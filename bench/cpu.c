/* `troupe bench cpu`: its options and its report. */
#include "bench.h"
#include "cpu_measure.h"
#include "demo_asset.h"
#include "hero.h"
#include "json_output.h"
#include "options/kernel_option.h"
#include "options/layers.h"

const char cpu_bench_help[] =
    "cpu times each frame from the animator's update to the skinning palette, and gives the median per joint.\n"
    "`simple` is one clip. `full` is two clips cross-fading, and a third on a mask of weight 0.8.\n"
    "With no FILE it also times the swordsman example's whole frame, but for its physics.\n"
    "  --layer NAME|#INDEX   that third clip (default: crossarms, reload or the last)\n"
    "  --mask JOINT          the top of its mask (default: the spine)\n"
    "  --count N             characters (default: 1, 1,000 and 20,000)\n"
    "  --threads N           to time beside one thread (default: 2)\n"
    "  --kernel NAME         to time beside the reference, such as sse2 (default: the fastest)\n"
    "  --exact               time it in exact mode\n"
    "  --joint-limit N       animate only the N main joints\n"
    "  --seconds S           to spend on each row (default: 0.3)\n";

typedef struct cpu_options {
    const char *path, *layer, *mask;
    import_options import;
    cpu_settings settings;
    bool json;
} cpu_options;

static void print_table(const cpu_scene *scene, const cpu_results *results)
{
    if (results->posing_count != 0) {
        printf("%u joints, %zu bytes of state per character. The layer is ", scene->joint_count,
               results->character_bytes);
        print_text(stdout, trp_asset_clip(scene->asset, scene->layer_clip)->name);
        fputs(", masked at ", stdout);
        print_text(stdout, trp_asset_joint(scene->asset, scene->mask_joint)->name);
        puts(".\n\npipeline  characters  kernel     threads  ns per joint  ms per frame");
    }
    for (const posing_row *row = results->posing; row != results->posing + results->posing_count; row++) {
        printf("%-8s  %10u  %-9s  %7u  %12.2f  %12.4f\n", row->pipeline, row->characters, trp_kernel_name(row->kernel),
               row->threads, row->ns_per_joint, row->ns_per_joint * scene->joint_count * row->characters * 1e-6);
    }
    if (results->skinning_count != 0)
        printf("\nSkinning the positions and normals of %llu vertices:\n", (unsigned long long)results->vertex_count);
    for (const skinning_row *row = results->skinning; row != results->skinning + results->skinning_count; row++)
        printf("%-9s  %6.2f ns per vertex\n", trp_kernel_name(row->kernel), row->ns_per_vertex);
    if (results->hero_us > 0)
        printf("\nThe swordsman, with his feet, cape, windows and warp: %.1f microseconds a frame\n", results->hero_us);
}

static json_t *results_json(const cpu_scene *scene, const cpu_results *results)
{
    json_t *rows = json_array(), *skinning = json_array();
    for (const posing_row *row = results->posing; row != results->posing + results->posing_count; row++) {
        rows = with_item(rows, json_pack("{s:s, s:i, s:i, s:s, s:f}", "pipeline", row->pipeline, "characters",
                                         (int)row->characters, "threads", (int)row->threads, "kernel",
                                         trp_kernel_name(row->kernel), "ns_per_joint", row->ns_per_joint));
    }
    for (const skinning_row *row = results->skinning; row != results->skinning + results->skinning_count; row++) {
        skinning =
            with_item(skinning, json_pack("{s:s, s:I, s:f}", "kernel", trp_kernel_name(row->kernel), "vertices",
                                          (json_int_t)results->vertex_count, "ns_per_vertex", row->ns_per_vertex));
    }
    return json_pack("{s:i, s:I, s:o, s:o, s:o*}", "joints", (int)scene->joint_count, "bytes_per_character",
                     (json_int_t)results->character_bytes, "rows", rows, "skinning", skinning, "hero_us_per_frame",
                     results->hero_us > 0 ? json_real(results->hero_us) : NULL);
}

static exit_status bench_asset(const char *path, const trp_asset *asset, const cpu_options *options)
{
    const trp_asset_info *info = trp_asset_get_info(asset);
    if (info->palette_count == 0)
        return report_failure("%s: there is nothing to time: the file has no mesh and no skeleton", path);
    uint32_t clip = TRP_NONE;
    trp_error missing;
    if (options->layer && find_clip(asset, options->layer, &clip, &missing) != TRP_OK)
        return report_failure("%s: %s", path, missing.message);
    const uint32_t joint = options->mask ? trp_asset_find_joint(asset, options->mask) : TRP_NONE;
    if (options->mask && joint == TRP_NONE)
        return report_failure("%s: there is no joint '%s'", path, options->mask);
    if (info->clip_count == 0)
        report_warning("%s: the file has no clips, so only skinning is timed", path);

    cpu_scene scene;
    cpu_results results = {0};
    trp_error err;
    if (describe_cpu_scene(asset, clip, joint, &scene, &err) != TRP_OK ||
        (info->clip_count != 0 && measure_posing(&scene, &options->settings, &results, &err) != TRP_OK) ||
        measure_skinning(asset, &options->settings, &results, &err) != TRP_OK ||
        (!options->path && measure_hero(&results.hero_us, &err) != TRP_OK))
        return report_failure("%s: %s", path, err.message);
    if (options->json)
        return print_json(results_json(&scene, &results)) ? EXIT_OK : report_failure("out of memory");
    print_table(&scene, &results);
    return EXIT_OK;
}

static bool take_setting(arguments *args, cpu_settings *settings)
{
    return take_kernel_option(args, &settings->kernel) ||
           take_count(args, "--count", 1, 10000000, &settings->characters) ||
           take_count(args, "--threads", 2, 1024, &settings->thread_count) ||
           take_count(args, "--joint-limit", 1, UINT16_MAX, &settings->joint_limit) ||
           take_number(args, "--seconds", 0, 60, &settings->seconds_per_row);
}

exit_status run_cpu_bench(arguments *args)
{
    cpu_options options = {.settings = {.thread_count = 2, .seconds_per_row = 0.3}};
    while (next_argument(args)) {
        if (!take_flag(args, "--json", &options.json) && !take_text(args, "--layer", &options.layer) &&
            !take_text(args, "--mask", &options.mask) && !take_setting(args, &options.settings) &&
            !take_import_option(args, &options.import) && !take_operand(args, &options.path))
            reject_argument(args);
    }
    if (args->wrong)
        return EXIT_WRONG_CALL;

    trp_asset *asset = open_asset_or_demo(options.path, &options.import);
    const exit_status status =
        asset ? bench_asset(options.path ? options.path : DEMO_ASSET_NAME, asset, &options) : EXIT_FAILED;
    trp_asset_destroy(asset);
    return status;
}
