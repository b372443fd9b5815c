#include <string.h>
#include <sys/stat.h>

#include "commands.h"
#include "options/import_options.h"
#include "output/safe_output.h"

static const char *const help[] = {
    "Usage: troupe bake FILE [CLIP_FILE...] -o OUT.troupe\n\n"
    "Writes the file that a game loads. The clips of further files bind to FILE's joints by name,\n"
    "and a further file's only clip is named after that file. Sprite files join into one asset, and\n"
    "images such as run_1.png and run_2.png are trimmed, packed into an atlas and grouped into clips.\n\n"
    "  --force               replace the output even if it is not a .troupe file\n",
    import_options_help,
    sprite_options_help,
    "Examples:\n"
    "  troupe bake hero.glb -o hero.troupe\n"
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

/* `bake -o walk.glb hero.glb` is an easy slip, so anything that bake did not write is kept. */
static bool is_worth_keeping(const char *path)
{
    static const char baked_start[] = "\x89TROUPE\n";
    const char *extension = strrchr(path, '.');
    struct stat existing;
    if (stat(path, &existing) != 0 || existing.st_size == 0 || (extension && strcmp(extension, ".troupe") == 0))
        return false;
    char start[sizeof baked_start] = "";
    FILE *file = fopen(path, "rb");
    const bool baked = file && fgets(start, sizeof start, file) && strcmp(start, baked_start) == 0;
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

static exit_status run(arguments *args)
{
    const char *path = NULL, *output = NULL;
    bool force = false;
    import_options import = {0};
    while (next_argument(args)) {
        const char *clip_file = NULL;
        if (take_operand(args, &path))
            continue;
        if (take_operand(args, &clip_file))
            add_clip_file(args, clip_file, &import.desc, &import.lists);
        else if (!take_text(args, "-o", &output) && !take_flag(args, "--force", &force) &&
                 !take_import_option(args, &import))
            reject_argument(args);
    }
    if (args->wrong || !path)
        return wrong_call(args, "name a file to bake");
    if (!output)
        return wrong_call(args, "name the output with -o OUT.troupe");
    exit_status status = declare_output(args, output, &path, 1, &import);
    if (status != EXIT_OK)
        return status;
    if (!force && is_worth_keeping(output))
        return report_failure("%s: it is not a .troupe file: name another output, or replace it with --force", output);

    trp_asset *asset = open_asset(path, &import);
    status = asset ? save(asset, output) : EXIT_FAILED;
    trp_asset_destroy(asset);
    return status;
}

const command bake_command = {"bake", "turn source files into one .troupe file", help, run};
