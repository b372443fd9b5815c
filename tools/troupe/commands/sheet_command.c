#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "demo_asset.h"
#include "options/layers.h"
#include "output/image_output.h"
#include "output/recording.h"
#include "sheet_json.h"
#include "stage/character_group.h"
#include "stage/orbit.h"

enum {
    MOST_NAMES = 256
};

static const char *const help[] = {
    "Usage: troupe sheet [FILE] -o OUT.png\n\n"
    "Draws a character's clips from several directions into a transparent sprite sheet, with OUT.json beside it in\n"
    "Aseprite's format. Each clip and direction is a tag, such as walk_90: 0 faces the viewer, and 90 faces right.\n"
    "The pivot is the character's origin. With no file, this draws the mannequin.\n\n"
    "  --clip NAME|#INDEX    may repeat (default: all)\n"
    "  --directions N        (default: 8)\n"
    "  --fps F               frames per second, rounded so that each clip keeps its length (default: 12)\n"
    "  --size PIXELS         of the rest pose's longest side; the cells fit whatever the clips cover (default: 64)\n"
    "  --tilt DEGREES        of the camera above the horizon (default: 30)\n"
    "  --once                the clips end on their last pose and play once, and do not loop\n"
    "  --hide MESH           leave a mesh out; may repeat\n",
    import_options_help,
    "Examples:\n"
    "  troupe sheet -o mannequin.png --clip walk --clip run\n"
    "  troupe sheet hero.fbx -o hero.png --directions 4 --size 128 --tilt 0\n",
    NULL,
};

typedef struct name_list {
    uint32_t count;
    const char *names[MOST_NAMES];
} name_list;

typedef struct sheet_options {
    const char *path, *output;
    char *json_path;
    name_list clips, hidden;
    sheet_request request;
    import_options import;
} sheet_options;

static bool take_name(arguments *args, const char *option, name_list *list)
{
    const char *name;
    if (!take_text(args, option, &name))
        return false;
    if (list->count < MOST_NAMES)
        list->names[list->count++] = name;
    else
        wrong_call(args, "%s can be given at most %d times", option, MOST_NAMES);
    return true;
}

static const char *input_name(const sheet_options *options)
{
    return options->path ? options->path : DEMO_ASSET_NAME;
}

/* These two fill an array that has room enough, and report what they cannot find. */
static bool choose_clips(const sheet_options *options, sheet_request *request, uint32_t *clips)
{
    const name_list *asked = &options->clips;
    const uint32_t count = asked->count != 0 ? asked->count : trp_asset_get_info(request->asset)->clip_count;
    for (uint32_t i = 0; i < count; i++) {
        trp_error missing;
        clips[i] = i;
        if (asked->count != 0 && find_clip(request->asset, asked->names[i], &clips[i], &missing) != TRP_OK) {
            report_failure("%s: %s", input_name(options), missing.message);
            return false;
        }
    }
    request->clip_count = count;
    request->clips = clips;
    return true;
}

static bool choose_hidden(const sheet_options *options, sheet_request *request, uint32_t *meshes)
{
    const name_list *asked = &options->hidden;
    for (uint32_t i = 0; i < asked->count; i++) {
        if (trp_asset_find_mesh(request->asset, asked->names[i]) == TRP_NONE) {
            report_failure("%s: there is no mesh '%s' to hide", input_name(options), asked->names[i]);
            return false;
        }
    }
    for (uint32_t mesh = 0; trp_asset_mesh(request->asset, mesh); mesh++) {
        bool hidden = false;
        for (uint32_t i = 0; i < asked->count; i++)
            hidden = hidden || mesh_has_name(request->asset, mesh, asked->names[i]);
        if (hidden)
            meshes[request->hidden_count++] = mesh;
    }
    request->hidden_meshes = meshes;
    return true;
}

static trp_status draw_without_display(sheet_request request, sheet *drawn, trp_error *err)
{
    progress_line progress = {0};
    request.progress = progress_show;
    request.progress_user = &progress;
    headless *context = NULL;
    trp_gl *gl = NULL;
    trp_status status = headless_create(1, 1, &context, err);
    if (status == TRP_OK)
        status = trp_gl_create(TRP_DESC(trp_gl_desc, .get_function = headless_get_function), &gl, err);
    if (status == TRP_OK)
        status = sheet_draw(gl, &request, drawn, err);
    progress_clear(&progress);
    trp_gl_destroy(gl);
    headless_destroy(context);
    return status;
}

static exit_status save(const sheet_options *options, const sheet_request *request, const sheet *drawn)
{
    const char *slash = strrchr(options->output, '/');
    char *json = sheet_json(request, drawn, slash ? slash + 1 : options->output);
    trp_error err;
    const trp_status status = json ? write_png_and_text(options->output, drawn->pixels, drawn->width, drawn->height,
                                                        options->json_path, json, &err)
                                   : out_of_memory(&err);
    free(json);
    if (status != TRP_OK)
        return report_failure("%s", err.message);
    print_text(stdout, options->output);
    putchar('\n');
    print_text(stdout, options->json_path);
    printf("\n%u x %u: tags %u, frames %u of %u x %u\n", drawn->width, drawn->height, drawn->strip_count,
           drawn->frame_count, drawn->cell_width, drawn->cell_height);
    return EXIT_OK;
}

static exit_status make_sheet(const sheet_options *options, const trp_asset *asset)
{
    const trp_asset_info *info = trp_asset_get_info(asset);
    if (info->mesh_count == 0)
        return report_failure("%s: the file has no character to draw", input_name(options));
    sheet_request request = options->request;
    request.asset = asset;
    uint32_t *clips = calloc((size_t)info->clip_count + MOST_NAMES, sizeof *clips);
    uint32_t *meshes = calloc(info->mesh_count, sizeof *meshes);
    exit_status status = EXIT_FAILED;
    sheet drawn = {0};
    trp_error err;
    if (!clips || !meshes)
        report_failure("out of memory");
    else if (choose_clips(options, &request, clips) && choose_hidden(options, &request, meshes))
        status = draw_without_display(request, &drawn, &err) == TRP_OK
                     ? save(options, &request, &drawn)
                     : report_failure("%s: %s", input_name(options), err.message);
    sheet_free(&drawn);
    free(meshes);
    free(clips);
    return status;
}

static exit_status open_and_make(arguments *args, sheet_options *options)
{
    exit_status status = declare_output(args, options->output, &options->path, 1, &options->import);
    if (status == EXIT_OK)
        status = declare_output(args, options->json_path, &options->path, 1, &options->import);
    if (status != EXIT_OK)
        return status;
    trp_asset *asset = open_asset_or_demo(options->path, &options->import);
    status = asset ? make_sheet(options, asset) : EXIT_FAILED;
    trp_asset_destroy(asset);
    return status;
}

static exit_status run(arguments *args)
{
    sheet_options options = {.request = {.directions = 8, .frames_per_second = 12, .size_px = 64}};
    sheet_request *request = &options.request;
    double tilt_degrees = 30;
    while (next_argument(args)) {
        if (!take_text(args, "-o", &options.output) && !take_name(args, "--clip", &options.clips) &&
            !take_name(args, "--hide", &options.hidden) &&
            !take_count(args, "--directions", 1, 360, &request->directions) &&
            !take_number(args, "--fps", 0.01, 240, &request->frames_per_second) &&
            !take_count(args, "--size", 4, 4096, &request->size_px) &&
            !take_number(args, "--tilt", -90, 90, &tilt_degrees) && !take_flag(args, "--once", &request->once) &&
            !take_import_option(args, &options.import) && !take_operand(args, &options.path))
            reject_argument(args);
    }
    if (args->wrong || !options.output || !names_a_png(options.output))
        return wrong_call(args, "name the output with -o OUT.png");
    /* Just short of straight down, the camera still knows which way is up. */
    request->tilt = (float)(fmax(-89.9, fmin(tilt_degrees, 89.9)) * RADIANS_PER_DEGREE);
    /* The mannequin's built-in events are for the demo, and nobody asked for them here. */
    request->lists_events = options.path || options.import.desc.marker_count != 0;
    options.import.desc.flags |= TRP_IMPORT_NO_LEVELS;

    const size_t stem = strlen(options.output) - strlen(".png"), size = stem + sizeof ".json";
    options.json_path = malloc(size);
    if (!options.json_path)
        return report_failure("out of memory");
    snprintf(options.json_path, size, "%.*s.json", (int)stem, options.output);
    const exit_status status = open_and_make(args, &options);
    free(options.json_path);
    return status;
}

const command sheet_command = {"sheet", "draw a character's clips into a sprite sheet", help, run};
