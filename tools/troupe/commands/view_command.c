#include "commands.h"
#include "output/recording.h"
#include "render.h"
#include "viewer/battle_window.h"
#include "viewer/viewer.h"

static const char *const help[] = {
    "Usage: troupe view [FILE...] [LAYERS]\n\n"
    "Opens the viewer. Drop a file on it to show that, and a file that changes is loaded again. With no file it\n"
    "shows the demo, and if there is no display either, it draws the demo into demo.gif and demo.png.\n"
    "The battle has no panel, and with no --count is as large as the machine keeps up with.\n\n"
    "  --size WxH            of the window (default 1280x800)\n\n"
    "Drag to turn, drag with the right button or Shift to pan, and use the wheel to come closer. F frames\n"
    "everything, C follows the character, Space pauses, the arrows step through frames and clips, H hides the\n"
    "panel, and Q quits. E opens the editor, for events, masks, blend spaces and state machines: Ctrl+S saves them\n"
    "as a project, and Ctrl+B bakes it. With no --clip, a project runs its state machines.\n",
    scene_options_help,
    layer_options_help,
    import_options_help,
    "Examples:\n"
    "  troupe view hero.fbx --clips walk.fbx --clips run.fbx\n"
    "  troupe view Knight.glb --count 10000 --clip Running_A\n",
    NULL,
};

/* Small and short, because a machine without a display seldom has a graphics card. */
static exit_status record_demo(arguments *args, scene_options *what, uint32_t width, uint32_t height, const char *why)
{
    fputs("troupe: ", stderr);
    print_text(stderr, why);
    fputs(", so the demo is drawn into files\n", stderr);
    const render_options how = {.output_count = 2,
                                .outputs = {"demo.gif", "demo.png"},
                                .width = width ? width : 640,
                                .height = height ? height : 360};
    return render_scene(args, what, &how);
}

static exit_status run(arguments *args)
{
    scene_options what = {0};
    uint32_t width = 0, height = 0;
    while (next_argument(args)) {
        if (!take_size(args, "--size", LONGEST_PICTURE_SIDE, &width, &height) && !take_scene_option(args, &what))
            reject_argument(args);
    }
    if (args->wrong)
        return EXIT_WRONG_CALL;

    window screen;
    trp_error err;
    if (window_open(&screen, width ? width : 1280, height ? height : 800, &err) == TRP_OK) {
        const exit_status status =
            what.demo == DEMO_BATTLE ? run_battle_window(&screen, &what) : run_viewer(&screen, &what);
        window_close(&screen);
        return status;
    }
    window_close(&screen);
    if (what.file_count == 0)
        return record_demo(args, &what, width, height, err.message);
    return report_failure("%s: `troupe render FILE -o OUT.gif` draws without a window", err.message);
}

const command view_command = {"view", "look at files or the demo in a window, and edit projects", help, run};
