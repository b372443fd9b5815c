#include <string.h>
#include <sys/stat.h>

#include "commands.h"
#include "depfile.h"
#include "options/import_options.h"
#include "output/paths.h"
#include "output/safe_output.h"

static const char *const help[] = {
    "Usage: troupe bake FILE [CLIP_FILE...] -o OUT.troupe\n\n"
    "Writes the file that a game loads. The clips of further files bind to FILE's joints by name,\n"
    "and a further file's only clip is named after that file. Sprite files join into one asset, and\n"
    "images such as run_1.png and run_2.png are trimmed, packed into an atlas and grouped into clips.\n\n"
    "  --depfile FILE        also list the files that were read, as a rule for Make or Ninja\n"
    "  --force               replace the output or the depfile even if it is another kind of file\n",
    import_options_help,
    sprite_options_help,
    "Examples:\n"
    "  troupe bake hero.glb -o hero.troupe\n"
    "  troupe bake hero.troupe.json -o hero.troupe\n"
    "  troupe bake hero.fbx walk.fbx reload.glb -o hero.troupe --max-error 0.1\n"
    "  troupe bake hero.glb mocap.bvh -o hero.troupe --retarget --cut walk=mocap@2:3.1 --root-motion\n"
    "  troupe bake frames/*.png -o knight.troupe --fps 12\n",
    NULL,
};

static void print_summary(const char *output, const trp_asset *asset)
{
    const trp_asset_info *info = trp_asset_get_info(asset);
    float worst_m = 0;
    for (uint32_t i = 0; i < info->clip_count; i++)
        worst_m = trp_asset_clip(asset, i)->error_m > worst_m ? trp_asset_clip(asset, i)->error_m : worst_m;
    print_text(stdout, output);
    if (info->sprite_frame_count != 0) {
        printf(": sprite frames %u, clips %u, textures %u\n", info->sprite_frame_count, info->sprite_clip_count,
               info->texture_count);
        return;
    }
    printf(": joints %u, clips %u, meshes %u, textures %u", info->joint_count, info->clip_count, info->mesh_count,
           info->texture_count);
    if (info->clip_count != 0)
        printf("; largest error %.3g mm, bound %.3g mm", worst_m * 1000, info->max_error_m * 1000);
    putchar('\n');
}

/* `bake -o walk.glb hero.glb` is an easy slip, so anything that bake did not write is kept. Its own files are known by
 * their extension, or by a mark in their first line. */
static bool is_worth_keeping(const char *path, const char *own_extension, const char *own_mark)
{
    const char *extension = strrchr(path, '.');
    struct stat existing;
    if (stat(path, &existing) != 0 || existing.st_size == 0 || (extension && strcmp(extension, own_extension) == 0))
        return false;
    char line[LONGEST_PATH];
    FILE *file = fopen(path, "rb");
    const bool baked = file && fgets(line, sizeof line, file) && strstr(line, own_mark);
    if (file)
        fclose(file);
    return !baked;
}

static exit_status save(const trp_asset *asset, const char *output)
{
    trp_error err;
    hold_signals();
    const trp_status status = trp_asset_save(asset, output, &err);
    release_signals();
    if (status != TRP_OK)
        return report_failure("%s", err.message);
    print_summary(output, asset);
    return EXIT_OK;
}

static exit_status bake(const char *path, import_options *import, const char *output, const char *depfile_path)
{
    depfile rule;
    depfile_begin(&rule, output);
    depfile_add(&rule, path);
    for (uint32_t i = 0; i < import->desc.clip_file_count; i++)
        depfile_add(&rule, import->lists.files[i]);
    for (uint32_t i = 0; i < import->desc.part_file_count; i++)
        depfile_add(&rule, import->lists.part_files[i]);
    for (uint32_t i = 0; i < import->lists.option_file_count; i++)
        depfile_add(&rule, import->lists.option_files[i]);
    import->desc.side_file = depfile_add;
    import->desc.side_file_user = &rule;

    trp_asset *asset = open_asset(path, import);
    import->desc.side_file_user = NULL;
    const exit_status status = asset ? save(asset, output) : EXIT_FAILED;
    trp_asset_destroy(asset);
    trp_error err;
    if (depfile_end(&rule, status == EXIT_OK ? depfile_path : NULL, &err) != TRP_OK)
        return report_failure("%s", err.message);
    return status;
}

static exit_status run(arguments *args)
{
    const char *path = NULL, *output = NULL, *depfile_path = NULL;
    bool force = false;
    import_options import = {0};
    while (next_argument(args)) {
        if (!take_sources(args, &path, &import) && !take_text(args, "-o", &output) &&
            !take_text(args, "--depfile", &depfile_path) && !take_flag(args, "--force", &force) &&
            !take_import_option(args, &import))
            reject_argument(args);
    }
    if (args->wrong || !path)
        return wrong_call(args, "name a file to bake");
    if (!output)
        return wrong_call(args, "name the output with -o OUT.troupe");
    exit_status status = declare_output(args, output, &path, 1, &import);
    if (status == EXIT_OK && depfile_path && (strcmp(depfile_path, output) == 0 || is_same_file(depfile_path, output)))
        return wrong_call(args, "the depfile and the output are one file");
    if (status == EXIT_OK && depfile_path)
        status = declare_output(args, depfile_path, &path, 1, &import);
    if (status != EXIT_OK)
        return status;
    if (!force && is_worth_keeping(output, ".troupe", "\x89TROUPE\n"))
        return report_failure("%s: it is not a .troupe file: name another output, or replace it with --force", output);
    if (!force && depfile_path && is_worth_keeping(depfile_path, ".d", ": \\\n"))
        return report_failure("%s: it is not a depfile: name another, or replace it with --force", depfile_path);
    return bake(path, &import, output, depfile_path);
}

const command bake_command = {"bake", "turn source files into one .troupe file", help, run};
