#include "commands.h"
#include "options/import_options.h"
#include "output/image_output.h"

static const char *const help[] = {
    "Usage: troupe bake FILE [CLIP_FILE...] -o OUT.troupe\n\n"
    "Writes the file that a game loads. The clips of further files bind to FILE's joints by name,\n"
    "and a further file's only clip is named after that file. Sprite files join into one asset, and\n"
    "images such as run_1.png and run_2.png are trimmed, packed into an atlas and grouped into clips.\n",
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

static exit_status run(arguments *args)
{
    const char *path = NULL, *output = NULL;
    import_options import = {0};
    while (next_argument(args)) {
        const char *clip_file = NULL;
        if (take_operand(args, &path))
            continue;
        if (take_operand(args, &clip_file))
            add_clip_file(args, clip_file, &import.desc, &import.lists);
        else if (!take_text(args, "-o", &output) && !take_import_option(args, &import))
            reject_argument(args);
    }
    if (args->wrong || !path)
        return wrong_call(args, "name a file to bake");
    if (!output)
        return wrong_call(args, "name the output with -o OUT.troupe");
    for (uint32_t i = 0; i <= import.desc.clip_file_count; i++) {
        const char *input = i == 0 ? path : import.lists.files[i - 1];
        if (is_same_file(input, output))
            return wrong_call(args, "the output would overwrite the input '%s'", input);
    }

    import.outputs = &output;
    import.output_count = 1;
    trp_asset *asset = open_asset(path, &import);
    if (!asset)
        return EXIT_FAILED;
    trp_error err;
    const exit_status status =
        trp_asset_save(asset, output, &err) == TRP_OK ? EXIT_OK : report_failure("%s", err.message);
    if (status == EXIT_OK)
        print_summary(output, asset);
    trp_asset_destroy(asset);
    return status;
}

const command bake_command = {"bake", "turn source files into one .troupe file", help, run};
