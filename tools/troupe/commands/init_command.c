#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "commands.h"
#include "output/image_output.h"
#include "output/paths.h"
#include "project_json.h"

static const char *const help[] = {
    "Usage: troupe init FILE [CLIP_FILE...] [OPTIONS] -o NAME.troupe.json\n\n"
    "Writes the project file that bakes as those files and options do. Every command opens a project,\n"
    "and it can also hold masks, blend spaces and state machines. --any-folder and --limit are not kept in it.\n\n"
    "  --force               replace a project that is there already\n",
    import_options_help,
    sprite_options_help,
    "Example:\n"
    "  troupe init hero.fbx walk.fbx --attach rifle=hand_r -o hero.troupe.json\n"
    "  troupe view hero.troupe.json\n",
    NULL,
};

static exit_status write_project(const char *path, const import_options *import, const char *output)
{
    char folder[LONGEST_PATH];
    folder_of(output, folder);
    bool leaves_folder = false;
    json_t *root = project_json(path, import, folder, &leaves_folder);
    char *text = root ? json_dumps(root, JSON_INDENT(2) | JSON_REAL_PRECISION(15)) : NULL;
    json_decref(root);
    if (!text)
        return report_failure("%s: a name or a path is not UTF-8, which a project file needs", output);
    const size_t length = strlen(text);
    text[length] = '\n';
    trp_error err;
    const trp_status status = write_file(output, text, length + 1, &err);
    free(text);
    if (status != TRP_OK)
        return report_failure("%s", err.message);
    if (leaves_folder)
        report_warning("%s: it names files outside its own folder, so open it with --any-folder", output);
    print_text(stdout, output);
    putchar('\n');
    return EXIT_OK;
}

static exit_status run(arguments *args)
{
    const char *path = NULL, *output = NULL;
    bool force = false;
    import_options import = {0};
    while (next_argument(args)) {
        if (!take_sources(args, &path, &import) && !take_text(args, "-o", &output) &&
            !take_flag(args, "--force", &force) && !take_import_option(args, &import))
            reject_argument(args);
    }
    if (args->wrong || !path)
        return wrong_call(args, "name a file to make a project of");
    if (!output || !is_project_path(output))
        return wrong_call(args, "name the output with -o NAME.troupe.json");
    if (is_project_path(path))
        return wrong_call(args, "'%s' is a project already", path);
    const exit_status status = declare_output(args, output, &path, 1, &import);
    if (status != EXIT_OK)
        return status;
    struct stat existing;
    if (!force && stat(output, &existing) == 0 && existing.st_size != 0)
        return report_failure("%s: it is there already: name another output, or replace it with --force", output);

    /* Only a project that bakes is written. */
    trp_asset *asset = open_asset(path, &import);
    const bool bakes = asset != NULL;
    trp_asset_destroy(asset);
    return bakes ? write_project(path, &import, output) : EXIT_FAILED;
}

const command init_command = {"init", "write a project file, which holds a character's sources and set-up", help, run};
