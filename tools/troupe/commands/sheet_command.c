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
    "  --mode MODE           of the --clip before it: loop, clamp or ping-pong (default: the clip's own)\n"
    "  --layer NAME|#INDEX   a clip to lay over all the others; may repeat. After it come --mask, --weight and the\n"
    "                        other options of a layer, as in `troupe pose`.\n"
    "  --directions N        (default: 8)\n"
    "  --fps F               frames per second, rounded so that each clip keeps its length (default: 12)\n"
    "  --size PIXELS         of the rest pose's longest side; the cells fit whatever the clips cover (default: 64)\n"
    "  --scale PIXELS        to a metre, in place of --size, so that the sheets of several characters match\n"
    "  --tilt DEGREES        of the camera above the horizon (default: 30)\n"
    "  --once                every clip without a --mode ends on its last pose and plays once\n"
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
    trp_play_mode modes[MOST_NAMES]; /* of those clips, plus 1; 0 if none is given */
    bool once;
    layer_options layers;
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

static bool take_mode(arguments *args, sheet_options *options)
{
    trp_play_mode mode = 0;
    if (!take_choice(args, "--mode", MODE_CHOICES, &mode))
        return false;
    if (options->clips.count == 0)
        wrong_call(args, "--mode comes after a --clip");
    else
        options->modes[options->clips.count - 1] = mode + 1;
    return true;
}

typedef struct poser {
    const trp_asset *asset;
    layer_options layers; /* the first is the clip that is being drawn */
    bool is_bound;
} poser;

/* The layers above keep time with the clip, and loop. */
static trp_status pose_layers(void *user, trp_animator *animator, uint32_t clip, double time_s, trp_error *err)
{
    poser *self = user;
    const trp_status status = self->is_bound ? TRP_OK : bind_layers(&self->layers, self->asset, animator, err);
    if (status != TRP_OK)
        return status;
    self->is_bound = true;
    layer_options held = self->layers;
    held.layers[0].clip = clip;
    held.layers[0].time_s = time_s;
    for (layer_option *layer = held.layers + 1; layer < held.layers + held.count; layer++) {
        const double length_s = trp_asset_clip(self->asset, layer->clip)->duration_s;
        layer->time_s = length_s > 0 ? fmod(layer->time_s + time_s, length_s) : 0;
    }
    return hold_layers(&held, animator, 0, err);
}

static const char *input_name(const sheet_options *options)
{
    return options->path ? options->path : DEMO_ASSET_NAME;
}

/* These two fill an array that has room enough, and report what they cannot find. */
static bool choose_clips(const sheet_options *options, sheet_request *request, uint32_t *clips, trp_play_mode *modes)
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
        modes[i] = options->once ? TRP_PLAY_CLAMP : trp_asset_clip(request->asset, clips[i])->mode;
        if (asked->count != 0 && options->modes[i] != 0)
            modes[i] = options->modes[i] - 1;
    }
    if (count == 0)
        modes[0] = options->once ? TRP_PLAY_CLAMP : TRP_PLAY_LOOP;
    request->modes = modes;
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
    const trp_status status = sheet_draw(NULL, &request, drawn, err);
    progress_clear(&progress);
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
    poser posing = {asset, .layers = {options->layers.count + 1, {{.clip_name = "#0", .weight = 1}}}};
    memcpy(posing.layers.layers + 1, options->layers.layers, options->layers.count * sizeof(layer_option));
    request.asset = asset;
    request.pose = pose_layers;
    request.pose_user = &posing;
    request.layer_count = posing.layers.count;
    uint32_t *clips = calloc((size_t)info->clip_count + MOST_NAMES, sizeof *clips);
    trp_play_mode *modes = calloc((size_t)info->clip_count + MOST_NAMES, sizeof *modes);
    uint32_t *meshes = calloc(info->mesh_count, sizeof *meshes);
    exit_status status = EXIT_FAILED;
    sheet drawn = {0};
    trp_error err;
    if (!clips || !modes || !meshes)
        report_failure("out of memory");
    else if (choose_clips(options, &request, clips, modes) && choose_hidden(options, &request, meshes))
        status = draw_without_display(request, &drawn, &err) == TRP_OK
                     ? save(options, &request, &drawn)
                     : report_failure("%s: %s", input_name(options), err.message);
    sheet_free(&drawn);
    free(meshes);
    free(modes);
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
    double tilt_degrees = 30, pixels_per_m = 0;
    while (next_argument(args)) {
        if (!take_text(args, "-o", &options.output) && !take_name(args, "--clip", &options.clips) &&
            !take_name(args, "--hide", &options.hidden) &&
            !take_count(args, "--directions", 1, 360, &request->directions) &&
            !take_number(args, "--fps", 0.01, 240, &request->frames_per_second) &&
            !take_count(args, "--size", 4, 4096, &request->size_px) &&
            !take_number(args, "--tilt", -90, 90, &tilt_degrees) && !take_flag(args, "--once", &options.once) &&
            !take_mode(args, &options) && !take_number(args, "--scale", 0.001, 1e6, &pixels_per_m) &&
            !take_layer_started_by(args, "--layer", &options.layers) && !take_import_option(args, &options.import) &&
            !take_operand(args, &options.path))
            reject_argument(args);
    }
    if (args->wrong || !options.output || !names_a_png(options.output))
        return wrong_call(args, "name the output with -o OUT.png");
    if (options.layers.count == TRP_MAX_LAYERS)
        return wrong_call(args, "--layer can be given at most %d times", TRP_MAX_LAYERS - 1);
    request->pixels_per_m = (float)pixels_per_m;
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
