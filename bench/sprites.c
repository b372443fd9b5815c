/* `troupe bench sprites`: its options and its report. */
#include "bench.h"
#include "json_output.h"
#include "options/import_options.h"
#include "output/recording.h"
#include "sprites_measure.h"

const char sprites_bench_help[] = "sprites times advancing players on the CPU, and drawing alpha-blended sprites that "
                                  "are still, play clips and play\n"
                                  "a flipbook. With no file they are 8x8. Each figure is a median.\n"
                                  "  --players N           (default: 100,000)\n"
                                  "  --count N             sprites to draw; 0 needs no OpenGL (default: 1,000,000)\n"
                                  "  --size WxH            (default: 1920x1080)\n"
                                  "  --draws N             to time of each kind (default: 9)\n"
                                  "  --filter nearest|linear\n";

static const char *const KIND_NAMES[SPRITE_KINDS] = {"still", "clips", "flipbook"};

typedef struct sprite_results {
    double ns_per_player;
    sprite_draw_results draws;
} sprite_results;

static void print_table(const sprite_bench_settings *settings, const sprite_results *results)
{
    printf("Advancing %u players: %.2f ns each\n", settings->players, results->ns_per_player);
    if (settings->sprites == 0)
        return;
    printf("\nDrawing %u sprites at %ux%u, on ", settings->sprites, settings->width, settings->height);
    print_text(stdout, results->draws.renderer);
    puts(":\nkind      ms per frame  times still");
    const double *frame_ms = results->draws.frame_ms;
    for (uint32_t kind = 0; kind < SPRITE_KINDS && frame_ms[kind] > 0; kind++)
        printf("%-8s  %12.2f  %11.3f\n", KIND_NAMES[kind], frame_ms[kind], frame_ms[kind] / frame_ms[STILL_SPRITES]);
}

static json_t *results_json(const sprite_bench_settings *settings, const sprite_results *results)
{
    const double *frame_ms = results->draws.frame_ms;
    json_t *rows = json_array();
    for (uint32_t kind = 0; kind < SPRITE_KINDS && frame_ms[kind] > 0; kind++)
        rows = with_item(rows, json_pack("{s:s, s:f, s:f}", "kind", KIND_NAMES[kind], "ms_per_frame", frame_ms[kind],
                                         "times_still", frame_ms[kind] / frame_ms[STILL_SPRITES]));
    return json_pack("{s:i, s:f, s:i, s:i, s:i, s:o?, s:o}", "players", (int)settings->players, "ns_per_player",
                     results->ns_per_player, "sprites", (int)settings->sprites, "width", (int)settings->width, "height",
                     (int)settings->height, "renderer", json_string(results->draws.renderer), "rows", rows);
}

static exit_status bench_asset(const trp_asset *asset, trp_flipbook_desc grid, const sprite_bench_settings *settings,
                               bool json)
{
    sprite_results results = {0};
    trp_error err;
    if (measure_players(asset, settings->players, &results.ns_per_player, &err) != TRP_OK ||
        (settings->sprites != 0 && measure_sprite_draws(asset, grid, settings, &results.draws, &err) != TRP_OK))
        return report_failure("%s", err.message);
    if (json)
        return print_json(results_json(settings, &results)) ? EXIT_OK : report_failure("out of memory");
    print_table(settings, &results);
    return EXIT_OK;
}

exit_status run_sprites_bench(arguments *args)
{
    sprite_bench_settings settings = {
        .players = 100000, .sprites = 1000000, .width = 1920, .height = 1080, .frames = 9};
    import_options import = {0};
    const char *path = NULL;
    uint32_t filter = 0;
    bool json = false;
    while (next_argument(args)) {
        if (!take_flag(args, "--json", &json) && !take_count(args, "--players", 1, 100000000, &settings.players) &&
            !take_count(args, "--count", 0, 16000000, &settings.sprites) &&
            !take_size(args, "--size", LONGEST_PICTURE_SIDE, &settings.width, &settings.height) &&
            !take_count(args, "--draws", 1, 100000, &settings.frames) &&
            !take_choice(args, "--filter", "nearest|linear", &filter) && !take_import_option(args, &import) &&
            !take_operand(args, &path))
            reject_argument(args);
    }
    if (args->wrong)
        return EXIT_WRONG_CALL;
    settings.smooth = filter != 0;

    trp_asset *asset = path ? open_asset(path, &import) : NULL;
    trp_error err;
    exit_status status = EXIT_FAILED;
    if (!path && make_bench_sprites(&asset, &err) != TRP_OK)
        report_failure("%s", err.message);
    else if (asset && !trp_asset_sprite_clip(asset, 0))
        report_failure("%s: there is nothing to time: the file has no sprites", path);
    else if (asset)
        status = bench_asset(asset, path ? import.sprites.grid : (trp_flipbook_desc){.columns = 4, .rows = 4},
                             &settings, json);
    trp_asset_destroy(asset);
    return status;
}
