#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "info.h"
#include "json_output.h"
#include "options/import_options.h"
#include "output/image_output.h"
#include "output/recording.h"
#include "sprite_gpu.h"
#include "stage/sprite_stage.h"

static const char *const help[] = {
    "Usage: troupe sprite FILE (--frame N | [--clip TAG] --time T) [-o OUT.png] [--gpu] [--json]\n\n"
    "Finds one frame of a sprite, and writes it untrimmed and upright.\n\n"
    "  --frame N             counted from 0, in the file's order\n"
    "  --time SECONDS        the frame that shows then, following the clip's mode, or --mode and --reverse\n"
    "  --clip NAME|#INDEX    (default: all frames)\n"
    "  -o OUT.png            8-bit RGBA\n"
    "  --gpu                 the shaders choose and draw the frame that is written\n"
    "  --json                the frame's number, duration, size and pivot, for programs\n",
    sprite_options_help,
    import_options_help,
    "Examples:\n"
    "  troupe sprite knight.aseprite --clip run --time 0.35 -o frame.png\n"
    "  troupe sprite atlas.json --frame 12 --json\n"
    "  troupe sprite fire.png --grid 4x4 --fps 24 --frames 14 --time 2 -o frame.png\n",
    NULL,
};

typedef struct request {
    const char *path, *output, *clip;
    uint32_t frame; /* TRP_NONE: the one at time_s */
    double time_s;
    bool json, gpu;
    import_options import;
} request;

/* For a file with several clips, played from end to end without regard to any of them. */
static trp_status make_timeline(const trp_asset *asset, trp_asset **timeline, trp_error *err)
{
    const uint32_t frame_count = trp_asset_get_info(asset)->sprite_frame_count;
    uint32_t *timed = calloc(frame_count, sizeof *timed), timed_count = 0;
    trp_sprite_builder *builder = NULL;
    trp_status status = timed ? trp_sprite_builder_create(NULL, &builder, err) : out_of_memory(err);
    if (status == TRP_OK)
        status =
            trp_sprite_builder_add_texture(builder, TRP_DESC(trp_sprite_texture_desc, .width = 1, .height = 1), err);
    for (uint32_t i = 0; timed && i < frame_count && status == TRP_OK; i++) {
        const double duration_s = (double)trp_asset_sprite_frame(asset, i)->duration / (double)TRP_TICKS_PER_SECOND;
        status = trp_sprite_builder_add_frame(
            builder, TRP_DESC(trp_sprite_frame_desc, .width = 1, .height = 1, .duration_s = duration_s), err);
        if (duration_s > 0)
            timed[timed_count++] = i;
    }
    if (status == TRP_OK)
        status = trp_sprite_builder_add_clip(
            builder, TRP_DESC(trp_sprite_clip_desc, .frame_count = timed_count, .frames = timed_count ? timed : NULL),
            err);
    free(timed);
    *timeline = trp_sprite_builder_finish(builder);
    return status;
}

static bool has_one_whole_clip(const trp_asset *asset)
{
    const trp_asset_info *info = trp_asset_get_info(asset);
    const trp_sprite_clip *clip = trp_asset_sprite_clip(asset, 0);
    return info->sprite_clip_count == 1 &&
           (clip->key_count >= info->sprite_frame_count || strcmp(clip->name, "default") == 0);
}

static exit_status find_frame_in_clip(const request *asked, const trp_asset *asset, sprite_choice *choice)
{
    const sprite_options *options = &asked->import.sprites;
    const trp_sprite_play_desc play = {.struct_size = sizeof play,
                                       .clip = asked->clip ? find_sprite_clip(asset, asked->clip) : 0,
                                       .flags = (options->grid.flags & TRP_FLIPBOOK_REVERSE ? TRP_SPRITE_REVERSE : 0) |
                                                (options->has_mode ? TRP_SPRITE_SET_MODE : 0),
                                       .mode = options->grid.mode};
    if (play.clip == TRP_NONE)
        return report_failure("%s: there is no clip '%s': `troupe info` lists them", asked->path, asked->clip);

    trp_error err;
    trp_asset *timeline = NULL;
    trp_status status = asked->clip || has_one_whole_clip(asset) ? TRP_OK : make_timeline(asset, &timeline, &err);
    if (status == TRP_OK)
        status = trp_sprite_play(timeline ? timeline : asset, &choice->player, &play, 0, &err);
    if (status == TRP_OK)
        trp_sprite_advance(timeline ? timeline : asset, &choice->player, 1, choice->now);
    choice->has_player = !timeline;
    trp_asset_destroy(timeline);
    choice->frame = choice->player.frame;
    return status == TRP_OK ? EXIT_OK : report_failure("%s: %s", asked->path, err.message);
}

/* A grid is timed as a shader would time it. */
static exit_status find_frame_in_grid(const request *asked, const trp_asset *asset, sprite_choice *choice)
{
    trp_flipbook_desc desc = asked->import.sprites.grid;
    desc.image_width = trp_asset_texture(asset, 0)->width;
    desc.image_height = trp_asset_texture(asset, 0)->height;
    trp_error err;
    if (trp_flipbook_init(&desc, &choice->flipbook, &err) != TRP_OK)
        return report_failure("%s: %s", asked->path, err.message);
    choice->frame = trp_flipbook_at(&choice->flipbook, choice->now).cell.index;
    return EXIT_OK;
}

static exit_status write_frame(const request *asked, const trp_asset *asset, const sprite_choice *choice)
{
    const trp_sprite_frame *frame = trp_asset_sprite_frame(asset, choice->frame);
    const size_t size = (size_t)frame->full_width * frame->full_height * 4;
    uint8_t *pixels = malloc(size);
    trp_error err;
    trp_status status = pixels ? TRP_OK : out_of_memory(&err);
    if (status == TRP_OK)
        status = asked->gpu ? draw_sprite_pixels(asset, choice, pixels, &err)
                            : trp_sprite_frame_pixels(asset, choice->frame, pixels, size, &err);
    if (status == TRP_OK)
        status = write_png(asked->output, pixels, frame->full_width, frame->full_height, &err);
    free(pixels);
    return status == TRP_OK ? EXIT_OK : report_failure("%s", err.message);
}

static exit_status show_frame(const request *asked, const trp_asset *asset)
{
    const uint32_t frame_count = trp_asset_get_info(asset)->sprite_frame_count;
    if (frame_count == 0)
        return report_failure("%s: the file has no sprites; `troupe sheet` makes some from a model", asked->path);
    sprite_choice choice = {.frame = asked->frame, .now = trp_ticks_from_seconds(asked->time_s)};
    if (choice.frame == TRP_NONE) {
        const bool in_grid = asked->import.sprites.grid.columns != 0;
        if ((in_grid ? find_frame_in_grid : find_frame_in_clip)(asked, asset, &choice) != EXIT_OK)
            return EXIT_FAILED;
    }
    const uint32_t index = choice.frame;
    const trp_sprite_frame *frame = trp_asset_sprite_frame(asset, index);
    if (!frame)
        return report_failure("%s: there is no frame %u: they run from 0 to %u", asked->path, index, frame_count - 1);
    if (asked->output && write_frame(asked, asset, &choice) != EXIT_OK)
        return EXIT_FAILED;

    if (asked->json)
        return print_json(describe_sprite_frame(asset, index)) ? EXIT_OK : report_failure("out of memory");
    printf("frame %u: %u x %u, %g ms\n", index, frame->full_width, frame->full_height,
           (double)frame->duration * 1000 / (double)TRP_TICKS_PER_SECOND);
    return EXIT_OK;
}

static exit_status check_request(arguments *args, request *asked)
{
    const trp_flipbook_desc *grid = &asked->import.sprites.grid;
    if (args->wrong || !asked->path)
        return wrong_call(args, "name a sprite file");
    if ((asked->frame == TRP_NONE) == (bool)isnan(asked->time_s))
        return wrong_call(args, "choose the frame with either --frame or --time");
    if (asked->clip && (asked->frame != TRP_NONE || grid->columns != 0))
        return wrong_call(args, "--clip goes with --time, and not with --frame or --grid");
    if (grid->columns == 0 && (grid->frame_count || grid->first_cell || grid->margin || grid->spacing ||
                               (grid->flags & ~(uint32_t)TRP_FLIPBOOK_REVERSE)))
        return wrong_call(args, "options that count or space cells need --grid");
    if (!asked->output)
        return EXIT_OK;
    const exit_status status = declare_output(args, asked->output, &asked->path, 1, &asked->import);
    if (status == EXIT_OK && !names_a_png(asked->output))
        return wrong_call(args, "the output's name must end in .png, not '%s'", asked->output);
    return status;
}

static exit_status run(arguments *args)
{
    request asked = {.frame = TRP_NONE, .time_s = NAN};
    while (next_argument(args)) {
        if (!take_count(args, "--frame", 0, TRP_NONE - 1, &asked.frame) &&
            !take_number(args, "--time", 0, 1e9, &asked.time_s) && !take_text(args, "--clip", &asked.clip) &&
            !take_text(args, "-o", &asked.output) && !take_flag(args, "--json", &asked.json) &&
            !take_flag(args, "--gpu", &asked.gpu) && !take_import_option(args, &asked.import) &&
            !take_operand(args, &asked.path))
            reject_argument(args);
    }
    exit_status status = check_request(args, &asked);
    if (status != EXIT_OK)
        return status;
    trp_asset *asset = open_asset(asked.path, &asked.import);
    status = asset ? show_frame(&asked, asset) : EXIT_FAILED;
    trp_asset_destroy(asset);
    return status;
}

const command sprite_command = {"sprite", "write one frame of a sprite", help, run};
