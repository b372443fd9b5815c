/* `troupe bench gpu`: its options and its report. */
#include "bench.h"
#include "demo_asset.h"
#include "gpu_measure.h"
#include "json_output.h"
#include "output/safe_output.h"

const char gpu_bench_help[] =
    "gpu times whole frames of a horde, from a corner and from above, beside the usual bone-texture method.\n"
    "Every character is cross-fading under an upper-body layer, and 1% of them change clip each frame.\n"
    "  --count N             characters (default: 400, 100,000 and 1,000,000, as far as the machine keeps up)\n"
    "  --size WxH            of the picture (default: 1920x1080)\n"
    "  --backend gl|vulkan   the bone-texture method runs on gl alone\n"
    "  --raster auto|hardware|compute\n"
    "  --seconds S           to spend on each row (default: 1)\n"
    "  --no-baseline         leave out the bone-texture method\n"
    "  --compare             measure the picture against full detail, and between the rasterisers\n"
    "  --gbuffer             also time a G-buffer with motion vectors, filled from the crowd's surfaces\n"
    "  --pictures PREFIX     save what was drawn as PREFIX-COUNT-VIEW.png\n";

enum {
    USUAL_COUNTS = 3,
    MOST_ROWS = USUAL_COUNTS * VIEW_COUNT
};

/* After a frame this slow, the next crowd's would take minutes. */
static const double GIVE_UP_MS = 100;

typedef struct gpu_options {
    const char *path;
    import_options import;
    gpu_settings settings;
    uint32_t count;
    bool json;
} gpu_options;

typedef struct gpu_results {
    gpu_row rows[MOST_ROWS];
    uint32_t row_count;
} gpu_results;

static void print_frames(const gpu_results *results)
{
    puts("\ncharacters  view    median ms  99th ms  CPU play  CPU draw  visible   triangles  draws  upload kB  GPU MB");
    for (const gpu_row *row = results->rows; row != results->rows + results->row_count; row++) {
        printf("%10u  %-6s  %9.2f  %7.2f  %8.2f  %8.2f  %7u  %10llu  %5u  %9.1f  %6.0f\n", row->characters,
               view_names[row->view], row->frame_ms, row->frame_99th_ms, row->play_ms, row->submit_ms,
               row->stats.visible, (unsigned long long)row->stats.triangles, row->stats.draw_calls,
               (double)row->stats.uploaded_bytes * 1e-3, (double)row->gpu_bytes * 1e-6);
    }
    fputs("\nPasses, in ms:    ", stdout);
    for (uint32_t pass = 0; pass < PASS_COUNT; pass++)
        printf("  %8s", pass_names[pass]);
    for (const gpu_row *row = results->rows; row != results->rows + results->row_count; row++) {
        printf("\n%10u  %-6s", row->characters, view_names[row->view]);
        for (uint32_t pass = 0; pass < PASS_COUNT; pass++)
            printf("  %8.2f", row->pass_ms[pass]);
    }
    putchar('\n');
}

static void print_baseline(const gpu_results *results)
{
    puts("\nBone textures:      with our culling and levels            at full detail");
    for (const gpu_row *row = results->rows; row != results->rows + results->row_count; row++) {
        printf("%10u  %-6s  %9.2f ms, %6.1f x ours", row->characters, view_names[row->view], row->baseline_culled_ms,
               row->baseline_culled_ms / row->frame_ms);
        if (row->baseline_full_ms > 0)
            printf("  %9.2f ms, %6.1f x ours\n", row->baseline_full_ms, row->baseline_full_ms / row->frame_ms);
        else
            puts("            too slow to time");
    }
}

static void print_gbuffer(const gpu_results *results)
{
    puts("\nG-buffer with motion vectors, and its passes as above:");
    for (const gpu_row *row = results->rows; row != results->rows + results->row_count; row++) {
        printf("%10u  %-6s", row->characters, view_names[row->view]);
        for (uint32_t pass = 0; pass < PASS_COUNT; pass++)
            printf("  %8.2f", row->gbuffer_pass_ms[pass]);
        printf("  %9.2f ms, %.2f x forward\n", row->gbuffer_ms, row->gbuffer_ratio);
    }
}

static void print_skipping(const gpu_results *results)
{
    puts("\nSkipping:           not posed  pixels changed    Compute rasteriser below");
    for (const gpu_row *row = results->rows; row != results->rows + results->row_count; row++)
        printf("%10u  %-6s  %9u  %14u  %23.0f px\n", row->characters, view_names[row->view], row->stats.skipped,
               row->skipping_difference, (double)row->stats.compute_below_px);
}

static void print_tables(const gpu_settings *settings, const gpu_results *results)
{
    print_text(stdout, graphics->renderer());
    printf(", %u x %u\n", settings->width, settings->height);
    print_frames(results);
    print_skipping(results);
    if (!settings->skip_baseline)
        print_baseline(results);
    if (settings->gbuffer)
        print_gbuffer(results);
    if (!settings->compare)
        return;
    puts("\nAgainst full detail:  coverage  brightness    Pixels that differ between rasterisers");
    for (const gpu_row *row = results->rows; row != results->rows + results->row_count; row++)
        printf("%10u  %-6s  %+9.2f%%  %+9.1f%%  %39.3f%%\n", row->characters, view_names[row->view],
               100 * row->coverage_change, 100 * row->brightness_change, 100 * row->raster_difference);
}

static json_t *number_if(bool measured, double value)
{
    return measured ? json_real(value) : json_null();
}

static json_t *row_json(const gpu_settings *settings, const gpu_row *row)
{
    json_t *passes = json_array();
    for (uint32_t pass = 0; pass < PASS_COUNT; pass++)
        passes = with_item(passes, json_pack("{s:s, s:f}", "name", pass_names[pass], "ms", row->pass_ms[pass]));
    /* clang-format off */
    return json_pack("{s:i, s:s, s:i, s:f, s:f, s:f, s:f, s:o, s:i, s:I, s:i, s:I, s:I, s:o, s:o, s:o, s:o, s:o, "
                     "s:o, s:i, s:i, s:f, s:o}",
        "characters", (int)row->characters,
        "view", view_names[row->view],
        "frames", (int)row->frames,
        "median_ms", row->frame_ms,
        "percentile_99_ms", row->frame_99th_ms,
        "cpu_play_ms", row->play_ms,
        "cpu_draw_ms", row->submit_ms,
        "passes", passes,
        "visible", (int)row->stats.visible,
        "triangles", (json_int_t)row->stats.triangles,
        "draw_calls", (int)row->stats.draw_calls,
        "uploaded_bytes", (json_int_t)row->stats.uploaded_bytes,
        "gpu_bytes", (json_int_t)row->gpu_bytes,
        "bone_texture_culled_ms", number_if(row->baseline_culled_ms > 0, row->baseline_culled_ms),
        "bone_texture_full_ms", number_if(row->baseline_full_ms > 0, row->baseline_full_ms),
        "gbuffer_ms", number_if(settings->gbuffer, row->gbuffer_ms),
        "coverage_change", number_if(settings->compare, row->coverage_change),
        "brightness_change", number_if(settings->compare, row->brightness_change),
        "raster_difference", number_if(settings->compare, row->raster_difference),
        "skipped", (int)row->stats.skipped,
        "skipping_difference", (int)row->skipping_difference,
        "compute_below_px", (double)row->stats.compute_below_px,
        "gbuffer_ratio", number_if(settings->gbuffer, row->gbuffer_ratio));
    /* clang-format on */
}

static json_t *results_json(const gpu_settings *settings, const gpu_results *results)
{
    json_t *rows = json_array();
    for (uint32_t i = 0; i < results->row_count; i++)
        rows = with_item(rows, row_json(settings, &results->rows[i]));
    return json_pack("{s:s, s:i, s:i, s:o}", "renderer", graphics->renderer(), "width", (int)settings->width, "height",
                     (int)settings->height, "rows", rows);
}

static trp_status measure_count(const headless *context, const trp_asset *asset, uint32_t count,
                                const gpu_settings *settings, gpu_results *results, trp_error *err)
{
    gpu_scene scene;
    bone_texture *method = NULL;
    trp_status status = open_gpu_scene(asset, count, &scene, err);
    if (status == TRP_OK && !settings->skip_baseline)
        status = bone_texture_create(asset, scene.clips, scene.placements, count, &method, err);
    for (gpu_view view = 0; view < VIEW_COUNT && status == TRP_OK; view++) {
        gpu_row *row = &results->rows[results->row_count++];
        *row = (gpu_row){.characters = count, .view = view};
        status = measure_crowd(&scene, settings, row, err);
        if (status == TRP_OK && settings->gbuffer)
            status = measure_gbuffer(&scene, settings, row, err);
        if (status == TRP_OK && method)
            status = measure_baseline(&scene, method, settings, row, err);
        if (status == TRP_OK)
            status = check_pictures(context, &scene, method, settings, row, err);
    }
    bone_texture_destroy(method);
    close_gpu_scene(&scene);
    return status;
}

static trp_status measure(const headless *context, const trp_asset *asset, const gpu_options *options,
                          gpu_results *results, trp_error *err)
{
    static const uint32_t counts[USUAL_COUNTS] = {400, 100000, 1000000};
    if (options->count)
        return measure_count(context, asset, options->count, &options->settings, results, err);
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < USUAL_COUNTS && status == TRP_OK; i++) {
        if (i > 0 && results->rows[results->row_count - VIEW_COUNT].frame_ms > GIVE_UP_MS) {
            report_warning("this machine is too slow for %u characters; ask for them with --count", counts[i]);
            break;
        }
        status = measure_count(context, asset, counts[i], &options->settings, results, err);
    }
    return status;
}

static exit_status bench_asset(const char *path, const trp_asset *asset, const gpu_options *options)
{
    const trp_asset_info *info = trp_asset_get_info(asset);
    if (info->mesh_count == 0 || info->clip_count == 0)
        return report_failure("%s: there is nothing to time: the file needs a mesh and a clip", path);
    headless *context = NULL;
    gpu_results results = {0};
    trp_error err;
    exit_status status = EXIT_OK;
    if (headless_create_on(options->settings.backend, options->settings.width, options->settings.height, &context,
                           &err) != TRP_OK ||
        measure(context, asset, options, &results, &err) != TRP_OK)
        status = report_failure("%s: %s", path, err.message);
    else if (!options->json)
        print_tables(&options->settings, &results);
    else if (!print_json(results_json(&options->settings, &results)))
        status = report_failure("out of memory");
    headless_destroy(context);
    return status;
}

static bool take_setting(arguments *args, gpu_settings *settings)
{
    return take_gpu_setting(args, settings) || take_flag(args, "--no-baseline", &settings->skip_baseline) ||
           take_flag(args, "--compare", &settings->compare) || take_flag(args, "--gbuffer", &settings->gbuffer);
}

exit_status run_gpu_bench(arguments *args)
{
    gpu_options options = {.settings = USUAL_GPU_SETTINGS};
    while (next_argument(args)) {
        if (!take_flag(args, "--json", &options.json) && !take_count(args, "--count", 1, 100000000, &options.count) &&
            !take_setting(args, &options.settings) && !take_import_option(args, &options.import) &&
            !take_operand(args, &options.path))
            reject_argument(args);
    }
    if (args->wrong)
        return EXIT_WRONG_CALL;
    options.settings.skip_baseline |= options.settings.backend != BACKEND_GL;
    if (options.settings.picture_prefix) {
        char picture[4096];
        snprintf(picture, sizeof picture, "%s-COUNT-VIEW.png", options.settings.picture_prefix);
        trp_error err;
        if (check_writable(picture, &err) != TRP_OK)
            return report_failure("%s", err.message);
    }

    trp_asset *asset = open_asset_or_demo(options.path, &options.import);
    const exit_status status =
        asset ? bench_asset(options.path ? options.path : DEMO_ASSET_NAME, asset, &options) : EXIT_FAILED;
    trp_asset_destroy(asset);
    return status;
}
