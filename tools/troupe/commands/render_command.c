#include <inttypes.h>
#include <math.h>

#include "commands.h"
#include "output/recording.h"
#include "render.h"

#define LONGEST_DEFAULT_GIF_S 4.0

static const char *const help[] = {
    "Usage: troupe render [FILE...] -o OUT.png|OUT.gif [LAYERS]\n\n"
    "Draws characters or sprites without a display. Clips loop, starting at their --time. With no --clip, a file\n"
    "runs its project's state machines, or plays its clip named idle, or else its first. With no file, this draws\n"
    "the demo. The same call gives the same picture.\n\n"
    "  -o OUT                may repeat; beside a GIF, a PNG is its last frame\n"
    "  --size WxH            in pixels (default 960x540)\n"
    "  --seconds S           the length of a GIF (default: the longest clip's, up to 4)\n"
    "  --no-smoothing        one sample a pixel, not four\n"
    "  --backend gl|vulkan   the graphics API (default gl)\n",
    scene_options_help,
    layer_options_help,
    sprite_options_help,
    import_options_help,
    "Examples:\n"
    "  troupe render hero.fbx -o hero.png --clip walk --time 0.4\n"
    "  troupe render Knight.glb --count 400 --clip Running_A --clip 1H_Ranged_Reload --mask spine -o crowd.gif\n"
    "  troupe render fire.png --grid 4x4 --fps 24 --glow -o fire.gif\n",
    NULL,
};

static bool wants_motion(const render_options *how)
{
    for (uint32_t i = 0; i < how->output_count; i++) {
        if (names_a_gif(how->outputs[i]))
            return true;
    }
    return false;
}

static trp_status record_and_save(recorder *camera, scene *shown, const render_options *how, trp_error *err)
{
    const double gif_s = how->seconds != 0 ? how->seconds : fmin(shown->loop_s, LONGEST_DEFAULT_GIF_S);
    shown->set.draw.max_error_px = (float)camera->samples_across;
    shown->sprites.pixel_size = camera->samples_across;
    trp_crowd_stats stats;
    trp_status status = recorder_record(camera, wants_motion(how) ? gif_s : 0, scene_step_and_draw, shown, err);
    if (status == TRP_OK)
        status = scene_get_stats(shown, &stats, err);
    for (uint32_t i = 0; i < how->output_count && status == TRP_OK; i++)
        status = recorder_save(camera, how->outputs[i], err);
    if (status != TRP_OK)
        return status;

    for (uint32_t i = 0; i < how->output_count; i++) {
        print_text(stdout, how->outputs[i]);
        putchar('\n');
    }
    const sprite_stage *flat = &shown->sprites;
    if (shown->is_2d)
        printf("frames %u, sprites %" PRIu64 ", draw calls %u\n", camera->frame_count,
               (uint64_t)flat->group_count * flat->groups[0].count, flat->group_count);
    else
        printf("frames %u, characters in view %u, triangles %" PRIu64 ", draw calls %u, dispatches %u\n",
               camera->frame_count, stats.visible, stats.triangles, stats.draw_calls, stats.dispatches);
    printf("median frame %.1f ms%s, on ", camera->median_frame_ms,
           camera->frame_count == 1 ? " with building the shaders" : "");
    print_text(stdout, graphics->renderer());
    putchar('\n');
    return TRP_OK;
}

static trp_status warn_of_blank_files(const scene *shown, const scene_options *what, trp_error *err)
{
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < shown->set.group_count && what->file_count != 0 && status == TRP_OK; i++) {
        box bounds = {0};
        status = character_group_measure_character(&shown->set.groups[i], 0, &bounds, err);
        if (status == TRP_OK && box_diagonal(bounds) == 0)
            report_warning("%s: there is nothing to draw: it has no mesh, or its pose has no size", what->files[i]);
    }
    return status;
}

exit_status render_scene(arguments *args, scene_options *what, const render_options *how)
{
    for (uint32_t i = 0; i < how->output_count; i++) {
        const exit_status declared =
            declare_output(args, how->outputs[i], what->files, what->file_count, &what->import);
        if (declared != EXIT_OK)
            return declared;
    }
    const uint32_t width = how->width ? how->width : 960, height = how->height ? how->height : 540;
    scene shown;
    recorder camera = {0};
    trp_error err;
    trp_status status = scene_load(&shown, what, &err);
    if (status == TRP_OK)
        status = recorder_open(&camera, how->backend, width, height, !how->no_smoothing, &err);
    if (status == TRP_OK)
        status =
            scene_start(&shown, what, headless_get_function, (float)width / (float)height, wants_motion(how), &err);
    if (status == TRP_OK)
        status = warn_of_blank_files(&shown, what, &err);
    if (status == TRP_OK)
        status = record_and_save(&camera, &shown, how, &err);
    scene_close(&shown);
    recorder_close(&camera);
    return status == TRP_OK ? EXIT_OK : report_failure("%s", err.message);
}

static exit_status run(arguments *args)
{
    scene_options what = {0};
    render_options how = {0};
    while (next_argument(args)) {
        if (how.output_count < MOST_OUTPUTS && take_text(args, "-o", &how.outputs[how.output_count]))
            how.output_count++;
        else if (!take_size(args, "--size", LONGEST_PICTURE_SIDE, &how.width, &how.height) &&
                 !take_choice(args, "--backend", BACKEND_NAMES, &how.backend) &&
                 !take_number(args, "--seconds", 0.01, 120, &how.seconds) &&
                 !take_flag(args, "--no-smoothing", &how.no_smoothing) && !take_scene_option(args, &what))
            reject_argument(args);
    }
    for (uint32_t i = 0; i < how.output_count; i++) {
        if (!names_a_gif(how.outputs[i]) && !names_a_png(how.outputs[i]))
            wrong_call(args, "the output's name must end in .png or .gif, not '%s'", how.outputs[i]);
    }
    if (args->wrong || how.output_count == 0)
        return wrong_call(args, "name the output with -o OUT.png or -o OUT.gif");
    return render_scene(args, &what, &how);
}

const command render_command = {"render", "draw characters, a crowd or sprites into a PNG or an animated GIF", help,
                                run};
