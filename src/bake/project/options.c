#include "bake/project/options.h"

#include <stdlib.h>
#include <string.h>

#include "asset/asset.h"
#include "import/side_file.h"

enum {
    MOST_CELLS = 32768,
    LONGEST_SIDE = 65536,
    COLOR_DIGITS = 6
};

/* Room for `added` of the project's items, and then a copy of the caller's. Updates *count. */
static void *make_list(const trp_field *field, uint32_t added, const void *callers, uint32_t *count, size_t item_size)
{
    uint8_t *items = trp_field_alloc(field, field->project->reader->arena, (size_t)added + *count, item_size);
    if (items && callers)
        memcpy(items + added * item_size, callers, *count * item_size);
    *count += added;
    return items;
}

static const char *read_path(const trp_field *field)
{
    const char *path = trp_field_text(field), *joined = NULL;
    if (path)
        trp_field_try(field, trp_side_file_path(field->project->reader, path, &joined));
    return joined;
}

static const char *const *read_paths(const trp_field *list, uint32_t first, const char *const *callers, uint32_t *count)
{
    const uint32_t length = TRP_MAX(trp_field_length(list), first);
    const char **paths = make_list(list, length - first, callers, count, sizeof *paths);
    for (uint32_t i = first; paths && i < length; i++)
        paths[i - first] = read_path(TRP_ITEM(list, i));
    return paths;
}

static const trp_joint_pair *read_pairs(const trp_field *list, const trp_joint_pair *callers, uint32_t *count)
{
    const uint32_t length = trp_field_length(list);
    trp_joint_pair *pairs = make_list(list, length, callers, count, sizeof *pairs);
    for (uint32_t i = 0; pairs && i < length; i++) {
        const trp_field pair = trp_item(list, i);
        if (trp_field_length(&pair) != 2)
            trp_reject(&pair, TRP_ERR_CORRUPT, "it must be a list of two joints' names");
        pairs[i] = (trp_joint_pair){trp_field_text(TRP_ITEM(&pair, 0)), trp_field_text(TRP_ITEM(&pair, 1))};
    }
    return pairs;
}

/* Whether an item of "clips" is cut from a take. */
static bool is_cut(const trp_field *clip)
{
    return trp_member(clip, "cut").value || trp_member(clip, "cut_frames").value;
}

static trp_clip_cut read_cut(const trp_field *clip)
{
    const bool in_frames = trp_member(clip, "cut_frames").value != NULL;
    const trp_field range = trp_member(clip, in_frames ? "cut_frames" : "cut");
    if (in_frames && trp_member(clip, "cut").value)
        trp_reject(&range, TRP_ERR_CORRUPT, "a clip is cut in seconds or in frames, and not in both");
    if (trp_field_length(&range) != 2)
        trp_reject(&range, TRP_ERR_CORRUPT, "it must be a list of a start and an end");
    trp_clip_cut cut = {.name = trp_field_text(TRP_MEMBER(clip, "name")), .in_frames = in_frames};
    cut.take = trp_field_text(TRP_MEMBER(clip, "from"));
    cut.start = trp_field_number(TRP_ITEM(&range, 0), 0, 1e15, 0);
    cut.end = trp_field_number(TRP_ITEM(&range, 1), cut.start, 1e15, 0);
    return cut;
}

static void read_cuts(const trp_field *clips, trp_import_desc *desc)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < trp_field_length(clips); i++)
        count += is_cut(TRP_ITEM(clips, i));
    trp_clip_cut *cuts = make_list(clips, count, desc->cuts, &desc->cut_count, sizeof *cuts);
    desc->cuts = cuts;
    for (uint32_t i = 0; cuts && i < trp_field_length(clips); i++) {
        if (is_cut(TRP_ITEM(clips, i)))
            *cuts++ = read_cut(TRP_ITEM(clips, i));
    }
}

trp_field trp_imported_name(const trp_field *clip)
{
    return trp_member(clip, trp_member(clip, "from").value && !is_cut(clip) ? "from" : "name");
}

/* The caller's choices of root motion come later, and so win. */
static void read_clip_options(const trp_field *clips, trp_import_desc *desc)
{
    uint32_t motion_count = 0, trim_count = 0;
    for (uint32_t i = 0; i < trp_field_length(clips); i++) {
        const trp_field clip = trp_item(clips, i);
        motion_count += trp_member(&clip, "root_motion").value != NULL;
        trim_count += trp_field_flag(TRP_MEMBER(&clip, "trim"));
    }
    trp_clip_motion *motions =
        make_list(clips, motion_count, desc->clip_motions, &desc->clip_motion_count, sizeof *motions);
    const char **trimmed =
        make_list(clips, trim_count, desc->trimmed_clips, &desc->trimmed_clip_count, sizeof *trimmed);
    desc->clip_motions = motions;
    desc->trimmed_clips = trimmed;
    for (uint32_t i = 0; motions && trimmed && i < trp_field_length(clips); i++) {
        const trp_field clip = trp_item(clips, i), name = trp_imported_name(&clip);
        const trp_field motion = trp_member(&clip, "root_motion"), trim = trp_member(&clip, "trim");
        if (trp_member(&clip, "mirror_of").value)
            trp_field_object(&clip, "*name|mirror_of|mode|events|footfalls|curves");
        if (trp_field_flag(&trim) && is_cut(&clip))
            trp_reject(&trim, TRP_ERR_CORRUPT, "a clip that is cut starts where its cut does");
        if (motion.value)
            *motions++ = (trp_clip_motion){trp_field_text(&name), trp_field_choice(&motion, "none|travel|all", 0), 0};
        if (trp_field_flag(&trim))
            *trimmed++ = trp_field_text(&name);
    }
}

static const trp_flipbook_desc *read_grid(const trp_field *field, float frames_per_second)
{
    trp_field_object(field, "*columns|*rows|first_cell|frames|reverse|mode|corner|by_columns|margin|spacing");
    trp_flipbook_desc *grid =
        field->value ? TRP_FIELD_NEW(field, field->project->reader->arena, trp_flipbook_desc, 1) : NULL;
    if (!grid)
        return NULL;
    *grid = (trp_flipbook_desc){sizeof *grid, .frames_per_second = frames_per_second};
    grid->columns = trp_field_count(TRP_MEMBER(field, "columns"), 1, MOST_CELLS);
    grid->rows = trp_field_count(TRP_MEMBER(field, "rows"), 1, MOST_CELLS);
    grid->first_cell = trp_field_count(TRP_MEMBER(field, "first_cell"), 0, MOST_CELLS - 1);
    grid->frame_count = trp_field_count(TRP_MEMBER(field, "frames"), 1, MOST_CELLS);
    grid->mode = trp_field_choice(TRP_MEMBER(field, "mode"), TRP_MODE_CHOICES, TRP_PLAY_LOOP);
    grid->margin = trp_field_count(TRP_MEMBER(field, "margin"), 0, LONGEST_SIDE);
    grid->spacing = trp_field_count(TRP_MEMBER(field, "spacing"), 0, LONGEST_SIDE);
    const uint32_t corner =
        trp_field_choice(TRP_MEMBER(field, "corner"), "top-left|top-right|bottom-left|bottom-right", 0);
    grid->flags = (corner % 2 ? TRP_FLIPBOOK_FROM_RIGHT : 0) | (corner / 2 ? TRP_FLIPBOOK_FROM_BOTTOM : 0);
    grid->flags |= trp_field_flag(TRP_MEMBER(field, "reverse")) ? TRP_FLIPBOOK_REVERSE : 0;
    grid->flags |= trp_field_flag(TRP_MEMBER(field, "by_columns")) ? TRP_FLIPBOOK_BY_COLUMNS : 0;
    return grid;
}

static uint32_t read_color_key(const trp_field *field)
{
    const char *digits = trp_field_text(field);
    if (!digits)
        return 0;
    if (strlen(digits) != COLOR_DIGITS || strspn(digits, "0123456789abcdefABCDEF") != COLOR_DIGITS)
        trp_reject(field, TRP_ERR_CORRUPT, "it must be six hexadecimal digits, like FF00FF");
    return TRP_COLOR_KEY((uint32_t)strtoul(digits, NULL, 16));
}

/* The project's value is checked even where the caller's wins. */
#define UNLESS_SET(type, option, value)                   \
    do {                                                  \
        type in_project = (value);                        \
        (option) = (option) != 0 ? (option) : in_project; \
    } while (0)

#define SWITCHES(EACH)                                \
    EACH("animation_only", TRP_IMPORT_ANIMATION_ONLY) \
    EACH("no_clips", TRP_IMPORT_NO_CLIPS)             \
    EACH("no_levels", TRP_IMPORT_NO_LEVELS)           \
    EACH("trim", TRP_IMPORT_TRIM)                     \
    EACH("retarget", TRP_IMPORT_RETARGET)             \
    EACH("no_planting", TRP_IMPORT_NO_PLANTING)       \
    EACH("root_motion", TRP_IMPORT_ROOT_MOTION)       \
    EACH("keep_yaw", TRP_IMPORT_KEEP_YAW)             \
    EACH("drop_unused", TRP_IMPORT_DROP_UNUSED)       \
    EACH("browser_delays", TRP_IMPORT_BROWSER_DELAYS)
#define AS_KEY(key, flag) key "|"
#define AS_ROW(key, flag) {key, flag},

static void read_options(const trp_field *options, trp_import_desc *desc)
{
    static const struct {
        const char *key;
        trp_import_flags flag;
    } flags[] = {SWITCHES(AS_ROW)};
    trp_field_object(options, SWITCHES(AS_KEY) "textures|max_error|unit|up|code_page|root_joint|attach|joint_map|fps|"
                                               "color_key|atlas_side|pivot|grid");
    for (size_t i = 0; i < TRP_COUNT_OF(flags); i++)
        desc->flags |= trp_field_flag(TRP_MEMBER(options, flags[i].key)) ? flags[i].flag : 0;
    const trp_import_flags texture_kinds[] = {0, TRP_IMPORT_TEXTURE_BLOCKS, TRP_IMPORT_TEXTURE_NAMES};
    const uint32_t textures = trp_field_choice(TRP_MEMBER(options, "textures"), "lossless|blocks|names", 0);
    desc->flags |= desc->flags & (texture_kinds[1] | texture_kinds[2]) ? 0 : texture_kinds[textures];
    UNLESS_SET(float, desc->max_error_m,
               (float)(trp_field_number(TRP_MEMBER(options, "max_error"), 1e-6, 1e9, 0) / 1000));
    UNLESS_SET(float, desc->unit_m, (float)trp_field_number(TRP_MEMBER(options, "unit"), 1e-9, 1e9, 0));
    UNLESS_SET(trp_up_axis, desc->up_axis, trp_field_choice(TRP_MEMBER(options, "up"), "file|x|y|z", TRP_UP_FROM_FILE));
    UNLESS_SET(const char *, desc->code_page, trp_field_text(TRP_MEMBER(options, "code_page")));
    UNLESS_SET(const char *, desc->root_motion_joint, trp_field_text(TRP_MEMBER(options, "root_joint")));
    desc->attachments = read_pairs(TRP_MEMBER(options, "attach"), desc->attachments, &desc->attachment_count);
    desc->joint_map = read_pairs(TRP_MEMBER(options, "joint_map"), desc->joint_map, &desc->joint_map_count);

    UNLESS_SET(float, desc->frames_per_second, (float)trp_field_number(TRP_MEMBER(options, "fps"), 0.001, 10000, 0));
    UNLESS_SET(uint32_t, desc->color_key, read_color_key(TRP_MEMBER(options, "color_key")));
    UNLESS_SET(uint32_t, desc->atlas_side, trp_field_count(TRP_MEMBER(options, "atlas_side"), 1, LONGEST_SIDE));
    if (!json_is_array(trp_member(options, "pivot").value)) /* a point is applied after the import */
        UNLESS_SET(const char *, desc->pivot, trp_field_text(TRP_MEMBER(options, "pivot")));
    UNLESS_SET(const trp_flipbook_desc *, desc->grid, read_grid(TRP_MEMBER(options, "grid"), desc->frames_per_second));
}

const char *trp_read_project_options(const trp_field *root, trp_import_desc *desc)
{
    const trp_field sources = trp_member(root, "sources");
    if (trp_field_length(&sources) == 0)
        trp_reject(&sources, TRP_ERR_CORRUPT, "it must name at least one file");
    const char *main_path = read_path(TRP_ITEM(&sources, 0));
    desc->clip_files = read_paths(&sources, 1, desc->clip_files, &desc->clip_file_count);
    desc->part_files = read_paths(TRP_MEMBER(root, "parts"), 0, desc->part_files, &desc->part_file_count);
    read_options(TRP_MEMBER(root, "options"), desc);
    read_cuts(TRP_MEMBER(root, "clips"), desc);
    read_clip_options(TRP_MEMBER(root, "clips"), desc);
    return main_path;
}

static void check_name(const trp_field *field, trp_names names)
{
    trp_field_find(field, trp_field_text(field), names);
}

void trp_check_option_names(const trp_field *root, const trp_asset *unedited)
{
    const trp_names joints = TRP_NAMES("joint", unedited->joints, unedited->info.joint_count);
    const trp_field options = trp_member(root, "options"), attach = trp_member(&options, "attach");
    const trp_field clips = trp_member(root, "clips");
    for (uint32_t i = 0; i < 2 * trp_field_length(&attach); i++) {
        const trp_field pair = trp_item(&attach, i / 2);
        check_name(TRP_ITEM(&pair, i % 2), joints);
    }
    check_name(TRP_MEMBER(&options, "root_joint"), joints);
    for (uint32_t i = 0; i < trp_field_length(&clips); i++) {
        const trp_field clip = trp_item(&clips, i);
        if (is_cut(&clip))
            check_name(TRP_MEMBER(&clip, "from"), TRP_NAMES("take", unedited->clips, unedited->info.clip_count));
        else if (trp_member(&clip, "root_motion").value)
            check_name((const trp_field[]){trp_imported_name(&clip)},
                       TRP_NAMES("clip", unedited->clips, unedited->info.clip_count));
    }
}
