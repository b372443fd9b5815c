#include "commands.h"
#include "info.h"
#include "options/import_options.h"

static const char *const help[] = {
    "Usage: troupe info FILE [--json] [--levels]\n\n"
    "Shows what a game would get from a file: its joints, clips, meshes and size, the error that the bake\n"
    "measured, and everything that was dropped.\n\n"
    "  --json                for programs\n"
    "  --levels              make and list a source's levels of detail too, which takes several times as long\n",
    import_options_help,
    sprite_options_help,
    "Examples:\n"
    "  troupe info hero.fbx\n"
    "  troupe info walk.bvh --unit 0.0254 --json\n",
    NULL,
};

static exit_status run(arguments *args)
{
    const char *path = NULL;
    import_options import = {0};
    bool json = false, levels = false;
    while (next_argument(args)) {
        if (!take_flag(args, "--json", &json) && !take_flag(args, "--levels", &levels) &&
            !take_import_option(args, &import) && !take_operand(args, &path))
            reject_argument(args);
    }
    if (args->wrong || !path)
        return wrong_call(args, "name a file to describe");

    import.desc.flags |= levels ? 0 : TRP_IMPORT_NO_LEVELS;
    trp_asset *asset = open_asset(path, &import);
    if (!asset)
        return EXIT_FAILED;
    const bool printed = json ? print_info_json(asset) : print_info_text(path, asset);
    trp_asset_destroy(asset);
    return printed ? EXIT_OK : report_failure("%s: out of memory", path);
}

const command info_command = {"info", "show what is in a file, and what was dropped", help, run};
