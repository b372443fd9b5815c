#include "import_options.h"

#include <string.h>

#include "output/safe_output.h"

const char import_options_help[] =
    "Import options:\n"
    "  --max-error MM        the most that a baked clip may stray at the skin (default: 1/4000 of the model's size)\n"
    "  --unit METRES         the length of one of the file's units, such as 0.01 (default: what the file says)\n"
    "  --up x|y|z            the file's up axis (default: what the file says)\n"
    "  --animation-only      leave out meshes, materials and textures\n"
    "  --no-clips            leave out FILE's own clips, as for a body that plays a library's\n"
    "  --no-levels           make no levels of detail\n"
    "  --textures KIND       lossless (default), blocks (BC1, BC3 or BC5 mipmaps for the GPU) or names (no images)\n"
    "  --code-page NAME      the encoding of a file that is not UTF-8, such as CP949\n"
    "  --any-folder          let the file open side files outside its own folder\n"
    "  --limit NAME=N        change a limit that a message names, such as max_joints=20000\n" CLIP_OPTIONS_HELP;

static bool parse_limit(const char *setting, const char *name, double most, double *value)
{
    const size_t length = strlen(name);
    return strncmp(setting, name, length) == 0 && setting[length] == '=' && parse_number(setting + length + 1, value) &&
           *value >= 1 && *value <= most;
}

static bool set_limit(trp_import_limits *limits, const char *setting)
{
    double value = 0;
    if (parse_limit(setting, "max_file_bytes", 0x1p53, &value))
        limits->max_file_bytes = (uint64_t)value;
    else if (parse_limit(setting, "max_decompressed_bytes", 0x1p53, &value))
        limits->max_decompressed_bytes = (uint64_t)value;
    else if (parse_limit(setting, "max_nesting", UINT32_MAX, &value))
        limits->max_nesting = (uint32_t)value;
    else if (parse_limit(setting, "max_joints", UINT32_MAX, &value))
        limits->max_joints = (uint32_t)value;
    else if (parse_limit(setting, "max_vertices", UINT32_MAX, &value))
        limits->max_vertices = (uint32_t)value;
    else if (parse_limit(setting, "max_clip_seconds", UINT32_MAX, &value))
        limits->max_clip_seconds = (uint32_t)value;
    else if (parse_limit(setting, "max_image_side", UINT32_MAX, &value))
        limits->max_image_side = (uint32_t)value;
    else
        return false;
    return true;
}

const import_switch import_switches[] = {{"--animation-only", "animation_only", TRP_IMPORT_ANIMATION_ONLY},
                                         {"--no-clips", "no_clips", TRP_IMPORT_NO_CLIPS},
                                         {"--no-levels", "no_levels", TRP_IMPORT_NO_LEVELS},
                                         {"--trim", "trim", TRP_IMPORT_TRIM},
                                         {"--retarget", "retarget", TRP_IMPORT_RETARGET},
                                         {"--no-planting", "no_planting", TRP_IMPORT_NO_PLANTING},
                                         {"--root-motion", "root_motion", TRP_IMPORT_ROOT_MOTION},
                                         {"--keep-yaw", "keep_yaw", TRP_IMPORT_KEEP_YAW},
                                         {"--drop-unused", "drop_unused", TRP_IMPORT_DROP_UNUSED},
                                         {"--browser-delays", "browser_delays", TRP_IMPORT_BROWSER_DELAYS},
                                         {0}};

static bool take_switch(arguments *args, trp_import_desc *desc)
{
    bool set = false;
    for (const import_switch *each = import_switches; !set && each->option; each++)
        desc->flags |= take_flag(args, each->option, &set) ? each->flag : 0;
    return set;
}

bool take_import_option(arguments *args, import_options *options)
{
    trp_import_desc *desc = &options->desc;
    double number = 0;
    uint32_t choice = 0;
    const char *text;
    bool flag;
    if (take_number(args, "--max-error", 1e-6, 1e9, &number)) {
        desc->max_error_m = (float)(number / 1000);
    } else if (take_number(args, "--unit", 1e-9, 1e9, &number)) {
        desc->unit_m = (float)number;
    } else if (take_choice(args, "--up", "x|y|z", &choice)) {
        desc->up_axis = TRP_UP_X + choice;
    } else if (take_choice(args, "--textures", "lossless|blocks|names", &choice)) {
        const trp_import_flags kinds[] = {0, TRP_IMPORT_TEXTURE_BLOCKS, TRP_IMPORT_TEXTURE_NAMES};
        desc->flags = (desc->flags & ~(kinds[1] | kinds[2])) | kinds[choice];
    } else if (take_flag(args, "--any-folder", &flag)) {
        desc->flags |= TRP_IMPORT_ANY_FOLDER;
    } else if (take_text(args, "--limit", &text)) {
        if (!set_limit(&options->limits, text))
            wrong_call(args, "--limit takes a limit's name and a positive number, like max_joints=20000, not '%s'",
                       text);
    } else {
        return take_switch(args, desc) || take_text(args, "--code-page", &desc->code_page) ||
               take_clip_option(args, desc, &options->lists) || take_sprite_option(args, &options->sprites);
    }
    return true;
}

bool take_sources(arguments *args, const char **path, import_options *options)
{
    const char *clip_file = NULL;
    if (take_operand(args, path))
        return true;
    if (take_operand(args, &clip_file))
        add_clip_file(args, clip_file, &options->desc, &options->lists);
    return clip_file != NULL;
}

trp_import_desc import_desc_of(const import_options *options)
{
    trp_import_desc desc = options->desc;
    desc.struct_size = sizeof desc;
    desc.clip_files = desc.clip_files ? desc.clip_files : options->lists.files;
    desc.part_files = options->lists.part_files;
    desc.cuts = options->lists.cuts;
    desc.clip_motions = options->lists.motions;
    desc.edit = options->lists.edit.struct_size != 0 ? &options->lists.edit : NULL;
    desc.markers = options->lists.markers;
    desc.attachments = options->lists.attachments;
    desc.joint_map = options->lists.joint_map;
    apply_sprite_options(&options->sprites, &desc);
    return desc;
}

static void refuse_input(arguments *args, const char *input, const char *output)
{
    if (input && is_same_file(input, output))
        wrong_call(args, "the output would overwrite the input '%s'", input);
}

exit_status declare_output(arguments *args, const char *output, const char *const *paths, uint32_t path_count,
                           import_options *options)
{
    for (uint32_t i = 0; i < path_count; i++)
        refuse_input(args, paths[i], output);
    for (uint32_t i = 0; i < options->desc.clip_file_count; i++)
        refuse_input(args, options->lists.files[i], output);
    for (uint32_t i = 0; i < options->desc.part_file_count; i++)
        refuse_input(args, options->lists.part_files[i], output);
    for (uint32_t i = 0; i < options->lists.option_file_count; i++)
        refuse_input(args, options->lists.option_files[i], output);
    if (args->wrong)
        return EXIT_WRONG_CALL;
    options->outputs[options->output_count++] = output;
    trp_error err;
    return check_writable(output, &err) == TRP_OK ? EXIT_OK : report_failure("%s", err.message);
}

/* Only the import knows which side files a source needs, and hero.png may be its texture as well as its picture. */
typedef struct output_guard {
    const import_options *options;
    const char *clash; /* an output that was read */
} output_guard;

static void guard_outputs(void *user, const char *side_file)
{
    output_guard *guard = user;
    const import_options *options = guard->options;
    for (uint32_t i = 0; i < options->output_count; i++) {
        if (is_same_file(side_file, options->outputs[i]))
            guard->clash = options->outputs[i];
    }
    if (options->desc.side_file)
        options->desc.side_file(options->desc.side_file_user, side_file);
}

trp_status import_asset(const char *path, const import_options *options, trp_asset **asset, trp_error *err)
{
    progress_line progress = {0};
    trp_import_limits limits = options->limits;
    limits.struct_size = sizeof limits;
    trp_import_desc desc = import_desc_of(options);
    desc.limits = &limits;
    desc.progress = progress_show;
    desc.progress_user = &progress;
    output_guard guard = {.options = options};
    desc.side_file = guard_outputs;
    desc.side_file_user = &guard;

    trp_asset *made = NULL;
    trp_status status = options->text ? trp_import_memory(path, options->text, strlen(options->text), &desc, &made, err)
                                      : trp_import(path, &desc, &made, err);
    progress_clear(&progress);
    if (guard.clash)
        status = fail_with(err, TRP_ERR_ARGUMENT, "%.200s: the output would overwrite its image or buffer '%.200s'",
                           path, guard.clash);
    if (status != TRP_OK) {
        trp_asset_destroy(made);
        return status;
    }
    for (uint32_t i = 0; !options->hide_warnings && trp_asset_warning(made, i); i++)
        report_warning("%s: %s", path, trp_asset_warning(made, i));
    *asset = made;
    return TRP_OK;
}

trp_asset *open_asset(const char *path, const import_options *options)
{
    trp_asset *asset = NULL;
    trp_error err;
    if (import_asset(path, options, &asset, &err) != TRP_OK)
        report_failure("%s", err.message);
    return asset;
}
