/* `troupe bench battle`: its options and its report. */
#include "battle_measure.h"
#include "bench.h"
#include "demo_asset.h"
#include "json_output.h"

const char battle_bench_help[] =
    "battle times whole frames of two armies that walk, attack, look, fire events and cast shadows, seen as gpu sees\n"
    "its corner. Each frame 1% get a new speed and heading, 0.25% attack, and the game asks where 1,000 are.\n"
    "  --count N             characters (default: 400, 100,000 and 1,000,000, as far as the machine keeps up)\n"
    "  --threads N           (default: 1, and up to 8 from a million characters)\n"
    "  --no-draw             do all but the graphics calls, which needs no GPU\n"
    "  --feet                also fit everyone's feet to the ground, as the demo does\n"
    "  --size, --backend, --raster and --seconds are as for gpu, and --pictures saves PREFIX-COUNT.png\n";

enum {
    USUAL_COUNTS = 3,
    MOST_USUAL_THREADS = 8
};

/* After a frame this slow, the next battle's would take minutes. */
static const double GIVE_UP_MS = 100;

static const char *const stage_names[BATTLE_STAGES] = {"orders", "advance", "draw", "events", "queries"};

typedef struct battle_options {
    const char *path;
    import_options import;
    battle_settings settings;
    uint32_t count, threads;
    bool no_draw, feet, json;
} battle_options;

typedef struct battle_results {
    battle_row rows[USUAL_COUNTS];
    uint32_t row_count;
} battle_results;

static void print_passes(const battle_row *row, const char *name, const trp_crowd_stats *stats)
{
    printf("%10u  %-7s  %7u  %14.1f  %9.1f", row->characters, name, stats->visible,
           stats->visible ? (double)stats->triangles / stats->visible : 0, (double)stats->uploaded_bytes * 1e-3);
    for (uint32_t pass = 0; pass < PASS_COUNT; pass++)
        printf("  %8.2f", pass_ms_of(stats, pass));
    putchar('\n');
}

static void print_draws(const battle_settings *settings, const battle_results *results)
{
    fputs("\nOn ", stdout);
    print_text(stdout, graphics->renderer());
    printf(", %u x %u, in ms:\ncharacters  draw     visible  triangles each  upload kB", settings->gpu.width,
           settings->gpu.height);
    for (uint32_t pass = 0; pass < PASS_COUNT; pass++)
        printf("  %8s", pass_names[pass]);
    putchar('\n');
    for (const battle_row *row = results->rows; row != results->rows + results->row_count; row++) {
        print_passes(row, "shadows", &row->shadows);
        print_passes(row, "picture", &row->picture);
    }
}

static void print_tables(const battle_settings *settings, const battle_results *results)
{
    const battle_row *const end = results->rows + results->row_count;
    puts("characters  threads  median ms  99th ms  CPU ms  footsteps    hits  CPU bytes each  GPU MB");
    for (const battle_row *row = results->rows; row != end; row++)
        printf("%10u  %7u  %9.2f  %7.2f  %6.2f  %9.1f  %6.1f  %14.0f  %6.0f\n", row->characters, row->threads,
               row->frame_ms, row->frame_99th_ms, row->cpu_ms, row->footsteps, row->hits, row->cpu_bytes,
               (double)row->gpu_bytes * 1e-6);
    fputs("\nCPU, in ms:", stdout);
    for (battle_stage stage = 0; stage < BATTLE_STAGES; stage++)
        printf("  %7s", stage_names[stage]);
    puts("    On everyone, in ns each:  blend point  root motion  placement");
    for (const battle_row *row = results->rows; row != end; row++) {
        printf("%10u ", row->characters);
        for (battle_stage stage = 0; stage < BATTLE_STAGES; stage++)
            printf("  %7.2f", row->stage_ms[stage]);
        printf("%41.1f  %11.1f  %9.1f\n", row->blend_point_ns, row->root_motion_ns, row->placement_ns);
    }
    if (settings->context)
        print_draws(settings, results);
}

static json_t *draw_json(const battle_settings *settings, const trp_crowd_stats *stats)
{
    if (!settings->context)
        return json_null();
    json_t *passes = json_array();
    for (uint32_t pass = 0; pass < PASS_COUNT; pass++)
        passes = with_item(passes, json_pack("{s:s, s:f}", "name", pass_names[pass], "ms", pass_ms_of(stats, pass)));
    return json_pack("{s:i, s:i, s:I, s:o}", "visible", (int)stats->visible, "skipped", (int)stats->skipped,
                     "triangles", (json_int_t)stats->triangles, "passes", passes);
}

static json_t *row_json(const battle_settings *settings, const battle_row *row)
{
    json_t *stages = json_array();
    for (battle_stage stage = 0; stage < BATTLE_STAGES; stage++)
        stages = with_item(stages, json_pack("{s:s, s:f}", "name", stage_names[stage], "ms", row->stage_ms[stage]));
    /* clang-format off */
    return json_pack("{s:i, s:i, s:i, s:f, s:f, s:f, s:o, s:f, s:f, s:f, s:f, s:f, s:f, s:I, s:I, s:o, s:o}",
        "characters", (int)row->characters,
        "threads", (int)row->threads,
        "frames", (int)row->frames,
        "frame_ms", row->frame_ms,
        "percentile_99_ms", row->frame_99th_ms,
        "cpu_ms", row->cpu_ms,
        "stages", stages,
        "events_per_frame", row->footsteps + row->hits,
        "hits_per_frame", row->hits,
        "blend_point_ns", row->blend_point_ns,
        "root_motion_ns", row->root_motion_ns,
        "placement_ns", row->placement_ns,
        "cpu_bytes_per_character", row->cpu_bytes,
        "gpu_bytes", (json_int_t)row->gpu_bytes,
        "uploaded_bytes", (json_int_t)row->shadows.uploaded_bytes + (json_int_t)row->picture.uploaded_bytes,
        "shadows", draw_json(settings, &row->shadows),
        "picture", draw_json(settings, &row->picture));
    /* clang-format on */
}

static json_t *results_json(const battle_settings *settings, const battle_results *results)
{
    json_t *rows = json_array();
    for (uint32_t i = 0; i < results->row_count; i++)
        rows = with_item(rows, row_json(settings, &results->rows[i]));
    return json_pack("{s:s?, s:i, s:i, s:o}", "renderer", settings->context ? graphics->renderer() : NULL, "width",
                     (int)settings->gpu.width, "height", (int)settings->gpu.height, "rows", rows);
}

static trp_status usual_threads(uint32_t count, uint32_t *threads, trp_error *err)
{
    trp_thread_pool *pool = NULL;
    const trp_status status = count >= 1000000 ? trp_thread_pool_create(NULL, &pool, err) : TRP_OK;
    *threads = pool ? trp_thread_pool_scheduler(pool)->thread_count : 1;
    *threads = *threads < MOST_USUAL_THREADS ? *threads : MOST_USUAL_THREADS;
    trp_thread_pool_destroy(pool);
    return status;
}

static trp_status measure(const battle_options *options, const battle_assets *assets, battle_results *results,
                          trp_error *err)
{
    static const uint32_t counts[USUAL_COUNTS] = {400, 100000, 1000000};
    for (uint32_t i = 0; i < (options->count ? 1 : USUAL_COUNTS); i++) {
        if (i > 0 && results->rows[i - 1].frame_ms > GIVE_UP_MS) {
            report_warning("this machine is too slow for %u characters; ask for them with --count", counts[i]);
            break;
        }
        battle_row *row = &results->rows[results->row_count++];
        *row = (battle_row){.characters = options->count ? options->count : counts[i], .threads = options->threads};
        if ((!row->threads && usual_threads(row->characters, &row->threads, err)) ||
            measure_battle(assets, &options->settings, row, err))
            return err->status;
    }
    return TRP_OK;
}

static exit_status bench_assets(battle_options *options, const battle_assets *assets)
{
    battle_settings *settings = &options->settings;
    headless *context = NULL;
    battle_results results = {0};
    trp_error err;
    const bool failed = !options->no_draw && headless_create_on(settings->gpu.backend, settings->gpu.width,
                                                                settings->gpu.height, &context, &err);
    settings->context = context;
    exit_status status = EXIT_OK;
    if (failed || measure(options, assets, &results, &err))
        status = report_failure("%s: %s", options->path ? options->path : DEMO_ASSET_NAME, err.message);
    else if (!options->json)
        print_tables(settings, &results);
    else if (!print_json(results_json(settings, &results)))
        status = report_failure("out of memory");
    headless_destroy(context);
    return status;
}

exit_status run_battle_bench(arguments *args)
{
    battle_options options = {.settings.gpu = USUAL_GPU_SETTINGS};
    while (next_argument(args)) {
        if (!take_flag(args, "--feet", &options.feet) && !take_flag(args, "--json", &options.json) &&
            !take_flag(args, "--no-draw", &options.no_draw) &&
            !take_count(args, "--count", 1, 100000000, &options.count) &&
            !take_count(args, "--threads", 1, 1024, &options.threads) &&
            !take_gpu_setting(args, &options.settings.gpu) && !take_import_option(args, &options.import) &&
            !take_operand(args, &options.path))
            reject_argument(args);
    }
    if (options.no_draw && options.settings.gpu.picture_prefix)
        wrong_call(args, "--no-draw leaves no picture to save");
    if (args->wrong)
        return EXIT_WRONG_CALL;

    battle_assets assets = {open_asset_or_demo(options.path, &options.import), .fits_feet = options.feet};
    trp_error err;
    exit_status status = EXIT_FAILED;
    if (assets.body && import_battle_gear(&assets, &err) != TRP_OK)
        report_failure("%s", err.message);
    else if (assets.body)
        status = bench_assets(&options, &assets);
    trp_asset_destroy(assets.body);
    trp_asset_destroy(assets.crest);
    trp_asset_destroy(assets.banner);
    return status;
}
